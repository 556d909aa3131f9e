@tool
extends RefCounted
## Where each part is, and how it looks.

const Director := preload("director.gd")
const Frame := preload("../model/frame.gd")
const Mix := preload("mix.gd")
const Model := preload("../model/model.gd")
const Part := preload("../model/part.gd")
const Slots := preload("../model/slots.gd")

## In the order of the model's parts.
var placed: Array[Placed] = []
## The parts' indexes.
var back_to_front: Array[int] = []

var _model: Model
var _mix := Mix.new()
var _top := Placed.new()


func _init(model: Model) -> void:
	_model = model
	for index: int in model.parts.size():
		placed.append(Placed.new())
		back_to_front.append(index)


func take(director: Director) -> void:
	_mix.take(director)
	_top.world = Transform2D.FLIP_X if director.is_mirrored() else Transform2D.IDENTITY
	var has_new_order := false
	for index: int in _model.parents_first:
		var part := _model.parts[index]
		var own := placed[index]
		var parent := placed[part.parent] if part.parent >= 0 else _top
		var order := parent.order + _mix.stepped[index * Slots.STEPPED + Slots.ORDER]
		has_new_order = has_new_order or order != own.order
		own.order = order
		_dress(own, int(_mix.stepped[index * Slots.STEPPED + Slots.FRAME]), director.skins)
		_place(own, parent, part, index)
		_color(own, parent, part, index * Slots.WEIGHTED)
	if has_new_order:
		back_to_front.sort_custom(_is_behind)


func _is_behind(a: int, b: int) -> bool:
	return placed[a].order < placed[b].order or (placed[a].order == placed[b].order and a < b)


func _dress(own: Placed, frame: int, skins: PackedStringArray) -> void:
	var worn := frame
	for skin: String in skins:
		worn = _model.skins[skin].get(frame, worn)
	own.frame = _model.frames[worn] if worn >= 0 else null


func _place(own: Placed, parent: Placed, part: Part, index: int) -> void:
	var numbers := _mix.weighted
	var steps := _mix.stepped
	var row := index * Slots.WEIGHTED
	var step_row := index * Slots.STEPPED
	var position := Vector2(numbers[row + Slots.X], numbers[row + Slots.Y])
	var degrees := numbers[row + Slots.ROTATION]
	own.is_shown = parent.is_shown and steps[step_row + Slots.VISIBLE] != 0.0
	if not part.ride.is_empty():
		if parent.frame and part.ride in parent.frame.points:
			var point := parent.frame.points[part.ride]
			position += Vector2(point.x, point.y)
			degrees += point.z
		elif part.needs_point:
			own.is_shown = false

	var stretch := numbers[row + Slots.STRETCH]
	var thinning := 2.0 - stretch if part.stretches_linearly else (1.0 / stretch if stretch != 0.0 else 0.0)
	var scale := Vector2(
		numbers[row + Slots.SCALE_X] * thinning * (1.0 - 2.0 * steps[step_row + Slots.FLIP_X]),
		numbers[row + Slots.SCALE_Y] * stretch * (1.0 - 2.0 * steps[step_row + Slots.FLIP_Y])
	)
	# Whole turns go first, as a transform has only 32 bits.
	var angle := deg_to_rad(fmod(degrees, 360.0))
	var skew := deg_to_rad(numbers[row + Slots.SKEW])
	own.world = parent.world * Transform2D(angle, scale * numbers[row + Slots.SCALE], skew, position)


func _color(own: Placed, parent: Placed, part: Part, row: int) -> void:
	var numbers := _mix.weighted
	own.alpha = parent.alpha * clampf(numbers[row + Slots.OPACITY], 0.0, 1.0)
	var red := row + Slots.TINT
	own.tint = Color(numbers[red], numbers[red + 1], numbers[red + 2]).clamp() * parent.passed_tint
	own.passed_tint = own.tint if part.tints_children else parent.passed_tint
	own.flash = parent.flash
	var flash := numbers[row + Slots.FLASH]
	if flash > 0.0:
		red = row + Slots.FLASH_COLOR
		var mine := Color(Color(numbers[red], numbers[red + 1], numbers[red + 2]).clamp(), flash)
		own.flash = mine if mine.a >= parent.flash.a else parent.flash


## One part, with all that its ancestors pass down.
class Placed:
	## In the character, mirrored if that is.
	var world := Transform2D.IDENTITY
	var frame: Frame
	var is_shown := true
	var alpha := 1.0
	var tint := Color.WHITE
	## What multiplies the tints of its children.
	var passed_tint := Color.WHITE
	## The colour that it turns to, with how far as its alpha. That may be above 1.
	var flash := Color.TRANSPARENT
	var order := 0.0
