extends "probe.gd"
## Plays the platformer with the keys, and then runs the manual's scripts.

var _level: Node2D
var _player: CharacterBody2D
var _hero: FliptweenCharacter
var _states: Array[String] = []


func _probe() -> void:
	_level = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(_level)
	_player = _level.get_node("Player")
	_hero = _player.get_node("Hero")
	_hero.state_entered.connect(func(_machine: String, state: String) -> void: _states.append(state))
	await physics_frames(20)
	await _play()
	await _reload()
	_level.free()
	await _manual()


func _press(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func _hold(key: Key, frames: int) -> void:
	_press(key, true)
	await physics_frames(frames)
	_press(key, false)


func _note(name: String) -> void:
	found[name] = {"at": pair(_player.position.round()), "states": _states, "score": _level.score}
	_states = []


func _picture(name: String) -> void:
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("%s/%s.png" % [job.folder, name])


func _play() -> void:
	_states = []
	_press(KEY_RIGHT, true)
	await physics_frames(70)
	_note("ran")
	await _hold(KEY_UP, 12)
	await _picture("jump")
	while _player.position.x < 176.0:
		await physics_frame
	_press(KEY_RIGHT, false)
	await physics_frames(50)
	_note("jumped")
	await _hold(KEY_X, 11)
	await _picture("strike")
	await physics_frames(40)
	_note("struck")
	_press(KEY_RIGHT, true)
	for _frame: int in 200:
		await physics_frame
		if _hero.state("body") == "hurt":
			break
	_press(KEY_RIGHT, false)
	_note("pricked")


## It runs against the step, and its frames double in size meanwhile.
func _reload() -> void:
	_player.position = Vector2(230, 150)
	_press(KEY_LEFT, true)
	await physics_frames(80)
	_note("before")
	var look := func() -> Array:
		return [_hero.state("body"), _hero.is_mirrored(), roundi(_hero.get_part("hero").transform.y.length())]
	found.looks = [look.call()]
	var reloads: Array[bool] = []
	_hero.reloaded.connect(reloads.append.bind(true))
	edit_live("res://hero/hero.flip.json", '"hero", "frame": "idle_0"', '"hero", "scale": 2, "frame": "idle_0"')
	await wait(20.0, func() -> bool: return not reloads.is_empty())
	found.looks.append(look.call())
	await _picture("reloaded")
	_note("after")
	_press(KEY_LEFT, false)
	_hero.data.load_baked(job.original)


func _manual() -> void:
	for index: int in int(job.examples):
		print("example %d" % index)
		var node: Node2D = load("res://manual%d.gd" % index).new()
		var post := StaticBody2D.new()
		post.name = "Post"
		post.position = Vector2(22, -20)
		post.add_child(CollisionShape2D.new())
		post.get_child(0).shape = CircleShape2D.new()
		root.add_child(post)
		root.add_child(node)
		await physics_frames(5)
		await _hold(KEY_SPACE, 120)
		node.free()
		post.free()
