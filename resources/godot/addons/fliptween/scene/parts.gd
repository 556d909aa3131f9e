@tool
extends Node2D
## Holds a character's parts side by side, from back to front, each with its whole transform.
##
## So the draw order is free of the project's hierarchy, needs no z index, and carries along what a user has attached.

## The game has not seen this box before.
signal box_added(box: FliptweenBox)

const Driven := preload("driven.gd")
const PartView := preload("part_view.gd")
const Pose := preload("../playback/pose.gd")

@export_storage var data: FliptweenData
## Those of each box that has none of its own.
@export_storage var box_layer := 0
@export_storage var box_mask := 0

var _views: Array[PartView] = []
var _order: Array[int] = []
## What the editor shows now: the animation, the skins, and the version of the character.
var _previewed: Array = []


func _ready() -> void:
	set_process(Engine.is_editor_hint())


## The editor's picture is made here, since a user's script on the character would not run there.
func _process(_delta: float) -> void:
	var wanted: Array = [get_parent().get("autoplay"), get_parent().get("skins"), data.model(), data.page_digests]
	if wanted == _previewed:
		return
	_previewed = wanted.duplicate(true)
	var player := data.new_player()
	if wanted[0] in data.model().animations:
		player.play(wanted[0], 0.0)
	for skin: String in wanted[1] if wanted[1] else PackedStringArray():
		if skin in data.model().skins:
			player.set_skin(skin)
	player.advance(0.0)
	bind()
	show_pose(player.pose())


## Finds or makes the nodes for the present model, and hides all until the next pose.
## Those that it no longer has stay hidden, with what the user has attached.
func bind() -> void:
	var known := boxes()
	for box: FliptweenBox in known:
		box.set_active(false)
	for node: Node in find_children("*", "Node2D", true, false):
		if node is Driven and _is_own(node):
			node.visible = false
	_views = []
	_order = []
	for index: int in data.model().parts.size():
		_views.append(PartView.new(get_parent(), data, data.model().parts[index]))
		_views[-1].node.visible = false
	for box: FliptweenBox in boxes():
		if box not in known:
			box.collision_layer = box_layer
			box.collision_mask = box_mask
			box_added.emit(box)


func boxes() -> Array[FliptweenBox]:
	var all: Array[FliptweenBox] = []
	for node: Node in find_children("*", "Area2D", true, false):
		if node is FliptweenBox and _is_own(node):
			all.append(node)
	return all


## Boxes with other layers than the present ones have the user's own, and keep them.
func set_box_layers(layer: int, mask: int) -> void:
	for box: FliptweenBox in boxes():
		box.collision_layer = layer if box.collision_layer == box_layer else box.collision_layer
		box.collision_mask = mask if box.collision_mask == box_mask else box.collision_mask
	box_layer = layer
	box_mask = mask


func show_pose(pose: Pose) -> void:
	for index: int in _views.size():
		_views[index].show(pose.placed[index])
	if pose.back_to_front != _order:
		_order = pose.back_to_front.duplicate()
		for place: int in _order.size():
			move_child(_views[_order[place]].node, place)


## False for the nodes of another character that is attached to this one.
func _is_own(node: Node) -> bool:
	return get_path_to(node).get_name_count() <= 3
