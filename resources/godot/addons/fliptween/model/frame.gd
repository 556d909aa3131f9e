@tool
extends RefCounted
## One sprite frame. All its places are in the coordinates of the node that shows it.

const Fields := preload("fields.gd")

var name: String
## The index of its sheet.
var page: int
var rect: Rect2
## Takes the pixels of `rect`, counted from its corner, into the node.
var placement: Transform2D
## x, y and degrees.
var points: Dictionary[String, Vector3] = {}
var boxes: Dictionary[String, Rect2] = {}


func _init(fields: Fields, own_page: int) -> void:
	name = fields.text("name")
	page = own_page
	rect = fields.rect("rect")
	var rotated := fields.word("rotated", ["none", "cw", "ccw"])
	var upright := rect.size if rotated == "none" else Vector2(rect.size.y, rect.size.x)
	var pivot := fields.vector("pivot", fields.vector("size", upright) / 2.0)
	if rotated == "cw":
		placement = Transform2D(Vector2.UP, Vector2.RIGHT, Vector2(0.0, rect.size.x))
	elif rotated == "ccw":
		placement = Transform2D(Vector2.DOWN, Vector2.LEFT, Vector2(rect.size.y, 0.0))
	placement.origin += fields.vector("offset", Vector2.ZERO) - pivot

	var all := fields.object("points")
	for key: String in all.json:
		var point := all.numbers(key, 2)
		points[key] = Vector3(point[0] - pivot.x, point[1] - pivot.y, point[2] if point.size() > 2 else 0.0)
	all = fields.object("boxes")
	for key: String in all.json:
		var box := all.rect(key)
		boxes[key] = Rect2(box.position - pivot, box.size)
