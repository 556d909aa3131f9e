@tool
## Makes the nodes of a character's scene.

const Layout := preload("../scene/layout.gd")
const Parts := preload("../scene/parts.gd")
const Sounds := preload("../scene/sounds.gd")


static func build(name: String, data: FliptweenData, box_layer: int, box_mask: int) -> FliptweenCharacter:
	var character := FliptweenCharacter.new()
	character.name = Layout.node_name(name)
	character.box_layer = box_layer
	character.box_mask = box_mask
	var is_sharp := data.model().is_pixel_art
	character.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST if is_sharp else CanvasItem.TEXTURE_FILTER_LINEAR
	var parts := Parts.new()
	parts.name = "Parts"
	parts.use_parent_material = true
	parts.data = data
	parts.set_box_layers(box_layer, box_mask)
	character.add_child(parts)
	parts.bind()
	var sounds := Sounds.new()
	sounds.name = "Sounds"
	character.add_child(sounds)
	sounds.bind(data.sounds)
	return character


## Of all its nodes, parents first.
static func paths_in(character: Node) -> PackedStringArray:
	var paths := PackedStringArray()
	for node: Node in _nodes_under(character):
		paths.append(str(character.get_path_to(node)))
	return paths


## Adds those nodes of an earlier import that the project has lost, and that a scene still refers to.
## Without them, Godot would drop the user's overrides there. Returns a scene that refers to each.
static func keep_used(character: Node, earlier: PackedStringArray) -> Dictionary[String, String]:
	var lost := Array(earlier).filter(
		func(path: String) -> bool: return path.get_slice("/", 0) in ["Parts", "Sounds"] and not character.has_node(path)
	)
	var kept: Dictionary[String, String] = {}
	if lost.is_empty():
		return kept
	for scene: String in _scenes_in("res://"):
		var text := FileAccess.get_file_as_string(scene)
		for path: String in lost:
			if path not in kept and _refers_to(text, path):
				kept[path] = scene
				Layout.ensure(character, path)
	return kept


## Frees the nodes.
static func pack(character: Node) -> PackedScene:
	for node: Node in _nodes_under(character):
		node.owner = character
	var scene := PackedScene.new()
	scene.pack(character)
	character.free()
	return scene


## Without the hidden children that the nodes make for themselves.
static func _nodes_under(node: Node) -> Array[Node]:
	var all: Array[Node] = []
	for child: Node in node.get_children():
		all.append(child)
		all.append_array(_nodes_under(child))
	return all


static func _scenes_in(folder: String) -> PackedStringArray:
	var scenes := PackedStringArray()
	var listing := DirAccess.open(folder)
	if listing == null or listing.file_exists(".gdignore"):
		return scenes
	for name: String in listing.get_files():
		if name.get_extension() in ["tscn", "tres"]:
			scenes.append(folder.path_join(name))
	for name: String in listing.get_directories():
		if not listing.is_link(name):
			scenes.append_array(_scenes_in(folder.path_join(name)))
	return scenes


## Whether a scene's text has the node as a parent, in a track or a connection, or with overrides.
static func _refers_to(text: String, path: String) -> bool:
	if ['"', "/", ":"].any(func(end: String) -> bool: return (path + end) in text):
		return true
	var heading := '[node name="%s" parent="' % path.get_file()
	var start := text.find(heading)
	while start >= 0:
		start += heading.length()
		if text.substr(start, text.find('"', start) - start).ends_with(path.get_base_dir()):
			return true
		start = text.find(heading, start)
	return false
