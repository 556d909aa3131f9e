# Plays the scenes that runs.json lists in Godot 4, and writes what it would draw to results.json.
extends SceneTree

const View := preload("view4.gd")
const Trees := preload("trees4.gd")

var events := []


func _initialize() -> void:
	main.call_deferred()


func main() -> void:
	var results := []
	for run in JSON.parse_string(FileAccess.get_file_as_string("res://runs.json")):
		var scene: Node2D = load(run.path).instantiate()
		var player: AnimationPlayer = scene.get_node("AnimationPlayer")
		player.connect("animation_event", func(event_name: String) -> void: events.append(event_name))
		player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		if run.has("calls"):
			results.append(await follow(run, scene, player))
		else:
			results.append(await play(run, scene, player))
		scene.free()
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()


# One instance plays them all in turn, so that a value left over from the last animation shows.
func play(run: Dictionary, scene: Node2D, player: AnimationPlayer) -> Dictionary:
	var result := {"autoplay": player.autoplay, "plays": []}
	player.autoplay = ""
	root.add_child(scene)
	for wanted in run.plays:
		player.stop()
		player.play(wanted.animation, 0)
		player.clear_queue()
		# Godot holds an animation still in its first step.
		player.advance(0)
		var steps := []
		for seconds in wanted.steps:
			player.advance(seconds)
			# After the step, so that the skins must show without another.
			if wanted.has("skins"):
				scene.skins = wanted.skins
			steps.append(await seen(scene, player, wanted.looks))
		result.plays.append(steps)
	return result


# Makes each `Call` of mixes.js, on the player or on a tree over it.
func follow(run: Dictionary, scene: Node2D, player: AnimationPlayer) -> Array:
	player.autoplay = ""
	root.add_child(scene)
	var mixer: AnimationMixer = Trees.add(scene, run.tree) if run.has("tree") else player
	mixer.advance(0)
	await process_frame
	var steps := []
	for each in run.calls:
		match each.do:
			"step":
				mixer.advance(each.seconds)
				steps.append(await seen(scene, player, true))
			"play":
				player.play(each.animation, each.get("fade", -1), each.get("speed", 1))
			"travel":
				mixer.get("parameters/playback").travel(each.state)
			"set":
				mixer.set("parameters/" + each.parameter, each.value)
			"seek":
				player.seek(each.time, true, true)
			"pause":
				player.pause()
		# Godot holds an animation still in its first step, and a state machine takes one more to travel.
		for i in 0 if each.do == "step" else 2 if each.do == "travel" else 1:
			mixer.advance(0)
	return steps


func seen(scene: Node2D, player: AnimationPlayer, looks: bool) -> Dictionary:
	var step := {"animation": player.assigned_animation, "view": View.of(scene) if looks else null}
	# Events are deferred.
	await process_frame
	step.events = events
	events = []
	return step
