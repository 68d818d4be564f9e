# Tilescope's kit for Godot 3. Keep it beside project.godot. In your KinematicBody2D:
#
#   const Tilescope = preload("res://tilescope.gd")
#   velocity = Tilescope.move_and_slide(self, velocity, Vector2.UP)  # Or move_and_slide_with_snap.
#
# Play, and press F4 to bookmark a moment. Release exports log nothing. Then, in the game's folder:
#
#   tilescope judge tilescope.jsonl
#
# It also serves as a solver, to hunt for faults in the engine itself:
#
#   tilescope hunt --size 12x24 --speed 4 --moves 5000 --solver "exec:godot3-server -s tilescope.gd"

extends SceneTree

const MARK_KEY: int = KEY_F4
const FLOOR_MAX_ANGLE: float = 0.785398  # The engine's default.
const MOST_NEAR: int = 4096  # Cells within reach of a move.
const SQUARE: PoolVector2Array = PoolVector2Array([Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)])


# These two take a body and the arguments of its own method. They call that, and log the move.
static func move_and_slide(body: KinematicBody2D, velocity: Vector2, up: Vector2 = Vector2.ZERO,
		stop_on_slope: bool = false, max_slides: int = 4, floor_max_angle: float = FLOOR_MAX_ANGLE,
		infinite_inertia: bool = true) -> Vector2:
	return move_and_slide_with_snap(
			body, velocity, Vector2.ZERO, up, stop_on_slope, max_slides, floor_max_angle, infinite_inertia)


static func move_and_slide_with_snap(body: KinematicBody2D, velocity: Vector2, snap: Vector2,
		up: Vector2 = Vector2.ZERO, stop_on_slope: bool = false, max_slides: int = 4,
		floor_max_angle: float = FLOOR_MAX_ANGLE, infinite_inertia: bool = true) -> Vector2:
	var line: Dictionary = {}
	if body.is_inside_tree() and _recorder().file:
		line = _recorder().begin(body, velocity, snap, floor_max_angle, infinite_inertia)
	var left: Vector2 = body.move_and_slide_with_snap(
			velocity, snap, up, stop_on_slope, max_slides, floor_max_angle, infinite_inertia)
	if line:
		_recorder().end(body, line, up)
	return left


# Your own numbers, flags and texts, which are logged with the body's moves from now on.
static func set_values(body: KinematicBody2D, values: Dictionary) -> void:
	body.set_meta("tilescope", values)


# Notes a body's velocity as the frame ends, which shows a jump that is wiped before the next move.
static func end_frame(body: KinematicBody2D, velocity: Vector2) -> void:
	body.set_meta("tilescope_velocity", [Engine.get_physics_frames(), velocity])


# Bookmarks this moment.
static func mark(text: String) -> void:
	_recorder().write({"mark": text})


static func _recorder() -> _Recorder:
	var tree: MainLoop = Engine.get_main_loop()
	if not tree.has_meta("tilescope"):
		tree.set_meta("tilescope", _Recorder.new())
	return tree.get_meta("tilescope")


# GDScript 1 has no static variables. The underscore keeps clear of a game's class names.
class _Recorder:
	var file: File = File.new()
	var _warned: Dictionary = {}
	var _key_down: bool = false
	var _habits: Dictionary = {}
	var _names: Dictionary = {}  # Name: the instance id of the body that has it in the log.
	var _skip: String = ""  # Why the present move cannot be judged.
	var _start: Vector2  # Where the body was before it.
	var _is_landing: bool  # It falls straight onto a mover, from less than a pixel above.

	func begin(body: KinematicBody2D, velocity: Vector2, snap: Vector2, floor_max_angle: float,
			infinite_inertia: bool) -> Dictionary:
		if Input.is_key_pressed(MARK_KEY) and not _key_down:
			write({"mark": OS.get_scancode_string(MARK_KEY)})
		_key_down = Input.is_key_pressed(MARK_KEY)
		_skip = "the snap is not downward" if snap.x != 0 or snap.y < 0 else ""
		_start = body.global_position
		if _habits.hash() != habits_of(body, snap, floor_max_angle).hash():
			_habits = habits_of(body, snap, floor_max_angle)
			write({"habits": _habits})
		var delta: float = body.get_physics_process_delta_time()
		delta = delta if Engine.is_in_physics_frame() else body.get_process_delta_time()
		var shape: Dictionary = _shape_of(body)
		var box: Rect2 = shape.bounds
		var slack: float = (velocity.length() + body.get_floor_velocity().length()) * delta
		var reach: Rect2 = box.grow(slack + snap.length() + 3 * body.get_safe_margin() + 1)
		var line: Dictionary = {"frame": Engine.get_physics_frames(), "box": _name_of(body), "from": _centre(box),
				"size": box.size, "move": velocity * delta, "values": {"vx": velocity.x, "vy": velocity.y}}
		if shape.radius:
			line.radius = _radius_of(shape)
		var solids: Array = _look(body, reach, delta, infinite_inertia)
		if solids:
			line.solids = solids
		_is_landing = not body.is_on_floor() and velocity.x == 0 and _stands_on_mover(box, solids)
		if body.get_floor_velocity() and not _skip and not _stands_on_mover(box, solids):
			_skip = "carried by a conveyor, or by a platform that it has left or that has stopped"
		return line

	func end(body: KinematicBody2D, line: Dictionary, up: Vector2) -> void:
		for index in body.get_slide_count():
			var other: Object = body.get_slide_collision(index).collider
			if up != Vector2.UP and up != Vector2.ZERO:
				_skip = "the floor's normal is not up"
			elif other is PhysicsBody2D and other.collision_layer == 0 and not other is StaticBody2D:
				_skip = "against a body that is on no layer"  # No query finds it.
		if body.is_on_floor() and -line.move.y > abs(line.move.x) * _habits.walk:
			_skip = "snapped back to the floor while rising"  # As when a body stops on its way up a slope.
		if _is_landing and body.is_on_floor():
			_skip = "landing on a platform from so near that it seems to ride it"
		line.to = line.from + (body.global_position - _start)
		line.values.on_floor = body.is_on_floor()
		var values: Dictionary = body.get_meta("tilescope") if body.has_meta("tilescope") else {}
		for key in values:
			var plain: bool = typeof(values[key]) in [TYPE_BOOL, TYPE_INT, TYPE_REAL]
			line.values[key] = values[key] if plain else str(values[key])
		var sum: Vector2 = line.move + line.to
		if _skip and abs(sum.x) + abs(sum.y) < INF:  # Numbers that are lost are a fault, whatever the move has met.
			line.skip = _skip
		var stack: Array = get_stack()  # It is empty without a debugger.
		for caller in stack:
			if caller.source != stack[0].source:
				line.source = "%s:%d" % [caller.source.trim_prefix("res://"), caller.line]
				break
		var ended: Array = body.get_meta("tilescope_velocity") if body.has_meta("tilescope_velocity") else []
		if ended and ended[0] == line.frame - 1:
			line.last_velocity = ended[1]
			body.set_meta("tilescope_velocity", [])
		write(line)

	# Even with no snap, a one-way platform lifts feet that are up to 1 px below it.
	static func habits_of(body: KinematicBody2D, snap: Vector2, floor_max_angle: float) -> Dictionary:
		return {"skin": round(3e4 * body.get_safe_margin()) / 1e4, "numbers": "float32", "step": max(snap.y, 1),
				"walk": round(1e3 * tan(clamp(floor_max_angle, 0.01, atan(4)))) / 1e3}

	func _stands_on_mover(box: Rect2, solids: Array) -> bool:
		var feet: Rect2 = box.grow_individual(-0.5, 0, -0.5, 1).abs()
		for solid in solids:
			if solid.move and feet.intersects(Rect2(solid.at - solid.size / 2, solid.size)):
				return true
		return false

	func _name_of(body: KinematicBody2D) -> String:
		if not (_names.has(body.name) and instance_from_id(_names[body.name])):
			_names[body.name] = body.get_instance_id()
		return body.name if _names[body.name] == body.get_instance_id() else str(body.get_path())

	func _shape_of(body: KinematicBody2D) -> Dictionary:
		var pieces: Array = []
		for index in Physics2DServer.body_get_shape_count(body.get_rid()):
			pieces += _read_shape(body, index, body.global_transform)
		if not pieces:
			_skip = "the body has no shape"
			return _piece("unknown", body.global_transform, SQUARE, 0)
		if pieces.size() > 1 or not _is_box(pieces[0]):
			_skip = "the body's shape is not one that is judged"
			_warn("%s is not judged while its shape is not one circle, upright rectangle or capsule." % body.name)
		return pieces[0]

	# ---- The log ----

	func _init() -> void:
		if not OS.is_debug_build():
			file = null
			return
		var path: String = OS.get_environment("TILESCOPE_LOG")
		path = path if path else _default_path()
		if file.open(path, File.WRITE) != OK:
			_warn("cannot write %s, so nothing is logged." % path)
			file = null

	# A game that runs from a .pck has no project folder.
	func _default_path() -> String:
		var path: String = ProjectSettings.globalize_path("res://tilescope.jsonl")
		if not path.is_abs_path():
			path = ProjectSettings.globalize_path("user://tilescope.jsonl")
			print("Tilescope logs to " + path)
		return path

	func _warn(text: String) -> void:
		if not _warned.has(text):
			_warned[text] = true
			push_warning("Tilescope: " + text)

	func write(line: Dictionary) -> void:
		if file:
			file.store_line(json(line))
			file.seek_end()  # This flushes. Godot 3.2 has no flush().

	# Not to_json, which drops digits. GDScript 1 has no name for the type of `value`.
	static func json(value) -> String:
		var parts: PoolStringArray = PoolStringArray()
		match typeof(value):
			TYPE_REAL:
				if not abs(value) < 1e38:  # NaN, or more than Godot 3 can print.
					return "null"
				return ("%.17f" % value).rstrip("0").rstrip(".") if abs(value) < 1e9 else var2str(value)
			TYPE_INT, TYPE_BOOL:
				return to_json(value)
			TYPE_VECTOR2:
				return "[%s,%s]" % [json(value.x), json(value.y)]
			TYPE_ARRAY, TYPE_VECTOR2_ARRAY:
				for item in value:
					parts.append(json(item))
				return "[%s]" % parts.join(",")
			TYPE_DICTIONARY:
				for key in value:
					parts.append(json(str(key)) + ":" + json(value[key]))
				return "{%s}" % parts.join(",")
		return to_json(str(value).replace("\v", " ")).strip_escapes()  # Godot spoils other control codes.

	# ---- Pieces: the engine's colliders, in world coordinates ----

	# `kind` is solid, one-way, line or unknown. With a radius, it is a capsule about two points.
	# The points are counted from `at`, so that all tiles of one kind have the same.
	func _piece(kind: String, place: Transform2D, points: PoolVector2Array, layers: int,
			radius: float = 0.0) -> Dictionary:
		if radius and not is_equal_approx(place.x.length(), place.y.length()):
			kind = "unknown"
		radius *= max(place.x.length(), place.y.length())
		if kind == "one-way" and not place.y.normalized().is_equal_approx(Vector2.DOWN):
			kind = "unknown"  # Tilescope's one-way pieces stop only what falls on them.
		points = Transform2D(place.x, place.y, Vector2.ZERO).xform(points)
		var bounds: Rect2 = Rect2(points[0], Vector2.ZERO)
		for point in points:
			bounds = bounds.expand(point)
		bounds = bounds.grow(radius)
		bounds.position += place.origin  # Last, so that the size rounds alike everywhere.
		return {"kind": kind, "points": points, "radius": radius, "at": place.origin, "bounds": bounds, "layers": layers}

	func _centre(rect: Rect2) -> Vector2:
		return rect.position + rect.size / 2

	func _radius_of(piece: Dictionary) -> float:
		return min(piece.bounds.size.x, piece.bounds.size.y) / 2 if piece.radius else 0.0

	# An upright rectangle, a circle, or a capsule that stands or lies.
	func _is_box(piece: Dictionary) -> bool:
		if piece.radius:
			var axis: Vector2 = (piece.points[1] - piece.points[0]).abs()
			return piece.kind != "unknown" and min(axis.x, axis.y) < 0.001
		if not piece.kind in ["solid", "one-way"] or piece.points.size() != 4:
			return false
		for index in 4:
			var side: Vector2 = (piece.points[index] - piece.points[index - 1]).abs()
			if (side.x < 0.001) == (side.y < 0.001):
				return false
		return true

	# Two things collide if either's mask has a layer of the other, so these hold both.
	func _layers_of(node: Object) -> int:
		return node.collision_layer | node.collision_mask << 32

	func _mask_of(node: Object) -> int:
		return node.collision_mask | node.collision_layer << 32

	# A key is [a TileMap's instance id, cell] or [a body's instance id, shape index].
	func _read(key: Array) -> Array:
		var node: Object = instance_from_id(key[0])
		if not (node and node.is_inside_tree()):
			return []
		if node is TileMap:
			return _read_cell(node, key[1])
		# If it has moved, the node is a frame ahead of the server.
		var place: Transform2D = Physics2DServer.body_get_state(node.get_rid(), Physics2DServer.BODY_STATE_TRANSFORM)
		return _read_shape(node, key[1], place)

	func _read_cell(map: TileMap, cell: Vector2) -> Array:
		var id: int = map.get_cellv(cell)
		var tiles: TileSet = map.tile_set
		if id < 0 or not id in tiles.get_tiles_ids() or not tiles.tile_get_texture(id):
			return []  # The engine gives no shape to a tile without a texture.
		var x: int = int(cell.x)
		var y: int = int(cell.y)
		var single: bool = tiles.tile_get_tile_mode(id) == TileSet.SINGLE_TILE
		var size: Vector2 = tiles.tile_get_region(id).size if single else tiles.autotile_get_size(id)
		size = size if size else tiles.tile_get_texture(id).get_size()
		var flips: Transform2D = Transform2D()
		if map.is_cell_transposed(x, y):
			flips = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
			size = Vector2(size.y, size.x)
		if map.is_cell_x_flipped(x, y):
			flips = Transform2D(Vector2.LEFT, Vector2.DOWN, Vector2(size.x, 0)) * flips
		if map.is_cell_y_flipped(x, y):
			flips = Transform2D(Vector2.RIGHT, Vector2.UP, Vector2(0, size.y)) * flips
		flips.origin += map.map_to_world(cell) + ((map.cell_size - size) / 2 if map.centered_textures else Vector2.ZERO)
		var pieces: Array = []
		for entry in tiles.tile_get_shapes(id):
			if entry.shape and (single or entry.autotile_coord == map.get_cell_autotile_coord(x, y)):
				var kind: String = "unknown" if map.compatibility_mode else "one-way" if entry.one_way else "solid"
				var place: Transform2D = map.global_transform * flips * entry.shape_transform
				pieces += _pieces(kind, place, entry.shape.get_rid(), _layers_of(map))
		return pieces

	func _read_shape(body: PhysicsBody2D, index: int, place: Transform2D) -> Array:
		var rid: RID = body.get_rid()
		if index >= Physics2DServer.body_get_shape_count(rid):
			return []
		var holder: int = body.shape_find_owner(index)
		if body.is_shape_owner_disabled(holder):
			return []
		var kind: String = "one-way" if body.is_shape_owner_one_way_collision_enabled(holder) else "solid"
		if body.shape_owner_get_owner(holder) is TileMap:
			kind = "unknown"  # With collision_use_parent, nothing tells which tiles are one-way.
		place *= Physics2DServer.body_get_shape_transform(rid, index)
		return _pieces(kind, place, Physics2DServer.body_get_shape(rid, index), _layers_of(body))

	func _pieces(kind: String, place: Transform2D, shape: RID, layers: int) -> Array:
		var data = Physics2DServer.shape_get_data(shape)  # Its type depends on the shape's.
		var half: Vector2 = Vector2.ONE
		match Physics2DServer.shape_get_type(shape):
			Physics2DServer.SHAPE_CONVEX_POLYGON:
				return [_piece(kind, place, data, layers)] if data.size() > 2 else []
			Physics2DServer.SHAPE_SEGMENT, Physics2DServer.SHAPE_CONCAVE_POLYGON:
				data = [data.position, data.size] if data is Rect2 else data
				kind = "line" if kind == "solid" else "unknown"
				var lines: Array = []
				for at in range(1, data.size(), 2):
					lines.append(_piece(kind, place, [data[at - 1], data[at]], layers))
				return lines
			Physics2DServer.SHAPE_RECTANGLE:
				half = data
			Physics2DServer.SHAPE_CIRCLE:
				return [_piece(kind, place, [Vector2.ZERO, Vector2.ZERO], layers, data)]
			Physics2DServer.SHAPE_CAPSULE:
				var end: Vector2 = Vector2(0, data.x / 2)  # The server gives the height first.
				return [_piece(kind, place, [-end, end], layers, data.y)]
			_:
				kind = "unknown"
		return [_piece(kind, place * Transform2D().scaled(half), SQUARE, layers)]

	# ---- The level: all that stands still, as the log has it ----

	var _scene: int = -1  # An instance id.
	var _mask: int  # That of the body for which the level was read.
	var _grid: Rect2  # Cell (0, 0) of the TileMap with the most solid cells.
	var _bounds: Rect2  # Of all the pieces that were logged.
	var _known: Dictionary  # Key: pieces
	var _maps: Dictionary  # Instance id: transform
	var _shapes: Dictionary  # A key that is no cell: the bounds of its pieces.
	var _movers: Dictionary = {}  # The instance ids of maps and static bodies that were seen to change.
	var _places: Dictionary = {}  # Frame: {key: centre}, for the solids of this frame and the last.

	func _is_still(node: Object) -> bool:
		return (node is TileMap or node is StaticBody2D) and not _movers.has(node.get_instance_id())

	func _load(body: KinematicBody2D) -> void:
		var scene: Node = body.get_tree().current_scene
		var level: String = scene.filename if scene else ""
		_scene = scene.get_instance_id() if scene else 0
		_mask = _mask_of(body)
		_grid = Rect2(0, 0, 16, 16)
		_bounds = Rect2()
		for table in [_known, _maps, _shapes]:
			table.clear()
		var most: int = 0
		var nodes: Array = [body.get_tree().root]
		for node in nodes:
			for child in node.get_children():
				nodes.append(child)
			if not _is_still(node) or node.get_world_2d() != body.get_world_2d():
				continue
			var before: int = _known.size()
			if node is StaticBody2D:
				for index in Physics2DServer.body_get_shape_count(node.get_rid()):
					var key: Array = [node.get_instance_id(), index]
					_known[key] = _read(key)
					for piece in _known[key]:
						_shapes[key] = piece.bounds.merge(_shapes.get(key, piece.bounds))
			elif node.tile_set and not node.collision_use_parent:
				_maps[node.get_instance_id()] = node.global_transform
				for cell in node.get_used_cells():
					var pieces: Array = _read_cell(node, cell)
					if pieces:
						_known[[node.get_instance_id(), cell]] = pieces
				if _known.size() - before > most and _layers_of(node) & _mask:
					most = _known.size() - before
					_grid = node.global_transform.xform(Rect2(Vector2.ZERO, node.cell_size))
					level = node.owner.filename if node.owner else level
		# The engine leaves bodies in slopes by as much as its skin, hence the tolerance.
		write({"tilescope": 1, "engine": "godot", "level": level.trim_prefix("res://"), "anchor": "center",
				"tolerance": _habits.skin, "map": {"tile": _grid.size, "origin": _grid.position},
				"polygons": _polygons(_known, true)})

	# Pieces by their keys, as the log takes them: each outline once, with all its places. Tilescope fits them to the grid.
	func _polygons(lists: Dictionary, with_origins: bool = false) -> Array:
		var polygons: Dictionary = {}
		for owner in lists:
			var origin: Dictionary = _origin_of(owner) if with_origins else {}
			for piece in lists[owner]:
				if piece.kind == "unknown" or not piece.layers & _mask:
					continue
				var key: Array = [piece.kind, piece.points, piece.radius, origin.values()]
				if not polygons.has(key):
					polygons[key] = _polygon(piece)
					if origin:
						polygons[key].origin = origin
					if origin.has("tile"):
						polygons[key].cells = []
				polygons[key].at.append(piece.at)
				if origin.has("tile"):
					polygons[key].cells.append(owner[1])
				_bounds = _bounds.merge(piece.bounds) if _bounds.size else piece.bounds
		return polygons.values()

	# What the editor calls a tile or a shape, so that Tilescope can say which one to mend.
	func _origin_of(key: Array) -> Dictionary:
		var node: Node = instance_from_id(key[0])
		var scene: Node = node.get_tree().current_scene if node.get_tree().current_scene else node.get_tree().root
		if not node is TileMap:
			var shape: Object = node.shape_owner_get_owner(node.shape_find_owner(key[1]))
			var path: NodePath = scene.get_path_to(shape if shape is Node and shape.is_inside_tree() else node)
			return {"file": scene.filename.trim_prefix("res://"), "node": str(path)}
		var x: int = int(key[1].x)
		var y: int = int(key[1].y)
		var id: int = node.get_cell(x, y)
		var tile: String = ('"%s"' % node.tile_set.tile_get_name(id)) if node.tile_set.tile_get_name(id) else str(id)
		if node.tile_set.tile_get_tile_mode(id) != TileSet.SINGLE_TILE:
			tile += " at %s" % node.get_cell_autotile_coord(x, y)
		var flips: String = "h" if node.is_cell_x_flipped(x, y) else ""
		flips += ("v" if node.is_cell_y_flipped(x, y) else "") + ("t" if node.is_cell_transposed(x, y) else "")
		return {"file": (node.owner if node.owner else scene).filename.trim_prefix("res://"),
				"layer": str(scene.get_path_to(node)) if node != scene else node.name, "tile": tile, "flips": flips,
				"tileset": node.tile_set.resource_path.split("::")[0].trim_prefix("res://")}

	func _polygon(piece: Dictionary) -> Dictionary:
		if piece.radius:
			var ends: PoolVector2Array = piece.points
			return {"capsule": [ends[0].x, ends[0].y, ends[1].x, ends[1].y, piece.radius],
					"one_way": piece.kind == "one-way", "at": []}
		return {"points": piece.points, "one_way": piece.kind == "one-way", "closed": piece.kind != "line", "at": []}

	# Compares the level with the engine's, at `keys` and all else within reach. It is false if it must be read again.
	func _update(keys: Array, reach: Rect2, mask: int) -> bool:
		for key in _shapes:
			if reach.intersects(_shapes[key]) and not key in keys:
				keys.append(key)
		for id in _maps:
			var map: TileMap = instance_from_id(id)
			if not (map and map.is_inside_tree() and map.tile_set):
				return false
			if map.global_transform != _maps[id]:
				_movers[id] = true
				return false
			var near: Rect2 = map.global_transform.affine_inverse().xform(reach)
			var cells: Rect2 = Rect2(map.world_to_map(near.position), Vector2.ONE)
			cells.end = map.world_to_map(near.end) + Vector2.ONE
			for row in range(cells.position.y - 1, cells.end.y + 1):  # A tile may overhang its cell.
				for col in range(cells.position.x - 1, cells.end.x + 1):
					var key: Array = [id, Vector2(col, row)]
					if cells.has_point(key[1]) or _is_in_reach(key, reach):
						keys.append(key)
		for key in keys:
			var is_cell: bool = key[1] is Vector2
			var pieces: Array = _read(key)
			if hash(pieces) != hash(_known.get(key, [])):  # Dictionaries are not compared by value.
				_skip = "the level has just changed"  # The engine's colliders may be a frame behind.
				if not is_cell and _known.has(key):
					_movers[key[0]] = true
				var bounds: Rect2 = _bounds
				var added: Array = _polygons({key: pieces})
				if not is_cell or _bounds != bounds:  # Only a new map line makes the map larger.
					return false
				write({"remove_polygons": _polygons({key: _known.get(key, [])}), "add_polygons": added})
				_known[key] = pieces
			for piece in pieces:
				if piece.kind == "unknown" and piece.layers & mask:
					_skip = "near a shape that the kit cannot describe"
				elif (piece.layers & mask == 0) != (piece.layers & _mask == 0):
					_skip = "another collision mask"
		return true

	func _is_in_reach(key: Array, reach: Rect2) -> bool:
		for piece in _known.get(key, []):
			if reach.intersects(piece.bounds):
				return true
		return false

	# Brings the level up to date within reach, and gives the other bodies there as solids.
	func _look(body: KinematicBody2D, reach: Rect2, delta: float, infinite_inertia: bool) -> Array:
		var scene: Node = body.get_tree().current_scene
		if _scene != (scene.get_instance_id() if scene else 0):
			_load(body)
		if not (reach.position.length() < INF and reach.get_area() < MOST_NEAR * _grid.get_area()):
			_skip = "the move is too long"
		if _skip:
			return []
		var shape: RectangleShape2D = RectangleShape2D.new()
		shape.extents = reach.size / 2
		var query: Physics2DShapeQueryParameters = Physics2DShapeQueryParameters.new()
		query.set_shape(shape)
		query.transform = Transform2D(0, _centre(reach))
		query.collision_layer = 0x7FFFFFFF
		query.exclude = [body.get_rid()]
		var is_current: bool = true
		var keys: Array = []
		var solids: Array = []
		for hit in body.get_world_2d().direct_space_state.intersect_shape(query, 256):
			var other: Object = hit.collider
			if not (other is PhysicsBody2D or other is TileMap):
				_skip = "near a body without a node"
			elif not _layers_of(other) & _mask_of(body):
				continue
			elif infinite_inertia and Physics2DServer.body_get_mode(hit.rid) >= Physics2DServer.BODY_MODE_RIGID:
				continue
			elif other is TileMap:
				if _is_still(other):
					is_current = is_current and _maps.has(hit.collider_id)
				else:
					_skip = "near tiles that move"
			elif other in body.get_collision_exceptions() or body in other.get_collision_exceptions():
				_skip = "near a collision exception"
			elif _is_still(other):
				keys.append([hit.collider_id, hit.shape])
			else:
				solids += _solids([hit.collider_id, hit.shape], hit.rid, delta)
		if not (is_current and _update(keys, reach, _mask_of(body))):
			_load(body)
			_skip = "the level has just changed"
		return solids

	func _solids(key: Array, rid: RID, delta: float) -> Array:
		var pieces: Array = _read(key)
		if pieces.size() != 1 or not _is_box(pieces[0]):
			_skip = "near a body that can move, and is no box, circle or capsule"
			return []
		var frame: int = Engine.get_physics_frames()
		var at: Vector2 = _centre(pieces[0].bounds)
		var speed: Vector2 = Physics2DServer.body_get_state(rid, Physics2DServer.BODY_STATE_LINEAR_VELOCITY)
		_places = {frame - 1: _places.get(frame - 1, {}), frame: _places.get(frame, {})}
		_places[frame][key] = at
		var was: Vector2 = _places[frame - 1].get(key, at - speed * delta)
		var solid: Dictionary = {"at": was, "size": pieces[0].bounds.size, "move": at - was,
				"one_way": pieces[0].kind == "one-way"}
		if pieces[0].radius:
			solid.radius = _radius_of(pieces[0])
		return [solid]


# ---- The solver: a KinematicBody2D with the default margin and no snap, in a TileMap ----

const BORDER: int = 4  # The cells of wall that stand for a solid outside.

var _map: TileMap
var _body: KinematicBody2D
var _shape: RectangleShape2D = RectangleShape2D.new()


func _initialize() -> void:
	Engine.iterations_per_second = 1024  # A power of two, so that dividing a move by delta loses nothing.
	OS.low_processor_usage_mode_sleep_usec = 0
	Physics2DServer.set_active(false)  # Stepping the space would carry one move over to the next.
	_body = KinematicBody2D.new()
	_body.shape_owner_add_shape(_body.create_shape_owner(_body), _shape)
	root.add_child(_body)


# Each physics frame serves one line.
func _iteration(_delta: float) -> bool:
	# Godot 3.2 cannot open a pipe, but a child inherits ours. With -u, sed reads one line and no more.
	var output: Array = []
	if OS.execute("sed", ["-u", "q"], true, output) != 0 or not output[0]:
		quit()
		return true
	var request: Dictionary = parse_json(output[0])
	if request.has("map"):
		_build(request.map)
	if request.has("moves"):
		var results: Array = []
		for move in request.moves:
			_shape.extents = Vector2(move[2], move[3]) / 2
			_body.position = Vector2(move[0] + move[2] / 2, move[1] + move[3] / 2)
			var velocity: Vector2 = Vector2(move[4], move[5]) * Engine.iterations_per_second
			velocity = _body.move_and_slide(velocity, Vector2.UP)
			results.append([_body.position.x - move[2] / 2, _body.position.y - move[3] / 2])
		print(_Recorder.json({"results": results, "knows": ["shapes"],
				"habits": _Recorder.habits_of(_body, Vector2.ZERO, FLOOR_MAX_ANGLE)}))
	return false


func _build(map: Dictionary) -> void:
	if _map:
		_map.free()
	_map = TileMap.new()
	_map.position = Vector2(map.origin[0], map.origin[1])
	_map.cell_size = Vector2(map.tile[0], map.tile[1])
	_map.tile_set = TileSet.new()
	var square: Array = [[0, 0], [1, 0], [1, 1], [0, 1]]
	var shapes: Dictionary = map.get("shapes", {})
	shapes["#"] = [{"points": square}]
	shapes["-"] = [{"points": square, "one_way": true}]
	var ids: Dictionary = {}
	for name in shapes:
		var id: int = ids.size()
		ids[name] = id
		_map.tile_set.create_tile(id)
		_map.tile_set.tile_set_texture(id, ImageTexture.new())
		for piece in shapes[name]:
			var points: PoolVector2Array = PoolVector2Array()
			for point in piece.points:
				points.append(Vector2(point[0], point[1]) * _map.cell_size)
			var shape: ConvexPolygonShape2D = ConvexPolygonShape2D.new()
			shape.points = points
			_map.tile_set.tile_add_shape(id, shape, Transform2D(), piece.get("one_way", false))
	var inside: Rect2 = Rect2(0, 0, len(map.rows[0]), len(map.rows))
	var all: Rect2 = inside.grow(BORDER if map.outside == "solid" else 0)
	for row in range(all.position.y, all.end.y):
		for col in range(all.position.x, all.end.x):
			var symbol: String = map.rows[row][col].replace("?", "#") if inside.has_point(Vector2(col, row)) else "#"
			if symbol in ["#", "-"]:
				_map.set_cell(col, row, ids[symbol])
	for placed in map.get("placed", []):
		_map.set_cell(placed[0], placed[1], ids[placed[2]])
	root.add_child(_map)
	_map.update_dirty_quadrants()
