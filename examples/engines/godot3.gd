# Godot 3's KinematicBody2D.move_and_slide, with the default margin, in a TileMap.
# After other maps were loaded, about one answer in 4,000 on exact edges differs, by up to 0.02 px.
#
# tilescope hunt --size 12x24 --speed 4 --moves 20000 \
#   --solver "exec:godot3-server --path examples/engines -s godot3.gd"
extends SceneTree

enum Tile { SOLID, ONE_WAY }

const TILES: Dictionary = {"#": Tile.SOLID, "?": Tile.SOLID, "-": Tile.ONE_WAY}
const BORDER: int = 4  # The cells of wall that stand for a solid outside.

var _map: TileMap = TileMap.new()
var _body: KinematicBody2D = KinematicBody2D.new()
var _box: RectangleShape2D = RectangleShape2D.new()


func _initialize() -> void:
	# A power of two, so that dividing a move by the frame's delta loses nothing.
	Engine.iterations_per_second = 1024
	OS.low_processor_usage_mode_sleep_usec = 0
	# move_and_slide only queries the space. Stepping it would carry one move over to the next.
	Physics2DServer.set_active(false)
	_body.shape_owner_add_shape(_body.create_shape_owner(_body), _box)
	root.add_child(_map)
	root.add_child(_body)


# Each physics frame serves one line.
func _iteration(_delta: float) -> bool:
	var line: String = _read_line()
	if line.empty():
		quit()
		return true
	var message: Dictionary = parse_json(line)
	if message.has("map"):
		_load_map(message["map"])
	if message.has("moves"):
		var results: PoolStringArray = PoolStringArray()
		for move in message["moves"]:
			results.append(_step(move[0], move[1], move[2], move[3], move[4], move[5]))
		print('{"results": [%s]}' % results.join(", "))
	return false


# Godot 3.2 cannot open a pipe, but a child inherits ours. With -u, sed reads one line and no more.
func _read_line() -> String:
	var output: Array = []
	var status: int = OS.execute("sed", ["-u", "q"], true, output)
	return output[0] if status == 0 else ""


func _load_map(level: Dictionary) -> void:
	_map.clear()
	_map.position = Vector2(level["origin"][0], level["origin"][1])
	_map.cell_size = Vector2(level["tile"][0], level["tile"][1])
	_map.tile_set = _make_tile_set(_map.cell_size)
	var rows: Array = level["rows"]
	var cols: int = len(rows[0])
	var border: int = BORDER if level["outside"] == "solid" else 0
	for row in range(-border, len(rows) + border):
		for col in range(-border, cols + border):
			var inside: bool = row >= 0 and row < len(rows) and col >= 0 and col < cols
			var symbol: String = rows[row][col] if inside else "#"
			if TILES.has(symbol):
				_map.set_cell(col, row, TILES[symbol])
	_map.update_dirty_quadrants()


func _make_tile_set(size: Vector2) -> TileSet:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.extents = size / 2
	var tile_set: TileSet = TileSet.new()
	for tile in Tile.values():
		tile_set.create_tile(tile)
		tile_set.tile_set_texture(tile, ImageTexture.new())  # A tile without one gets no shape.
		tile_set.tile_add_shape(tile, shape, Transform2D(0, size / 2), tile == Tile.ONE_WAY)
	return tile_set


func _step(x: float, y: float, w: float, h: float, dx: float, dy: float) -> String:
	_box.extents = Vector2(w / 2, h / 2)
	_body.position = Vector2(x + w / 2, y + h / 2)
	_body.move_and_slide(Vector2(dx, dy) / _body.get_physics_process_delta_time())
	# Not to_json, which drops digits.
	return "[%.17f, %.17f]" % [_body.position.x - w / 2, _body.position.y - h / 2]
