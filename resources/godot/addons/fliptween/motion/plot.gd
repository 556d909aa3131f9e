@tool
## Turns a function into a Godot curve.

const Keys := preload("keys.gd")

## Of the function's value.
const TOLERANCE := 0.0005
## The pieces that it starts from, so that no wiggle hides between the ends of one.
const PIECES := 64


## Straight lines that follow `function` from 0 to 1.
static func curve_of(function: Callable) -> Curve:
	var keys := Keys.new()
	for piece: int in PIECES:
		_trace(function, float(piece) / PIECES, float(piece + 1) / PIECES, keys)
	keys.add(1.0, function.call(1.0), Keys.Way.HOLD)
	return keys.to_curve()


static func _trace(function: Callable, from: float, to: float, keys: Keys) -> void:
	var first: float = function.call(from)
	var last: float = function.call(to)
	var miss := 0.0
	for share: float in [0.25, 0.5, 0.75]:
		var value: float = function.call(lerpf(from, to, share))
		miss = maxf(miss, absf(value - lerpf(first, last, share)))
	if miss <= TOLERANCE or to - from < 4.0 * Keys.JUMP_TIME:
		keys.add(from, first, Keys.Way.LINEAR)
		return
	_trace(function, from, (from + to) / 2.0, keys)
	_trace(function, (from + to) / 2.0, to, keys)
