extends "probe.gd"
## Tries boxes, sounds, scripts, curves, bad calls and live edits in a running game, and times a frame.


func _probe() -> void:
	await _boxes()
	await _sounds()
	await _extended()
	await _curves()
	_bad_calls()
	_bad_files()
	await _live()
	_cost()


func _carried_fighter(x: float) -> FliptweenCharacter:
	var body := CharacterBody2D.new()
	var collider := CollisionShape2D.new()
	collider.shape = CircleShape2D.new()
	collider.shape.radius = 12.0
	body.add_child(collider)
	body.position.x = x
	root.add_child(body)
	return spawn(job.fighter, body)


## The foot reaches from x = 5 to 17, and on by 3 as the kick fades in. It overlaps its own body's circle.
func _boxes() -> void:
	var fighters: Array[FliptweenCharacter] = [_carried_fighter(0.0), _carried_fighter(24.0), _carried_fighter(-24.0)]
	var names := {}
	for index: int in fighters.size():
		names[fighters[index].get_parent()] = ["own", "right", "left"][index]
		names[fighters[index].get_box("hero", "body")] = ["own box", "right box", "left box"][index]
	var fighter := fighters[0]
	var hits: Array[String] = []
	var note := func(box: FliptweenBox, other: Node2D, way: String) -> void:
		hits.append("%s %s %s" % [box.box_name, way, names.get(other)])
	fighter.box_entered.connect(note.bind("enters"))
	fighter.box_exited.connect(note.bind("exits"))
	found.hits = []
	for mask: int in [1, 2]:
		fighter.box_mask = mask
		fighter.set_input("vx", 1.0 if mask == 1 else -1.0)
		fighter.advance(1.0)
		await physics_frames(3)
		fighter.fire("attack")
		for _frame: int in 20:
			fighter.advance(1.0 / 60.0)
			await physics_frame
		found.hits.append(hits.duplicate())
		hits.clear()

	# Its frames differ in their boxes, and it stays within one area throughout.
	fighter.box_mask = 1
	fighters[1].get_parent().position.x = 3.0
	fighter.play("run")
	for _frame: int in 60:
		fighter.advance(1.0 / 60.0)
		await process_frame
	found.hits.append(hits.duplicate())
	for each: FliptweenCharacter in fighters:
		each.get_parent().free()


func _sounds() -> void:
	var chest := spawn(job.chest)
	var speaker: AudioStreamPlayer2D = chest.get_node("Sounds/thud")
	found.sounds = {"length": speaker.stream.get_length(), "playing": []}
	for plays: bool in [false, true]:
		chest.plays_sounds = plays
		chest.play(job.thudding)
		chest.advance(5.0)
		found.sounds.playing.append(speaker.playing)
	await physics_frames(2)
	found.sounds.kinds = {}
	var all := spawn(job.sounds).data.sounds
	for event: String in all:
		found.sounds.kinds[event] = all[event].get_length()


## A user's script on the root, with callbacks of its own; and a duplicate, which plays by itself.
func _extended() -> void:
	var script := GDScript.new()
	script.source_code = "extends FliptweenCharacter\nfunc _ready() -> void:\n\tplay('walk')\n\tset_process(false)\n"
	script.reload()
	var fighter: Node2D = load(job.fighter).instantiate()
	fighter.set_script(script)
	root.add_child(fighter)
	var twin: FliptweenCharacter = spawn(job.fighter).duplicate()
	twin.callback = FliptweenCharacter.Callback.PHYSICS
	twin.skins = ["low"]
	root.add_child(twin)
	await physics_frames(10)
	found.extended = [fighter, twin].map(func(each: Node) -> String: return each.get_node("Parts/hero/Art").frame.name)
	found.extended.append(twin.get_box("hero", "body").get_shape_owners().size())
	fighter.free()
	twin.free()


func _curves() -> void:
	var data := spawn(job.curves).data
	found.curves = {}
	for name: String in data.model().curves:
		var curve := data.curve(name)
		found.curves[name] = {
			"domain": [curve.min_domain, curve.max_domain],
			"sampled": job.times.map(func(time: float) -> float: return data.sample(name, time)),
			"resource": job.times.map(curve.sample),
		}
	var spring := data.spring("dot")
	var interpolators: Dictionary[String, Callable] = {
		"curve": data.interpolator("pop"),
		"ease": FliptweenEase.parse("spring(0.5)").interpolator(),
		"spring": spring.interpolator(),
	}
	found.settling = spring.settle_time()
	found.tweens = {"spring resource": [], "ease resource": []}
	var resources := [spring.to_curve(), FliptweenEase.parse("spring(0.5)").to_curve()]
	for step: int in 20:
		found.tweens["spring resource"].append(100.0 * resources[0].sample((step + 1) / 20.0))
		found.tweens["ease resource"].append(100.0 * resources[1].sample((step + 1) / 20.0))
	for name: String in interpolators:
		var dot := Node2D.new()
		root.add_child(dot)
		var tween := dot.create_tween()
		tween.tween_property(dot, "position:x", 100.0, 1.0).set_custom_interpolator(interpolators[name])
		found.tweens[name] = []
		for _step: int in 20:
			tween.custom_step(0.05)
			found.tweens[name].append(dot.position.x)
	found.not_eases = ["", "easeOut", "steps(0)", "spring(1)", "linear(1)", "easeInQuad(2)", "easeInBack(x)"].filter(
		func(text: String) -> bool: return FliptweenEase.parse(text) != null
	)
	await process_frame


func _bad_calls() -> void:
	var fighter := spawn(job.fighter)
	fighter.set_input("vx", 50.0)
	fighter.advance(0.1)
	var before := fighter.get_part("hero").transform
	var ids := [fighter.play("fly"), fighter.blend("run", 0.0, -1.0)]
	fighter.set_input("attack", 1.0)
	fighter.set_input("vx", NAN)
	fighter.fire("vx")
	fighter.set_skin("gold")
	fighter.move_to("nobody", Vector2.ZERO)
	fighter.advance(-1.0)
	fighter.advance(0.0)
	found.bad_calls = [ids, fighter.get_part("hero").transform == before, fighter.state("body")]
	fighter.player.stop_machines()
	fighter.play("walk", 0.0)
	found.flood = [fighter.player.advance(1e9).size(), fighter.player.missed_events()]
	fighter.free()


func _bad_files() -> void:
	var data := spawn(job.fighter).data
	var model := data.model()
	var good := FileAccess.get_file_as_string(data.baked_file)
	var file := data.baked_file.get_base_dir().path_join("bad.stamp")
	found.bad_files = []
	for change: Array in job.damage:
		write(file, good.replace(change[0], change[1]))
		var problem := data.load_baked(file)
		found.bad_files.append(problem if data.model() == model else "it was changed")
	DirAccess.remove_absolute(file)
	var json: Dictionary = JSON.parse_string(good)
	json.animations[0].merge({"duration": 1.0, "loop": "pingpong", "events": job.shuffled}, true)
	found.event_order = Array(model.get_script().new(json).animations[json.animations[0].name].cue_names)


func _live() -> void:
	var fighter := spawn(job.fighter)
	var own := Node2D.new()
	fighter.get_point("hero", "hand").add_child(own)
	fighter.get_box("hero", "foot").collision_layer = 64
	fighter.set_skin("low")
	fighter.set_input("vx", -50.0)
	var id := fighter.layer("aim")
	fighter.advance(0.3)
	var reloads: Array[bool] = []
	fighter.reloaded.connect(reloads.append.bind(true))
	var look := func() -> Dictionary:
		return {
			"state": [fighter.state("body"), fighter.is_mirrored(), fighter.skins, fighter.player.time_of(id)],
			"own": [str(fighter.get_path_to(own.get_parent())), fighter.get_box("hero", "foot").collision_layer],
			"pet": fighter.get_part("pet").position.x,
			"dog": fighter.get_part("dog") != null and fighter.get_part("dog").visible,
			"pixel": fighter.data.texture(0).get_image().get_pixel(8, 8).to_html(),
		}
	var follow := func() -> void:
		await wait(20.0, func() -> bool: return not reloads.is_empty())
		reloads.clear()
		found.live.append(look.call())
	await wait(0.3)
	found.live = [look.call()]
	edit_live(job.fighter, '{"name": "pet", "x": -30', '{"name": "dog"}, {"name": "pet", "x": -44')
	await follow.call()
	found.newcomer = spawn(job.fighter).get_part("pet").position.x

	var file := fighter.data.baked_file
	var good := FileAccess.get_file_as_string(file)
	write(file, good.left(500))
	await wait(0.6)
	found.live.append(look.call())
	# As long as the last good one, and within a second or so of it.
	write(file, good.replace('"x":-44', '"x":-55'))
	await follow.call()
	var page := fighter.data.texture(0).get_image()
	page.fill(Color.RED)
	page.save_png(file.get_base_dir().path_join("fighter-frames.png"))
	await follow.call()


## Microseconds for one frame of one character, with its nodes: the best of several rounds.
func _cost() -> void:
	found.cost = {}
	for name: String in job.timed:
		var character := spawn(job.timed[name])
		if character.data.model().machines.is_empty():
			character.play(character.data.model().animations.keys()[0])
		var best := INF
		for _round: int in 20:
			var start := Time.get_ticks_usec()
			for frame: int in 30:
				if name == "hero":
					character.set_input("speed", 50.0 + frame)
				character.advance(1.0 / 60.0)
			best = minf(best, (Time.get_ticks_usec() - start) / 30.0)
		found.cost["%s, %d nodes" % [name, character.data.model().parts.size()]] = best
