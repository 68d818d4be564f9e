# A game that plays itself. In the cave it rides a ferry, and digs through a wall. On the hill it
# climbs a flipped slope, a crate and a one-way ledge. The variable TWIST changes one thing.
extends Node2D

const Tilescope = preload("res://tilescope.gd")
const LEVELS: Dictionary = {
	"Cave": ["#.........#...#", "#.........#...#", "#.........#...#", "#.....#########"],
	"Hill": ["#..........#", "#......--..#", "#..........#", "#..</>.....#", "############"],
}
const TILES: Dictionary = {"#": 0, "/": 0, "-": 1, "<": 2, ">": 2}
const SQUARE: Array = [Vector2(0, 0), Vector2(16, 0), Vector2(16, 16), Vector2(0, 16)]
const SLOPE: Array = [Vector2(16, 0), Vector2(16, 16), Vector2(0, 16)]

var _twist: String = OS.get_environment("TWIST")
var _frame: int = 0
var _map: TileMap = TileMap.new()
var _player: KinematicBody2D = KinematicBody2D.new()
var _velocity: Vector2
var _ferry: PhysicsBody2D


func _ready() -> void:
	_map.position = Vector2(-32, 8)
	_map.cell_size = Vector2(16, 16)
	_map.tile_set = _tile_set()
	var rows: Array = LEVELS[name]
	for row in rows.size():
		for col in len(rows[row]):
			if TILES.has(rows[row][col]):
				_map.set_cell(col, row, TILES[rows[row][col]], rows[row][col] == ">")
	add_child(_map)
	_map.update_dirty_quadrants()
	if name == "Cave":
		# The planted bug: a StaticBody2D has no velocity, so it leaves its riders behind.
		_ferry = StaticBody2D.new() if _twist == "bug" else KinematicBody2D.new()
		_add(_ferry, Vector2(8, 60), Vector2(48, 8))
	else:
		_add(StaticBody2D.new(), Vector2(133, 67), Vector2(10, 10))
		var ghost: StaticBody2D = StaticBody2D.new()
		ghost.collision_layer = 2
		ghost.collision_mask = 2
		_add(ghost, Vector2(80, 60), Vector2(4, 40))
	_player.name = "Player"
	_add(_player, Vector2(0, 40), Vector2(10, 14))


func _add(body: PhysicsBody2D, at: Vector2, size: Vector2) -> void:
	var collider: CollisionShape2D = CollisionShape2D.new()
	if body == _player and _twist == "capsule":
		collider.shape = CapsuleShape2D.new()
		collider.shape.radius = size.x / 2
		collider.shape.height = size.y - size.x
	else:
		collider.shape = RectangleShape2D.new()
		collider.shape.extents = size / 2
	collider.position = Vector2(0, -3)
	collider.rotation = 0.6 if body == _player and _twist == "tilted" else 0.0
	body.position = at - collider.position
	body.add_child(collider)
	add_child(body)


func _tile_set() -> TileSet:
	var tiles: TileSet = TileSet.new()
	for id in 3:
		var shape: ConvexPolygonShape2D = ConvexPolygonShape2D.new()
		shape.points = SLOPE if id == 2 else SQUARE
		tiles.create_tile(id)
		tiles.tile_set_texture(id, ImageTexture.new())
		tiles.tile_set_region(id, Rect2(0, 0, 16, 16))
		tiles.tile_add_shape(id, shape, Transform2D(), id == 1)
	return tiles


func _physics_process(delta: float) -> void:
	_frame += 1
	var riding: bool = name == "Cave" and _frame < 40
	if _ferry and _frame > 20 and _ferry.position.x < 40:
		_ferry.position.x += 0.5
	if name == "Cave" and _frame == 150:
		_map.set_cell(10, 2, TileMap.INVALID_CELL)
		Tilescope.mark('dug a "door"')
		var key: InputEventKey = InputEventKey.new()
		key.scancode = KEY_F4
		key.pressed = true
		Input.parse_input_event(key)
		if Input.has_method("flush_buffered_events"):  # Godot 3.4 and later.
			Input.call("flush_buffered_events")
	_velocity.x = 0.0 if riding else 90.0
	_velocity.y += 600 * delta
	if name == "Hill" and _frame == 90:
		_velocity = Vector2(0, -280)
	if name == "Hill" and _frame > 90 and _frame < 150:
		_velocity.x = -20.0
	if _twist == "changes" and name == "Hill":
		_change()
	if _twist == "nan" and _frame == 5:
		var lost: KinematicBody2D = KinematicBody2D.new()
		_add(lost, Vector2(0, -100), Vector2(8, 8))
		Tilescope.set_values(lost, {"odd": NAN, "huge": 1e300, "text": "\u0001\v\n\\", 7: self})
		var _left: Vector2 = Tilescope.move_and_slide(lost, Vector2(NAN, INF))
		lost.free()
	Tilescope.set_values(_player, {"state": "ride" if riding else "walk"})
	_velocity = Tilescope.move_and_slide(_player, _velocity, Vector2.UP)
	if _frame == 200:
		if name == "Cave":
			var _error: int = get_tree().change_scene("res://hill.tscn")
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
