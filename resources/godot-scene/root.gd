extends Node2D
## A character that Fliptween exported: its skins, its boxes and its material.

## A box met an area or a body that is neither this character's own nor one that holds it.
signal box_entered(box: Area2D, other: Node2D)
signal box_exited(box: Area2D, other: Node2D)

## The names of the skins that are on. The later wins.
@export var skins := PackedStringArray():
	set(names):
		skins = names
		for sprite in _plain:
			_dress(sprite)

## The layers that all boxes are in.
@export_flags_2d_physics var box_layer := 1:
	set(bits):
		box_layer = bits
		for box in _own("Area2D"):
			box.collision_layer = bits

## The layers in which all boxes look for others.
@export_flags_2d_physics var box_mask := 1:
	set(bits):
		box_mask = bits
		for box in _own("Area2D"):
			box.collision_mask = bits

# For each sprite, the texture that its animation gave it.
var _plain := {}
# For each skin, the texture that stands in for each plain one.
var _stand_ins := {}
var _is_dressing := false
# The parts that now draw with this node's material.
var _borrowers := []


func _ready() -> void:
	_follow_skins()
	for box in _own("Area2D"):
		for entered in [box.area_entered, box.body_entered]:
			entered.connect(_report.bind(box, box_entered))
		for exited in [box.area_exited, box.body_exited]:
			exited.connect(_report.bind(box, box_exited))
	# This is the only signal that Godot sends when the material is set.
	property_list_changed.connect(_lend_material)
	_lend_material()


## Chooses the layers of the boxes of one name, in whichever nodes they are.
func set_box_layers(box_name: String, layer: int, mask: int) -> void:
	var boxes := _own("Area2D").filter(func(box: Area2D) -> bool: return box.name == box_name)
	if boxes.is_empty():
		push_error('"%s" has no box called "%s".' % [name, box_name])
	for box in boxes:
		box.collision_layer = layer
		box.collision_mask = mask


# The exported nodes of a class, without those that the game added.
func _own(type: String) -> Array:
	return find_children("*", type).filter(func(node: Node) -> bool: return node.owner == self)


func _report(other: Node2D, box: Area2D, report: Signal) -> void:
	if not is_ancestor_of(other) and not other.is_ancestor_of(self):
		report.emit(box, other)


# A part that always used its parent's material would ignore one that the game gives to that part.
func _lend_material() -> void:
	for part in _borrowers:
		if is_instance_valid(part):
			part.use_parent_material = false
	_borrowers = _own("Node2D").filter(_can_borrow) if material or use_parent_material else []
	for part in _borrowers:
		part.use_parent_material = true


func _can_borrow(part: Node2D) -> bool:
	return not part.use_parent_material and (not part.material or part.material.has_meta("only_flashes"))


func _follow_skins() -> void:
	var all: Dictionary = get_meta("skins", {})
	if all.is_empty():
		return
	for skin in all:
		_stand_ins[skin] = {}
		for pair in all[skin]:
			_stand_ins[skin][pair[0]] = pair[1]
	for sprite in find_children("*", "Sprite2D"):
		sprite.texture_changed.connect(_follow.bind(sprite))
		_follow(sprite)


func _follow(sprite: Sprite2D) -> void:
	if not _is_dressing:
		_plain[sprite] = sprite.texture
		_dress(sprite)


func _dress(sprite: Sprite2D) -> void:
	var shown: Texture2D = _plain[sprite]
	for skin in skins:
		shown = _stand_ins.get(skin, {}).get(_plain[sprite], shown)
	_is_dressing = true
	sprite.texture = shown
	_is_dressing = false
