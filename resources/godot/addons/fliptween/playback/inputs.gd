@tool
extends RefCounted
## What one player's inputs are now. Each list has an entry for each of the model's inputs.

const Basics := preload("../motion/basics.gd")
const Model := preload("../model/model.gd")

## What formulas read.
var values := PackedFloat64Array()
## Of a trigger. Below 0 once it has run out.
var seconds_left := PackedFloat64Array()
## For a trigger, a bit for each machine that has used it up.
var used_by := PackedInt64Array()
## Since the machines last chose.
var have_changed := true

var _model: Model


func _init(model: Model) -> void:
	_model = model
	for index: int in model.input_kinds.size():
		values.append(0.0 if model.input_kinds[index] == Model.InputKind.TRIGGER else model.input_numbers[index])
		seconds_left.append(-1.0)
		used_by.append(0)


func set_value(index: int, value: float) -> void:
	if _model.input_kinds[index] == Model.InputKind.SWITCH:
		value = float(value != 0.0)
	# Games set their inputs on every frame, which must not make the result depend on the frames.
	have_changed = have_changed or values[index] != value
	values[index] = value


func fire(index: int) -> void:
	seconds_left[index] = _model.input_numbers[index]
	used_by[index] = 0
	have_changed = true


## Whether the trigger is pending, and none of the machines whose bits are given has used it up.
func is_pending(index: int, machines: int) -> bool:
	return seconds_left[index] >= -Basics.INSTANT and used_by[index] & machines == 0


func advance(seconds: float) -> void:
	for index: int in seconds_left.size():
		seconds_left[index] = maxf(-1.0, seconds_left[index] - seconds)
