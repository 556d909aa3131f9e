@tool
## Numbers and sums that the whole add-on shares.

## Seconds. Two times this near are the same.
const INSTANT := 1e-9
## No number of a project or of a call is larger.
const MAGNITUDE := 1e15


## The whole periods in `time`. One that is an instant short counts.
static func cycles(time: float, period: float) -> float:
	return floorf((time + INSTANT) / period)


## What is left of `time` after its whole periods.
static func remainder(time: float, period: float) -> float:
	return clampf(time - cycles(time, period) * period, 0.0, period)


## How far a playhead goes. Never 0 unless `speed` is: a play that starts at its end must move to finish.
static func distance_at(speed: float, seconds: float) -> float:
	return signf(speed) * maxf(absf(speed) * seconds, 1e-200)


## A cubic Bézier that starts at 0.
static func bezier(p1: float, p2: float, p3: float, s: float) -> float:
	var rest := 1.0 - s
	return s * (3.0 * rest * (rest * p1 + s * p2) + s * s * p3)


## The parameter at which the Bézier through 0, `x1`, `x2` and 1 reaches `u`. All three are from 0 to 1.
static func bezier_parameter(x1: float, x2: float, u: float) -> float:
	var c := 3.0 * x1
	var b := 3.0 * x2 - 2.0 * c
	var a := 1.0 - c - b
	var low := 0.0
	var high := 1.0
	var s := u
	# Newton's method, which halves its bracket instead wherever the curve is too flat.
	for _round: int in 60:
		var miss := ((a * s + b) * s + c) * s - u
		if absf(miss) < 1e-11:
			break
		if miss > 0.0:
			high = s
		else:
			low = s
		s -= miss / ((3.0 * a * s + 2.0 * b) * s + c)
		if not (s > low and s < high):
			s = (low + high) / 2.0
	return s
