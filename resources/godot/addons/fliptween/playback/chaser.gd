@tool
extends RefCounted
## One node on its way to the target that the game gave it.

const Basics := preload("../motion/basics.gd")
const Chase := preload("../model/chase.gd")
const Model := preload("../model/model.gd")
const Slots := preload("../model/slots.gd")
const Trip := preload("trip.gd")

var chase: Chase
var is_under_way := false
## Seconds, while it is under way.
var time_left := 0.0

var _copies: PackedInt32Array
var _rest: PackedFloat64Array
var _across: Trip
var _down: Trip
## 1 or 0 for `flipX`, or -1 to leave that to the tracks.
var _flipped := -1


func _init(model: Model, part: int) -> void:
	_bind(model, part)
	_across = Trip.new(chase, _rest[Slots.X])
	_down = Trip.new(chase, _rest[Slots.Y])


## Goes on as the part of that index in another model.
func take_model(model: Model, part: int) -> void:
	_bind(model, part)
	if [_across.take_chase(chase), _down.take_chase(chase)].has(true):
		_plan()
	if chase.faces == "either":
		_flipped = -1


## False if that was its target already.
func move_to(target: Vector2) -> bool:
	if target == Vector2(_across.target, _down.target):
		return false
	var heading := target.x - _across.value()
	if chase.faces != "either" and absf(heading) > Basics.INSTANT:
		_flipped = int((heading > 0.0) == (chase.faces == "left"))
	_across.retarget(target.x)
	_down.retarget(target.y)
	is_under_way = true
	_plan()
	return true


## True if it arrives with this step.
func advance(seconds: float) -> bool:
	_across.advance(seconds)
	_down.advance(seconds)
	if not is_under_way:
		return false
	time_left -= seconds
	is_under_way = time_left > Basics.INSTANT
	return not is_under_way


## Moves the node from its rest position to the present one, and turns it.
func apply(weighted: PackedFloat64Array, stepped: PackedFloat64Array) -> void:
	var right := _across.value() - _rest[Slots.X]
	var down := _down.value() - _rest[Slots.Y]
	for part: int in _copies:
		weighted[part * Slots.WEIGHTED + Slots.X] += right
		weighted[part * Slots.WEIGHTED + Slots.Y] += down
		if _flipped >= 0:
			stepped[part * Slots.STEPPED + Slots.FLIP_X] = _flipped


func _bind(model: Model, part: int) -> void:
	chase = model.parts[part].chase
	_copies = model.copies_of(part)
	_rest = model.rest_weighted.slice(part * Slots.WEIGHTED, (part + 1) * Slots.WEIGHTED)


func _plan() -> void:
	time_left = maxf(_across.time_to_arrive(), _down.time_to_arrive())
