# A game that plays itself. In the cave it rides a ferry, and digs through a wall. On the hill it
# climbs a flipped slope, a crate and a one-way ledge. The variable TWIST changes one thing.
extends Node2D

const Tilescope = preload("res://tilescope.gd")
const LEVELS: Dictionary = {
	"Cave": ["#.........#...#", "#.........#...#", "#.........#...#", "#.....#########"],
	"Hill": ["#..........#", "#......--..#", "#..........#", "#..</>.....#", "############"],
}
const TILES: Dictionary = {  # The alternative of each symbol.
	"#": 0, "/": 0, "-": 1, "<": 2, ">": 2 | TileSetAtlasSource.TRANSFORM_FLIP_H,
}
const SQUARE: PackedVector2Array = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
const SLOPE: PackedVector2Array = [Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]

var _twist: String = OS.get_environment("TWIST")
var _frame: int = 0
var _map: TileMapLayer = TileMapLayer.new()
var _player: CharacterBody2D = CharacterBody2D.new()
var _ferry: StaticBody2D


func _ready() -> void:
	_map.position = Vector2(-32, 8)
	_map.tile_set = _tile_set()
	var rows: Array = LEVELS[str(name)]
	for row: int in rows.size():
		for col: int in len(rows[row]):
			if TILES.has(rows[row][col]):
				_map.set_cell(Vector2i(col, row), 0, Vector2i.ZERO, TILES[rows[row][col]])
	add_child(_map)
	_map.update_internals()
	if name == "Cave":
		# The planted bug: a StaticBody2D has no velocity, so it leaves its riders behind.
		_ferry = StaticBody2D.new() if _twist == "bug" else AnimatableBody2D.new()
		_add(_ferry, Vector2(8, 60), Vector2(48, 8))
	else:
		_add(StaticBody2D.new(), Vector2(133, 67), Vector2(10, 10))
		var ghost: StaticBody2D = StaticBody2D.new()
		ghost.collision_layer = 2
		_add(ghost, Vector2(80, 60), Vector2(4, 40))
	_player.name = "Player"
	_add(_player, Vector2(0, 40), Vector2(10, 14))


func _add(body: PhysicsBody2D, at: Vector2, size: Vector2) -> void:
	var collider: CollisionShape2D = CollisionShape2D.new()
	if body == _player and _twist == "capsule":
		collider.shape = CapsuleShape2D.new()
		collider.shape.radius = size.x / 2
		collider.shape.height = size.y
	else:
		collider.shape = RectangleShape2D.new()
		collider.shape.size = size
	collider.position = Vector2(0, -3)
	collider.rotation = 0.6 if body == _player and _twist == "tilted" else 0.0
	body.position = at - collider.position
	body.add_child(collider)
	add_child(body)


func _tile_set() -> TileSet:
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(16, 16, false, Image.FORMAT_L8))
	var tiles: TileSet = TileSet.new()
	tiles.add_physics_layer()
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	for id: int in 3:
		if id > 0:
			atlas.create_alternative_tile(Vector2i.ZERO, id)
		var data: TileData = atlas.get_tile_data(Vector2i.ZERO, id)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, SLOPE if id == 2 else SQUARE)
		data.set_collision_polygon_one_way(0, 0, id == 1)
	return tiles


func _physics_process(delta: float) -> void:
	_frame += 1
	var riding: bool = name == "Cave" and _frame < 40
	if _ferry and _frame > 20 and _ferry.position.x < 40:
		_ferry.position.x += 0.5
	if name == "Cave" and _frame == 150:
		_map.erase_cell(Vector2i(10, 2))
		Tilescope.mark('dug a "door"')
		var key: InputEventKey = InputEventKey.new()
		key.keycode = KEY_F4
		key.pressed = true
		Input.parse_input_event(key)
	_player.velocity.x = 0.0 if riding else 90.0
	_player.velocity.y += 600 * delta
	if name == "Hill" and _frame == 90:
		_player.velocity = Vector2(0, -280)
	if name == "Hill" and _frame > 90 and _frame < 150:
		_player.velocity.x = -20.0
	if _twist == "changes" and name == "Hill":
		_change()
	if _twist == "nan" and _frame == 5:
		var lost: CharacterBody2D = CharacterBody2D.new()
		_add(lost, Vector2(0, -100), Vector2(8, 8))
		lost.velocity = Vector2(NAN, INF)
		Tilescope.move_and_slide(lost, {"odd": NAN, "huge": 1e300, "text": "\u0001\v\n\\", 7: self})
		lost.free()
	Tilescope.move_and_slide(_player, {"state": "ride" if riding else "walk"})
	if _frame == 200:
		if name == "Cave":
			get_tree().change_scene_to_file("res://hill.tscn")
		else:
			print("The end.")
			get_tree().quit()


# A wall comes and goes, and then for a while the player meets the body on layer 2.
func _change() -> void:
	if _frame == 2:
		var wall: StaticBody2D = StaticBody2D.new()
		wall.name = "Wall"
		_add(wall, Vector2(16, 40), Vector2(4, 60))
	if _frame == 15:
		$Wall.queue_free()
	_player.collision_mask = 3 if _frame > 20 and _frame < 80 else 1
