extends "probe.gd"
## Reads each of the job's files, which may be damaged, and plays those that are not refused.

const Model := preload("res://addons/fliptween/model/model.gd")


func _probe() -> void:
	await process_frame
	found.played = 0
	for text: String in job.files:
		var model := Model.new(JSON.parse_string(text))
		if model.problems.is_empty():
			_play(model)
			found.played += 1


func _play(model: Model) -> void:
	var player := FliptweenPlayer.new(model)
	for input: String in model.input_indexes:
		if model.input_kinds[model.input_indexes[input]] == Model.InputKind.TRIGGER:
			player.fire(input)
		else:
			player.set_input(input, 50.0)
		_step(player, 0.07)
	for part: String in model.part_indexes:
		player.move_to(part, Vector2(9.0, 9.0))
	for skin: String in model.skins:
		player.set_skin(skin)
	for animation: String in model.animations:
		player.play(animation)
		_step(player, 0.3)


func _step(player: FliptweenPlayer, seconds: float) -> void:
	player.advance(seconds)
	for placed: RefCounted in player.pose().placed:
		if not placed.world.is_finite():
			push_error("a pose is not finite")
