@tool
extends RefCounted
## One machine's states, with their defaults filled in.

const Fields := preload("fields.gd")
const Formula := preload("../motion/formula.gd")
const Timeline := preload("timeline.gd")

## Clockwise from +x.
const COMPASS: Array[String] = ["e", "se", "s", "sw", "w", "nw", "n", "ne"]

var name: String
var states: Array[State] = []
var state_indexes: Dictionary[String, int] = {}
## Both are null without a facing, and the second may be with one.
var facing_x: Formula
var facing_y: Formula
## 1 if the art looks to the right, and -1 if to the left.
var art_direction := 1.0
var adds: bool
## The events that an `after` or a `hold` waits for.
var awaited: Dictionary[String, bool] = {}

var _names: Names


func _init(fields: Fields, names: Names) -> void:
	_names = names
	name = fields.text("name")
	adds = fields.flag("add")
	if fields.has("facing"):
		var facing := fields.object("facing")
		facing_x = _formula(facing, "x", "0")
		facing_y = _formula(facing, "y")
		art_direction = 1.0 if facing.word("art", ["right", "left"]) == "right" else -1.0
	var all := fields.named_objects("states")
	fields.require(not all.is_empty(), "states", "must have a state")
	for index: int in all.size():
		state_indexes[all[index].text("name")] = index
	for state: Fields in all:
		states.append(_read_state(state, state == all[-1]))


func _formula(fields: Fields, key: String, default: String = "") -> Formula:
	var text := fields.text(key, default)
	if text.is_empty():
		return null
	var formula := Formula.new(text, _names.values, _names.stage)
	fields.require(formula.problem.is_empty(), key, "is not a formula: " + formula.problem)
	return formula


func _read_state(fields: Fields, is_last: bool) -> State:
	var state := State.new()
	state.name = fields.text("name")
	state.condition = _formula(fields, "when")
	state.on = fields.named("on", _names.triggers, -1)
	state.stay = _formula(fields, "stay")
	if is_last:
		state.stay = Formula.new("true", _names.values, _names.stage)
		var is_free := not ["when", "on", "from", "after"].any(fields.has)
		fields.require(is_free, "", "is the last state, which must have no conditions")
	elif state.stay == null and state.on < 0:
		state.stay = state.condition
	state.speed = _formula(fields, "speed")
	for other: Variant in fields.list("from"):
		state.from.append(fields.find("from", other, state_indexes, 0))
	state.after = fields.text("after", "")
	var hold := "end" if state.on >= 0 else ""
	if "hold" in fields.json:
		hold = fields.text("hold") if fields.has("hold") else ""
	state.holds_to_end = hold == "end"
	state.holds_until = "" if state.holds_to_end else hold
	for event: String in [state.after, state.holds_until]:
		if not event.is_empty():
			awaited[event] = true
	state.fade = fields.not_negative("fade") if fields.has("fade") else -1.0
	state.sync = fields.text("sync", "")

	var play: Variant = fields.json.get("play")
	if play is Dictionary and "by" not in play:
		for point: String in COMPASS:
			state.motions.append(_read_motion(fields.object("play"), point))
		fields.require(COMPASS.any(fields.object("play").has), "play", "must have a direction")
	else:
		state.motions.append(_read_motion(fields, "play" if "play" in fields.json else "name"))
	return state


func _read_motion(fields: Fields, key: String) -> Motion:
	var motion := Motion.new()
	if fields.json.get(key) is Dictionary:
		var blend := fields.object(key)
		motion.by = _formula(blend, "by")
		for stop: Variant in blend.list("at"):
			var is_pair: bool = stop is Array and stop.size() == 2 and stop[0] is float
			if blend.require(is_pair, "at", "must have a value and an animation in each entry"):
				motion.values.append(stop[0])
				motion.animations.append(blend.find("at", stop[1], _names.animations))
	elif fields.has(key):
		motion.values.append(0.0)
		motion.animations.append(fields.named(key, _names.animations))
	return motion


## What a machine may refer to.
class Names:
	var animations: Dictionary[String, Timeline]
	## The index of each number and switch among the inputs.
	var values: Dictionary[String, int] = {}
	var triggers: Dictionary[String, int] = {}
	var stage: Vector2


## A blend. A lone animation is a blend of one stop, and a state that plays nothing has none.
class Motion:
	var by: Formula
	var values := PackedFloat64Array()
	var animations: Array[Timeline] = []


## A formula that is absent is null, and a name empty.
class State:
	var name: String
	var condition: Formula
	var stay: Formula
	var speed: Formula
	## An input's index, or -1.
	var on: int
	## The indexes of the states from which it can be entered. Empty for any.
	var from := PackedInt32Array()
	var after: String
	var holds_to_end: bool
	var holds_until: String
	## Seconds, or -1 for its animation's.
	var fade: float
	var sync: String
	## One, or one for each point of the compass.
	var motions: Array[Motion] = []

	func has_compass() -> bool:
		return motions.size() > 1

	func plays_towards(point: int) -> bool:
		return not motions[point].animations.is_empty()
