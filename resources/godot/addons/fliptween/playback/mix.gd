@tool
extends RefCounted
## The value of each property under all that plays: the machines, the game's plays over them, and then the chases.

const Director := preload("director.gd")
const MachineRun := preload("machine_run.gd")
const Model := preload("../model/model.gd")
const Play := preload("play.gd")
const StatePlay := preload("state_play.gd")
const Timeline := preload("../model/timeline.gd")

## Rounding in a fade must not decide between two equal weights: the later play wins.
const SAME_WEIGHT := 1e-9

## Laid out as in `slots.gd`.
var weighted: PackedFloat64Array
var stepped: PackedFloat64Array

var _model: Model


func take(director: Director) -> void:
	_model = director.model
	weighted = _model.rest_weighted.duplicate()
	stepped = _model.rest_stepped.duplicate()
	for run: MachineRun in director.runs:
		var replaces := run != director.runs[0] and not run.machine.adds
		_mix_states(run.plays, weighted.duplicate() if replaces else _model.rest_weighted)
	if not director.mixer.plays.is_empty():
		_mix_plays(director.mixer.plays, director.mixer.base_weight(), not director.runs.is_empty())
	for node: String in director.chasers:
		director.chasers[node].apply(weighted, stepped)


func _mix_states(plays: Array[StatePlay], below: PackedFloat64Array) -> void:
	for play: StatePlay in plays:
		var weight := play.fade.weight()
		if play.lead:
			var time := play.lead.local_time(play.phase * play.lead.duration)
			_add(play.lead, time, weight * (1.0 - play.partner_share), below)
			if play == plays[-1]:
				_switch(play.lead, time)
		if play.partner:
			var time := play.partner.local_time(play.phase * play.partner.duration)
			_add(play.partner, time, weight * play.partner_share, below)


func _mix_plays(plays: Array[Play], total: float, is_over_machines: bool) -> void:
	var rest := _model.rest_weighted
	# The machines' pose has the weight that the plays leave.
	var heaviest := 1.0 - minf(total, 1.0) if is_over_machines else 0.0
	if is_over_machines and total >= 1.0:
		weighted = rest.duplicate()
	elif is_over_machines and total > 0.0:
		for slot: int in rest.size():
			weighted[slot] = lerpf(rest[slot], weighted[slot], heaviest)
	var winner: Play = null
	for play: Play in plays:
		var weight := play.fade.weight() / (1.0 if play.is_layer else maxf(total, 1.0))
		_add(play.animation, play.animation.local_time(play.position), weight, rest)
		if not play.is_layer and weight > 0.0 and weight >= heaviest - SAME_WEIGHT:
			heaviest = weight
			winner = play
	if winner:
		stepped = _model.rest_stepped.duplicate()
		_switch(winner.animation, winner.animation.local_time(winner.position))
	_switch_layers(plays, heaviest)


## A layer has a say only in what it drives, and only if it is as heavy as the others that do.
func _switch_layers(plays: Array[Play], base_weight: float) -> void:
	var heaviest: Dictionary[int, float] = {}
	for play: Play in plays:
		var weight := play.fade.weight()
		if not play.is_layer or weight <= 0.0:
			continue
		for track: int in play.animation.stepped.size():
			var slot := play.animation.stepped_slots[track]
			if weight >= heaviest.get(slot, base_weight) - SAME_WEIGHT:
				heaviest[slot] = weight
				stepped[slot] = play.animation.stepped[track].at(play.animation.local_time(play.position))


## Adds `weight` times the difference between the animation's numbers and those in `from`.
func _add(animation: Timeline, time: float, weight: float, from: PackedFloat64Array) -> void:
	if weight <= 0.0:
		return
	var slots := animation.weighted_slots
	var tracks := animation.weighted
	for track: int in slots.size():
		var slot := slots[track]
		weighted[slot] += weight * (tracks[track].at(time) - from[slot])


func _switch(animation: Timeline, time: float) -> void:
	for track: int in animation.stepped.size():
		stepped[animation.stepped_slots[track]] = animation.stepped[track].at(time)
