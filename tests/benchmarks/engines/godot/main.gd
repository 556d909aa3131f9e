# Plays many of the rig, as godot_players.cpp commands. Each line of input is answered with "done".
# The arguments are the rig's file, and a file of doubles: x, y and seconds for each character.
extends SceneTree

const PlainRig := preload("plain_rig.gd")

var _rig: PlainRig
var _characters: Array[Node2D] = []


func _initialize() -> void:
	_serve.call_deferred()


func _serve() -> void:
	var arguments := OS.get_cmdline_user_args()
	paused = true
	_rig = PlainRig.new(arguments[0])
	var starts := FileAccess.get_file_as_bytes(arguments[1]).to_float64_array()
	for i in range(0, starts.size(), 3):
		_add_character(Vector2(starts[i], starts[i + 1]), starts[i + 2])
	# This signal comes just before the nodes' step, so each further wait spans one whole frame.
	await process_frame
	while true:
		print("done")
		var words := OS.read_string_from_stdin().strip_edges().split(" ", true, 1)
		match words[0]:
			"play", "idle":
				paused = words[0] == "idle"
				for frame in words[1].to_int():
					await process_frame
			"corners":
				var file := FileAccess.open(words[1], FileAccess.WRITE)
				file.store_buffer(_corners().to_byte_array())
				file.close()
			_:
				break
	quit()


func _add_character(place: Vector2, seconds: float) -> void:
	var character: Node2D = _rig.scene.instantiate()
	character.position = place
	root.add_child(character)
	var player: AnimationPlayer = character.get_node("AnimationPlayer")
	player.play(_rig.animation_name)
	player.seek(seconds, true)
	_characters.append(character)


## x, y, u and v of four corners for each sprite of each character, clockwise from the top left.
func _corners() -> PackedFloat64Array:
	var numbers := PackedFloat64Array()
	for character in _characters:
		for path in _rig.sprite_paths:
			var sprite: Sprite2D = character.get_node(path)
			var rect := sprite.get_rect()
			for share: Vector2 in [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]:
				var at := sprite.to_global(rect.position + share * rect.size)
				var texel := sprite.region_rect.position + share * sprite.region_rect.size
				numbers.append_array([at.x, at.y, texel.x, texel.y])
	return numbers
