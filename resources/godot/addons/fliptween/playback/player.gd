@tool
class_name FliptweenPlayer
extends RefCounted
## Plays one character, with the calls of Fliptween's runtime. It has no nodes: a [FliptweenCharacter] shows it.
##
## A call with an unknown name or a bad number reports an error, and changes nothing.

const Basics := preload("../motion/basics.gd")
const CarryOver := preload("carry_over.gd")
const Director := preload("director.gd")
const Mixer := preload("mixer.gd")
const Model := preload("../model/model.gd")
const Play := preload("play.gd")
const Pose := preload("pose.gd")

## Multiplies each step. Below 0 only while no machine runs.
var speed := 1.0:
	set(value):
		if _is_number(value, "a speed"):
			speed = value
var paused := false

var _director: Director
var _pose: Pose


func _init(model: Model) -> void:
	_director = Director.new(model)
	_pose = Pose.new(model)


## Cross-fades to the animation, and interrupts all other plays but layers. Returns the play's id, or 0 on an error.
## A [param fade] below 0 is the project's own. Without [param start], it starts at the end that it moves away from.
func play(animation: String, fade: float = -1.0, weight: float = 1.0, pace: float = 1.0, start: float = NAN) -> int:
	var options := Mixer.Options.new(fade, weight, pace, start)
	if not _can_play(animation, options):
		return 0
	return _director.play(_director.model.animations[animation], options, speed < 0.0)


## Adds the animation to the mix by weight.
func blend(animation: String, fade: float = -1.0, weight: float = 1.0, pace: float = 1.0, start: float = NAN) -> int:
	return _add(animation, Mixer.Options.new(fade, weight, pace, start), false)


## Adds the animation's difference from the rest pose on top. It fades out when it finishes.
func layer(animation: String, fade: float = -1.0, weight: float = 1.0, pace: float = 1.0, start: float = NAN) -> int:
	return _add(animation, Mixer.Options.new(fade, weight, pace, start), true)


## This and the next three do nothing once the play has left the mix.
func stop(id: int, fade: float = 0.0) -> void:
	var found := _director.mixer.find(id)
	if _is_amount(fade, "a fade") and found:
		_director.mixer.interrupt(found, fade)


func set_weight(id: int, weight: float, fade: float = 0.0) -> void:
	var found := _director.mixer.find(id)
	if _is_amount(weight, "a weight") and _is_amount(fade, "a fade") and found and found.state != Play.State.LEAVING:
		found.fade_to(weight, fade)


func set_pace(id: int, pace: float) -> void:
	var found := _director.mixer.find(id)
	if _is_number(pace, "a pace") and found:
		found.speed = pace


func seek(id: int, time: float) -> void:
	var found := _director.mixer.find(id)
	if _is_number(time, "a time") and found:
		found.seek(time)


## The id of the latest [method play], or of what followed it.
func current() -> int:
	return _director.current


## Empty once the play has left the mix.
func animation_of(id: int) -> String:
	var found := _director.mixer.find(id)
	return found.animation.name if found else ""


## Seconds into its animation.
func time_of(id: int) -> float:
	var found := _director.mixer.find(id)
	return found.animation.local_time(found.position) if found else 0.0


func weight_of(id: int) -> float:
	var found := _director.mixer.find(id)
	return found.fade.weight() if found else 0.0


func is_finished(id: int) -> bool:
	var found := _director.mixer.find(id)
	return found != null and found.is_at_end


## Sets a number, or a switch from a bool.
func set_input(input: String, value: float) -> void:
	if _is_input(input, false) and _is_number(value, "an input"):
		_director.inputs.set_value(_director.model.input_indexes[input], value)


func fire(trigger: String) -> void:
	if _is_input(trigger, true):
		_director.inputs.fire(_director.model.input_indexes[trigger])


## A trigger is 1 while it is pending and unused.
func get_input(input: String) -> float:
	if not _is_among(input, _director.model.input_indexes, "input"):
		return 0.0
	var index := _director.model.input_indexes[input]
	return 1.0 if _director.inputs.is_pending(index, ~0) else _director.inputs.values[index]


## The machine's present state. Empty while the machines are stopped.
func state(machine: String) -> String:
	if not _is_among(machine, _director.model.machine_indexes, "machine") or _director.runs.is_empty():
		return ""
	return _director.runs[_director.model.machine_indexes[machine]].state_name()


func is_mirrored() -> bool:
	return _director.is_mirrored()


func stop_machines() -> void:
	_director.stop_machines()


## Starts them afresh, as for a respawn.
func start_machines() -> void:
	_director.start_machines()


## Several can be on, and the later wins.
func set_skin(skin: String, is_on: bool = true) -> void:
	if not _is_among(skin, _director.model.skins, "skin"):
		return
	if skin in _director.skins:
		_director.skins.remove_at(_director.skins.find(skin))
	if is_on:
		_director.skins.append(skin)


func clear_skins() -> void:
	_director.skins.clear()


func get_skins() -> PackedStringArray:
	return _director.skins.duplicate()


## Sends the node to a place in its parent, as its chase says.
func move_to(node: String, target: Vector2) -> void:
	var is_known := _is_among(node, _director.model.part_indexes, "node")
	if is_known and _is_number(target.x, "a target") and _is_number(target.y, "a target"):
		_director.move_to(node, target, speed < 0.0)


## Returns all that happened in the step, in order.
func advance(seconds: float) -> Array[FliptweenEvent]:
	if not _is_number(seconds, "a step"):
		return []
	if not paused:
		var is_forwards := seconds * speed >= 0.0 or _director.runs.is_empty()
		if not _require(is_forwards, "machines cannot run backwards, so a step must not be negative"):
			return []
		_director.advance(seconds * speed)
	return _director.mixer.events.take()


## Whether the last step was cut short, as it had too many events or choices.
func missed_events() -> bool:
	return _director.mixer.events.has_overflowed


## The same object each time, until the model changes.
func pose() -> Pose:
	_pose.take(_director)
	return _pose


## Goes on in a changed model. Plays, states, inputs, skins and chases are kept by name.
func set_model(model: Model) -> void:
	_director = CarryOver.into(model, _director)
	_pose = Pose.new(model)


func _add(animation: String, options: Mixer.Options, is_layer: bool) -> int:
	if not _can_play(animation, options):
		return 0
	var added := _director.mixer.start(_director.model.animations[animation], options, speed < 0.0)
	added.is_layer = is_layer
	return added.id


func _can_play(animation: String, options: Mixer.Options) -> bool:
	return (
		_is_among(animation, _director.model.animations, "animation")
		and _is_number(options.fade, "a fade")
		and _is_amount(options.weight, "a weight")
		and _is_number(options.speed, "a pace")
		and (is_nan(options.start) or _is_number(options.start, "a time"))
	)


func _is_input(input: String, is_trigger: bool) -> bool:
	if not _is_among(input, _director.model.input_indexes, "input"):
		return false
	if (_director.model.input_kinds[_director.model.input_indexes[input]] == Model.InputKind.TRIGGER) == is_trigger:
		return true
	var cause := "is not a trigger, and needs a value" if is_trigger else "is a trigger, and takes no value"
	return _require(false, '"%s" %s' % [input, cause])


static func _is_among(name: String, table: Dictionary, kind: String) -> bool:
	return name in table or _require(false, 'there is no %s named "%s"' % [kind, name])


static func _is_number(value: float, what: String) -> bool:
	return absf(value) <= Basics.MAGNITUDE or _require(false, what + " must be a finite number, within 1e15")


static func _is_amount(value: float, what: String) -> bool:
	return _is_number(value, what) and (value >= 0.0 or _require(false, what + " must not be negative"))


static func _require(holds: bool, cause: String) -> bool:
	if not holds:
		push_error("Fliptween: " + cause)
	return holds
