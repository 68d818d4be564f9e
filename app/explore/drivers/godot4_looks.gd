# Chooses whose picture to compare with its shape: the player's, or that of a body or a tile that it touches.
extends RefCounted

const Kit = preload("tilescope.gd")
const Sprites = preload("sprites.gd")
const Ghosts = preload("ghosts.gd")

const FRAMES_A_LOOK: int = 7  # Few animations have this period.
const MOST_LOOKS: int = 48  # At each body or tile.
const REACH: float = 2  # In pixels.
const WAYS: Array[Vector2] = [Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT, Vector2.DOWN, Vector2.UP]

var ghosts: Ghosts
var _counts: Dictionary = {}


func begin(player: PhysicsBody2D) -> void:
	ghosts = Ghosts.new(player)


# The log's `drawn` for the next move. Most often it is empty.
func look(player: PhysicsBody2D, frame: int) -> Dictionary:
	var ghost: Dictionary = ghosts.around(player)
	if ghost:
		return ghost
	var character: CharacterBody2D = player as CharacterBody2D
	if character and character.is_on_ceiling():  # That lasts only a frame.
		return _look_toward(player, Vector2.UP)
	if frame % FRAMES_A_LOOK != 0:
		return {}
	var turn: int = floori(float(frame) / FRAMES_A_LOOK)
	if turn % 2 == 0 and not _is_in_the_air(player) and _takes_turn(player.get_instance_id()):
		return _named(Sprites.new().measure(player), Kit._origin_of_node(player))
	if character and character.is_on_wall():
		return _look_toward(player, -character.get_wall_normal())
	return _look_toward(player, WAYS[turn % WAYS.size()])


# Where it collides or else where it is drawn, in the log's coordinates.
static func bounds_of(body: PhysicsBody2D) -> Rect2:
	var pieces: Array = Kit._read([body.get_instance_id(), 0])
	return pieces[0].bounds if pieces else Sprites.new().drawn_part(body, Kit._turn)


# There a player's pose may be anything.
static func _is_in_the_air(player: PhysicsBody2D) -> bool:
	return (player is CharacterBody2D and not player.is_on_floor() and player.velocity.y != 0
			and not Kit._body_of(player).habits.has("floating"))


static func _named(drawn: Dictionary, origin: Dictionary) -> Dictionary:
	return drawn.merged({"origin": origin}) if drawn else {}


func _takes_turn(key: Variant) -> bool:
	_counts[key] = _counts.get(key, 0) + 1
	return _counts[key] <= MOST_LOOKS


func _look_toward(player: PhysicsBody2D, way: Vector2) -> Dictionary:
	var hit: KinematicCollision2D = KinematicCollision2D.new()
	if not player.test_move(player.global_transform, way * REACH, hit):
		return {}
	var other: Object = hit.get_collider()
	if other is TileMap:
		other = other.get_child(other.get_layer_for_body_rid(hit.get_collider_rid()), true)
	if other is TileMapLayer:
		return _look_at_tile(other as TileMapLayer, hit)
	# A character with a script may be an enemy, whose shape is as it likes.
	if not (other is PhysicsBody2D and _takes_turn([other.get_instance_id(), way.round()])) or (other is not StaticBody2D
			and not Kit._is_lift(other) and way != Vector2.DOWN):
		return {}
	var body: PhysicsBody2D = other as PhysicsBody2D
	var drawn: Dictionary = Sprites.new().measure(body)
	if drawn and way == Vector2.UP and ghosts.is_among_one_ways(body):
		drawn.missed_by = "one_way_collision"
	var met: Vector2 = -hit.get_normal().rotated(-body.global_rotation)
	return _named(drawn.merged({"met": met}) if drawn else {}, Kit._origin_of_node(body))


func _look_at_tile(layer: TileMapLayer, hit: KinematicCollision2D) -> Dictionary:
	if not layer.is_visible_in_tree() or layer.global_rotation != 0 or Kit._turn != Transform2D.IDENTITY:
		return {}
	var point: Vector2 = hit.get_position() - hit.get_normal() / 2
	var key: Array = _tile_at(layer, point)
	if not (key and _takes_turn(Kit._kind_of(key))):
		return {}
	var shape: Rect2 = Kit._known[key][0].bounds
	for piece: Dictionary in Kit._known[key]:
		shape = shape.merge(piece.bounds)
	var place: Transform2D = layer.global_transform.translated_local(layer.map_to_local(key[1]))
	shape.position -= place.origin
	place.origin = Vector2.ZERO
	var drawn: Dictionary = Sprites.both(shape, place * Sprites.tile_part(layer, key[1]))
	if drawn:
		drawn.merge({"met": -hit.get_normal(), "is_footprint": layer.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE})
		if drawn.is_footprint and Ghosts.is_unflipped(layer, key[1]):  # In a square grid, lint finds that.
			drawn.missed_by = "flip_h"
	return _named(drawn, Kit._origin_of(key).origin)


# The kit's key of the tile whose shape holds the point, which may be in a cell nearby. It is empty if there is none.
static func _tile_at(layer: TileMapLayer, point: Vector2) -> Array:
	var middle: Vector2i = layer.local_to_map(layer.to_local(point))
	var reach: int = Kit._overhang * 3
	for row: int in range(-reach, reach + 1):
		for col: int in range(-reach, reach + 1):
			var key: Array = [layer.get_instance_id(), middle + Vector2i(col, row)]
			for piece: Dictionary in Kit._known.get(key, []):
				if piece.kind != "unknown" and Geometry2D.is_point_in_polygon(point - piece.at, piece.points):
					return key
	return []
