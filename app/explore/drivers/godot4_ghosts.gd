# Finds what is drawn like a wall and has no collision with the player, and says when the player is inside it.
extends RefCounted

const Kit = preload("tilescope.gd")
const Sprites = preload("sprites.gd")

const SOLID_NAMES: Array[String] = ["platform", "wall", "floor", "ground", "bridge", "ledge", "ramp", "slope", "lift"]

var _bodies: Dictionary = {}  # Instance id: what is drawn of that body, in its own coordinates.
var _layers: Dictionary = {}  # Instance id: the property of that layer through which none of it collides.
var _hollow_cells: Dictionary = {}  # A layer's instance id: {cell: true}
var _one_ways: Array[int] = []
var _sets_mask: bool


func _init(player: PhysicsBody2D) -> void:
	var script: Script = player.get_script()
	_sets_mask = script != null and "collision_mask" in script.source_code
	var root: Node = player.get_tree().root
	for body: PhysicsBody2D in root.find_children("*", "PhysicsBody2D", true, false):
		if body == player or not (body is StaticBody2D or Kit._is_lift(body)):
			continue
		if _is_one_way(body):
			_one_ways.append(body.get_instance_id())
		if _flaw_of(body, player):
			_bodies[body.get_instance_id()] = Sprites.new().drawn_part(body, body.global_transform.affine_inverse())
	_add_layers(root.find_children("*", "TileMapLayer", true, false), player.collision_mask)


func has(body: PhysicsBody2D) -> bool:
	return _bodies.get(body.get_instance_id(), Rect2()).has_area()


# The log's `drawn` for the one that the middle of the player is in. It is empty if there is none.
func around(player: PhysicsBody2D) -> Dictionary:
	if not (_bodies or _layers or _hollow_cells):
		return {}
	var middle: Vector2 = player.global_position + Kit._turn.inverse() * Kit._body_of(player).offset
	for id: int in _bodies:
		var body: PhysicsBody2D = instance_from_id(id)
		if not (body and body.is_visible_in_tree() and _bodies[id].has_point(body.to_local(middle))):
			continue
		var flaw: String = _flaw_of(body, player)
		if flaw and (flaw != "one_way_collision" or Kit._body_of(player).velocity.y >= 0):
			return {"origin": Kit._origin_of_node(body), "missed_by": flaw, "may_be_meant": _may_be_meant(body, flaw)}
	for id: int in _layers.keys() + _hollow_cells.keys():
		var layer: TileMapLayer = instance_from_id(id)
		if not (layer and layer.is_visible_in_tree()):
			continue
		var cell: Vector2i = layer.local_to_map(layer.to_local(middle))
		if _hollow_cells.get(id, {}).has(cell):
			return {"origin": Kit._origin_of([id, cell]).origin, "missed_by": "shape"}
		if _layers.has(id) and _layers_of(layer, layer.get_cell_tile_data(cell)):
			return {"origin": Kit._origin_of_node(Kit._collider_of(layer)), "missed_by": _layers[id],
					"may_be_meant": _sets_mask and Kit._bounds.has_area()}
	return {}


# Whether the body is solid, and has a one-way body against each end, level with it.
func is_among_one_ways(body: PhysicsBody2D) -> bool:
	var own: Array = Kit._read([body.get_instance_id(), 0])
	if not own or own[0].kind != "solid":
		return false
	var sides: Dictionary = {}
	for id: int in _one_ways:
		for piece: Dictionary in Kit._read([id, 0]):
			if piece.bounds.grow(1).intersects(own[0].bounds) and absf(piece.bounds.end.y - own[0].bounds.end.y) < 1:
				sides[piece.at.x > own[0].at.x] = true
	return sides.size() == 2


static func _is_one_way(body: PhysicsBody2D) -> bool:
	var holders: Array = Array(body.get_shape_owners())
	return holders and holders.all(body.is_shape_owner_one_way_collision_enabled)


# The property through which the body does not stop the player, if any. The kit tells of a lift outside the mask.
static func _flaw_of(body: PhysicsBody2D, player: PhysicsBody2D) -> String:
	if PhysicsServer2D.body_get_shape_count(body.get_rid()) == 0:
		return "shape"
	if Array(body.get_shape_owners()).all(body.is_shape_owner_disabled):
		return "disabled"
	if not body.collision_layer & (player.collision_mask | Kit._body_of(player).mask):
		return "" if Kit._is_lift(body) else "collision_mask"
	var pieces: Array = Kit._read([body.get_instance_id(), 0]) if _is_one_way(body) else []
	var is_wall: bool = pieces and pieces[0].kind == "one-way" and pieces[0].bounds.size.y > 2 * pieces[0].bounds.size.x
	return "one_way_collision" if is_wall else ""


# A script may open a door or swap layers, and a prop may be there only for bullets. A ladder is often one-way.
func _may_be_meant(body: PhysicsBody2D, flaw: String) -> bool:
	var origin: Dictionary = Kit._origin_of_node(body)
	var holder: Node = body.owner if body.owner and body.owner != body.get_tree().current_scene else body
	var is_scripted: bool = body.get_script() != null or (holder == body.get_parent() and holder.get_script() != null)
	var names: String = str(origin.node).to_lower()
	return (is_scripted or (flaw == "collision_mask" and _sets_mask)
			or not SOLID_NAMES.any(func(word: String) -> bool: return word in names))


# The collision layers on which the tile has a shape. One bit above them all is set for a shape on no layer too.
static func _layers_of(layer: TileMapLayer, data: TileData) -> int:
	var layers: int = 0
	for physics: int in layer.tile_set.get_physics_layers_count() if data else 0:
		if data.get_collision_polygons_count(physics) > 0:
			layers |= layer.tile_set.get_physics_layer_collision_layer(physics) | 1 << 32
	return layers


# Lint checks single tiles and layers from the level's file. It cannot if no tile collides, or the grid is not square.
func _add_layers(layers: Array[Node], mask: int) -> void:
	var collides: bool = false
	for layer: TileMapLayer in layers:
		if not (layer.tile_set and layer.enabled and layer.tile_set.get_physics_layers_count() > 0):
			continue
		var used: int = 0
		var is_square: bool = layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
		for cell: Vector2i in layer.get_used_cells():
			var own: int = _layers_of(layer, layer.get_cell_tile_data(cell))
			used |= own
			if is_square and used & mask:
				break
			if not (own or is_square) and layer.collision_enabled and _has_solid_twin(layer, cell):
				_hollow_cells.get_or_add(layer.get_instance_id(), {})[cell] = true
		collides = collides or (used & mask and layer.collision_enabled)
		if used:
			_layers[layer.get_instance_id()] = "collision_enabled" if used & mask else "collision_mask"
	if collides:
		_layers.clear()


# The alternatives of the tile that differ only in how they are flipped.
static func _twins_of(layer: TileMapLayer, cell: Vector2i) -> Array[TileData]:
	var own: TileData = layer.get_cell_tile_data(cell)
	var twins: Array[TileData] = []
	if not own:
		return twins
	var atlas: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(cell))
	var coords: Vector2i = layer.get_cell_atlas_coords(cell)
	for index: int in atlas.get_alternative_tiles_count(coords):
		var twin: TileData = atlas.get_tile_data(coords, atlas.get_alternative_tile_id(coords, index))
		if twin.flip_h != own.flip_h and twin.modulate == own.modulate:
			twins.append(twin)
	return twins


static func _has_solid_twin(layer: TileMapLayer, cell: Vector2i) -> bool:
	return _twins_of(layer, cell).any(func(twin: TileData) -> bool: return _layers_of(layer, twin) != 0)


static func _points_of(data: TileData) -> PackedVector2Array:
	return data.get_collision_polygon_points(0, 0) if data.get_collision_polygons_count(0) else PackedVector2Array()


# Whether the tile is flipped, and has kept a twin's polygon that looks different in a mirror.
static func is_unflipped(layer: TileMapLayer, cell: Vector2i) -> bool:
	var own: TileData = layer.get_cell_tile_data(cell)
	if not (own and own.flip_h):
		return false
	var points: PackedVector2Array = _points_of(own)
	var around_it: Array[PackedVector2Array] = Geometry2D.offset_polygon(points, layer.tile_set.tile_size.y / 4.0)
	var is_astray: Callable = func(point: Vector2) -> bool:
		return not Geometry2D.is_point_in_polygon(Vector2(-point.x, point.y), around_it[0])
	return (not around_it.is_empty() and Array(points).any(is_astray)
			and _twins_of(layer, cell).any(func(twin: TileData) -> bool: return _points_of(twin) == points))
