@tool
## The paths of a character's nodes. Each depends on its own names alone, so no other edit of the project moves it.
##
##     Parts/NODE, Parts/NODE/Art, Parts/NODE/Points/POINT, Parts/NODE/Boxes/BOX, Sounds/EVENT

const Art := preload("art.gd")
const Driven := preload("driven.gd")

## How many times one sound can overlap itself.
const VOICES := 4


## A name that Godot refuses gets a digest too, so that it cannot meet another.
static func node_name(name: String) -> String:
	var valid := name.validate_node_name().strip_escapes().replace("\\", "_")
	return name if valid == name and not name.is_empty() else valid + "_" + name.md5_text().left(6)


static func part_path(part: String) -> String:
	return "Parts/" + node_name(part)


static func point_path(part: String, point: String) -> String:
	return part_path(part) + "/Points/" + node_name(point)


static func box_path(part: String, box: String) -> String:
	return part_path(part) + "/Boxes/" + node_name(box)


static func sound_path(event: String) -> String:
	return "Sounds/" + node_name(event)


## The node at one of these paths. It is made, with its parents, if the character lacks it.
static func ensure(character: Node, path: String) -> Node:
	var node := character.get_node_or_null(path)
	if node == null:
		node = _make(path.split("/"))
		node.name = path.get_file()
		ensure(character, path.get_base_dir()).add_child(node)
	return node


static func _make(names: PackedStringArray) -> Node:
	if names[0] == "Sounds":
		var speaker := AudioStreamPlayer2D.new()
		speaker.max_polyphony = VOICES
		return speaker
	if names.size() == 4 and names[2] == "Boxes":
		return FliptweenBox.new()
	if names.size() == 4:
		var point := Marker2D.new()
		point.gizmo_extents = 3.0
		point.set_script(Driven)
		return point
	if names.size() == 3 and names[2] != "Art":
		return Node2D.new()
	var drawn := Node2D.new()
	drawn.set_script(Driven if names.size() == 2 else Art)
	drawn.use_parent_material = true
	return drawn
