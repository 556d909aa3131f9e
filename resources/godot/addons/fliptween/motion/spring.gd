@tool
class_name FliptweenSpring
extends RefCounted
## A spring, solved in closed form as Fliptween's runtime solves it.

const Plot := preload("plot.gd")

## Of a step: a spring this near to its target has settled, for a tween.
const SETTLED := 0.001

## x'' + 2 _rate x' + _frequency_squared x = 0
var _rate: float
var _frequency_squared: float


## Stiffness and mass are above 0, and damping is 0 or more.
func _init(stiffness: float = 170.0, damping: float = 26.0, mass: float = 1.0) -> void:
	if not (stiffness > 0.0 and mass > 0.0 and damping >= 0.0):
		push_error("Fliptween: a spring needs stiffness and mass above 0, and damping of 0 or more")
	_rate = damping / (2.0 * mass)
	_frequency_squared = stiffness / mass


## [param duration] is the period without damping, in seconds. [param bounce] is above -1, and at most 1.
static func from_duration(duration: float, bounce: float = 0.0) -> FliptweenSpring:
	var frequency := TAU / duration
	var ratio := 1.0 - bounce if bounce >= 0.0 else 1.0 / (1.0 + bounce)
	return new(frequency * frequency, 2.0 * ratio * frequency)


## The value and the velocity [param time] seconds later, for a target that stays at 0.
func decay(value: float, velocity: float, time: float) -> PackedFloat64Array:
	var ringing_squared := _frequency_squared - _rate * _rate
	var impulse: float
	var kept_value: float
	var kept_velocity: float
	if ringing_squared > 0.0:
		var ringing := sqrt(ringing_squared)
		var envelope := exp(-_rate * time)
		var cosine := envelope * cos(ringing * time)
		impulse = envelope * sin(ringing * time) / ringing
		kept_value = cosine + _rate * impulse
		kept_velocity = cosine - _rate * impulse
	else:
		# Written without differences of near-equal numbers, which stall a very damped spring.
		var spread := sqrt(-ringing_squared)
		var fast := _rate + spread
		var slow := _frequency_squared / fast
		var envelope := exp(-slow * time)
		var gap := 2.0 * spread * time
		impulse = envelope * time * ((1.0 - exp(-gap)) / gap if gap > 1e-5 else 1.0 - gap / 2.0)
		kept_value = envelope + slow * impulse
		kept_velocity = exp(-fast * time) - slow * impulse
	return [kept_value * value + impulse * velocity, kept_velocity * velocity - _frequency_squared * impulse * value]


## Seconds until it stays within [param distance] of a target at 0. Infinite without damping.
## With no arguments, this is the duration to give a tween that uses [method interpolator].
func settle_time(distance: float = SETTLED, value: float = 1.0, velocity: float = 0.0) -> float:
	if value == 0.0 and velocity == 0.0:
		return 0.0
	var frequency := sqrt(_frequency_squared)
	# Near critical damping the ringing form loses its precision, and never shows a second peak.
	if _rate / frequency < 0.9999:
		return _ringing_settle_time(distance, value, velocity)
	var creeping := FliptweenSpring.new(_frequency_squared, maxf(2.0 * _rate, 2.000001 * frequency))
	return creeping._creeping_settle_time(distance, value, velocity)


## For [method PropertyTweener.set_custom_interpolator]: a step from rest over [method settle_time], ending on 1.
func interpolator() -> Callable:
	var length := settle_time()
	if is_inf(length):
		push_error("Fliptween: a spring without damping never settles, so one period of it is used")
		length = TAU / sqrt(_frequency_squared)
	var left := decay(1.0, 0.0, length)[0]
	return func(u: float) -> float: return 1.0 - decay(1.0, 0.0, u * length)[0] + u * left


## [method interpolator] as a curve from 0 to 1.
func to_curve() -> Curve:
	return Plot.curve_of(interpolator())


func _ringing_settle_time(distance: float, value: float, velocity: float) -> float:
	# The value is amplitude e^(-rate t) cos(ringing t - phase): its peaks lie evenly in time.
	var ringing := sqrt(_frequency_squared - _rate * _rate)
	var sine := (velocity + _rate * value) / ringing
	var lead := atan2(_rate, ringing)
	var peak := sqrt(value * value + sine * sine) * cos(lead)
	if _rate == 0.0:
		return INF if peak > distance else 0.0
	var limit := log(peak / distance) / _rate
	var phase := atan2(sine, value) - lead
	var last_peak := (phase + PI * floorf((limit * ringing - phase) / PI)) / ringing
	if last_peak < 0.0 and absf(value) <= distance:
		return 0.0
	return _fall_time(distance, value, velocity, maxf(last_peak, 0.0), last_peak + PI / ringing)


func _creeping_settle_time(distance: float, value: float, velocity: float) -> float:
	# The value turns at most once, where the velocity is 0.
	var spread := sqrt(_rate * _rate - _frequency_squared)
	var ratio := velocity / (_frequency_squared * value + _rate * velocity)
	var turn := atanh(ratio * spread) / spread if ratio > 0.0 and ratio * spread < 1.0 else 0.0
	if absf(decay(value, velocity, turn)[0]) <= distance:
		return _fall_time(distance, value, velocity, 0.0, turn) if absf(value) > distance else 0.0
	var high := turn + 1.0 / _rate
	while absf(decay(value, velocity, high)[0]) > distance:
		high *= 2.0
	return _fall_time(distance, value, velocity, turn, high)


## The time from `low` to `high` at which a value that only shrinks there falls to `distance`.
func _fall_time(distance: float, value: float, velocity: float, low: float, high: float) -> float:
	for _round: int in 44:
		var middle := (low + high) / 2.0
		if absf(decay(value, velocity, middle)[0]) > distance:
			low = middle
		else:
			high = middle
	return high
