@tool
extends RefCounted
## One of the project's nodes, or one copy of it. It is called a part, to tell it from Godot's nodes.

const Chase := preload("chase.gd")
const Fields := preload("fields.gd")

const ELLIPSE_CORNERS := 64

var name: String
## An index, or -1.
var parent: int
## The point of the parent's frame that it rides, or empty.
var ride: String
var needs_point: bool
var tints_children: bool
var adds_light: bool
var stretches_linearly: bool
var chase: Chase
## Of its shape. Empty if it has none.
var outline := PackedVector2Array()
var shape_color := Color.WHITE
## The names of the points and boxes of all frames that it can show.
var points := PackedStringArray()
var boxes := PackedStringArray()


func _init(fields: Fields, nodes: Dictionary) -> void:
	name = fields.text("name")
	parent = fields.named("parent", nodes, -1)
	ride = fields.text("ride", "")
	needs_point = fields.flag("needsPoint")
	tints_children = fields.flag("tintChildren")
	adds_light = fields.word("blend", ["normal", "add"]) == "add"
	stretches_linearly = fields.word("stretchRule", ["area", "linear"]) == "linear"
	chase = Chase.new(fields.object("chase"))
	if fields.has("shape"):
		_read_shape(fields.object("shape"))


func _read_shape(shape: Fields) -> void:
	var size := shape.vector("size", Vector2.ZERO)
	var pivot := shape.vector("pivot", size / 2.0)
	shape_color = shape.color("color")
	if shape.word("kind", ["rectangle", "ellipse"]) == "rectangle":
		outline = [-pivot, Vector2(size.x, 0.0) - pivot, size - pivot, Vector2(0.0, size.y) - pivot]
		return
	for corner: int in ELLIPSE_CORNERS:
		outline.append((Vector2.ONE + Vector2.from_angle(TAU * corner / ELLIPSE_CORNERS)) * size / 2.0 - pivot)
