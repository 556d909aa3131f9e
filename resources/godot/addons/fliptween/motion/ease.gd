@tool
class_name FliptweenEase
extends RefCounted
## One of Fliptween's eases, from its text: "easeOutBack", "cubic-bezier(0.3, 0, 0, 1)", "spring(0.5)" and so on.

const Basics := preload("basics.gd")
const Plot := preload("plot.gd")

const KEYWORDS: Dictionary[String, String] = {
	"ease": "cubic-bezier(0.25, 0.1, 0.25, 1)",
	"ease-in": "cubic-bezier(0.42, 0, 1, 1)",
	"ease-out": "cubic-bezier(0, 0, 0.58, 1)",
	"ease-in-out": "cubic-bezier(0.42, 0, 0.58, 1)",
	"step-start": "steps(1, start)",
	"step-end": "steps(1)",
	"hold": "steps(1)",
	"linear": "linear(0, 1)",
	"bezier": "cubic-bezier(0.3333333333333333, 0, 0.6666666666666667, 1)",
}
const POWERS: Dictionary[String, float] = {"quad": 2.0, "cubic": 3.0, "quart": 4.0, "quint": 5.0}
## The default parameters of the other families that ease in, out, or both.
const FAMILIES: Dictionary[String, Array] = {
	"sine": [], "expo": [], "circ": [], "back": [1.70158], "elastic": [1.0, 0.3], "bounce": [0.5, 3.0]
}
## For each kind of `steps`: the jumps that it has beyond its count, and those taken at the start.
const JUMPS: Dictionary[String, Vector2i] = {
	"start": Vector2i(0, 1), "end": Vector2i(0, 0), "none": Vector2i(-1, 0), "both": Vector2i(1, 1)
}

var _kind := ""
## "in", "out" or "inout" for a family, and otherwise empty.
var _side := ""
var _numbers := PackedFloat64Array()
## The places of the stops of `linear()`, whose values are the numbers.
var _percents := PackedFloat64Array()
var _spring: FliptweenSpring


## Null if the text is no ease.
static func parse(text: String) -> FliptweenEase:
	var lower := text.strip_edges().to_lower()
	var pattern := RegEx.create_from_string(r"^(?:ease(inout|in|out))?([a-z-]+)(?:\((.+)\))?$")
	var found := pattern.search(KEYWORDS.get(lower, lower))
	if found == null:
		return null
	var made := FliptweenEase.new()
	made._side = found.get_string(1)
	made._kind = found.get_string(2)
	return made if made._take(found.get_string(3).split(",", false)) else null


## The share of the change that is made at [param u], from 0 to 1.
func sample(u: float) -> float:
	u = clampf(u, 0.0, 1.0)
	if _side.is_empty():
		return _whole(u)
	if u <= 0.0 or u >= 1.0:
		return u
	if _side == "inout":
		return _easing_in(2.0 * u) / 2.0 if u < 0.5 else 1.0 - _easing_in(2.0 - 2.0 * u) / 2.0
	return _easing_in(u) if _side == "in" else 1.0 - _easing_in(1.0 - u)


## For [method PropertyTweener.set_custom_interpolator]. It keeps this ease alive.
func interpolator() -> Callable:
	return func(u: float) -> float: return sample(u)


## As a curve from 0 to 1.
func to_curve() -> Curve:
	return Plot.curve_of(sample)


## False if the kind is unknown, or these are not its arguments.
func _take(arguments: PackedStringArray) -> bool:
	if _side.is_empty() and _kind in ["steps", "linear"]:
		return _take_steps(arguments) if _kind == "steps" else _take_stops(arguments)
	for argument: String in arguments:
		if not argument.strip_edges().is_valid_float():
			return false
		_numbers.append(argument.to_float())
	if not _side.is_empty():
		var defaults: Array = FAMILIES.get(_kind, [])
		_numbers.append_array(PackedFloat64Array(defaults.slice(_numbers.size())))
		return (_kind in FAMILIES or _kind in POWERS) and _numbers.size() == defaults.size() and _is_in_range()
	if _kind == "spring" and _numbers.size() == 1 and _numbers[0] >= 0.0 and _numbers[0] < 1.0:
		_spring = FliptweenSpring.new(pow(7.0 / (1.0 - _numbers[0]), 2.0), 14.0)
		return true
	return _kind == "cubic-bezier" and _numbers.size() == 4 and _is_in_range()


func _is_in_range() -> bool:
	match _kind:
		"back":
			return _numbers[0] >= 0.0
		"elastic":
			return _numbers[0] >= 1.0 and _numbers[1] >= 0.001
		"bounce":
			return _numbers[0] >= 0.0 and _numbers[0] <= 1.0 and _numbers[1] == clampi(int(_numbers[1]), 1, 32)
		"cubic-bezier":
			return minf(_numbers[0], _numbers[2]) >= 0.0 and maxf(_numbers[0], _numbers[2]) <= 1.0
	return true


func _take_steps(arguments: PackedStringArray) -> bool:
	var jump := arguments[1].strip_edges().trim_prefix("jump-") if arguments.size() == 2 else "end"
	if arguments.size() not in [1, 2] or not arguments[0].strip_edges().is_valid_int() or jump not in JUMPS:
		return false
	var count := arguments[0].to_int()
	_numbers = [count, count + JUMPS[jump].x, JUMPS[jump].y]
	return count >= 1 and _numbers[1] >= 1.0


func _take_stops(arguments: PackedStringArray) -> bool:
	for argument: String in arguments:
		var values := PackedFloat64Array()
		var places := PackedFloat64Array()
		for word: String in argument.split(" ", false):
			if not word.trim_suffix("%").is_valid_float():
				return false
			(places if word.ends_with("%") else values).append(word.trim_suffix("%").to_float())
		if values.size() != 1 or places.size() > 2:
			return false
		for place: float in places if not places.is_empty() else PackedFloat64Array([NAN]):
			_numbers.append(values[0])
			_percents.append(place)
	if arguments.size() < 2:
		return false
	_percents[0] = 0.0 if is_nan(_percents[0]) else _percents[0]
	_percents[-1] = 100.0 if is_nan(_percents[-1]) else _percents[-1]
	# Stops without a percentage spread evenly between those that have one.
	var last := 0
	for index: int in range(1, _percents.size()):
		if is_nan(_percents[index]):
			continue
		var goal := maxf(_percents[last], _percents[index])
		for between: int in range(last + 1, index + 1):
			_percents[between] = lerpf(_percents[last], goal, float(between - last) / (index - last))
		last = index
	return true


func _whole(u: float) -> float:
	match _kind:
		"cubic-bezier":
			return Basics.bezier(_numbers[1], _numbers[3], 1.0, Basics.bezier_parameter(_numbers[0], _numbers[2], u))
		"steps":
			return minf(floorf(u * _numbers[0] + Basics.INSTANT) + _numbers[2], _numbers[1]) / _numbers[1]
		"spring":
			return 1.0 - _spring.decay(1.0, 0.0, u)[0] + u * _spring.decay(1.0, 0.0, 1.0)[0]
	var next := clampi(_percents.bsearch(u * 100.0 + Basics.INSTANT, false), 1, _percents.size() - 1)
	var length := _percents[next] - _percents[next - 1]
	if length <= 0.0:
		return _numbers[next]
	return lerpf(_numbers[next - 1], _numbers[next], (u * 100.0 - _percents[next - 1]) / length)


func _easing_in(u: float) -> float:
	var value: float
	match _kind:
		"sine":
			value = 1.0 - cos(u * PI / 2.0)
		"expo":
			value = pow(2.0, 10.0 * u - 10.0)
		"circ":
			value = 1.0 - sqrt(1.0 - u * u)
		"back":
			var overshoot := _numbers[0] * (1.525 if _side == "inout" else 1.0)
			value = u * u * ((overshoot + 1.0) * u - overshoot)
		"elastic":
			var period := _numbers[1] * (1.5 if _side == "inout" else 1.0)
			value = _numbers[0] * pow(2.0, 10.0 * u - 10.0) * sin((1.0 - u) * TAU / period + asin(1.0 / _numbers[0]))
		"bounce":
			value = _ball_height(1.0 - u, _numbers[0], int(_numbers[1]))
		_:
			value = pow(u, POWERS[_kind])
	return value


## Of a ball dropped from 1, whose last rebound lands at u = 1.
func _ball_height(u: float, restitution: float, rebounds: int) -> float:
	var total := 1.0
	for rebound: int in rebounds:
		total += 2.0 * pow(restitution, rebound + 1)
	var since_apex := u * total
	var speed := 1.0
	for _rebound: int in rebounds:
		if since_apex <= speed:
			break
		since_apex -= speed * (1.0 + restitution)
		speed *= restitution
	return speed * speed - since_apex * since_apex
