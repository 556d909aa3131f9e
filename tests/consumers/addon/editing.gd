@tool
extends EditorPlugin
## Works Godot's editor as a user would: adds to a character in two scenes, and changes its files while they are open.

const FIGHTER := "res://art/fighter.flip.json"

var _found := {}


func _enter_tree() -> void:
	if OS.has_environment("EDITING_RESULT"):
		EditorInterface.get_resource_filesystem().sources_changed.connect(_work.unbind(1), CONNECT_ONE_SHOT)


func _work() -> void:
	await _until(func() -> bool: return true)
	EditorInterface.open_scene_from_path(FIGHTER, true)
	await _until(func() -> bool: return _scene() != null)
	_add_to(_scene())
	EditorInterface.save_scene_as("res://inherited.tscn", false)

	EditorInterface.open_scene_from_path("res://instanced.tscn")
	await _until(func() -> bool: return _scene().has_node("Fighter"))
	_add_to(_scene().get_node("Fighter"))
	_found.shown = [_look()]
	_scene().get_node("Fighter").skins = PackedStringArray(["low"])
	await _until(func() -> bool: return true)
	_found.shown.append(_look())
	EditorInterface.save_scene_as("res://instanced.tscn", false)

	DirAccess.copy_absolute("res://art/red.bin", "res://art/art.png")
	await _until(func() -> bool: return _look().pixel != _found.shown[0].pixel)
	_found.shown.append(_look())
	var text := FileAccess.get_file_as_string(FIGHTER).replace('"x": -30', '"x": -35')
	FileAccess.open(FIGHTER, FileAccess.WRITE).store_string(text)
	await _until(func() -> bool: return _look().pet != _found.shown[0].pet)
	_found.shown.append(_look())
	EditorInterface.save_scene_as("res://instanced.tscn", false)

	FileAccess.open(OS.get_environment("EDITING_RESULT"), FileAccess.WRITE).store_string(JSON.stringify(_found))
	await _until(func() -> bool: return true)
	get_tree().quit()


func _scene() -> Node:
	return EditorInterface.get_edited_scene_root()


## For 30 s at most, and a little longer, so that the editor settles.
func _until(is_done: Callable) -> void:
	for _round: int in 100:
		await get_tree().create_timer(0.3).timeout
		if is_done.call():
			break
	await get_tree().create_timer(0.3).timeout


func _look() -> Dictionary:
	var fighter: FliptweenCharacter = _scene().get_node("Fighter")
	var art := fighter.get_node("Parts/hero/Art")
	return {
		"frame": art.frame.name if art.frame and art.is_visible_in_tree() else "",
		"pet": fighter.get_part("pet").position.x,
		"pixel": fighter.data.texture(0).get_image().get_pixel(8, 8).to_html(),
		"sword": fighter.has_node("Parts/hero/Points/hand/Sword"),
	}


func _add_to(fighter: FliptweenCharacter) -> void:
	fighter.box_layer = 16
	fighter.get_box("hero", "foot").collision_layer = 64
	fighter.get_node("Parts/arm/Art").modulate = Color.BLUE
	_attach(Sprite2D.new(), "Sword", fighter.get_point("hero", "hand"))
	_attach(Node2D.new(), "Rain", fighter.get_part("cloud"))
	var animation := Animation.new()
	for path: String in ["Parts/hero/Points/hand/Sword:rotation", "Parts/lamp/Art:position:x"]:
		var track := animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, path)
		animation.track_insert_key(track, 0.0, 0.0)
		animation.track_insert_key(track, 1.0, 2.0)
	var library := AnimationLibrary.new()
	library.add_animation("flourish", animation)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	_attach(player, "Own", fighter)


func _attach(node: Node, own_name: String, parent: Node) -> void:
	node.name = own_name
	parent.add_child(node)
	node.owner = _scene()
