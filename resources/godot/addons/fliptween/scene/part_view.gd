@tool
extends RefCounted
## The nodes of one part, and how a pose is put on them.

const Art := preload("art.gd")
const Frame := preload("../model/frame.gd")
const Layout := preload("layout.gd")
const Part := preload("../model/part.gd")
const Pose := preload("../playback/pose.gd")

## Godot cannot invert a transform without area, which physics needs. This much is added to its axes.
const THINNEST := 1e-4

var node: Node2D
var boxes: Dictionary[String, FliptweenBox] = {}

var _art: Art
var _points: Dictionary[String, Node2D] = {}
# What the nodes have now. Setting a node's property costs far more than comparing it.
var _world := Transform2D(Vector2.INF, Vector2.INF, Vector2.INF)
var _alpha := -1.0
var _is_shown := false
var _marked: Frame


func _init(character: Node, data: FliptweenData, part: Part) -> void:
	node = Layout.ensure(character, Layout.part_path(part.name))
	_art = Layout.ensure(character, Layout.part_path(part.name) + "/Art")
	_art.bind(data, part)
	for point: String in part.points:
		_points[point] = Layout.ensure(character, Layout.point_path(part.name, point))
	for box: String in part.boxes:
		boxes[box] = Layout.ensure(character, Layout.box_path(part.name, box))
		boxes[box].box_name = box
		boxes[box].part_name = part.name


func show(placed: Pose.Placed) -> void:
	if placed.world != _world and placed.world.is_finite():
		_world = placed.world
		node.transform = _world if absf(_world.determinant()) > THINNEST * THINNEST else _thickened(_world)
	if placed.alpha != _alpha:
		_alpha = placed.alpha
		node.modulate.a = _alpha
	if placed.is_shown != _is_shown:
		_is_shown = placed.is_shown
		node.visible = _is_shown
	if placed.frame != _art.frame or placed.tint != _art.tint or placed.flash != _art.flash:
		_art.set_looks(placed.frame, placed.tint, placed.flash)
	var marked := placed.frame if _is_shown else null
	if marked != _marked:
		_marked = marked
		_show_marks()


## Points and boxes are the frame's own, so they never slide.
func _show_marks() -> void:
	for name: String in _points:
		var point := _points[name]
		point.visible = _marked != null and name in _marked.points
		if point.visible:
			var place := _marked.points[name]
			point.transform = Transform2D(deg_to_rad(place.z), Vector2(place.x, place.y))
	for name: String in boxes:
		if _marked and name in _marked.boxes:
			boxes[name].show_rect(_marked.boxes[name])
		else:
			boxes[name].set_active(false)


static func _thickened(flat: Transform2D) -> Transform2D:
	if flat.x.length() >= maxf(flat.y.length(), THINNEST):
		flat.y -= flat.x.orthogonal().normalized() * THINNEST
	elif flat.y.length() >= THINNEST:
		flat.x += flat.y.orthogonal().normalized() * THINNEST
	else:
		flat = Transform2D(Vector2(THINNEST, 0.0), Vector2(0.0, THINNEST), flat.origin)
	return flat
