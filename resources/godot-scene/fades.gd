extends RefCounted
## An AnimationPlayer's cross-fade as Fliptween's runtime has it: all that leave go together, and the weights sum to 1.
##
## Godot's own weights fall short of 1 by a step, and differ once a fade is interrupted.

## A weight up to this is none. Godot skips such an animation's tracks.
const FAINT := 0.000011
## The least seconds over which a fade's length is measured, as weights have only 32 bits.
const LEAST_MEASURE := 0.001

## Each has the `index` of its animation, its `time`, its `speed` and its `weight`. The last is the current one.
var plays: Array[Dictionary] = []

# Seconds.
var _length := 0.0
var _elapsed := 0.0
# Godot tells no script the blend time that was passed to `play`. It shows in how fast the last animation's weight
# falls, from this, unless that animation is in Godot's mix more than once.
var _falls_from := 0.0
var _is_alone := false
var _others := 0.0


## `reading` is the gauge of the step in which the animation began. `length` is the player's own blend time.
func start(index: int, length: float, reading: PackedFloat64Array, is_measurable: bool) -> void:
	var last: int = plays[-1].index if plays else -1
	var is_cut := _sum_but(index, reading) <= 2.0 * FAINT and (last != index or reading[2 * index + 1] <= FAINT)
	_falls_from = reading[2 * last] if plays and last != index and _is_alone and is_measurable else 0.0
	_length = length
	_elapsed = 0.0
	if is_cut:
		plays.clear()
	for play in plays:
		play.share = play.weight
	plays = plays.filter(func(play: Dictionary) -> bool: return play.share > FAINT)
	if not plays or plays[-1].index != last:
		_falls_from = 0.0
	plays.append({"index": index, "time": 0.0, "speed": 1.0, "weight": 0.0 if plays else 1.0})


## Moves the animations that are leaving. `animations` has each by its index.
func move(seconds: float, animations: Array[Animation]) -> void:
	for play in plays.slice(0, -1):
		var animation := animations[play.index]
		var time: float = play.time + seconds * play.speed
		var loops := animation.loop_mode != Animation.LOOP_NONE
		play.time = fposmod(time, animation.length) if loops else clampf(time, 0.0, animation.length)


func fade(seconds: float, reading: PackedFloat64Array) -> void:
	var current: int = plays[-1].index
	_is_alone = reading[2 * current] >= 1.0 - _others - 0.001
	_others = _sum_but(current, reading)
	_elapsed += seconds
	if plays.size() == 1 or _elapsed == 0.0:
		return
	if _falls_from > FAINT:
		if _elapsed < LEAST_MEASURE:
			return
		var left := reading[2 * plays[-2].index]
		var measured := _elapsed / maxf(_falls_from - left, FAINT)
		# A weight that has run out may have done so early in the step.
		_length = measured if left > FAINT else minf(_length, measured)
		_falls_from = 0.0
	if _elapsed >= _length:
		finish()
		return
	for play in plays.slice(0, -1):
		play.weight = play.share * (1.0 - _elapsed / _length)
	plays[-1].weight = _elapsed / _length


func finish() -> void:
	plays = plays.slice(-1)
	plays[0].weight = 1.0


## The play that decides what only jumps. Of equals, the later wins.
func heaviest() -> Dictionary:
	var found := plays[0]
	for play in plays:
		if play.weight >= found.weight - 0.000001:
			found = play
	return found


func _sum_but(index: int, reading: PackedFloat64Array) -> float:
	var sum := -reading[2 * index]
	for place in range(0, reading.size(), 2):
		sum += reading[place]
	return sum
