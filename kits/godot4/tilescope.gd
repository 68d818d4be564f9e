# Tilescope's kit for Godot 4.4 and later. Keep it beside project.godot. In your CharacterBody2D:
#
#   const Tilescope = preload("res://tilescope.gd")
#   Tilescope.move_and_slide(self)  # In place of move_and_slide().
#
# Play, and press F4 to bookmark a moment. Release exports log nothing. Then, in the game's folder:
#
#   tilescope judge tilescope.jsonl
#
# It also serves as a solver, to hunt for faults in the engine itself:
#
#   tilescope hunt --size 12x24 --speed 4 --moves 5000 --solver "exec:godot --headless -s tilescope.gd"

extends SceneTree

const MARK_KEY: Key = KEY_F4
const MOST_NEAR: int = 4096  # Cells within reach of a move.
const SQUARE: PackedVector2Array = [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]

static var _file: FileAccess
static var _warned: Dictionary = {}
static var _key_down: bool = false
static var _habits: Dictionary = {}
static var _tolerance: float
static var _names: Dictionary = {}  # Name: the instance id of the body that has it in the log.
static var _root_names: Dictionary = {}  # A scene's path: the name of its root.
static var _bodies: Dictionary = {}  # Instance id: Body
static var _start: Vector2  # Where the body was before the present move.
static var _skip: String = ""  # Why that move cannot be judged.
static var _falling: Rect2  # Where it begins, if it goes down.
static var _missed: Dictionary  # A platform that it goes through.
static var _is_near_body: bool  # Whether anything but tiles is within its reach.

# `tilescope play` and `explore` set these.
static var _is_driven: bool = false  # They flush the log, and give the place of each call.
static var _is_muted: bool = false
static var _source: String = ""
static var _first_frame: int = 0
static var _drawn: Dictionary = {}  # For the next move.


# What is remembered of a body from one move to the next.
class Body:
	var name: String
	var settings: Array = []  # What `habits` was worked out from.
	var habits: Dictionary
	var stamp: Array = []  # Likewise for the next five.
	var offset: Vector2  # From its position to the middle of its shape.
	var size: Vector2
	var radius: float
	var bevel: float
	var skip: String
	var new_settings: Dictionary = {}  # Those that the log has yet to get.
	var scales: Dictionary = {}  # The instance id of each node that places its shape: that node's scale.
	var mask: int = 0  # All the layers that it has collided with.
	var last_mask: int = 0
	var lasting_layers: int = 0  # Those that it began with, unless the game swaps layers, and so means to.
	var platform: int = 0  # The instance id of what it last stood on or leant on.
	var velocity: Vector2  # As the frame `velocity_frame` ended.
	var velocity_frame: int = -2


## Calls body.move_and_slide(), and logs the move. `values` are your own numbers, flags and texts.
static func move_and_slide(body: CharacterBody2D, values: Dictionary = {}) -> bool:
	if not (body.is_inside_tree() and (_file or _is_logging())):
		return body.move_and_slide()
	var known: Body = _body_of(body)
	var is_floating: bool = body.motion_mode == CharacterBody2D.MOTION_MODE_FLOATING
	var up: Vector2 = Vector2.UP if is_floating else body.up_direction
	var move: Vector2 = body.velocity * _delta(body)
	var carry: Vector2 = _carry_of(body, known) if known.platform else Vector2.ZERO
	var was_on_floor: bool = body.is_on_floor()
	_read_settings(body, known)
	var line: Dictionary = _begin(body, known, body.global_position, move, carry.length() + body.floor_snap_length, up)
	var is_riding: bool = _is_near_body and _stands_on_mover(line)
	if is_riding:
		carry = _belt_of(body, known)
	line.move = _turn * (move + carry)
	var velocity: Vector2 = _turn * body.velocity
	if _is_near_body and was_on_floor:
		_add_floor(line, body, instance_from_id(known.platform) as PhysicsBody2D)

	var collided: bool = body.move_and_slide()

	var on_floor: bool = body.is_on_floor()
	if not (_turn * up).is_equal_approx(Vector2.UP) and (collided or on_floor):
		_skip = "up_direction is aslant, or is not that of the first body"
	if is_riding and on_floor and not was_on_floor and line.move.x == 0:
		_skip = "landing on a platform from so near that it seems to ride it"
	known.platform = _platform_under(body) if _is_near_body or _skip or body.get_platform_velocity() else 0
	line.values = {"vx": velocity.x, "vy": velocity.y}
	if not is_floating:
		line.values.on_floor = on_floor
	var frame: int = Engine.get_physics_frames()
	if known.velocity_frame == frame - 1:
		velocity = _turn * known.velocity
		line.last_velocity = [velocity.x, velocity.y]
	known.velocity_frame = -2
	if Engine.is_in_physics_frame() and not is_floating:
		_note_velocity.call_deferred(body.get_instance_id(), known, frame)
	_end(body, known, line, values)
	return collided


## Calls body.move_and_collide() with the same arguments, and logs the move unless it is only a test.
static func move_and_collide(body: PhysicsBody2D, motion: Vector2, test_only: bool = false, safe_margin: float = 0.08,
		recovery_as_collision: bool = false) -> KinematicCollision2D:
	if test_only or not (body.is_inside_tree() and _is_logging()):
		return body.move_and_collide(motion, test_only, safe_margin, recovery_as_collision)
	_tolerance = safe_margin
	var known: Body = _body_of(body)
	if known.settings != [safe_margin]:
		known.settings = [safe_margin]
		known.habits = _habits_for(safe_margin).merged({"floating": true, "min_slide_angle": 90})
	var line: Dictionary = _begin(body, known, body.global_position, motion, 0, _turn.inverse() * Vector2.UP)
	var collision: KinematicCollision2D = body.move_and_collide(motion, false, safe_margin, recovery_as_collision)
	_end(body, known, line, {})
	return collision


## Bookmarks this moment.
static func mark(text: String) -> void:
	if _is_logging():
		_write({"mark": text})


#region A move

# The move's line as far as it is known beforehand. The body may get `slack` further than `move`.
static func _begin(body: PhysicsBody2D, known: Body, start: Vector2, move: Vector2, slack: float,
		up: Vector2) -> Dictionary:
	if Input.is_key_pressed(MARK_KEY) != _key_down:
		_key_down = not _key_down
		if _key_down:
			mark(OS.get_keycode_string(MARK_KEY))
	_start = start
	_load_if_new(body, up)
	var line: Dictionary = {"frame": Engine.get_physics_frames() - _first_frame, "box": known.name, "move": _turn * move}
	_measure(body, known, line)
	_skip = known.skip
	var bounds: Rect2 = Rect2(_turn * _start + known.offset - known.size / 2, known.size)
	line.from = _turn * _start + known.offset
	line.size = known.size
	var mask: int = body.collision_mask
	if not known.mask:
		known.lasting_layers = mask
	elif known.last_mask & ~mask and mask & ~known.last_mask:
		known.lasting_layers = 0
	known.last_mask = mask
	known.mask |= mask
	if known.lasting_layers & ~mask:
		line.lost_layers = known.lasting_layers & ~mask
	if known.radius:
		line.radius = known.radius
	var habits: Dictionary = known.habits
	_falling = bounds if line.move.y > 0 and not habits.has("floating") else Rect2()
	_missed = {}
	var solids: Array = _look(body, bounds.grow(move.length() + slack + habits.skin + _one_way_margin + 1))
	if solids:
		line.solids = solids
	if _missed:
		line.floor = _missed
	if known.bevel or _one_way_margin:
		habits = habits.duplicate()
		if known.bevel:
			habits.bevel = known.bevel
		if _one_way_margin:
			habits.one_way_margin = _one_way_margin
	if _habits != habits:
		_write({"habits": habits})
		_habits = habits
	return line


static func _end(body: PhysicsBody2D, known: Body, line: Dictionary, values: Dictionary) -> void:
	if _is_muted:
		return
	var from: Vector2 = line.from
	var move: Vector2 = line.move
	var size: Vector2 = line.size
	var to: Vector2 = from + _turn * (body.global_position - _start)
	for key: Variant in values:
		var plain: bool = typeof(values[key]) in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]
		line.values[key] = values[key] if plain else str(values[key])
	if _skip and (move + to).is_finite():  # Numbers that are lost are a fault, whatever the move has met.
		line.skip = _skip
	var is_plain: bool = not (values or _drawn or line.has("solids") or known.new_settings)
	if _drawn:
		line.drawn = _drawn
		_drawn = {}
	if known.new_settings:
		line.settings = known.new_settings
		known.new_settings = {}
	if _source:
		line.source = _source
	elif not _is_driven:
		for caller: Dictionary in get_stack().slice(2, 3):  # Before Godot 4.5 there is a stack only under a debugger.
			line.source = "%s:%d" % [caller.source.trim_prefix("res://"), caller.line]
	line.from = [from.x, from.y]
	line.size = [size.x, size.y]
	line.move = [move.x, move.y]
	line.to = [to.x, to.y]
	_write(line, is_plain and (move + to + size).is_finite())


static func _body_of(body: PhysicsBody2D) -> Body:
	var known: Body = _bodies.get(body.get_instance_id())
	if known:
		return known
	if _bodies.size() % 256 == 0:
		for id: int in _bodies.keys():
			if not is_instance_id_valid(id):
				_bodies.erase(id)
	known = Body.new()
	_bodies[body.get_instance_id()] = known
	if not is_instance_id_valid(_names.get(body.name, 0)):
		_names[body.name] = body.get_instance_id()
	known.name = str(body.name) if _names[body.name] == body.get_instance_id() else str(body.get_path())
	_write({"box": known.name, "origin": _origin_of_node(body)})
	return known


static func _delta(body: Node) -> float:
	return body.get_physics_process_delta_time() if Engine.is_in_physics_frame() else body.get_process_delta_time()


# A deferred call runs once every node has had its _physics_process, so it sees a jump that is set after the move.
static func _note_velocity(id: int, known: Body, frame: int) -> void:
	var body: CharacterBody2D = instance_from_id(id)
	if body and body.velocity.is_finite():
		known.velocity = body.velocity
		known.velocity_frame = frame


# However small the margin is, the engine finds a contact only to within a share of the move.
static func _habits_for(margin: float) -> Dictionary:
	return {"skin": roundf(3e4 * maxf(margin, 0.08)) / 1e4, "numbers": "float32"}


static func _read_settings(body: CharacterBody2D, known: Body) -> void:
	_tolerance = body.safe_margin
	var settings: Array = [_tolerance, body.motion_mode, body.wall_min_slide_angle, body.floor_snap_length,
			body.floor_constant_speed, body.floor_max_angle, body.max_slides, body.up_direction, body.floor_stop_on_slope]
	if known.settings != settings:
		known.settings = settings
		known.habits = _habits_of(body)
		known.new_settings = {"safe_margin": body.safe_margin, "max_slides": body.max_slides,
				"up_direction": body.up_direction, "floor_stop_on_slope": body.floor_stop_on_slope}
		if _is_driven and not known.habits.has("floating"):
			known.habits.promises = "stick"


static func _habits_of(body: CharacterBody2D) -> Dictionary:
	var habits: Dictionary = _habits_for(body.safe_margin)
	if body.motion_mode == CharacterBody2D.MOTION_MODE_FLOATING:
		var angle: float = body.wall_min_slide_angle + 0.01 if body.wall_min_slide_angle else 0.0  # As the engine adds.
		habits.merge({"floating": true, "constant_speed": true,
				"min_slide_angle": clampf(snappedf(rad_to_deg(angle), 0.01), 0, 90)})
	else:
		habits.merge({"step": body.floor_snap_length, "constant_speed": body.floor_constant_speed,
				"walk": roundf(1e3 * tan(clampf(body.floor_max_angle, 0.01, atan(4)))) / 1e3})
	if body.max_slides < 4:  # With fewer than the default, it may run out at any face.
		habits.min_slide_angle = 90
	return habits


# Works out the body's shape again if that has changed, and says in `line` if a node's scale has done so.
static func _measure(body: PhysicsBody2D, known: Body, line: Dictionary) -> void:
	var place: Transform2D = body.global_transform
	place.origin = Vector2.ZERO
	var stamp: Array = [_turn * place]
	var count: int = PhysicsServer2D.body_get_shape_count(body.get_rid())
	for index: int in count:
		stamp.append(_stamp_of_shape(body, index))
	if known.stamp == stamp:
		return
	known.stamp = stamp
	var pieces: Array = []
	var placers: Array = [body]
	for index: int in count:
		pieces += _read_shape(body, index, place)
		placers.append(body.shape_owner_get_owner(body.shape_find_owner(index)))
	known.skip = ""
	if not pieces:
		known.skip = "the body has no shape"
		pieces = [_piece("unknown", place, SQUARE, 0)]
	elif pieces.size() > 1 or not (_is_box(pieces[0]) or _bevel_of(pieces[0])):
		known.skip = "the body's shape is not one that is judged"
		_warn("%s is not judged while its shape is not one circle, upright rectangle or capsule, or a polygon near to one."
				% body.name)
	known.offset = pieces[0].bounds.get_center()
	known.size = pieces[0].bounds.size
	known.radius = _radius_of(pieces[0])
	known.bevel = _bevel_of(pieces[0])
	for node: Node2D in placers.filter(func(placer: Object) -> bool: return placer is Node2D):
		if not node.scale.abs().is_equal_approx(known.scales.get(node.get_instance_id(), node.scale.abs())):
			line.scaled = _origin_of_node(node)
		known.scales[node.get_instance_id()] = node.scale.abs()


# It is quick to get, and changes whenever the shape does.
static func _stamp_of_shape(body: PhysicsBody2D, index: int) -> Array:
	var holder: int = body.shape_find_owner(index)
	return [PhysicsServer2D.shape_get_data(PhysicsServer2D.body_get_shape(body.get_rid(), index)),
			body.shape_owner_get_transform(holder), body.is_shape_owner_disabled(holder),
			body.is_shape_owner_one_way_collision_enabled(holder)]


# A node by the scene that defines it, which is where the user edits it.
static func _origin_of_node(node: Node) -> Dictionary:
	var holder: Node = node if node.scene_file_path or not node.owner else node.owner
	var name: String = str(holder.get_path_to(node)) if holder != node else str(node.name)
	if holder == node and node.scene_file_path:  # Each instance has a name of its own.
		if not _root_names.has(node.scene_file_path):
			var scene: PackedScene = load(node.scene_file_path) if ResourceLoader.exists(node.scene_file_path) else null
			_root_names[node.scene_file_path] = str(scene.get_state().get_node_name(0)) if scene else name
		name = _root_names[node.scene_file_path]
	return {"file": holder.scene_file_path.trim_prefix("res://"), "node": name}

#endregion
#region Platforms: before its own move, the engine moves a body as the last floor or wall that it touched

# The instance id of that floor or wall, or 0.
static func _platform_under(body: CharacterBody2D) -> int:
	var platform: int = 0
	var has_floor: bool = false
	for index: int in body.get_slide_collision_count():
		var hit: KinematicCollision2D = body.get_slide_collision(index)
		has_floor = has_floor or hit.get_normal() == body.get_floor_normal()
		if hit.get_collider_velocity() == body.get_platform_velocity():
			platform = hit.get_collider_id()
	if body.is_on_floor() and not has_floor:  # A snap is not among the collisions.
		var below: KinematicCollision2D = KinematicCollision2D.new()
		var snap: Vector2 = -body.up_direction * maxf(body.floor_snap_length, body.safe_margin)
		if body.test_move(body.global_transform, snap, below, body.safe_margin, true):
			platform = below.get_collider_id()
	return platform


# Says what the body stands on, if that moves. With sync_to_physics, a node that its parent moves leaves its collider.
static func _add_floor(line: Dictionary, body: CharacterBody2D, platform: PhysicsBody2D) -> void:
	if not (platform and platform.is_inside_tree()) or _is_still(platform):
		return
	line.floor = {"origin": _origin_of_node(platform)}
	if _is_lift(platform):
		if body.platform_floor_layers and not platform.collision_layer & body.platform_floor_layers:
			line.floor.missed_by = "platform_floor_layers"
	elif platform is StaticBody2D and not platform.constant_linear_velocity:
		line.floor.missed_by = "type"
	if platform is AnimatableBody2D and platform.sync_to_physics:
		var collider: Transform2D = PhysicsServer2D.body_get_state(platform.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM)
		var apart: Vector2 = _turn * (platform.global_position - collider.origin)
		line.floor.apart = [apart.x, apart.y]


# A CharacterBody2D on which the player stands may be an enemy, but not without a script.
static func _is_lift(body: Object) -> bool:
	return body is AnimatableBody2D or (body is CharacterBody2D and not body.get_script())


# Null if there is none, or the body's platform layers leave it out.
static func _platform_of(body: CharacterBody2D, known: Body) -> PhysicsBody2D:
	var platform: PhysicsBody2D = instance_from_id(known.platform) as PhysicsBody2D
	var layers: int = body.platform_floor_layers if body.is_on_floor() else body.platform_wall_layers
	var is_touching: bool = body.is_on_floor() or body.is_on_wall()
	return platform if is_touching and platform and platform.is_inside_tree() and platform.collision_layer & layers else null


# How far the platform is about to take the body.
static func _carry_of(body: CharacterBody2D, known: Body) -> Vector2:
	var platform: PhysicsBody2D = _platform_of(body, known)
	var velocity: Vector2 = body.get_platform_velocity() if _is_on_tiles(body, known) else Vector2.ZERO
	if platform:
		var state: PhysicsDirectBodyState2D = PhysicsServer2D.body_get_direct_state(platform.get_rid())
		velocity = state.get_velocity_at_local_position(body.global_position - state.transform.origin)
	if velocity.is_zero_approx():
		return Vector2.ZERO
	var test: PhysicsTestMotionParameters2D = PhysicsTestMotionParameters2D.new()
	test.from = body.global_transform
	test.motion = velocity * _delta(body)
	test.margin = body.safe_margin
	test.exclude_objects = [known.platform]
	var result: PhysicsTestMotionResult2D = PhysicsTestMotionResult2D.new()
	PhysicsServer2D.body_test_motion(body.get_rid(), test, result)
	return result.get_travel()


# A tile may be a conveyor too.
static func _is_on_tiles(body: CharacterBody2D, known: Body) -> bool:
	var platform: Object = instance_from_id(known.platform)
	return body.is_on_floor() and platform and platform is not PhysicsBody2D


# A solid's move tells how it carries its rider, but for this.
static func _belt_of(body: CharacterBody2D, known: Body) -> Vector2:
	var platform: PhysicsBody2D = _platform_of(body, known)
	# With some layers on, it is a slip to leave out a lift's.
	var is_lift: bool = body.platform_floor_layers != 0 and _is_lift(instance_from_id(known.platform))
	if body.is_on_floor() and not platform and body.platform_floor_layers != 0xFFFFFFFF and not is_lift:
		_skip = "on a platform that platform_floor_layers leaves out"
	return platform.constant_linear_velocity * _delta(body) if platform is StaticBody2D else Vector2.ZERO


static func _stands_on_mover(line: Dictionary) -> bool:
	var feet: Rect2 = Rect2(line.from - line.size / 2, line.size).grow_individual(-0.5, 0, -0.5, 1).abs()
	return line.get("solids", []).any(func(solid: Dictionary) -> bool:
			return solid.move and feet.intersects(Rect2(solid.at - solid.size / 2, solid.size)))

#endregion
#region The log

static func _is_logging() -> bool:
	if not _file and not _warned and OS.is_debug_build():  # A log that has failed is not opened again.
		var path: String = OS.get_environment("TILESCOPE_LOG")
		path = path if path else _default_path()
		_file = FileAccess.open(path, FileAccess.WRITE)
		if not _file:
			_warn("cannot write %s, so nothing is logged." % path)
	return _file != null


# A game that runs from a .pck has no project folder.
static func _default_path() -> String:
	var path: String = ProjectSettings.globalize_path("res://tilescope.jsonl")
	if not path.is_absolute_path():
		path = ProjectSettings.globalize_path("user://tilescope.jsonl")
		print("Tilescope logs to " + path)
	return path


static func _warn(text: String) -> void:
	if not _warned.has(text):
		_warned[text] = true
		push_warning("Tilescope: " + text)


# A plain line has nothing that JSON.stringify would spoil.
static func _write(line: Dictionary, is_plain: bool = false) -> void:
	if _file:
		_file.store_line(JSON.stringify(line, "", false, true) if is_plain else _json(line))
		if not _is_driven:
			_file.flush()


# JSON.stringify alone spoils vectors, NaN and control codes.
static func _json(value: Variant) -> String:
	match typeof(value):
		TYPE_FLOAT, TYPE_INT, TYPE_BOOL:
			return JSON.stringify(value, "", false, true) if is_finite(float(value)) else "null"
		TYPE_VECTOR2:
			return "[%s,%s]" % [_json(value.x), _json(value.y)]
		TYPE_ARRAY, TYPE_PACKED_VECTOR2_ARRAY:
			return "[%s]" % ",".join(Array(value).map(_json))
		TYPE_DICTIONARY:
			var entries: PackedStringArray = []
			for key: Variant in value:
				entries.append(_json(str(key)) + ":" + _json(value[key]))
			return "{%s}" % ",".join(entries)
	return JSON.stringify(str(value).replace("\v", " ")).strip_escapes()

#endregion
#region Pieces: the engine's colliders, in the log's coordinates

static var _turn: Transform2D  # From the world to the log, in which up_direction is up.
static var _one_way_margin: float = 0  # The largest that was seen in this level.


# `kind` is solid, one-way, line or unknown. With a radius, it is a capsule about two points.
# The points are counted from `at`, so that all tiles of one kind have the same.
static func _piece(kind: String, place: Transform2D, points: PackedVector2Array, layers: int,
		radius: float = 0) -> Dictionary:
	place = _turn * place
	if radius and not place.is_conformal():
		kind = "unknown"
	if kind == "one-way" and not place.y.normalized().is_equal_approx(Vector2.DOWN):
		kind = "unknown"  # Tilescope's one-way pieces stop only what falls on them.
	points = Transform2D(place.x, place.y, Vector2.ZERO) * points
	radius *= maxf(place.x.length(), place.y.length())
	var bounds: Rect2 = Rect2(points[0], Vector2.ZERO)
	for point: Vector2 in points:
		bounds = bounds.expand(point)
	bounds = bounds.grow(radius)
	bounds.position += place.origin  # Last, so that the size rounds alike everywhere.
	return {"kind": kind, "points": points, "radius": radius, "at": place.origin, "bounds": bounds, "layers": layers}


# An upright rectangle, a circle, or a capsule that stands or lies.
static func _is_box(piece: Dictionary) -> bool:
	if piece.radius:
		var axis: Vector2 = (piece.points[1] - piece.points[0]).abs()
		return piece.kind != "unknown" and minf(axis.x, axis.y) < 0.001
	if piece.kind not in ["solid", "one-way"] or piece.points.size() != 4:
		return false
	for index: int in 4:
		var side: Vector2 = (piece.points[index] - piece.points[index - 1]).abs()
		if (side.x < 0.001) == (side.y < 0.001):
			return false
	return true


static func _radius_of(piece: Dictionary) -> float:
	return minf(piece.bounds.size.x, piece.bounds.size.y) / 2 if piece.radius else 0.0


# The least radius at which a convex polygon's rounded bounds fit in it. It is 0 for a box, and for what is far from one.
static func _bevel_of(piece: Dictionary) -> float:
	if piece.radius or piece.kind not in ["solid", "one-way"] or _is_box(piece):
		return 0
	var half: Vector2 = piece.bounds.size / 2
	var bevel: float = 0
	for index: int in piece.points.size():
		var normal: Vector2 = (piece.points[index] - piece.points[index - 1]).orthogonal().normalized()
		var reach: float = absf(normal.dot(piece.at + piece.points[index] - piece.bounds.get_center()))
		var slant: float = absf(normal.x) + absf(normal.y) - 1
		if slant > 0.001:
			bevel = maxf(bevel, (normal.abs().dot(half) - reach) / slant)
	return ceilf(bevel * 64 + 0.5) / 64 if bevel <= 2 * minf(half.x, half.y) else 0.0


# A key is [a layer's instance id, cell] or [a body's instance id, shape index].
static func _read(key: Array) -> Array:
	var node: Node = instance_from_id(key[0])
	if not (node and node.is_inside_tree()):
		return []
	if node is TileMapLayer:
		return _read_cell(node as TileMapLayer, key[1])
	# If it has moved, the node is a frame ahead of the server.
	var place: Transform2D = PhysicsServer2D.body_get_state(node.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM)
	return _read_shape(node as PhysicsBody2D, key[1], place)


static func _read_cell(layer: TileMapLayer, cell: Vector2i) -> Array:
	var tiles: TileSet = layer.tile_set
	var source: int = layer.get_cell_source_id(cell)
	if not (tiles.has_source(source) and layer.enabled and layer.collision_enabled):
		return []
	var atlas: TileSetAtlasSource = tiles.get_source(source) as TileSetAtlasSource
	var coords: Vector2i = layer.get_cell_atlas_coords(cell)
	var alternative: int = layer.get_cell_alternative_tile(cell)
	if not (atlas and atlas.has_tile(coords) and atlas.has_alternative_tile(coords, alternative)):
		return []
	var data: TileData = atlas.get_tile_data(coords, alternative)
	var place: Transform2D = layer.global_transform.translated_local(layer.map_to_local(cell))
	if _collider_of(layer).has_method(&"_tile_data_runtime_update"):
		return [_piece("unknown", place.scaled_local(tiles.tile_size / 2.0), SQUARE, -1)]
	var flips: Transform2D = Transform2D.IDENTITY
	flips = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if layer.is_cell_transposed(cell) else flips
	flips = Transform2D.FLIP_X * flips if layer.is_cell_flipped_h(cell) else flips
	flips = Transform2D.FLIP_Y * flips if layer.is_cell_flipped_v(cell) else flips
	var pieces: Array = []
	for physics: int in tiles.get_physics_layers_count():
		for index: int in data.get_collision_polygons_count(physics):
			var points: PackedVector2Array = flips * data.get_collision_polygon_points(physics, index)
			var kind: String = "one-way" if data.is_collision_polygon_one_way(physics, index) else "solid"
			if points.size() > 2:
				pieces.append(_piece(kind, place, points, tiles.get_physics_layer_collision_layer(physics)))
				for point: Vector2 in points if _overhang == 0 else PackedVector2Array():
					if absf(point.x) * 2 > tiles.tile_size.x or absf(point.y) * 2 > tiles.tile_size.y:
						_overhang = 1
				if kind == "one-way":
					_note_margin(pieces.slice(-1), data.get_collision_polygon_one_way_margin(physics, index))
	return pieces


static func _note_margin(pieces: Array, margin: float) -> void:
	_one_way_margin = maxf(_one_way_margin, margin)
	for piece: Dictionary in pieces:
		piece.margin = margin


static func _collider_of(layer: TileMapLayer) -> Node:
	return layer.get_parent() if layer.get_parent() is TileMap and not layer.owner else layer


static func _read_shape(body: PhysicsBody2D, index: int, place: Transform2D) -> Array:
	var rid: RID = body.get_rid()
	if index >= PhysicsServer2D.body_get_shape_count(rid) or not PhysicsServer2D.body_get_space(rid).is_valid():
		return []
	if body.is_shape_owner_disabled(body.shape_find_owner(index)):
		return []
	place *= PhysicsServer2D.body_get_shape_transform(rid, index)
	var one_way: bool = body.is_shape_owner_one_way_collision_enabled(body.shape_find_owner(index))
	var pieces: Array = _pieces_of(PhysicsServer2D.body_get_shape(rid, index), place, one_way, body.collision_layer)
	if one_way:
		_note_margin(pieces, body.get_shape_owner_one_way_collision_margin(body.shape_find_owner(index)))
	return pieces


static func _pieces_of(shape: RID, place: Transform2D, one_way: bool, layers: int) -> Array:
	var data: Variant = PhysicsServer2D.shape_get_data(shape)
	var kind: String = "one-way" if one_way else "solid"
	match PhysicsServer2D.shape_get_type(shape):
		PhysicsServer2D.SHAPE_RECTANGLE:
			return [_piece(kind, place.scaled_local(data), SQUARE, layers)]
		PhysicsServer2D.SHAPE_CONVEX_POLYGON:
			return [_piece(kind, place, data, layers)] if data.size() > 2 else []
		PhysicsServer2D.SHAPE_CIRCLE:
			return [_piece(kind, place, [Vector2.ZERO, Vector2.ZERO], layers, data)]
		PhysicsServer2D.SHAPE_CONCAVE_POLYGON when not one_way:
			return range(0, data.size(), 2).map(
					func(at: int) -> Dictionary: return _piece("line", place, data.slice(at, at + 2), layers))
		PhysicsServer2D.SHAPE_SEGMENT when not one_way:
			return [_piece("line", place, [data.position, data.size], layers)]
		PhysicsServer2D.SHAPE_CAPSULE:
			var end: Vector2 = Vector2(0, data.x / 2 - data.y)  # The server gives the height first.
			return [_piece(kind, place, [-end, end], layers, data.y)]
	return [_piece("unknown", place, SQUARE, layers)]

#endregion
#region The level: all that stands still, as the log has it

static var _scene: int = -1  # An instance id.
static var _level: String  # Its name in the log.
static var _reader: int  # The instance id of the first body to move in it.
static var _mask: int  # That of the body for which the level was read.
static var _grid: Rect2  # Cell (0, 0) of the layer with the most solid cells.
static var _bounds: Rect2  # Of all the pieces that were logged.
static var _known: Dictionary  # Key: pieces
static var _layers: Dictionary  # Instance id: transform
static var _shapes: Dictionary  # A key that is no cell: the bounds of its pieces.
static var _stamps: Dictionary  # A layer's instance id: {cell: stamp}. Or a key that is no cell: its stamp.
static var _overhang: int  # 1 if a tile reaches out of its cell.
static var _nearby: Array  # The keys of `_shapes` in `_neighbourhood`.
static var _neighbourhood: Rect2
static var _query: PhysicsShapeQueryParameters2D
static var _movers: Dictionary = {}  # The instance ids of layers and static bodies that were seen to change.
static var _places: Dictionary = {}  # Frame: {key: centre}, for the solids of this frame and the last.


static func _is_still(node: Object) -> bool:
	var can_be: bool = node is TileMapLayer or (node is StaticBody2D and node is not AnimatableBody2D)
	return can_be and not _movers.has(node.get_instance_id())


# A quarter or a half turn keeps the tiles upright. Only one body may turn the world, or each move would read it again.
static func _load_if_new(body: PhysicsBody2D, up: Vector2) -> void:
	var scene: Node = body.get_tree().current_scene
	var is_new: bool = _scene != (scene.get_instance_id() if scene else 0)
	if not is_new and _turn * up == Vector2.UP and is_instance_id_valid(_reader):
		return
	var is_reader: bool = is_new or _reader == body.get_instance_id() or not is_instance_id_valid(_reader)
	var down: Vector2 = -up.round()
	if is_reader and down.is_equal_approx(-up) and _turn * down != Vector2.DOWN:
		_turn = Transform2D(down.orthogonal(), down, Vector2.ZERO).inverse()
		_places = {}
		is_new = true
	if is_reader:
		_reader = body.get_instance_id()
	if is_new:
		_load(body)


static func _load(body: PhysicsBody2D) -> void:
	var scene: Node = body.get_tree().current_scene
	var level: String = scene.scene_file_path if scene else ""
	_scene = scene.get_instance_id() if scene else 0
	_mask = body.collision_mask
	_grid = Rect2(0, 0, 16, 16)
	_bounds = Rect2()
	_one_way_margin = 0
	_overhang = 0
	_neighbourhood = Rect2()
	for table: Variant in [_known, _layers, _shapes, _stamps]:
		table.clear()
	var most: int = 0
	for node: Node2D in body.get_tree().root.find_children("*", "Node2D", true, false):
		if not _is_still(node) or node.get_world_2d() != body.get_world_2d():
			continue
		var layer: TileMapLayer = node as TileMapLayer
		var before: int = _known.size()
		if not layer:
			for index: int in PhysicsServer2D.body_get_shape_count((node as StaticBody2D).get_rid()):
				var key: Array = [node.get_instance_id(), index]
				_known[key] = _read(key)
				for piece: Dictionary in _known[key]:
					_shapes[key] = piece.bounds.merge(_shapes.get(key, piece.bounds))
		elif layer.tile_set and layer.tile_set.get_physics_layers_count() > 0:
			_layers[layer.get_instance_id()] = layer.global_transform
			_stamps[layer.get_instance_id()] = {}
			if not layer.changed.is_connected(_forget_cells):
				layer.changed.connect(_forget_cells)
			for cell: Vector2i in layer.get_used_cells():
				var pieces: Array = _read_cell(layer, cell)
				if pieces:
					_known[[layer.get_instance_id(), cell]] = pieces
			if _known.size() - before > most:
				most = _known.size() - before
				_grid = _turn * layer.global_transform * Rect2(Vector2.ZERO, layer.tile_set.tile_size)
				level = _collider_of(layer).owner.scene_file_path if _collider_of(layer).owner else level
	if _turn != Transform2D.IDENTITY:
		level = ("%s (turned %d degrees)" % [level, posmod(roundi(rad_to_deg(_turn.get_rotation())), 360)]).strip_edges()
	_level = level
	_write({"tilescope": 1, "engine": "godot", "level": level.trim_prefix("res://"), "anchor": "center",
			"tolerance": _tolerance, "map": {"tile": _grid.size, "origin": _grid.position},
			"polygons": _polygons(_known, true)})


# Pieces by their keys, as the log takes them: each outline once, with all its places. Tilescope fits them to the grid.
static func _polygons(lists: Dictionary, with_origins: bool = false) -> Array:
	var polygons: Dictionary = {}
	var origins: Dictionary = {}
	for owner: Array in lists:
		var kind: Array = _kind_of(owner) if with_origins else []
		if with_origins and not origins.has(kind):
			origins[kind] = _origin_of(owner)
		for piece: Dictionary in lists[owner]:
			if piece.kind == "unknown" or not piece.layers & _mask:
				continue
			var key: Array = [piece.kind, piece.points, piece.radius, kind]
			if not polygons.has(key):
				polygons[key] = _polygon(piece).merged(origins.get(kind, {}).duplicate(true))
				if with_origins and piece.kind == "one-way":
					polygons[key].one_way_margin = piece.margin
			polygons[key].at.append(piece.at)
			if polygons[key].has("cells"):
				polygons[key].cells.append([owner[1].x, owner[1].y])
			_bounds = _bounds.merge(piece.bounds) if _bounds else piece.bounds
	return polygons.values()


# The same for all cells of a layer that have one tile.
static func _kind_of(key: Array) -> Array:
	var layer: TileMapLayer = instance_from_id(key[0]) as TileMapLayer
	if not layer:
		return key
	return [key[0], layer.get_cell_source_id(key[1]), layer.get_cell_atlas_coords(key[1]),
			layer.get_cell_alternative_tile(key[1])]


# What the editor calls a tile or a shape, so that Tilescope can say which one to mend.
static func _origin_of(key: Array) -> Dictionary:
	var node: Node = instance_from_id(key[0])
	var scene: Node = node.get_tree().current_scene if node.get_tree().current_scene else node.get_tree().root
	var layer: TileMapLayer = node as TileMapLayer
	if not layer:
		var shape: Object = node.shape_owner_get_owner(node.shape_find_owner(key[1]))
		var path: NodePath = scene.get_path_to(shape if shape is Node and shape.is_inside_tree() else node)
		return {"origin": {"file": scene.scene_file_path.trim_prefix("res://"), "node": str(path)}}
	var kind: Array = _kind_of(key)
	var holder: Node = _collider_of(layer).owner if _collider_of(layer).owner else scene
	var tile: String = str(kind[2]) + (" alternative %d" % (kind[3] & 0xFFF) if kind[3] & 0xFFF else "")
	if layer.tile_set.get_source_count() > 1:
		tile += " in source %d" % kind[1]
	var flips: String = "h".repeat(kind[3] >> 12 & 1) + "v".repeat(kind[3] >> 13 & 1) + "t".repeat(kind[3] >> 14 & 1)
	return {"cells": [], "origin": {"file": holder.scene_file_path.trim_prefix("res://"),
			"layer": str(scene.get_path_to(layer)) if layer != scene else str(layer.name), "tile": tile, "flips": flips,
			"tileset": layer.tile_set.resource_path.get_slice("::", 0).trim_prefix("res://")}}


static func _polygon(piece: Dictionary) -> Dictionary:
	var points: PackedVector2Array = piece.points
	var outline: Dictionary = {"points": points, "closed": piece.kind != "line"}
	if piece.radius:
		outline = {"capsule": [points[0].x, points[0].y, points[1].x, points[1].y, piece.radius]}
	return outline.merged({"one_way": piece.kind == "one-way", "at": []})


static func _forget_cells() -> void:
	for id: int in _layers:
		_stamps[id] = {}


# Compares the level with the engine's, at `keys` and all else within reach. It is false if it must be read again.
# Reading a piece is slow, so that is done only when its stamp is new.
static func _update(keys: Array, reach: Rect2, mask: int) -> bool:
	if not _neighbourhood.encloses(reach):
		_neighbourhood = reach.grow(4 * _grid.size.x)
		_nearby = _shapes.keys().filter(func(key: Array) -> bool: return _neighbourhood.intersects(_shapes[key]))
	for key: Array in _nearby:
		if reach.intersects(_shapes[key]) and key not in keys:
			keys.append(key)
	for key: Array in keys:
		_is_near_body = true
		var stamp: Array = _stamp_of_static(key)
		if stamp and mask == _mask and _stamps.get(key, []) == stamp:
			continue
		if not _compare(key, mask, true):
			return false
		if not _skip:
			_stamps[key] = stamp
	for id: int in _layers:
		var layer: TileMapLayer = instance_from_id(id)
		if not (layer and layer.is_inside_tree() and layer.tile_set):
			return false
		if layer.global_transform != _layers[id]:
			_movers[id] = true
			return false
		if not _update_cells(layer, reach, mask):
			return false
	return true


static func _update_cells(layer: TileMapLayer, reach: Rect2, mask: int) -> bool:
	var stamps: Dictionary = _stamps[layer.get_instance_id()] if mask == _mask else {}
	var near: Rect2 = (_turn * layer.global_transform).affine_inverse() * reach
	var first: Vector2i = layer.local_to_map(near.position)
	var last: Vector2i = layer.local_to_map(near.end)
	for row: int in range(first.y - _overhang, last.y + _overhang + 1):
		for col: int in range(first.x - _overhang, last.x + _overhang + 1):
			var cell: Vector2i = Vector2i(col, row)
			var stamp: Vector4i = Vector4i(layer.get_cell_source_id(cell), 0, 0, 0)
			if stamp.x >= 0:
				var coords: Vector2i = layer.get_cell_atlas_coords(cell)
				stamp = Vector4i(stamp.x, coords.x, coords.y, layer.get_cell_alternative_tile(cell))
			if stamps.get(cell, Vector4i.MAX) == stamp:
				continue
			var key: Array = [layer.get_instance_id(), cell]
			var is_inside: bool = Rect2i(first, last - first + Vector2i.ONE).has_point(cell)
			if not _compare(key, mask, is_inside or _is_in_reach(key, reach)):
				return false
			if not _doubt_at(key, mask):
				stamps[cell] = stamp
	return true


# It is empty for a shape that is gone.
static func _stamp_of_static(key: Array) -> Array:
	var body: PhysicsBody2D = instance_from_id(key[0])
	if not (body and body.is_inside_tree() and key[1] < PhysicsServer2D.body_get_shape_count(body.get_rid())):
		return []
	return _stamp_of_shape(body, key[1]) + [body.collision_layer, PhysicsServer2D.body_get_space(body.get_rid()),
			PhysicsServer2D.body_get_state(body.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM)]


# Logs what has changed at that key. It is false if the level must be read again.
static func _compare(key: Array, mask: int, is_in_reach: bool) -> bool:
	var is_cell: bool = key[1] is Vector2i
	var pieces: Array = _read(key)
	if pieces != _known.get(key, []):
		_skip = "the level has just changed"  # The engine's colliders may be a frame behind.
		if not is_cell and _known.has(key):
			_movers[key[0]] = true
		var bounds: Rect2 = _bounds
		var added: Array = _polygons({key: pieces})
		if not is_cell or _bounds != bounds:  # Only a new map line makes the map larger.
			return false
		_write({"remove_polygons": _polygons({key: _known.get(key, [])}), "add_polygons": added})
		_known[key] = pieces
	if is_in_reach and _doubt_at(key, mask):
		_skip = _doubt_at(key, mask)
	return true


# Why a move near that key cannot be judged, or nothing.
static func _doubt_at(key: Array, mask: int) -> String:
	for piece: Dictionary in _known.get(key, []):
		if piece.kind == "unknown" and piece.layers & mask:
			return "near a shape that the kit cannot describe"
		if (piece.layers & mask == 0) != (piece.layers & _mask == 0):
			return "another collision mask"
	return ""


static func _is_in_reach(key: Array, reach: Rect2) -> bool:
	for piece: Dictionary in _known.get(key, []):
		if reach.intersects(piece.bounds):
			return true
	return false


# Brings the level up to date within reach, and gives the other bodies there as solids.
static func _look(body: PhysicsBody2D, reach: Rect2) -> Array:
	_is_near_body = false
	if not (reach.is_finite() and reach.get_area() < MOST_NEAR * _grid.get_area()):
		_skip = "the move is too long"
	if _skip:
		return []
	if not _query:
		_query = PhysicsShapeQueryParameters2D.new()
		_query.shape = RectangleShape2D.new()
		_query.shape.size = Vector2.ONE
	_query.transform = _turn.inverse() * Transform2D(0, reach.size, 0, reach.get_center())
	var is_current: bool = true
	var keys: Array = []
	var solids: Array = []
	for hit: Dictionary in body.get_world_2d().direct_space_state.intersect_shape(_query, 256):
		var other: Object = hit.collider
		if other == body or _layers.has(hit.collider_id):
			continue
		if not PhysicsServer2D.body_get_collision_layer(hit.rid) & body.collision_mask:
			if _is_lift(other) and not other.collision_layer & _body_of(body).mask:
				_note_miss([hit.collider_id, hit.shape], "collision_mask")
			continue
		if _is_lift(other) and _falling.has_area() and _is_upside_down(other, hit.shape):
			_note_miss([hit.collider_id, hit.shape], "rotation")
			continue
		if other is TileMap:
			other = other.get_child(other.get_layer_for_body_rid(hit.rid), true)
		if other is not PhysicsBody2D:
			if _is_still(other):
				is_current = is_current and _layers.has(other.get_instance_id())
			else:
				_skip = "near tiles that move, or a body without a node"
		elif other in body.get_collision_exceptions() or body in other.get_collision_exceptions():
			_skip = "near a collision exception"
		elif _is_still(other):
			keys.append([hit.collider_id, hit.shape])
		else:
			_is_near_body = true
			solids += _solids([hit.collider_id, hit.shape], hit.rid, _delta(body))
	if not (is_current and _update(keys, reach, body.collision_mask)):
		_load(body)
		_skip = "the level has just changed"
	return solids


static func _is_upside_down(platform: PhysicsBody2D, index: int) -> bool:
	var holder: int = platform.shape_find_owner(index)
	var down: Vector2 = (_turn * platform.global_transform * platform.shape_owner_get_transform(holder)).y
	return platform.is_shape_owner_one_way_collision_enabled(holder) and down.normalized().y < -0.99


# Notes a platform that the body is falling through, with the property that lets it.
static func _note_miss(key: Array, property: String) -> void:
	var platform: PhysicsBody2D = instance_from_id(key[0])
	for piece: Dictionary in _read(key):
		if _falling.has_area() and _falling.intersects(piece.bounds) and platform.is_visible_in_tree():
			_missed = {"origin": _origin_of_node(platform), "missed_by": property}


static func _solids(key: Array, rid: RID, delta: float) -> Array:
	var pieces: Array = _read(key)
	if pieces.size() != 1 or not _is_box(pieces[0]):
		_skip = "near a body that can move, and is no box, circle or capsule"
		return []
	var frame: int = Engine.get_physics_frames()
	var at: Vector2 = pieces[0].bounds.get_center()
	var speed: Vector2 = PhysicsServer2D.body_get_state(rid, PhysicsServer2D.BODY_STATE_LINEAR_VELOCITY)
	_places = {frame - 1: _places.get(frame - 1, {}), frame: _places.get(frame, {}).merged({key: at})}
	var was: Vector2 = _places[frame - 1].get(key, at - _turn * speed * delta)
	var solid: Dictionary = {"at": was, "size": pieces[0].bounds.size, "move": at - was,
			"one_way": pieces[0].kind == "one-way"}
	if pieces[0].radius:
		solid.radius = _radius_of(pieces[0])
	return [solid]

#endregion
#region The solver: a CharacterBody2D with the default settings, in a TileMapLayer

const BORDER: int = 4  # The cells of wall that stand for a solid outside.
const LONGEST_LINE: int = 1 << 26

var _layer: TileMapLayer
var _body: CharacterBody2D
var _form: Vector3  # Its width, height and radius.


func _initialize() -> void:
	Engine.physics_ticks_per_second = 1024  # A power of two, so that dividing a move by delta loses nothing.
	OS.low_processor_usage_mode_sleep_usec = 0
	_body = CharacterBody2D.new()
	root.add_child(_body)


# Each physics frame serves one line.
func _physics_process(_delta: float) -> bool:
	var line: String = OS.read_string_from_stdin(LONGEST_LINE)
	if not line:
		return true
	var request: Dictionary = JSON.parse_string(line)
	if request.has("map"):
		_build(request.map)
	if request.has("moves"):
		var results: Array = []
		for index: int in request.moves.size():
			results.append(_solve(request.moves[index], request.radius[index] if request.has("radius") else 0.0))
		var habits: Dictionary = _habits_of(_body).merged({"one_way_margin": 1})
		print(_json({"results": results, "knows": ["shapes", "round"], "habits": habits}))
	return false


func _build(map: Dictionary) -> void:
	if _layer:
		_layer.free()
	var tile: Vector2 = Vector2(map.tile[0], map.tile[1])
	var size: Vector2i = Vector2i(tile.ceil())
	var square: Array = [[0, 0], [1, 0], [1, 1], [0, 1]]
	var shapes: Dictionary = {"#": [{"points": square}], "-": [{"points": square, "one_way": true}]}
	shapes.merge(map.get("shapes", {}))
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(1, 1, false, Image.FORMAT_L8))
	atlas.texture_region_size = Vector2i.ONE
	atlas.create_tile(Vector2i.ZERO)
	_layer = TileMapLayer.new()
	_layer.transform = Transform2D(0, tile / Vector2(size), 0, Vector2(map.origin[0], map.origin[1]))
	_layer.tile_set = TileSet.new()
	_layer.tile_set.tile_size = size
	_layer.tile_set.add_physics_layer()
	_layer.tile_set.add_source(atlas, 0)
	var ids: Dictionary = {}
	for name: String in shapes:
		ids[name] = atlas.create_alternative_tile(Vector2i.ZERO)
		var data: TileData = atlas.get_tile_data(Vector2i.ZERO, ids[name])
		data.set_collision_polygons_count(0, shapes[name].size())
		for index: int in shapes[name].size():
			var piece: Dictionary = shapes[name][index]
			data.set_collision_polygon_points(0, index, piece.points.map(
					func(point: Array) -> Vector2: return Vector2(point[0] - 0.5, point[1] - 0.5) * Vector2(size)))
			data.set_collision_polygon_one_way(0, index, piece.get("one_way", false))
	var inside: Rect2i = Rect2i(0, 0, len(map.rows[0]), len(map.rows))
	var all: Rect2i = inside.grow(BORDER if map.outside == "solid" else 0)
	for row: int in range(all.position.y, all.end.y):
		for col: int in range(all.position.x, all.end.x):
			var symbol: String = map.rows[row][col].replace("?", "#") if inside.has_point(Vector2i(col, row)) else "#"
			if symbol in ["#", "-"]:
				_layer.set_cell(Vector2i(col, row), 0, Vector2i.ZERO, ids[symbol])
	for placed: Array in map.get("placed", []):
		_layer.set_cell(Vector2i(placed[0], placed[1]), 0, Vector2i.ZERO, ids[placed[2]])
	root.add_child(_layer)
	_layer.update_internals()


func _add_shape(shape: Shape2D, place: Transform2D) -> void:
	var holder: int = _body.create_shape_owner(_body)
	_body.shape_owner_add_shape(holder, shape)
	_body.shape_owner_set_transform(holder, place)


# Godot has no rounded rectangle, so that is two capsules and what lies between them.
func _reshape(size: Vector2, radius: float) -> void:
	for holder: int in _body.get_shape_owners():
		_body.remove_shape_owner(holder)
	var turn: Transform2D = Transform2D(PI / 2 if size.x > size.y else 0.0, Vector2.ZERO)
	var core: Vector2 = Vector2(minf(size.x, size.y) - 2 * radius, maxf(size.x, size.y))
	if core.x > 0:
		var rectangle: RectangleShape2D = RectangleShape2D.new()
		rectangle.size = core if radius else size
		_add_shape(rectangle, turn if radius else Transform2D.IDENTITY)
	if radius:
		var end: Shape2D = CapsuleShape2D.new() if core.y > 2 * radius else CircleShape2D.new()
		end.set(&"height", core.y)
		end.set(&"radius", radius)
		for side: int in [-1, 1] if core.x > 0 else [0]:
			_add_shape(end, turn.translated_local(Vector2(side * core.x / 2, 0)))


func _solve(move: Array, radius: float) -> Array:
	if _form != Vector3(move[2], move[3], radius):
		_form = Vector3(move[2], move[3], radius)
		_reshape(Vector2(move[2], move[3]), radius)
	var start: Vector2 = Vector2(move[0] + move[2] / 2, move[1] + move[3] / 2)
	# A move through nothing forgets the last floor. Then a body that rests on one is told so.
	_body.collision_mask = 0
	_body.move_and_slide()
	_body.collision_mask = 1
	_body.position = start
	if _body.test_move(_body.transform, Vector2(0, _body.safe_margin), null, _body.safe_margin, true):
		_body.apply_floor_snap()
		_body.position = start
	_body.velocity = Vector2(move[4], move[5]) * Engine.physics_ticks_per_second
	_body.move_and_slide()
	return [_body.position.x - move[2] / 2, _body.position.y - move[3] / 2]

#endregion
