@tool
extends RefCounted
## One run of an animation that the game asked for.

## Only an active play can still report its end. A leaving one fires no events either.
enum State { ACTIVE, FINISHED, LEAVING }

const Basics := preload("../motion/basics.gd")
const EventQueue := preload("event_queue.gd")
const Fade := preload("fade.gd")
const Timeline := preload("../model/timeline.gd")

var id: int
var animation: Timeline
var is_layer := false
var state := State.ACTIVE
var fade: Fade
## Seconds that a layer takes to leave when it finishes.
var fade_out := 0.0
var speed := 1.0
## In the animation's period, so on a ping-pong's way back it is past the duration.
var position := 0.0
## Until it has, a move also fires the cues where it starts.
var has_moved := false
## Whether an animation that plays once stands at the end that it last ran into.
var is_at_end := false


func seek(time: float) -> void:
	var to := animation.position_at(time)
	has_moved = has_moved and absf(to - position) <= Basics.INSTANT
	position = to
	is_at_end = false


## Goes on in another version of its animation, as nearly as that allows.
func take_animation(other: Timeline) -> void:
	animation = other
	if not (other.repeats and position < other.period - Basics.INSTANT):
		position = other.position_at(position)
	var to_end := minf(other.distance_to_end(position, 1.0), other.distance_to_end(position, -1.0))
	is_at_end = is_at_end and to_end <= Basics.INSTANT


func fade_to(weight: float, seconds: float) -> void:
	fade = Fade.new(fade.weight(), weight, seconds)


## `direction` is 1 or -1.
func advance(direction: float, seconds: float, events: EventQueue) -> void:
	fade.advance(seconds)
	var by := Basics.distance_at(direction * speed, seconds)
	if by == 0.0:
		return
	if state != State.LEAVING:
		var met := animation.cues_met(position, has_moved, by, events.room())
		for index: int in range(0, met.size(), 2):
			events.meet(met[index + 1] / absf(speed), animation, int(met[index]), id)
	has_moved = true
	position += by
	if animation.repeats:
		# Not snapped to the period's start, so that many small steps sum as one large one does.
		position -= Basics.cycles(position, animation.period) * animation.period
		position = clampf(position, -Basics.INSTANT, animation.period)
	else:
		position = animation.position_at(position)
	is_at_end = animation.distance_to_end(position, by) <= Basics.INSTANT
