@tool
extends RefCounted
## Baked keys of one number. Frames are indexes, and switches 0 or 1. Times and values are 64-bit.

enum Way { HOLD, LINEAR, BEZIER }

const Basics := preload("basics.gd")

## Seconds. A Godot `Curve` has no jumps, so it climbs each in this time.
const JUMP_TIME := 2e-5

var times := PackedFloat64Array()
var values := PackedFloat64Array()
## From each key to the next.
var ways := PackedByteArray()
## Four for each key: the times of its segment's handles as shares of the segment, then their values less the key's.
var handles := PackedFloat64Array()
## "hold", "loop", "pingpong", "offset" or "linear". Only `sample` applies them.
var before := "hold"
var after := "hold"


func add(time: float, value: float, way: Way) -> void:
	times.append(time)
	values.append(value)
	ways.append(way)
	handles.resize(4 * times.size())


## Shapes the segment that starts at the key `index`. Each handle is [seconds, value] from its own key.
func bend(index: int, leaving: PackedFloat64Array, arriving: PackedFloat64Array) -> void:
	var length := times[index + 1] - times[index]
	if length <= 0.0:
		return
	# A handle that is longer than its segment is scaled down, and keeps its slope.
	var first := maxf(leaving[0], length)
	var second := maxf(-arriving[0], length)
	handles[4 * index] = leaving[0] / first
	handles[4 * index + 1] = 1.0 + arriving[0] / second
	handles[4 * index + 2] = leaving[1] * length / first
	handles[4 * index + 3] = values[index + 1] - values[index] + arriving[1] * length / second


## Holds the end values outside the keys.
func at(time: float) -> float:
	var index := times.bsearch(time + Basics.INSTANT, false) - 1
	if index < 0:
		return values[0]
	var from := values[index]
	var way := ways[index]
	if way == Way.HOLD:
		return from
	var u := maxf(time - times[index], 0.0) / (times[index + 1] - times[index])
	var rise := values[index + 1] - from
	if way == Way.LINEAR:
		return from + rise * u
	index *= 4
	var s := Basics.bezier_parameter(handles[index], handles[index + 1], u)
	return from + Basics.bezier(handles[index + 2], handles[index + 3], rise, s)


## At any time, by the rules `before` and `after`.
func sample(time: float) -> float:
	var first := times[0]
	var span := times[-1] - first
	var is_early := time < first - Basics.INSTANT
	var rule := before if is_early else after
	if rule == "hold" or span < Basics.INSTANT or (not is_early and time <= times[-1] + Basics.INSTANT):
		return at(time)
	if rule == "linear":
		return at(time) + _slope(0 if is_early else times.size() - 2) * (time - times[0 if is_early else -1])
	var count := Basics.cycles(time - first, span)
	var along := Basics.remainder(time - first, span)
	if rule == "pingpong" and fmod(count, 2.0) != 0.0:
		along = span - along
	return at(first + along) + (count * (values[-1] - values[0]) if rule == "offset" else 0.0)


## Keys that are straight or held, as a Godot curve over the same times.
func to_curve() -> Curve:
	var sorted := values.duplicate()
	sorted.sort()
	var curve := Curve.new()
	# Each bound is kept from passing the other, so the lower ones go down first.
	curve.min_domain = minf(times[0], 0.0)
	curve.max_domain = times[-1]
	curve.min_domain = times[0]
	curve.min_value = minf(sorted[0], 0.0)
	curve.max_value = sorted[-1]
	curve.min_value = sorted[0]
	var points := PackedVector2Array()
	for index: int in times.size():
		var is_last := index + 1 == times.size()
		var jumps := not is_last and times[index + 1] - times[index] < 2.0 * JUMP_TIME
		if not jumps or index > 0:
			points.append(Vector2(times[index] - (JUMP_TIME if jumps else 0.0), values[index]))
		if not is_last and not jumps and ways[index] == Way.HOLD:
			points.append(Vector2(times[index + 1] - JUMP_TIME, values[index]))
	for point: Vector2 in points:
		if curve.point_count == 0 or point.x > curve.get_point_position(curve.point_count - 1).x:
			curve.add_point(point, 0.0, 0.0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	return curve


## Of a straight segment. 0 for a hold or a jump.
func _slope(index: int) -> float:
	var length := times[index + 1] - times[index]
	return (values[index + 1] - values[index]) / length if ways[index] == Way.LINEAR and length > 0.0 else 0.0
