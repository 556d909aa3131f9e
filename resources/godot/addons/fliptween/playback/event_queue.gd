@tool
extends RefCounted
## A player's events, from when they happen until a step has returned them.

const Basics := preload("../motion/basics.gd")
const Timeline := preload("../model/timeline.gd")

## In one step.
const MOST := 100_000

var pending: Array[FliptweenEvent] = []
## Whether the present step, or else the last one, had to leave events out.
var has_overflowed := false

## The cues of the present move in order, and the seconds into it of each.
var _met: Array[FliptweenEvent] = []
var _met_times := PackedFloat64Array()


func push_state(kind: FliptweenEvent.Kind, machine: String, state: String) -> void:
	var event := FliptweenEvent.new(kind)
	event.machine = machine
	event.name = state
	pending.append(event)


## One more cue than there is room for, so that the overflow is seen.
func room() -> int:
	return MOST + 1 - pending.size() - _met.size()


## Notes a cue that a playhead has met, `time` seconds into the present move.
func meet(time: float, animation: Timeline, cue: int, play: int) -> void:
	has_overflowed = has_overflowed or room() <= 1
	if has_overflowed:
		return
	var event := FliptweenEvent.new(FliptweenEvent.Kind.NAMED, animation.name, play)
	event.name = animation.cue_names[cue]
	event.node = animation.cue_nodes[cue]
	# After those of the same instant, which earlier playheads have met.
	var place := _met_times.bsearch(time + Basics.INSTANT, false)
	_met.insert(place, event)
	_met_times.insert(place, maxf(time, _met_times[place - 1]) if place > 0 else time)


## Queues the cues of all playheads.
func end_move() -> void:
	if not _met.is_empty():
		pending.append_array(_met)
		_met.clear()
		_met_times.clear()


func take() -> Array[FliptweenEvent]:
	var taken := pending
	pending = []
	return taken
