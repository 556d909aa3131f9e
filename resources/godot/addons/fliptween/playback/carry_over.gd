@tool
## Moves what a player remembers into a changed model, by name.

const Basics := preload("../motion/basics.gd")
const Director := preload("director.gd")
const MachineRun := preload("machine_run.gd")
const Model := preload("../model/model.gd")
const Play := preload("play.gd")
const StatePlay := preload("state_play.gd")


## The old director gives up its parts, and must not be used again.
static func into(model: Model, old: Director) -> Director:
	var director := Director.new(model)
	director.current = old.current
	director.mixer = old.mixer
	_carry_plays(director)
	for skin: String in old.skins:
		if skin in model.skins:
			director.skins.append(skin)
	for node: String in old.chasers:
		if node in model.part_indexes:
			director.chasers[node] = old.chasers[node]
			director.chasers[node].take_model(model, model.part_indexes[node])
	_carry_inputs(director, old)
	if old.runs.size() < old.model.machines.size():
		director.stop_machines()
		return director
	director.start_machines()
	for run: MachineRun in old.runs:
		if run.machine.name in model.machine_indexes:
			_carry_run(model, director.runs[model.machine_indexes[run.machine.name]], run)
	return director


static func _carry_plays(director: Director) -> void:
	var animations := director.model.animations
	var pending := director.mixer.events.pending
	for event: FliptweenEvent in pending:
		event.animation = event.animation if event.animation in animations else ""
	var kept: Array[Play] = []
	for play: Play in director.mixer.plays:
		if play.animation.name in animations:
			play.take_animation(animations[play.animation.name])
			kept.append(play)
		elif play.state == Play.State.ACTIVE:
			pending.append(FliptweenEvent.new(FliptweenEvent.Kind.INTERRUPTED, "", play.id))
	director.mixer.plays = kept


static func _carry_inputs(director: Director, old: Director) -> void:
	var model := director.model
	for name: String in old.model.input_indexes:
		if name not in model.input_indexes:
			continue
		var from := old.model.input_indexes[name]
		var to := model.input_indexes[name]
		if model.input_kinds[to] == Model.InputKind.TRIGGER:
			director.inputs.seconds_left[to] = old.inputs.seconds_left[from]
			for machine: String in old.model.machine_indexes:
				if machine in model.machine_indexes and old.inputs.used_by[from] >> old.model.machine_indexes[machine] & 1:
					director.inputs.used_by[to] |= 1 << model.machine_indexes[machine]
		elif old.model.input_kinds[from] != Model.InputKind.TRIGGER:
			director.inputs.set_value(to, old.inputs.values[from])
	director.inputs.have_changed = old.inputs.have_changed or old.model.logic_digest != model.logic_digest


static func _carry_run(model: Model, run: MachineRun, old: MachineRun) -> void:
	var machine := run.machine
	var mirrors := machine == model.machines[model.mirroring_machine]
	if machine.facing_x or not mirrors:
		run.bearing.take_direction_of(old.bearing)
	# A machine whose state is gone starts again, and still looks the same way.
	if old.state_name() not in machine.state_indexes:
		return
	run.state = machine.state_indexes[old.state_name()]
	run.bearing.point = old.bearing.point
	run.bearing.is_mirrored = old.bearing.is_mirrored and mirrors
	run.has_started = old.has_started
	run.must_choose = old.must_choose or not old.has_started
	for event: String in old.met:
		if event in machine.awaited:
			run.met[event] = true
	for state: int in old.entered:
		if old.machine.states[state].name in machine.state_indexes:
			run.entered[machine.state_indexes[old.machine.states[state].name]] = true
	# The state may have another hold by now, or none.
	var own := machine.states[run.state]
	var waits := not own.holds_until.is_empty() and own.holds_until not in run.met
	run.is_held = old.is_held and (old.hold_end < INF if own.holds_to_end else waits)
	run.hold_end = old.hold_end if run.is_held else INF
	run.plays = old.plays
	for play: StatePlay in run.plays:
		if _carry_state_play(model, play):
			run.must_choose = true


## True if its animations are gone, or have another length.
static func _carry_state_play(model: Model, play: StatePlay) -> bool:
	var old_lead := play.lead
	var old_partner := play.partner
	play.lead = model.animations.get(old_lead.name) if old_lead else null
	play.partner = model.animations.get(old_partner.name) if old_partner else null
	if play.partner == null:
		play.partner_share = 0.0
	if play.lead and play.lead.duration != old_lead.duration:
		# Seconds into the pass are kept, as they are for the game's own plays.
		var passes := fmod(play.phase, play.lead.period / play.lead.duration) if play.lead.repeats else minf(play.phase, 1.0)
		play.phase = minf(passes * old_lead.duration / maxf(play.lead.duration, Basics.INSTANT), 3.0)
		return true
	return (old_lead != null and play.lead == null) or (old_partner != null and play.partner == null)
