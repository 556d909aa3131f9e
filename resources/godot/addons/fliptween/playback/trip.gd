@tool
extends RefCounted
## A chase along one axis. It is solved from how it set out, so the frame rate has no effect.

const Basics := preload("../motion/basics.gd")
const Chase := preload("../model/chase.gd")

## Pixels. A spring never quite arrives, so it counts as there once it stays this near.
const ARRIVAL_DISTANCE := 0.5

var target: float

var _chase: Chase
var _from: float
var _from_velocity := 0.0
var _elapsed: float


func _init(chase: Chase, start: float) -> void:
	_chase = chase
	_from = start
	target = start
	_elapsed = chase.duration


func value() -> float:
	if _chase.spring:
		return target + _chase.spring.decay(_from - target, _from_velocity, _elapsed)[0]
	return _tween_at(_elapsed) if _chase.easing else target + (_from - target) * exp(-_chase.rate * _elapsed)


func retarget(to: float) -> void:
	# A tween that restarted for the same target would never end.
	if _chase.easing == null or to != target:
		_set_out(value(), _velocity())
		target = to


func advance(seconds: float) -> void:
	_elapsed = minf(_elapsed + seconds, _chase.duration if _chase.easing else INF)


func time_to_arrive() -> float:
	if _chase.spring:
		return _chase.spring.settle_time(ARRIVAL_DISTANCE, value() - target, _velocity())
	if _chase.easing:
		return _chase.duration - _elapsed if _elapsed < _chase.duration - Basics.INSTANT else 0.0
	return maxf(0.0, log(absf(value() - target) / ARRIVAL_DISTANCE) / _chase.rate)


## If the new chase would be elsewhere by now, it sets out anew from here at the present velocity, and returns true.
func take_chase(chase: Chase) -> bool:
	var present := value()
	var velocity := _velocity()
	_chase = chase
	if value() == present:
		return false
	_set_out(present, velocity)
	return true


func _set_out(from: float, velocity: float) -> void:
	_from = from
	_from_velocity = velocity
	_elapsed = 0.0


func _velocity() -> float:
	if _chase.spring:
		return _chase.spring.decay(_from - target, _from_velocity, _elapsed)[1]
	if _chase.easing == null:
		return -_chase.rate * (value() - target)
	if time_to_arrive() == 0.0:
		return 0.0
	if _elapsed == 0.0:
		return _from_velocity
	# The gentler side, so that a jump in a stepped ease is not taken for speed.
	var gap := minf(_chase.duration * 1e-5, _elapsed)
	var behind := (value() - _tween_at(_elapsed - gap)) / gap
	var ahead := (_tween_at(_elapsed + gap) - value()) / gap
	return behind if absf(behind) < absf(ahead) else ahead


func _tween_at(elapsed: float) -> float:
	if elapsed >= _chase.duration - Basics.INSTANT:
		return target
	var u := elapsed / _chase.duration
	var eased := _from + (target - _from) * _chase.easing.sample(u)
	if _from_velocity == 0.0 or u >= 0.5:
		return eased
	# The weight starts flat, so the velocity is continuous whatever the ease's own.
	return lerpf(_from + _from_velocity * elapsed, eased, 4.0 * u * u * (3.0 - 4.0 * u))
