# Measures where a body or a tile is drawn and where it collides, so that the two can be compared.
extends RefCounted

static var _opaque: Dictionary = {}  # [A texture's instance id, a part of it]: what is drawn of that, as shares of it.

var _to_body: Transform2D
var _drawn: Rect2
var _is_known: bool = true  # Whether nothing else may draw the body.


# The log's `drawn`, in pixels along the body's own axes. It is empty if that cannot be told.
func measure(body: PhysicsBody2D) -> Dictionary:
	var drawn: Rect2 = drawn_part(body, Transform2D(0, body.global_scale.abs(), 0, Vector2.ZERO)
			* body.global_transform.affine_inverse())
	var shape: Rect2 = Rect2()
	for holder: int in body.get_shape_owners():
		var place: Transform2D = _to_body * body.global_transform * body.shape_owner_get_transform(holder)
		for index: int in 0 if body.is_shape_owner_disabled(holder) else body.shape_owner_get_shape_count(holder):
			shape = _joined(shape, place * body.shape_owner_get_shape(holder, index).get_rect())
	return both(shape, drawn)


# The bounds of its sprites, placed by `from_world`. They are empty if that cannot be told.
func drawn_part(body: PhysicsBody2D, from_world: Transform2D) -> Rect2:
	_to_body = from_world
	_add(body)
	return _drawn if _is_known else Rect2()


static func both(shape: Rect2, sprite: Rect2) -> Dictionary:
	if not (shape.has_area() and sprite.has_area()):
		return {}
	return {"shape": {"at": shape.position, "size": shape.size}, "sprite": {"at": sprite.position, "size": sprite.size}}


# What is drawn of a tile, from the middle of its cell. In a grid that is not square, it is only its lowest cell.
static func tile_part(layer: TileMapLayer, cell: Vector2i) -> Rect2:
	var atlas: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(cell)) as TileSetAtlasSource
	var data: TileData = layer.get_cell_tile_data(cell) if atlas else null
	# Versions of Godot differ on where a flipped cell's texture_origin points.
	if (not (data and atlas.texture and data.modulate.a) or data.transpose or layer.is_cell_transposed(cell)
			or (data.texture_origin and (layer.is_cell_flipped_h(cell) or layer.is_cell_flipped_v(cell)))):
		return Rect2()
	var part: Rect2 = atlas.get_tile_texture_region(layer.get_cell_atlas_coords(cell))
	var corner: Vector2 = part.size / -2 - Vector2(data.texture_origin)
	var flip_h: bool = data.flip_h != layer.is_cell_flipped_h(cell)
	var flip_v: bool = data.flip_v != layer.is_cell_flipped_v(cell)
	var drawn: Rect2 = _opaque_part(atlas.texture, part, flip_h, flip_v)
	var height: float = drawn.size.y - layer.tile_set.tile_size.y
	if layer.tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE and height > 0:
		if flip_v:
			return Rect2()
		corner.y += drawn.position.y + height
		drawn = _opaque_part(atlas.texture, part.grow_side(SIDE_TOP, -drawn.position.y - height), flip_h, false)
	return Rect2(corner + drawn.position, drawn.size)


static func _joined(first: Rect2, second: Rect2) -> Rect2:
	return first.merge(second) if first.has_area() and second.has_area() else first if first.has_area() else second


func _add(item: CanvasItem) -> void:
	if not item.visible or item.modulate.a == 0:
		return
	_drawn = _joined(_drawn, _to_body * item.get_global_transform() * _own_part(item))
	for child: Node in item.get_children():
		if child is CanvasItem and not child.top_level and child is not PhysicsBody2D:
			_add(child as CanvasItem)


func _own_part(item: CanvasItem) -> Rect2:
	if item is Sprite2D and item.texture:
		var sheet: Rect2 = item.region_rect if item.region_enabled else Rect2(Vector2.ZERO, item.texture.get_size())
		var size: Vector2 = sheet.size / Vector2(item.hframes, item.vframes)
		return _sprite_part(item, item.texture, Rect2(sheet.position + size * Vector2(item.frame_coords), size))
	if item is AnimatedSprite2D and item.sprite_frames and item.sprite_frames.has_animation(item.animation):
		var texture: Texture2D = item.sprite_frames.get_frame_texture(item.animation, item.frame)
		return _sprite_part(item, texture, Rect2(Vector2.ZERO, texture.get_size())) if texture else Rect2()
	if item is ColorRect or item is Panel:
		return Rect2(Vector2.ZERO, item.size)
	if item is MeshInstance2D and item.mesh and not item.texture:
		var box: AABB = item.mesh.get_aabb()
		return Rect2(box.position.x, box.position.y, box.size.x, box.size.y)
	if (item is Polygon2D or item is MeshInstance2D or item is TileMapLayer or item is TileMap or item is Line2D
			or item is NinePatchRect or item is TextureRect or item.has_method(&"_draw")):
		_is_known = false
	return Rect2()


static func _sprite_part(sprite: Node2D, texture: Texture2D, part: Rect2) -> Rect2:
	var drawn: Rect2 = _opaque_part(texture, part, sprite.flip_h, sprite.flip_v)
	return Rect2(drawn.position + sprite.offset - (part.size / 2 if sprite.centered else Vector2.ZERO), drawn.size)


# It counts from the corner of that part.
static func _opaque_part(texture: Texture2D, part: Rect2, flip_h: bool, flip_v: bool) -> Rect2:
	var key: Array = [texture.get_instance_id(), part]
	if not _opaque.has(key):
		_opaque[key] = _shares_drawn(texture, part)
	var shares: Rect2 = _opaque[key]
	if flip_h:
		shares.position.x = 1 - shares.end.x
	if flip_v:
		shares.position.y = 1 - shares.end.y
	return Rect2(shares.position * part.size, shares.size * part.size)


# A texture that repeats, or whose pixels cannot be had, counts as drawn all over.
static func _shares_drawn(texture: Texture2D, part: Rect2) -> Rect2:
	var image: Image = texture.get_image()
	if (not image or image.is_compressed() or Vector2(image.get_size()) != texture.get_size()
			or not (part.has_area() and Rect2(Vector2.ZERO, texture.get_size()).encloses(part))):
		return Rect2(0, 0, 1, 1)
	var used: Rect2 = image.get_region(Rect2i(part)).get_used_rect()
	return Rect2(used.position / part.size, used.size / part.size)
