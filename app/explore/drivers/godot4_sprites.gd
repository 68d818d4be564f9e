# Measures where a body is drawn and where it collides, so that the two can be compared.
extends RefCounted

static var _opaque: Dictionary = {}  # [A texture's instance id, a part of it]: what is drawn of that, as shares of it.

var _to_body: Transform2D
var _drawn: Rect2
var _is_known: bool = true  # Whether nothing else may draw the body.


# The log's `drawn`, in pixels along the body's own axes. It is empty if that cannot be told.
func measure(body: PhysicsBody2D) -> Dictionary:
	_to_body = Transform2D(0, body.global_scale.abs(), 0, Vector2.ZERO) * body.global_transform.affine_inverse()
	var shape: Rect2 = Rect2()
	for holder: int in body.get_shape_owners():
		var place: Transform2D = _to_body * body.global_transform * body.shape_owner_get_transform(holder)
		for index: int in 0 if body.is_shape_owner_disabled(holder) else body.shape_owner_get_shape_count(holder):
			shape = _joined(shape, place * body.shape_owner_get_shape(holder, index).get_rect())
	_add(body)
	if not (_is_known and shape.has_area() and _drawn.has_area()):
		return {}
	return {"shape": {"at": shape.position, "size": shape.size}, "sprite": {"at": _drawn.position, "size": _drawn.size}}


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
		return _opaque_part(item, item.texture, Rect2(sheet.position + size * Vector2(item.frame_coords), size))
	if item is AnimatedSprite2D and item.sprite_frames and item.sprite_frames.has_animation(item.animation):
		var texture: Texture2D = item.sprite_frames.get_frame_texture(item.animation, item.frame)
		return _opaque_part(item, texture, Rect2(Vector2.ZERO, texture.get_size())) if texture else Rect2()
	if item is ColorRect or item is Panel:
		return Rect2(Vector2.ZERO, item.size)
	if item is MeshInstance2D and item.mesh and not item.texture:
		var box: AABB = item.mesh.get_aabb()
		return Rect2(box.position.x, box.position.y, box.size.x, box.size.y)
	if (item is Polygon2D or item is MeshInstance2D or item is TileMapLayer or item is TileMap or item is Line2D
			or item is NinePatchRect or item is TextureRect or item.has_method(&"_draw")):
		_is_known = false
	return Rect2()


func _opaque_part(sprite: Node2D, texture: Texture2D, part: Rect2) -> Rect2:
	var key: Array = [texture.get_instance_id(), part]
	if not _opaque.has(key):
		_opaque[key] = _shares_drawn(texture, part)
	var shares: Rect2 = _opaque[key]
	if sprite.flip_h:
		shares.position.x = 1 - shares.end.x
	if sprite.flip_v:
		shares.position.y = 1 - shares.end.y
	var corner: Vector2 = sprite.offset - (part.size / 2 if sprite.centered else Vector2.ZERO)
	return Rect2(corner + shares.position * part.size, shares.size * part.size)


# A texture that repeats, or whose pixels cannot be had, counts as drawn all over.
static func _shares_drawn(texture: Texture2D, part: Rect2) -> Rect2:
	var image: Image = texture.get_image()
	if (not image or image.is_compressed() or Vector2(image.get_size()) != texture.get_size()
			or not (part.has_area() and Rect2(Vector2.ZERO, texture.get_size()).encloses(part))):
		return Rect2(0, 0, 1, 1)
	var used: Rect2 = image.get_region(Rect2i(part)).get_used_rect()
	return Rect2(used.position / part.size, used.size / part.size)
