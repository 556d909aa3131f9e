# Draws the scenes that runs.json lists in Godot 4, and saves each picture as NUMBER.png.
extends SceneTree


func _initialize() -> void:
	main.call_deferred()


func main() -> void:
	var count := 0
	for run in JSON.parse_string(FileAccess.get_file_as_string("res://runs.json")):
		var view := SubViewport.new()
		view.size = Vector2i(run.stage.width, run.stage.height)
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		view.transparent_bg = not run.stage.has("background")
		root.add_child(view)
		RenderingServer.set_default_clear_color(Color(run.stage.get("background", "#0000")))
		var player := add_character(view, run.path, Vector2(run.stage.origin[0], run.stage.origin[1]))
		# It is out of sight, at another time, and must not lend its flash to the first.
		var other := add_character(view, run.path, Vector2(9999, 0))
		for time in run.times:
			show_at(player, run.animation, time)
			show_at(other, run.animation, time / 2)
			await RenderingServer.frame_post_draw
			view.get_texture().get_image().save_png("res://%d.png" % count)
			count += 1
		view.queue_free()
	quit()


func add_character(view: SubViewport, path: String, at: Vector2) -> AnimationPlayer:
	var scene: Node2D = load(path).instantiate()
	var player: AnimationPlayer = scene.get_node("AnimationPlayer")
	player.autoplay = ""
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	scene.position = at
	view.add_child(scene)
	for sound in scene.get_meta("sounds", {}).values():
		if not load(path.get_base_dir().path_join(sound)) is AudioStream:
			push_error("not a sound: " + sound)
	return player


func show_at(player: AnimationPlayer, animation: String, time: float) -> void:
	player.stop()
	player.play(animation, 0)
	player.clear_queue()
	player.advance(0)
	player.advance(time)
