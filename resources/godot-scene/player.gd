extends AnimationPlayer
## Plays Fliptween's animations by its runtime's rules, alone or under an AnimationTree: the heaviest animation gives
## the frames, points and boxes, and one that is leaving fires no events.
##
## The export appends tracks.gd, fades.gd, tree_roles.gd and poser.gd as inner classes of those names.

signal animation_event(event_name)

# Null before Godot 4.3, which has no signal for the end of a mix.
var _tracks: Tracks
var _poser: Poser
# What each gauge last read, and whether a mixer has yet to claim that.
var _readings: Array[PackedFloat64Array] = [PackedFloat64Array()]
var _is_unclaimed := false

var _fades := Fades.new()
var _has_started := false
var _is_autoplaying := false
# The current animation as it was mixed. Godot may start the next before it says that the mix is applied.
var _step := {}
# The events that Godot met in this step, as [animation, key, names].
var _met := []
var _defers_events := true

var _tree: AnimationTree
var _roles: TreeRoles


func _enter_tree() -> void:
	if _tracks:
		return
	var library: AnimationLibrary = get_animation_library(&"")
	if not has_signal("mixer_applied"):
		_key_all_properties(library)
		return
	if not library.has_meta("tracks"):
		library.set_meta("tracks", Tracks.new(library))
	_tracks = library.get_meta("tracks")
	_poser = Poser.new(_tracks, get_parent())
	# Events are sorted out as the step ends, and only then deferred.
	_defers_events = get("callback_mode_method") == 0
	set("callback_mode_method", 1)
	connect("mixer_applied", _on_player_mixed)
	connect("animation_list_changed", _spare_other_animations)
	animation_started.connect(_on_started)
	_spare_other_animations()


# `_ready` comes before autoplay has started, and this after.
func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and _tracks:
		_is_autoplaying = autoplay != "" and assigned_animation == autoplay
		_find_tree()
		_yield_to_tree()


func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with("_gauge_"):
		return false
	var gauge := property.trim_prefix("_gauge_").to_int()
	_readings.resize(maxi(_readings.size(), gauge + 1))
	_readings[gauge] = PackedFloat64Array(value)
	if gauge == 0:
		_on_gauge_read()
	return true


# The animations' method tracks call this.
func _emit_events(event_names: Array, animation: StringName, key: int) -> void:
	if _tracks and is_playing() and not _is_under_tree() and not _is_unclaimed:
		_met.append([animation, key, event_names])
	elif not _is_under_tree() or not _roles.is_leaving(animation):
		_announce(event_names)


func _announce(event_names: Array) -> void:
	for event_name in event_names:
		animation_event.emit(event_name)


# An older Godot leaves a property as the last animation left it.
func _key_all_properties(library: AnimationLibrary) -> void:
	var reset := library.get_animation(&"RESET")
	for animation in library.get_animation_list().map(library.get_animation):
		for track in reset.get_track_count():
			if animation.find_track(reset.track_get_path(track), reset.track_get_type(track)) < 0:
				reset.copy_track(track, animation)


# A deterministic player would zero the properties of a game's own animations, as RESET does not list them.
func _spare_other_animations() -> void:
	if _tracks.has_other_tracks or get_animation_list().size() > _tracks.names.size():
		set("deterministic", false)


func _on_started(_animation: StringName) -> void:
	_has_started = true
	_is_autoplaying = false


func _on_gauge_read() -> void:
	_find_tree()
	if _is_unclaimed: # Another mixer plays these animations, such as a tree with libraries of its own.
		_poser.show_mix(_readings, _roles)
	_is_unclaimed = true
	_step = {}
	if assigned_animation != "" and (is_playing() or not _is_under_tree()):
		_step = {
			"index": _tracks.names.find(assigned_animation),
			"time": current_animation_position if is_animation_active() else 0.0,
			"speed": get_playing_speed(),
			"starts": _has_started,
			"is_stopped": not is_playing(),
		}
	_has_started = false


func _on_player_mixed() -> void:
	_is_unclaimed = false
	var met := _met
	_met = []
	if _yield_to_tree() or _step.is_empty():
		_fades.plays.clear()
		return
	if _step.index < 0:
		_follow_other_animation(met)
		return
	var step := _step
	var reading := _readings[0]
	var moved := _follow(step, reading)
	var weight := reading[2 * step.index]
	_step = {}
	_poser.show_fades(_fades, is_equal_approx(weight, 1.0) and get("deterministic"))
	var keys := []
	# Godot fires nothing in an animation of no weight, and does not say which of two plays of one animation fired.
	if weight <= Fades.FAINT or absf(reading[2 * step.index + 1] / weight - step.time) > 0.0001:
		keys = _tracks.events_passed(step.index, step.time - moved, moved)
	else:
		for event in met:
			if event[0] == _tracks.names[step.index] and not keys.has(event[1]):
				keys.append(event[1])
	for key in keys:
		_send(_tracks.events_at(step.index, key))


# The game's own animation is left to Godot, unless it is a copy of an exported one, with its gauge and events.
func _follow_other_animation(met: Array) -> void:
	_fades.plays.clear()
	if get_animation(assigned_animation).find_track(_tracks.gauge_path(0), Animation.TYPE_VALUE) >= 0:
		_poser.show_mix(_readings, null)
		for event in met:
			_send(event[2])


func _send(event_names: Array) -> void:
	if _defers_events:
		_announce.call_deferred(event_names)
	else:
		_announce(event_names)


# Brings the fade up to this step, and returns the seconds by which the current playhead moved.
func _follow(step: Dictionary, reading: PackedFloat64Array) -> float:
	var animation := _tracks.animations[step.index]
	var loops := animation.loop_mode != Animation.LOOP_NONE
	var moved := 0.0
	if not _fades.plays or _fades.plays[-1].index != step.index or (step.starts and _has_rewound(step)):
		_fades.start(step.index, _blend_time_to(step.index), reading, get("deterministic"))
		# Godot holds a new animation still for its first step, and moves the others.
		_fades.move(_frame_seconds() * speed_scale, _tracks.animations)
		_fades.fade(0.0, reading)
	else:
		moved = step.time - _fades.plays[-1].time
		if loops and moved * step.speed < 0.0:
			moved += animation.length * signf(step.speed)
		var seconds := absf(moved * speed_scale / step.speed) if step.speed != 0.0 else 0.0
		_fades.move(seconds * signf(speed_scale), _tracks.animations)
		_fades.fade(seconds, reading)
	_fades.plays[-1].time = step.time
	if step.speed != 0.0:
		_fades.plays[-1].speed = step.speed / speed_scale
	# Godot stops mixing at an animation's end, which would leave a fade half done.
	if step.is_stopped or (not loops and is_equal_approx(step.time, animation.length if step.speed >= 0.0 else 0.0)):
		_fades.finish()
	return moved


# `play` also says that it has started an animation which only goes on after a pause.
func _has_rewound(step: Dictionary) -> bool:
	return (step.time - _fades.plays[-1].time) * step.speed < 0.0


func _blend_time_to(index: int) -> float:
	var own := get_blend_time(_tracks.names[_fades.plays[-1].index], _tracks.names[index]) if _fades.plays else 0.0
	return own if own > 0.0 else playback_default_blend_time


# Unknown, and so 0, if the game calls `advance`.
func _frame_seconds() -> float:
	return [get_physics_process_delta_time(), get_process_delta_time(), 0.0][get("callback_mode_process")]


# A tree that takes this player's animations listens to it, wherever in the game it is.
func _find_tree() -> void:
	if _is_under_tree():
		return
	for connection in get_signal_connection_list("caches_cleared"):
		var tree := connection.callable.get_object() as AnimationTree
		if tree and tree != _tree and tree.active and tree.tree_root:
			_tree = tree
			_roles = TreeRoles.new(tree)
			if not tree.is_connected("mixer_applied", _on_tree_mixed):
				tree.connect("mixer_applied", _on_tree_mixed)
			# Godot may be in the middle of a mix, when no track can be added.
			_poser.follow_filters.call_deferred(_roles.filters)


func _is_under_tree() -> bool:
	return is_instance_valid(_tree) and _tree.active and _tree.is_inside_tree()


func _yield_to_tree() -> bool:
	if not _is_autoplaying or not _is_under_tree():
		return false
	_is_autoplaying = false
	stop(true)
	return true


func _on_tree_mixed() -> void:
	_is_unclaimed = false
	_yield_to_tree()
	_poser.show_mix(_readings, _roles)
