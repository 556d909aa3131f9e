@tool
extends RefCounted
## One machine of one player: its present state, and the motion of that and of those that fade out.

const Basics := preload("../motion/basics.gd")
const Bearing := preload("bearing.gd")
const EventQueue := preload("event_queue.gd")
const Fade := preload("fade.gd")
const Inputs := preload("inputs.gd")
const Machine := preload("../model/machine.gd")
const Model := preload("../model/model.gd")
const StatePlay := preload("state_play.gd")

## When one more state is entered, the faintest is dropped.
const MOST_PLAYS := 8
const STAYS := -1

var machine: Machine
var state: int
var has_started := false
var must_choose := true
## The states that it has entered since time last moved or an input changed. It enters none twice.
var entered: Dictionary[int, bool] = {}
var is_held := false
## The phase at which the hold is over. Infinite if it waits for an event in a loop, or is over.
var hold_end := INF
## Of the machine's awaited events, those met since the state was entered.
var met: Dictionary[String, bool] = {}
var bearing: Bearing
## The last is the present state's.
var plays: Array[StatePlay] = [null]

## Its own among those that use up a trigger.
var _bit: int
var _inputs: Inputs
var _default_fade: float
## That of the machine that mirrors. Null in that machine itself.
var _mirroring: Bearing


## In the last state, before the first choice.
func _init(model: Model, index: int, inputs: Inputs) -> void:
	machine = model.machines[index]
	bearing = Bearing.new(machine.art_direction)
	_bit = 1 << index
	_inputs = inputs
	_default_fade = model.fade
	_enter(machine.states.size() - 1)


func state_name() -> String:
	return machine.states[state].name


## Chooses until a state stays, and gives that the animations and speed that the inputs now ask for.
func choose(mirroring: Bearing, events: EventQueue) -> void:
	_mirroring = mirroring
	must_choose = false
	if _inputs.have_changed:
		entered.clear()
	bearing.follow(machine, _inputs.values, mirroring)
	if not has_started:
		_enter(state)
	var next := _winner()
	if next != STAYS or not has_started:
		_change(next, events)
		return
	# A new model may have taken the point away.
	var own := machine.states[state]
	if not is_held or (own.has_compass() and not own.plays_towards(bearing.shown_point())):
		bearing.turn(own, machine.art_direction, mirroring)
	_tune()


## Seconds until a hold ends or an awaited event is met, up to `most`.
func time_to_next_choice(most: float) -> float:
	var play := plays[-1]
	var held := (hold_end - play.phase) * play.pass_length() if hold_end < INF else INF
	if held <= Basics.INSTANT:
		return 0.0
	if play.speed == 0.0:
		return most
	most = minf(most, held / play.speed)
	if play.lead == null or play.lead.cue_times.is_empty() or met.size() == machine.awaited.size():
		return most
	var pace := play.lead_pace()
	# What one period does not bring, no later one does.
	var distance := minf(Basics.distance_at(pace, most), play.lead.period + Basics.INSTANT)
	var cues := play.lead.cues_met(play.position(), play.has_moved, distance, EventQueue.MOST)
	for index: int in range(0, cues.size(), 2):
		var event := play.lead.cue_names[int(cues[index])]
		if event in machine.awaited and event not in met:
			return minf(most, maxf(0.0, cues[index + 1]) / pace)
	return most


## Moves on by no more than `time_to_next_choice`, and may set `must_choose`. Without `events`, it fires none.
func advance(seconds: float, events: EventQueue) -> void:
	var play := plays[-1]
	var ends_hold := false
	if hold_end < INF:
		var passes_left := hold_end - (play.phase + seconds * play.passes_per_second())
		ends_hold = passes_left * play.pass_length() <= Basics.INSTANT
	if play.lead and not play.lead.cue_times.is_empty():
		_fire_cues(seconds, ends_hold, events)
	for each: StatePlay in plays:
		each.advance(seconds)
	if ends_hold:
		# The cues that start a loop's next pass were kept back. They fire only if the state stays.
		if play.lead and play.lead.repeats:
			play.phase = hold_end
			play.has_moved = play.position() > Basics.INSTANT
		is_held = false
		must_choose = true
	if not is_held:
		hold_end = INF
	if seconds > Basics.INSTANT:
		entered.clear()
	if plays.size() > 1 and play.fade.is_over():
		plays = [play]


## The state to enter next, or STAYS.
func _winner() -> int:
	for index: int in machine.states.size():
		var own := machine.states[index]
		if (index != state or own.on >= 0) and index not in entered and _can_enter(own):
			return index
		if index == state and (is_held or (own.stay and own.stay.of(_inputs.values) != 0.0)):
			return STAYS
	# The last state was passed through already, and there is nowhere else to go.
	return machine.states.size() - 1


func _can_enter(wanted: Machine.State) -> bool:
	return (
		(wanted.on < 0 or _inputs.is_pending(wanted.on, _bit))
		and (wanted.from.is_empty() or state in wanted.from)
		and (wanted.after.is_empty() or wanted.after in met)
		and (wanted.condition == null or wanted.condition.of(_inputs.values) != 0.0)
	)


## Enters `next` and whatever wins after it, and reports the state that stays.
func _change(next: int, events: EventQueue) -> void:
	var was := machine.states[state]
	var earlier: Array[StatePlay] = plays.duplicate()
	var earlier_met := met
	var earlier_point := bearing.point
	while next != STAYS:
		entered[next] = true
		if machine.states[next].on >= 0:
			_inputs.used_by[machine.states[next].on] |= _bit
		bearing.point = earlier_point
		_enter(next)
		next = _winner()
	var own := machine.states[state]
	if not has_started:
		has_started = true
		events.push_state(FliptweenEvent.Kind.ENTERED, machine.name, own.name)
		return
	if own == was and own.on < 0 and not is_held:
		# It came back through states that do not show, and so was never seen to leave.
		plays = earlier
		met = earlier_met
		_tune()
		return
	events.push_state(FliptweenEvent.Kind.LEFT, machine.name, was.name)
	events.push_state(FliptweenEvent.Kind.ENTERED, machine.name, own.name)
	if own != was and not own.sync.is_empty() and own.sync == was.sync:
		plays[-1].take_phase_of(earlier[-1])
		_start_hold()
	var lead := plays[-1].lead
	_fade_from(earlier, own.fade if own.fade >= 0.0 else (lead.fade if lead else _default_fade))


func _enter(next: int) -> void:
	state = next
	met = {}
	plays[-1] = StatePlay.new()
	bearing.turn(machine.states[state], machine.art_direction, _mirroring)
	_tune()
	_start_hold()


func _tune() -> void:
	var own := machine.states[state]
	plays[-1].weigh(own.motions[bearing.shown_point() if own.has_compass() else 0], _inputs.values)
	plays[-1].speed = maxf(0.0, Bearing.moderated(own.speed.of(_inputs.values))) if own.speed else 1.0


func _start_hold() -> void:
	var own := machine.states[state]
	var play := plays[-1]
	is_held = (own.holds_to_end or not own.holds_until.is_empty()) and play.pass_length() > Basics.INSTANT
	hold_end = INF
	# An animation that has ended fires no more, so that ends a wait for an event too.
	if is_held and not play.lead.repeats:
		hold_end = 1.0
	elif is_held and own.holds_to_end:
		hold_end = play.phase + 1.0


func _fade_from(earlier: Array[StatePlay], seconds: float) -> void:
	var incoming := plays[-1]
	plays = []
	if seconds > Basics.INSTANT:
		var total := 1.0
		if earlier.size() == MOST_PLAYS:
			var weights := earlier.map(func(play: StatePlay) -> float: return play.fade.weight())
			# Of those that are equally faint but for rounding, the oldest goes.
			var faintest: float = weights.min() + 1e-9
			var dropped := weights.find_custom(func(weight: float) -> bool: return weight <= faintest)
			total -= weights[dropped]
			earlier.remove_at(dropped)
		# All leave together, from the share that each has now, so the sum stays 1.
		for play: StatePlay in earlier:
			play.fade = Fade.new(play.fade.weight() / total, 0.0, seconds)
			plays.append(play)
		incoming.fade = Fade.new(0.0, 1.0, seconds)
	plays.append(incoming)


func _fire_cues(seconds: float, ends_hold: bool, events: EventQueue) -> void:
	var play := plays[-1]
	var pace := play.lead_pace()
	var from := play.position()
	var distance := Basics.distance_at(pace, seconds)
	var by := distance if events else minf(distance, play.lead.period + Basics.INSTANT)
	var cues := play.lead.cues_met(from, play.has_moved, by, events.room() if events else EventQueue.MOST)
	for index: int in range(0, cues.size(), 2):
		var cue := int(cues[index])
		var along := cues[index + 1]
		var starts_next_pass := play.lead.cue_times[cue] <= Basics.INSTANT and from + along > Basics.INSTANT
		if ends_hold and starts_next_pass and along >= distance - 2.0 * Basics.INSTANT:
			return
		var event := play.lead.cue_names[cue]
		if event in machine.awaited:
			must_choose = must_choose or event not in met
			met[event] = true
			is_held = is_held and event != machine.states[state].holds_until
		if events:
			events.meet(along / pace, play.lead, cue, 0)
