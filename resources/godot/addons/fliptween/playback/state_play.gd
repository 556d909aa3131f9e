@tool
extends RefCounted
## The motion of a state, while it is the present one or fades out: one animation, or two neighbours of a blend.

const Basics := preload("../motion/basics.gd")
const Fade := preload("fade.gd")
const Machine := preload("../model/machine.gd")
const StatePlay := preload("state_play.gd")
const Timeline := preload("../model/timeline.gd")

## The heavier animation, which gives the frames and events. Null if the state plays nothing.
var lead: Timeline
var partner: Timeline
## From 0 to a half.
var partner_share := 0.0
## Passes of its animations, which both share. From 4 on it goes back by 2, which no loop or ping-pong shows.
var phase := 0.0
## 0 or more.
var speed := 1.0
var has_moved := false
var fade := Fade.new(1.0, 1.0, 0.0)


## Takes the animations that `motion` has for these inputs, and keeps the phase.
func weigh(motion: Machine.Motion, inputs: PackedFloat64Array) -> void:
	lead = null
	partner = null
	partner_share = 0.0
	if motion.animations.is_empty():
		return
	var value := motion.by.of(inputs) if motion.by else 0.0
	var above := motion.values.bsearch(value, false)
	if above == 0 or above == motion.values.size():
		lead = motion.animations[maxi(above - 1, 0)]
		return
	var share := inverse_lerp(motion.values[above - 1], motion.values[above], value)
	var is_upper_heavier := share >= 0.5
	lead = motion.animations[above if is_upper_heavier else above - 1]
	partner_share = 1.0 - share if is_upper_heavier else share
	if partner_share > 0.0:
		partner = motion.animations[above - 1 if is_upper_heavier else above]


## Seconds of one pass at a speed of 1.
func pass_length() -> float:
	var own := (1.0 - partner_share) * lead.duration if lead else 0.0
	return own + partner_share * partner.duration if partner else own


## 0 if a pass takes no time.
func passes_per_second() -> float:
	var length := pass_length()
	return speed / length if length > Basics.INSTANT else 0.0


## Seconds of the lead in each second. Never 0 unless `speed` is, so that even one of no length fires its events.
func lead_pace() -> float:
	if lead.duration > Basics.INSTANT and pass_length() > Basics.INSTANT:
		return passes_per_second() * lead.duration
	return minf(speed, Basics.INSTANT)


## In the lead's period.
func position() -> float:
	return lead.position_at(phase * lead.duration)


## Starts at the share of its cycle that `other` has reached.
func take_phase_of(other: StatePlay) -> void:
	if lead == null or other.lead == null:
		return
	# One that has run to its end hands over the start of the next cycle.
	if other.lead.duration <= Basics.INSTANT or other.lead.distance_to_end(other.position(), 1.0) <= Basics.INSTANT:
		return
	phase = other.position() / other.lead.period * (2.0 if lead.loop == "pingpong" else 1.0)
	has_moved = other.has_moved


func advance(seconds: float) -> void:
	phase += seconds * passes_per_second()
	if phase >= 4.0:
		phase = 2.0 + fmod(phase, 2.0)
	has_moved = has_moved or speed > 0.0
	fade.advance(seconds)
