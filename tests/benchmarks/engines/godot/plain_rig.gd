# Makes the rig as one would in Godot: a Sprite2D for each node, and a Bézier track for each track.
# Our export would be unfair here, as it adds nodes and tracks to keep the order of drawing.
extends RefCounted

const PROPERTIES: Dictionary[String, String] = {
	"x": "position:x",
	"y": "position:y",
	"rotation": "rotation",
	"scaleX": "scale:x",
	"scaleY": "scale:y",
}

## Its instances share one texture and one animation, and have no script.
var scene := PackedScene.new()
## From an instance's root, in the order of the project's nodes.
var sprite_paths: Array[NodePath] = []
var animation_name: String


func _init(file: String) -> void:
	var project: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(file))
	var sheet: Dictionary = project.sheets[0]
	var image := Image.load_from_file(file.get_base_dir().path_join(sheet.image))
	var texture := ImageTexture.create_from_image(image)
	var frames: Dictionary[String, Dictionary] = {}
	for frame: Dictionary in sheet.frames:
		frames[frame.name] = frame

	var top := Node2D.new()
	var sprites: Dictionary[String, Sprite2D] = {}
	for node: Dictionary in project.nodes:
		var sprite := _sprite(node, frames[node.frame], texture)
		var parent: Node2D = sprites[node.parent] if node.has("parent") else top
		parent.add_child(sprite)
		sprite.owner = top
		sprites[node.name] = sprite
		sprite_paths.append(top.get_path_to(sprite))

	var source: Dictionary = project.animations[0]
	var animation := Animation.new()
	animation.length = source.duration
	animation.loop_mode = Animation.LOOP_LINEAR
	for track: Dictionary in source.tracks:
		_add_track(animation, top.get_path_to(sprites[track.node]), track)
	animation_name = source.name
	var library := AnimationLibrary.new()
	library.add_animation(animation_name, animation)
	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	player.add_animation_library("", library)
	top.add_child(player)
	player.owner = top
	scene.pack(top)
	top.free()


static func _sprite(node: Dictionary, frame: Dictionary, texture: Texture2D) -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.name = node.name
	sprite.position = Vector2(node.x, node.y)
	sprite.texture = texture
	sprite.region_enabled = true
	sprite.region_rect = Rect2(frame.rect[0], frame.rect[1], frame.rect[2], frame.rect[3])
	sprite.centered = false
	sprite.offset = -Vector2(frame.pivot[0], frame.pivot[1])
	return sprite


static func _add_track(animation: Animation, sprite: NodePath, track: Dictionary) -> void:
	var index := animation.add_track(Animation.TYPE_BEZIER)
	animation.track_set_path(index, "%s:%s" % [sprite, PROPERTIES[track.property]])
	# Godot's angles are in radians.
	var unit := deg_to_rad(1.0) if track.property == "rotation" else 1.0
	for key: Dictionary in track.curve.keys:
		var before := Vector2(key["in"][0], key["in"][1] * unit)
		var after := Vector2(key["out"][0], key["out"][1] * unit)
		animation.bezier_track_insert_key(index, key.time, key.value * unit, before, after)
