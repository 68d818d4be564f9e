# The main loop of a Godot game that Tilescope plays. It follows plan.txt in the folder TILESCOPE_RUN, and writes
# report.txt and log.jsonl there. docs/internals/explore.md has their formats.
extends SceneTree

const Kit = preload("tilescope.gd")
const Looks = preload("looks.gd")

const PATIENCE: int = 600  # Frames in which a player has to appear.
const FRAMES_FOR_NAMED_PLAYER: int = 120  # After them, a scene's only body is taken for the player.
const FRAMES_TO_RESPAWN: int = 12
const LINES_AROUND: int = 150
const FRAMES_A_FLUSH: int = 256
const BEYOND_THE_LEVEL: float = 16  # In tiles.
const SCENERY: Array[String] = ["platform", "lift", "elevator", "crate", "box", "block", "door", "gate", "ferry"]

static var _player: PhysicsBody2D
static var _is_called: bool = false  # Whether a script has moved it through this file.
static var _sources: Dictionary = {}
static var _callers: Dictionary = {}  # The instance ids of the bodies that scripts have moved.

var _report: FileAccess
var _settings: Dictionary = {}
var _steps: Array[PackedStringArray] = []
var _step: int = 0  # The next.
var _frames_left: int = 0  # Of the present one.
var _frame: int = 0  # Of the plan, the next.
var _played: int = 0
var _held: PackedStringArray = []
var _keys: PackedStringArray = []  # To record.
var _scene: String  # In which the player was first found.
var _level: String  # As the log named it at the first placing.
var _waited: int = 0
var _restarted_at: int = -1  # A step.
var _settling: int = 0  # The frames of a placing are not logged.
var _settled_at: Vector2
var _home: Vector2 = Vector2.INF
var _idle_episodes: int = 0  # In a row, in which the player went nowhere.
var _has_moved: bool = false
var _before_physics: Vector2
var _position_line: String  # It stands in for the call, in a script that only adds to the position.
var _body_places: Dictionary = {}  # Instance id: where that body was when the player was found.
var _looks: Looks = Looks.new()
var _next_frame_at: int = 0  # In microseconds.


#region What the game's calls are replaced with. Each gets the place of the call, and the object that was called.

static func move_and_slide(source: String, body: Object, values: Dictionary = {}) -> bool:
	if body != _player:
		_callers[body.get_instance_id()] = true
		return true if body.call(&"move_and_slide") else false
	_note_call(source)
	return Kit.move_and_slide(_player as CharacterBody2D, values)


static func move_and_collide(source: String, body: PhysicsBody2D, motion: Vector2, test_only: bool = false,
		safe_margin: float = 0.08, recovery_as_collision: bool = false) -> KinematicCollision2D:
	if body != _player:
		_callers[body.get_instance_id()] = true
		return body.move_and_collide(motion, test_only, safe_margin, recovery_as_collision)
	_note_call(source)
	return Kit.move_and_collide(body, motion, test_only, safe_margin, recovery_as_collision)


static func _note_call(source: String) -> void:
	_is_called = true
	Kit._source = source
	_log_code(source)


# The text around it is logged once, so that a problem can name its lines.
static func _log_code(source: String) -> void:
	if not _sources.has(source):
		_sources[source] = true
		var file: String = source.get_slice(":", 0)
		var first: int = maxi(int(source.get_slice(":", 1)) - LINES_AROUND, 1)
		var original: String = "res://.tilescope/sources/" + file  # Of a script whose calls were replaced.
		var text: PackedStringArray = FileAccess.get_file_as_string(
				original if FileAccess.file_exists(original) else "res://" + file).split("\n")
		Kit._write({"code": "%s:%d" % [file, first], "text": Array(text.slice(first - 1, first + 2 * LINES_AROUND))})


static func get_ticks_usec(_source: String, _time: Object) -> int:
	return roundi(1e6 * (Engine.get_physics_frames() + 60) / Engine.physics_ticks_per_second)


static func get_ticks_msec(source: String, time: Object) -> int:
	return floori(get_ticks_usec(source, time) / 1e3)


static func reseed(_source: String, generator: Object) -> void:
	if generator is RandomNumberGenerator:
		generator.seed = randi()


static func new_generator(source: String, _class: Object) -> RandomNumberGenerator:
	var generator: RandomNumberGenerator = RandomNumberGenerator.new()
	reseed(source, generator)
	return generator


static func shell_open(_source: String, _system: Object, _address: String) -> Error:
	return OK

#endregion
#region The loop

func _init() -> void:
	var folder: String = OS.get_environment("TILESCOPE_RUN")
	_report = FileAccess.open(folder.path_join("report.txt"), FileAccess.WRITE)
	Kit._file = FileAccess.open(folder.path_join("log.jsonl"), FileAccess.WRITE)
	Kit._is_driven = true
	for line: String in FileAccess.get_file_as_string(folder.path_join("plan.txt")).split("\n", false):
		var words: PackedStringArray = line.split("\t")
		if words[0] in ["hold", "place"]:
			_steps.append(words)
		elif words[0] == "keys":
			_keys = words.slice(1)
		else:
			_settings[words[0]] = words[1]
	seed(int(_settings.seed))
	node_added.connect(_on_node_added)


func _finalize() -> void:
	Kit._file.flush()


func _physics_process(_delta: float) -> bool:
	if not _is_called and _has_player() and _player is CharacterBody2D:
		_before_physics = _player.global_position
		_log_from_outside.call_deferred()
	return false


# It runs after one physics step, and prepares the next. Keys that it sends arrive as real ones do.
func _process(_delta: float) -> bool:
	if Engine.get_process_frames() % FRAMES_A_FLUSH == 0 or _settings.has("window"):
		Kit._file.flush()
		_say(["frames", _played])
	if _settings.has("window"):
		_keep_pace()
	if not _has_player() and not _find_player():
		return _wait_for_player()
	_waited = 0
	if _settings.has("record"):
		_record_keys()
	elif not _follow_plan():
		return _finish()
	if not Kit._is_muted:
		Kit._drawn = _looks.look(_player, _played)
	Kit._first_frame = Engine.get_physics_frames() + 1 - _frame
	_frame += 1
	_played += 1
	return false


func _say(words: Array) -> void:
	_report.store_line("\t".join(words.map(func(word: Variant) -> String: return str(word))))
	_report.flush()


# The frames have a fixed length, so that a replay is the same. The engine then does not wait between them.
func _keep_pace() -> void:
	var now: int = Time.get_ticks_usec()
	OS.delay_usec(maxi(_next_frame_at - now, 0))
	_next_frame_at = maxi(_next_frame_at, now - 20000) + roundi(1e6 / Engine.physics_ticks_per_second)


func _finish() -> bool:
	for id: int in _body_places:
		var body: Node2D = instance_from_id(id)
		if body and body.is_inside_tree() and (body.global_position != _body_places[id] or not Kit._is_still(body)
				or _looks.ghosts.has(body)):
			var place: Vector2i = Vector2i(Kit._turn * body.global_position)
			_say(["mover", root.get_path_to(body), place.x, place.y])
	Kit._file.flush()
	_say(["frames", _played])
	_say(["done"])
	return true

#endregion
#region The player

func _has_player() -> bool:
	return is_instance_valid(_player) and _player.is_inside_tree()


func _find_player() -> bool:
	var bodies: Array[Node] = root.find_children("*", "PhysicsBody2D", true, false).filter(
			func(body: Node) -> bool: return body is CharacterBody2D or _callers.has(body.get_instance_id()))
	var is_alone: bool = bodies.size() == 1 and _waited >= FRAMES_FOR_NAMED_PLAYER and not _settings.has("player")
	var best: int = -1 if is_alone else 0
	_player = null
	for body: PhysicsBody2D in bodies:
		var rank: int = _rank_of(body)
		if rank > best and (body.can_process() or _waited == PATIENCE):  # A game may be paused for its intro.
			best = rank
			_player = body
	if not _player:
		if _waited == PATIENCE:
			for body: Node in bodies:
				_say(["body", body.name])
		return false
	var scene: String = current_scene.scene_file_path if current_scene else ""
	_say(["player", _player.name, scene, _frame])
	seed(int(_settings.seed))
	_is_called = false
	_body_places.clear()
	_looks.begin(_player)
	_log_position_lines()
	if _settings.has("record"):
		_held = []
	if not _scene:
		_scene = scene
	for node: Node in root.find_children("*", "CollisionObject2D", true, false):
		_disarm(node)
		var is_loose: bool = node is RigidBody2D and not node.freeze
		if node is PhysicsBody2D and not is_loose and node.can_process() and not _is_players(node):
			_body_places[node.get_instance_id()] = node.global_position
	return true


func _rank_of(body: Node) -> int:
	if _settings.has("player"):
		return int(body.name == _settings.player or str(body.get_path()).ends_with("/" + _settings.player))
	var script: Script = body.get_script()
	var words: String = " ".join([body.name, body.scene_file_path.get_file()] + Array(body.get_groups())).to_lower()
	var reads_keys: bool = script != null and "Input." in script.source_code
	var has_camera: bool = not body.find_children("*", "Camera2D", true, false).is_empty()
	return 2 * int("player" in words or "hero" in words) + 3 * int(reads_keys) + int(has_camera)


func _wait_for_player() -> bool:
	_waited += 1
	if not (current_scene or _scene) and Engine.get_process_frames() == 0:
		return true
	if _settings.has("record"):
		return false
	_press(["ui_accept"] if paused and not _scene and _waited % 30 == 29 else [])  # A title may wait for it.
	if _scene and _waited > FRAMES_TO_RESPAWN and _restarted_at != _step and _skip_to_placing():
		_restart()
	elif _waited > PATIENCE:
		return _finish()
	return false


func _restart() -> void:
	_player = null
	_waited = 0
	_restarted_at = _step
	_idle_episodes = 0
	paused = false
	Engine.time_scale = 1
	change_scene_to_file(_scene)


func _is_players(node: Node) -> bool:
	return node == _player or _player.is_ancestor_of(node) or node.is_ancestor_of(_player)


func _on_node_added(node: Node) -> void:
	if node is CollisionObject2D:
		_disarm.call_deferred(node)


# Areas and enemies would end the game before much is explored.
func _disarm(node: Variant) -> void:
	if not (_settings.has("peace") and is_instance_valid(node) and _has_player()) or _is_players(node):
		return
	var name: String = str(node.name).to_lower()
	if node is Area2D and node.gravity_space_override == Area2D.SPACE_OVERRIDE_DISABLED:
		node.collision_layer = 0
		node.collision_mask = 0
	elif (node is CharacterBody2D and not Kit._is_lift(node)
			and not SCENERY.any(func(word: String) -> bool: return word in name)):
		node.process_mode = Node.PROCESS_MODE_DISABLED


# For a script whose calls cannot be replaced, as in C#. The first collision tells what the move was.
func _log_from_outside() -> void:
	var body: CharacterBody2D = _player if _has_player() and not _is_called else null
	if not body or body.get_platform_velocity():
		return
	var move: Vector2 = body.global_position - _before_physics
	var is_uncollided: bool = (not body.get_real_velocity() and move
			and move.distance_to(body.velocity * body.get_physics_process_delta_time()) < 0.01)
	if is_uncollided:
		Kit._source = _position_line
	elif not move.is_equal_approx(body.get_position_delta()):
		return
	if body.get_slide_collision_count() > 0:
		move = body.get_slide_collision(0).get_travel() + body.get_slide_collision(0).get_remainder()
	elif not move:
		return
	var known: Kit.Body = Kit._body_of(body)
	var is_floating: bool = body.motion_mode == CharacterBody2D.MOTION_MODE_FLOATING
	Kit._read_settings(body, known)
	var line: Dictionary = Kit._begin(body, known, _before_physics, move, body.floor_snap_length,
			Vector2.UP if is_floating else body.up_direction)
	Kit._end(body, known, line.merged({"uncollided": true}) if is_uncollided else line, {})


# The player's states and components may move it too, with no call that would bring their text into the log.
func _log_position_lines() -> void:
	_position_line = ""
	var own: RegEx = RegEx.create_from_string(r"(?m)^[^#\n]*(position\S* *\+=|translate\()")
	var others: RegEx = RegEx.create_from_string(r"(?m)^[^#\n]*\.(global_)?position\S* *[-+]?=[^=]")
	for node: Node in [_player] + _player.find_children("*", "", true, false):
		var script: Script = node.get_script()
		while script:
			var found: RegExMatch = (own if node == _player else others).search(script.source_code)
			if found:
				var line: int = script.source_code.left(found.get_end()).count("\n") + 1
				var place: String = "%s:%d" % [script.resource_path.trim_prefix("res://"), line]
				_position_line = _position_line if _position_line else place
				_log_code(place)
			script = script.get_base_script()

#endregion
#region Keys. Each is an action, or "key:" and the name of a key that a script asks for.

func _press(keys: PackedStringArray) -> void:
	for key: String in _held:
		if key not in keys:
			_send(key, false)
	for key: String in keys:
		if key not in _held:
			_send(key, true)
	_held = keys


# A stick that is pushed a part of the way is "action=0.5".
func _send(key: String, is_down: bool) -> void:
	if key.begins_with("key:"):
		var stroke: InputEventKey = InputEventKey.new()
		stroke.keycode = OS.find_keycode_from_string(key.trim_prefix("key:"))
		stroke.physical_keycode = stroke.keycode
		stroke.pressed = is_down
		Input.parse_input_event(stroke)
		return
	var event: InputEventAction = InputEventAction.new()
	event.action = key.get_slice("=", 0)
	event.strength = float(key.get_slice("=", 1)) if "=" in key else 1.0
	event.pressed = is_down
	if InputMap.has_action(event.action):
		Input.parse_input_event(event)
	elif is_down:
		_say(["unknown", event.action])


# These are the keys of the step that has just been made.
func _record_keys() -> void:
	var down: PackedStringArray = []
	for key: String in _keys:
		if key.begins_with("key:"):
			if Input.is_key_pressed(OS.find_keycode_from_string(key.trim_prefix("key:"))):
				down.append(key)
		elif InputMap.has_action(key) and Input.is_action_pressed(key):
			var strength: float = Input.get_action_strength(key)
			down.append(key if strength == 1 else "%s=%s" % [key, strength])
	if down != _held:
		_say(["keys", maxi(_frame - 1, 0)] + Array(down))
	_held = down

#endregion
#region The plan

# It is false once the plan is over.
func _follow_plan() -> bool:
	if _settling > 0:
		_settling -= 1
		if _settling == 0 and _is_in_wall():
			_skip_to_placing()
		Kit._is_muted = _settling > 0
		_settled_at = _player.global_position
	elif not _has_moved:
		_has_moved = _player.global_position != _settled_at
	if _frame % 16 == 0 and _settings.has("peace") and (paused or _has_left_the_level()):
		_skip_to_placing()
	while _frames_left == 0:
		if _step == _steps.size():
			return false
		var step: PackedStringArray = _steps[_step]
		if step[0] == "place" and _restarted_at != _step and _is_out_of_play():
			_restart()
			_frame -= 1
			return true
		_step += 1
		_frames_left = int(step[1])
		_press(step.slice(2) if step[0] == "hold" else PackedStringArray())
		if step[0] == "place":
			_place(Vector2(float(step[2]), float(step[3])), step[4])
	_frames_left -= 1
	return true


# Leaves out the rest of an episode. It is false if that was the last.
func _skip_to_placing() -> bool:
	_frame += _frames_left
	_frames_left = 0
	while _step < _steps.size() and _steps[_step][0] != "place":
		_frame += int(_steps[_step][1])
		_step += 1
	return _step < _steps.size()


func _has_left_the_level() -> bool:
	var level: Rect2 = Kit._bounds.grow(BEYOND_THE_LEVEL * Kit._grid.size.y)
	return Kit._bounds.has_area() and (Kit._turn * _player.global_position).y > level.end.y


# It may have died, won, or opened a menu.
func _is_out_of_play() -> bool:
	var is_elsewhere: bool = current_scene != null and current_scene.scene_file_path != _scene
	_level = _level if _level else Kit._level
	return paused or is_elsewhere or Kit._level != _level or (_idle_episodes >= 3 and not _has_moved)


func _is_in_wall() -> bool:
	var hit: KinematicCollision2D = KinematicCollision2D.new()
	return _player.test_move(_player.global_transform, Vector2.ZERO, hit, 0.001, true) and hit.get_depth() > 0.5


# `feet` is in the log's coordinates. With a path, it counts from the middle of that body's top. The path "." is
# where the player was when that was first asked for.
func _place(feet: Vector2, path: String) -> void:
	_idle_episodes = 0 if _has_moved else _idle_episodes + 1
	_has_moved = false
	_settling = _frames_left
	Kit._is_muted = true
	if _player is CharacterBody2D:
		_player.velocity = Vector2.ZERO
	if path == ".":
		_home = _home if _home.is_finite() else _player.global_position
		_player.global_position = _home
		return
	if path:
		var found: Node = root.get_node_or_null(path)
		var body: PhysicsBody2D = (found if found else root.find_child(path.get_file(), true, false)) as PhysicsBody2D
		var bounds: Rect2 = Looks.bounds_of(body) if body else Rect2()
		if not bounds:
			_say(["unknown", path])
			return
		feet += Vector2(bounds.get_center().x, bounds.position.y)
	var known: Kit.Body = Kit._body_of(_player)
	Kit._measure(_player, known, {})
	_player.global_position = Kit._turn.inverse() * (feet - Vector2(0, known.size.y / 2) - known.offset)

#endregion
