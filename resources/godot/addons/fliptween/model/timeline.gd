@tool
extends RefCounted
## One baked animation: its tracks, and the cues that a playhead meets.

const Basics := preload("../motion/basics.gd")
const Fields := preload("fields.gd")
const Keys := preload("../motion/keys.gd")
const ReadKeys := preload("read_keys.gd")
const Slots := preload("slots.gd")

## Seconds. Nothing follows a shorter animation.
const SHORTEST := 1e-6

var name: String
var duration: float
## "once", "loop" or "pingpong".
var loop: String
## Seconds until it repeats: twice the duration for a ping-pong.
var period: float
var repeats: bool
var fade: float
## Empty if nothing follows it.
var next := ""

## The tracks of the numbers that mix by weight, and the place of each in a pose.
var weighted: Array[Keys] = []
var weighted_slots := PackedInt32Array()
## The same for those that switch.
var stepped: Array[Keys] = []
var stepped_slots := PackedInt32Array()

## Its events over one period, in order. An event that came from no node has an empty one.
var cue_times := PackedFloat64Array()
var cue_names := PackedStringArray()
var cue_nodes := PackedStringArray()


## `nodes` and `frames` give the index of each name.
func _init(fields: Fields, default_fade: float, nodes: Dictionary, frames: Dictionary) -> void:
	name = fields.text("name")
	duration = fields.not_negative("duration")
	loop = fields.word("loop", ["once", "loop", "pingpong"])
	period = 2.0 * duration if loop == "pingpong" else duration
	repeats = loop != "once" and duration > Basics.INSTANT
	fade = fields.not_negative("fade", default_fade)
	next = fields.text("next", "") if duration >= SHORTEST else ""
	for track: Fields in fields.objects("tracks"):
		_read_track(track, track.find("node", track.text("node"), nodes, 0), frames)
	_read_cues(fields)


## Its tracks in Godot's own types, which load many times faster than keys are read and checked.
func pack_tracks() -> Array[Array]:
	var pack := func(keys: Keys) -> Array: return [keys.times, keys.values, keys.ways, keys.handles]
	return [[weighted_slots, weighted.map(pack)], [stepped_slots, stepped.map(pack)]]


func unpack_tracks(packed: Array) -> void:
	weighted_slots = packed[0][0]
	weighted.assign(packed[0][1].map(_unpack_keys))
	stepped_slots = packed[1][0]
	stepped.assign(packed[1][1].map(_unpack_keys))


## Any time, wrapped or clamped to the period.
func position_at(time: float) -> float:
	return Basics.remainder(time, period) if repeats else clampf(time, 0.0, duration)


## Any time, wrapped or clamped to the duration.
func local_time(time: float) -> float:
	var position := position_at(time)
	return period - position if position > duration else position


## To the end that lies in `direction`. Infinite if there is none.
func distance_to_end(position: float, direction: float) -> float:
	if loop != "once":
		return INF
	return duration - position if direction > 0.0 else position


## The first `most` cues that a move meets, in order: each one's index, and then its distance from `position`.
## A move covers the instant at which it ends. Only the first move covers the one at which it starts.
func cues_met(position: float, has_moved: bool, by: float, most: int) -> PackedFloat64Array:
	var met := PackedFloat64Array()
	var count := cue_times.size()
	if count == 0 or by == 0.0:
		return met
	var way := 1 if by > 0.0 else -1
	var to := position + by if repeats else local_time(position + by)
	var from := position + way * (Basics.INSTANT if has_moved else -Basics.INSTANT)
	var index := cue_times.bsearch(from, false) if way > 0 else cue_times.bsearch(from) - 1
	# Laps are counted, as a sum of periods would drift by more than an instant.
	var laps := 0
	while met.size() < 2 * most:
		if index < 0 or index == count:
			if not repeats:
				break
			laps += way
			index -= way * count
		var time := laps * period + cue_times[index]
		if way * (time - to) > Basics.INSTANT:
			break
		if way > 0 or time < from:
			met.append(index)
			met.append(way * (time - position))
		index += way
	return met


static func _unpack_keys(lists: Array) -> Keys:
	var keys := Keys.new()
	keys.times = lists[0]
	keys.values = lists[1]
	keys.ways = lists[2]
	keys.handles = lists[3]
	return keys


func _read_track(track: Fields, node: int, frames: Dictionary) -> void:
	var property := track.text("property")
	var curve := track.object("curve")
	if property in Slots.NUMBERS:
		weighted.append(ReadKeys.read(curve))
		weighted_slots.append(node * Slots.WEIGHTED + Slots.NUMBERS[property])
	elif property in Slots.COLORS:
		for channel: int in 3:
			weighted.append(ReadKeys.read(curve, func(key: Fields) -> float: return key.color("value")[channel]))
			weighted_slots.append(node * Slots.WEIGHTED + Slots.COLORS[property] + channel)
	elif track.require(property in Slots.STEPS, "property", 'is "%s", which no baked file has' % property):
		var value_of := Callable()
		if property == "frame":
			value_of = func(key: Fields) -> float: return key.named("value", frames, -1)
		elif property != "order":
			value_of = func(key: Fields) -> float: return float(key.flag("value", null))
		stepped.append(ReadKeys.read(curve, value_of))
		stepped_slots.append(node * Slots.STEPPED + Slots.STEPS[property])


func _read_cues(fields: Fields) -> void:
	for event: Fields in fields.objects("events"):
		# `meta` is the user's, and may be anything, unless baking has put the node there.
		var meta: Variant = event.json.get("meta")
		var node: Variant = meta.get("node") if meta is Dictionary else null
		_add_cue(clampf(event.number("time"), 0.0, duration), event.text("name"), node if node is String else "")
	if loop != "pingpong":
		return
	for index: int in range(cue_times.size() - 1, -1, -1):
		if cue_times[index] > Basics.INSTANT and cue_times[index] < duration - Basics.INSTANT:
			_add_cue(period - cue_times[index], cue_names[index], cue_nodes[index])


## Keeps the cues in order of time, and those of one time in the order that they came.
func _add_cue(time: float, event: String, node: String) -> void:
	var index := cue_times.bsearch(time, false)
	cue_times.insert(index, time)
	cue_names.insert(index, event)
	cue_nodes.insert(index, node)
