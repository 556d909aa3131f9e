@tool
extends Node2D
## Draws one part's frame or shape. It sets none of its own properties, so all of them are the user's.
##
## Added light and flashes are drawn by hidden children, so this node needs no material and can take the user's.

const Frame := preload("../model/frame.gd")
const Part := preload("../model/part.gd")
const SILHOUETTE := preload("silhouette.gdshader")

## Null while it shows its shape, or nothing.
var frame: Frame
var tint := Color.WHITE
## The colour that it turns to, with how far as its alpha.
var flash := Color.TRANSPARENT

var _data: FliptweenData
var _part: Part
var _light: Node2D
var _silhouette: Node2D


func _draw() -> void:
	if _part and not _part.adds_light:
		_paint(self)


func bind(data: FliptweenData, part: Part) -> void:
	_data = data
	_part = part
	frame = null
	if part.adds_light and _light == null:
		var adding := CanvasItemMaterial.new()
		adding.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
		_light = _add_layer(adding, _draw_light)
	_redraw()


func set_looks(new_frame: Frame, new_tint: Color, new_flash: Color) -> void:
	frame = new_frame
	tint = new_tint
	flash = new_flash
	if flash.a > 0.0 and frame and _silhouette == null:
		var adding := ShaderMaterial.new()
		adding.shader = SILHOUETTE
		_silhouette = _add_layer(adding, _draw_silhouette)
	_redraw()


func _add_layer(layer_material: Material, painter: Callable) -> Node2D:
	var layer := Node2D.new()
	layer.material = layer_material
	layer.draw.connect(painter)
	add_child(layer, false, INTERNAL_MODE_FRONT)
	return layer


func _redraw() -> void:
	queue_redraw()
	if _light:
		_light.queue_redraw()
	if _silhouette:
		_silhouette.queue_redraw()


func _draw_light() -> void:
	if _part.adds_light:
		_paint(_light)


func _draw_silhouette() -> void:
	if frame and flash.a > 0.0:
		_paint_frame(_silhouette, Color(flash * minf(flash.a, 1.0), 1.0))


func _paint(canvas: CanvasItem) -> void:
	var share := minf(flash.a, 1.0)
	if frame:
		_paint_frame(canvas, Color(tint * (1.0 - share), 1.0))
	elif not _part.outline.is_empty():
		# A fan, as Godot's own triangulation refuses a shape without area.
		var fan := PackedInt32Array()
		for corner: int in range(2, _part.outline.size()):
			fan.append_array([0, corner - 1, corner])
		var color := Color((_part.shape_color * tint).lerp(flash, share), 1.0)
		RenderingServer.canvas_item_add_triangle_array(canvas.get_canvas_item(), fan, _part.outline, [color])


func _paint_frame(canvas: CanvasItem, color: Color) -> void:
	canvas.draw_set_transform_matrix(frame.placement)
	var place := Rect2(Vector2.ZERO, frame.rect.size)
	canvas.draw_texture_rect_region(_data.texture(frame.page), place, frame.rect, color, false, false)
