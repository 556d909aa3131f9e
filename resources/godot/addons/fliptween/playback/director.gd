@tool
extends RefCounted
## Decides which animation plays: the game's choice, an animation's `next`, or a chase's. Below those, it runs the
## machines. It cuts each step where any choice falls due, so that no frame rate changes the result.

const Basics := preload("../motion/basics.gd")
const Chaser := preload("chaser.gd")
const EventQueue := preload("event_queue.gd")
const Inputs := preload("inputs.gd")
const MachineRun := preload("machine_run.gd")
const Mixer := preload("mixer.gd")
const Model := preload("../model/model.gd")
const Play := preload("play.gd")
const Timeline := preload("../model/timeline.gd")

## In one step.
const MOST_CHOICES := 10_000

var model: Model
var mixer := Mixer.new()
var inputs: Inputs
## One for each of the model's machines, or none while they are stopped.
var runs: Array[MachineRun] = []
## By the node's name.
var chasers: Dictionary[String, Chaser] = {}
## Those that are on. The later wins.
var skins := PackedStringArray()
## The id of the latest cross-fade.
var current := 0


func _init(own_model: Model) -> void:
	model = own_model
	inputs = Inputs.new(model)
	start_machines()


## Puts each machine back before its first choice. The inputs stay as they are.
func start_machines() -> void:
	runs = []
	for index: int in model.machines.size():
		runs.append(MachineRun.new(model, index, inputs))


func stop_machines() -> void:
	runs = []


func is_mirrored() -> bool:
	return not runs.is_empty() and runs[model.mirroring_machine].bearing.is_mirrored


func play(animation: Timeline, options: Mixer.Options, is_reversed: bool) -> int:
	current = mixer.cross_fade(animation, options, is_reversed, not runs.is_empty() and runs[0].has_started).id
	return current


func move_to(node: String, target: Vector2, is_reversed: bool) -> void:
	if node not in chasers:
		chasers[node] = Chaser.new(model, model.part_indexes[node])
	var chaser := chasers[node]
	# A target that creeps along within the arrival distance is no reason to set out.
	if chaser.move_to(target) and chaser.time_left > 0.0:
		_play_unless_playing(chaser.chase.moving, is_reversed)


## Below 0 only while no machine runs.
func advance(seconds: float) -> void:
	var direction := -1.0 if seconds < 0.0 else 1.0
	var events := mixer.events
	events.has_overflowed = false
	_choose()
	var choices := 0
	var left := absf(seconds)
	while left > 0.0 and not events.has_overflowed:
		var part := _time_to_next_choice(direction, left)
		_advance_machines(part)
		_advance_plays(direction, part)
		_advance_chasers(direction, part)
		choices += _choose()
		# What is left within an instant is rounding, and must not start the next play moving.
		left = left - part if left - part > Basics.INSTANT else 0.0
		if left > 0.0 and (events.pending.size() >= EventQueue.MOST or choices >= MOST_CHOICES):
			events.has_overflowed = true


## Has those machines choose that have a reason to, and returns how many did.
func _choose() -> int:
	if runs.is_empty():
		return 0
	# It goes first, as the others look through its mirror.
	var mirroring := runs[model.mirroring_machine]
	var was_mirrored := mirroring.bearing.is_mirrored
	var count := 0
	if inputs.have_changed or mirroring.must_choose:
		mirroring.choose(null, mixer.events)
		count += 1
	var has_turned := was_mirrored != mirroring.bearing.is_mirrored
	for run: MachineRun in runs:
		if run != mirroring and (inputs.have_changed or run.must_choose or has_turned):
			run.choose(mirroring.bearing, mixer.events)
			count += 1
	inputs.have_changed = false
	return count


func _time_to_next_choice(direction: float, most: float) -> float:
	for node: String in chasers:
		if chasers[node].is_under_way:
			most = minf(most, chasers[node].time_left)
	most = mixer.time_to_next_finish(direction, most)
	for run: MachineRun in runs:
		most = run.time_to_next_choice(most)
	return most


func _advance_machines(seconds: float) -> void:
	inputs.advance(seconds)
	# Under a play that hides their pose, or is fading in to do so, their animations fire nothing.
	var cover := mixer.find(current)
	for run: MachineRun in runs:
		run.advance(seconds, null if cover and cover.fade.goal >= 1.0 else mixer.events)


func _advance_plays(direction: float, seconds: float) -> void:
	var active := _active_play()
	mixer.advance(direction, seconds)
	# Nothing follows an animation that was played backwards, to its start.
	if active and active.state == Play.State.FINISHED and active.position > Basics.INSTANT:
		_play_unless_playing(active.animation.next, direction < 0.0)


func _advance_chasers(direction: float, seconds: float) -> void:
	for node: String in chasers:
		if chasers[node].advance(seconds):
			var event := FliptweenEvent.new(FliptweenEvent.Kind.ARRIVED)
			event.node = node
			mixer.events.pending.append(event)
			_play_unless_playing(chasers[node].chase.arrived, direction < 0.0)


## Null unless the current play can still finish.
func _active_play() -> Play:
	var found := mixer.find(current)
	return found if found and found.state == Play.State.ACTIVE else null


## Does nothing for an empty name.
func _play_unless_playing(animation: String, is_reversed: bool) -> void:
	var active := _active_play()
	if not animation.is_empty() and (active == null or active.animation.name != animation):
		play(model.animations[animation], Mixer.Options.new(), is_reversed)
