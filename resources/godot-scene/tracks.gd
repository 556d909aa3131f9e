extends RefCounted
## The exported animations as the player's script reads them. All instances of the scene share one.
##
## Godot would blend the tracks that only jump, so they move out of its sight. In their place each animation gets a
## gauge: a track of an array with 1 and the time in two places of its own. The mix gives their weights and times.

## For each property, in the order of RESET's tracks: its path, its rest value, and whether it only jumps.
var paths: Array[NodePath] = []
var rests := []
var jumps: Array[bool] = []
## For each animation: its name, itself, a copy with all its tracks, and in that the tracks of properties and events.
var names: Array[StringName] = []
var animations: Array[Animation] = []
var copies: Array[Animation] = []
var drives: Array[Dictionary] = []
var event_tracks: Array[int] = []
## Whether the game has added tracks for properties that RESET does not list.
var has_other_tracks := false

var _gauge_count := 0


func _init(library: AnimationLibrary) -> void:
	var reset := library.get_animation(&"RESET")
	var properties := {}
	for track in reset.get_track_count():
		properties[reset.track_get_path(track)] = track
		paths.append(reset.track_get_path(track))
		rests.append(value_of(reset, track, 0.0))
		jumps.append(_only_jumps(reset, track))
	for animation in library.get_animation_list():
		names.append(animation)
		_take(library.get_animation(animation), properties)
	need_gauges(1)


func value_of(animation: Animation, track: int, time: float) -> Variant:
	if animation.track_get_type(track) == Animation.TYPE_BEZIER:
		return animation.bezier_track_interpolate(track, time)
	return animation.value_track_interpolate(track, time)


## A filter in a tree weighs some properties apart from the others, and each such group needs a gauge.
func need_gauges(count: int) -> void:
	while _gauge_count < count:
		for index in names.size():
			_add_gauge(index)
		_gauge_count += 1


func gauge_path(gauge: int) -> NodePath:
	return NodePath("AnimationPlayer:_gauge_%d" % gauge)


## The keys of the events that a playhead passes as it moves by `distance` from `time`, in order.
func events_passed(index: int, time: float, distance: float) -> Array:
	var animation := animations[index]
	var track := event_tracks[index]
	var passed := []
	for key in copies[index].track_get_key_count(track) if track >= 0 else 0:
		var ahead := (copies[index].track_get_key_time(track, key) - time) * signf(distance)
		if animation.loop_mode != Animation.LOOP_NONE:
			ahead = fposmod(ahead, animation.length)
		if ahead > 0.0 and ahead <= absf(distance):
			passed.append([ahead, key])
	passed.sort()
	return passed.map(func(event: Array) -> int: return event[1])


func events_at(index: int, key: int) -> Array:
	return copies[index].method_track_get_params(event_tracks[index], key)[0]


func _only_jumps(animation: Animation, track: int) -> bool:
	return (
		animation.track_get_type(track) == Animation.TYPE_VALUE
		and animation.value_track_get_update_mode(track) == Animation.UPDATE_DISCRETE
	)


func _take(animation: Animation, properties: Dictionary) -> void:
	var driven := {}
	animations.append(animation)
	copies.append(animation.duplicate())
	drives.append(driven)
	event_tracks.append(animation.find_track(^"AnimationPlayer", Animation.TYPE_METHOD))
	for track in range(animation.get_track_count() - 1, -1, -1):
		var property: int = properties.get(animation.track_get_path(track), -1)
		if property >= 0:
			driven[property] = track
			if jumps[property]:
				animation.remove_track(track)
		elif animation.track_get_type(track) in [Animation.TYPE_VALUE, Animation.TYPE_BEZIER]:
			has_other_tracks = true


# RESET's is all zeros, since Godot mixes differences from it.
func _add_gauge(index: int) -> void:
	var animation := animations[index]
	var track := animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, gauge_path(_gauge_count))
	animation.track_set_interpolation_loop_wrap(track, false)
	for time in [0.0, animation.length]:
		var reading := PackedFloat64Array()
		reading.resize(2 * names.size())
		if names[index] != &"RESET":
			reading[2 * index] = 1.0
			reading[2 * index + 1] = time
		animation.track_insert_key(track, time, reading)
