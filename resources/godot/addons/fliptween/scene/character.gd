@tool
class_name FliptweenCharacter
extends Node2D
## The root of an imported Fliptween project. It plays the character, and puts each pose on its nodes.
##
## A script that extends it may have its own [code]_ready[/code] and [code]_process[/code], and need not call these.

## A playhead met an event. [param node] is the one whose frame or bounce had it, and otherwise empty.
signal animation_event(event: String, node: String)
## A play sends this or [signal animation_interrupted], once.
signal animation_finished(animation: String, play: int)
signal animation_interrupted(animation: String, play: int)
signal state_entered(machine: String, state: String)
signal state_left(machine: String, state: String)
## A node reached the target of [method move_to].
signal arrived(node: String)
## An area or a body began to overlap a box. It is never the character's own, nor part of the body that carries it.
signal box_entered(box: FliptweenBox, other: Node2D)
signal box_exited(box: FliptweenBox, other: Node2D)
## A live edit came in.
signal reloaded

enum Callback { IDLE, PHYSICS, MANUAL }

const Layout := preload("layout.gd")
const Parts := preload("parts.gd")
const Sounds := preload("sounds.gd")

## The animation that starts when it is ready. Empty for none. The editor shows its first pose.
@export var autoplay := ""
## The skins that are on. The later wins.
@export var skins := PackedStringArray():
	get:
		return _player.get_skins() if _player else skins
	set(value):
		skins = value
		_wear(value)
## Multiplies each step. Below 0 only while no machine runs.
@export var speed := 1.0:
	get:
		return _player.speed if _player else speed
	set(value):
		speed = value
		if _player:
			_player.speed = value
## When it advances. With Manual, call [method advance].
@export var callback := Callback.IDLE
@export var plays_sounds := true
## Of all boxes but those that have been given others.
@export_flags_2d_physics var box_layer := 2:
	set(value):
		box_layer = value
		_pass_layers()
@export_flags_2d_physics var box_mask := 1:
	set(value):
		box_mask = value
		_pass_layers()

## What its instances share, with the shared curves.
var data: FliptweenData:
	get:
		return _parts().data
## For the calls that the character does not repeat, such as seeking and pausing.
var player: FliptweenPlayer:
	get:
		if _player == null:
			_start()
		return _player
## While one of a step's signals is being sent: all about it, such as an event's animation and play.
var current_event: FliptweenEvent

var _player: FliptweenPlayer
var _parts_node: Parts
var _was_pixel_art: bool


# Godot calls this for each script in a chain, unlike _ready and _process.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_POST_ENTER_TREE:
			_enter()
		NOTIFICATION_INTERNAL_PROCESS:
			if OS.is_debug_build():
				data.follow_live_edits()
			if callback == Callback.IDLE:
				advance(get_process_delta_time())
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			if callback == Callback.PHYSICS:
				advance(get_physics_process_delta_time())


func _validate_property(property: Dictionary) -> void:
	if property.name == "autoplay" and Engine.is_editor_hint() and _parts():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(data.model().animations.keys())


## See [method FliptweenPlayer.play].
func play(animation: String, fade: float = -1.0, weight: float = 1.0, pace: float = 1.0, start: float = NAN) -> int:
	return player.play(animation, fade, weight, pace, start)


func blend(animation: String, fade: float = -1.0, weight: float = 1.0, pace: float = 1.0, start: float = NAN) -> int:
	return player.blend(animation, fade, weight, pace, start)


func layer(animation: String, fade: float = -1.0, weight: float = 1.0, pace: float = 1.0, start: float = NAN) -> int:
	return player.layer(animation, fade, weight, pace, start)


func stop(id: int, fade: float = 0.0) -> void:
	player.stop(id, fade)


func set_weight(id: int, weight: float, fade: float = 0.0) -> void:
	player.set_weight(id, weight, fade)


## Sets a number, or a switch from a bool.
func set_input(input: String, value: float) -> void:
	player.set_input(input, value)


func fire(trigger: String) -> void:
	player.fire(trigger)


func state(machine: String) -> String:
	return player.state(machine)


func is_mirrored() -> bool:
	return player.is_mirrored()


func set_skin(skin: String, is_on: bool = true) -> void:
	player.set_skin(skin, is_on)


## [param target] is in the coordinates of the node's parent in the project.
func move_to(node: String, target: Vector2) -> void:
	player.move_to(node, target)


## This and the next two take the project's own names, and give null for an unknown one.
func get_part(node: String) -> Node2D:
	return get_node_or_null(Layout.part_path(node))


## It is visible while the node's frame has the point.
func get_point(node: String, point: String) -> Marker2D:
	return get_node_or_null(Layout.point_path(node, point))


func get_box(node: String, box: String) -> FliptweenBox:
	return get_node_or_null(Layout.box_path(node, box))


## Moves on, shows the pose, and then sends the step's signals in order.
func advance(seconds: float) -> void:
	var events := player.advance(seconds)
	_parts_node.show_pose(_player.pose())
	for event: FliptweenEvent in events:
		current_event = event
		match event.kind:
			FliptweenEvent.Kind.NAMED:
				if plays_sounds:
					_sounds().play(event.name)
				animation_event.emit(event.name, event.node)
			FliptweenEvent.Kind.FINISHED:
				animation_finished.emit(event.animation, event.play)
			FliptweenEvent.Kind.INTERRUPTED:
				animation_interrupted.emit(event.animation, event.play)
			FliptweenEvent.Kind.ARRIVED:
				arrived.emit(event.node)
			FliptweenEvent.Kind.LEFT:
				state_left.emit(event.machine, event.name)
			FliptweenEvent.Kind.ENTERED:
				state_entered.emit(event.machine, event.name)
	current_event = null


## Null while the scene is being made.
func _parts() -> Parts:
	if _parts_node == null:
		_parts_node = get_node_or_null(^"Parts")
	return _parts_node


func _sounds() -> Sounds:
	return get_node(^"Sounds")


func _start() -> void:
	var worn := skins
	var pace := speed
	_player = data.new_player()
	_player.speed = pace
	_wear(worn)
	data.changed.connect(_reload)
	_parts_node.box_added.connect(_listen_to)
	for box: FliptweenBox in _parts_node.boxes():
		_listen_to(box)
	_bind()


func _enter() -> void:
	if _parts() == null:
		push_error("Fliptween: %s has no project. Instance an imported .flip.json, or inherit from one" % name)
		return
	if player.current() == 0 and not autoplay.is_empty():
		_player.play(autoplay)
	_parts_node.show_pose(_player.pose())
	set_process_internal(true)
	set_physics_process_internal(true)


func _bind() -> void:
	_parts_node.bind()
	_sounds().bind(data.sounds)
	_was_pixel_art = data.model().is_pixel_art


func _reload() -> void:
	_player.set_model(data.model())
	if data.model().is_pixel_art != _was_pixel_art:
		texture_filter = TEXTURE_FILTER_LINEAR if _was_pixel_art else TEXTURE_FILTER_NEAREST
	_bind()
	_parts_node.show_pose(_player.pose())
	reloaded.emit()


func _wear(names: PackedStringArray) -> void:
	if _player:
		_player.clear_skins()
		for skin: String in names:
			_player.set_skin(skin)


## Not in the editor, where a scene would save each box's layers as the user's own.
func _pass_layers() -> void:
	if not Engine.is_editor_hint() and _parts():
		_parts_node.set_box_layers(box_layer, box_mask)


func _listen_to(box: FliptweenBox) -> void:
	for entering: Signal in [box.area_entered, box.body_entered]:
		entering.connect(_report.bind(box, box_entered))
	for exiting: Signal in [box.area_exited, box.body_exited]:
		exiting.connect(_report.bind(box, box_exited))


func _report(other: Node2D, box: FliptweenBox, report: Signal) -> void:
	var carrier: Node = get_parent()
	while carrier and carrier is not CollisionObject2D:
		carrier = carrier.get_parent()
	var own: Node = carrier if carrier else self
	if other != own and not own.is_ancestor_of(other):
		report.emit(box, other)
