@tool
class_name FliptweenBox
extends Area2D
## A named box of a part's frames. It has the present frame's rectangle, and no shape while the frame lacks it.

## As in the project.
var box_name := ""
var part_name := ""

var _rect := Rect2()
var _collider := CollisionShape2D.new()
## A rectangle shape would not follow a skewed part.
var _polygon := ConvexPolygonShape2D.new()


func _init() -> void:
	_collider.shape = _polygon
	_collider.disabled = true
	_collider.visible = false
	add_child(_collider, false, INTERNAL_MODE_FRONT)


func is_active() -> bool:
	return not _collider.disabled


## In the part's coordinates, while it is active.
func get_rect() -> Rect2:
	return _rect


func show_rect(rect: Rect2) -> void:
	# The shape changes in place. Another would make whatever overlaps it leave and enter again.
	if rect != _rect:
		_rect = rect
		var across := Vector2(rect.size.x, 0.0)
		_polygon.points = [rect.position, rect.position + across, rect.end, rect.end - across]
	set_active(true)


func set_active(is_on: bool) -> void:
	if _collider.disabled == is_on:
		_collider.disabled = not is_on
		_collider.visible = is_on
