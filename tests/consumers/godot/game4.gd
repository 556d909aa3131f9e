# Does what games do with res://fighter.tscn, and prints what came of it as JSON. The first argument names the method.
extends SceneTree

const Trees := preload("trees4.gd")


func _initialize() -> void:
	main.call_deferred()


func main() -> void:
	print("result ", JSON.stringify(await call(OS.get_cmdline_user_args()[0])))
	quit()


func fighter(path := "res://fighter.tscn") -> Node2D:
	return load(path).instantiate()


func frames(count: int) -> void:
	for i in count:
		await process_frame


func events_of(scene: Node) -> Array:
	var events := []
	scene.get_node("AnimationPlayer").connect("animation_event", func(event: String) -> void: events.append(event))
	return events


func with_shape(body: CollisionObject2D, title: String) -> CollisionObject2D:
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(40, 40)
	body.name = title
	body.add_child(shape)
	return body


func tracks() -> Dictionary:
	var scene := fighter()
	var player: AnimationPlayer = scene.get_node("AnimationPlayer")
	var all := {}
	for title in player.get_animation_list():
		var animation := player.get_animation(title)
		all[title] = range(animation.get_track_count()).map(func(i): return str(animation.track_get_path(i)))
	scene.free()
	return all


# Godot steps these itself: one with autoplay, one without, and three under trees. One of those comes late, and one
# lies outside the scene and before it.
func autoplay() -> Array:
	var scenes := [fighter(), fighter("res://still.tscn"), fighter(), fighter(), fighter()]
	var events := scenes.map(events_of)
	var trees := [Trees.add(scenes[2], {"states": ["walk"]})]
	trees.append(Trees.add(scenes[4], {"states": ["walk"]}))
	trees[1].anim_player = ^"../outer/AnimationPlayer"
	scenes[4].name = "outer"
	scenes[4].remove_child(trees[1])
	var holder := Node.new()
	holder.add_child(trees[1])
	holder.add_child(scenes[4])
	for node in scenes.slice(0, 4) + [holder]:
		root.add_child(node)
	await frames(2)
	trees.append(Trees.add(scenes[3], {"states": ["walk"]}))
	for tree in trees:
		tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
	await frames(30)
	var seen := []
	for i in scenes.size():
		var stretch: float = scenes[i].get_node("hero").scale.y
		seen.append({"plays": scenes[i].get_node("AnimationPlayer").is_playing(), "events": events[i], "stretch": stretch})
	return seen


# A kick that ends before its fade does, in Godot's own steps, and then the animation that the game plays after it.
func finish() -> Dictionary:
	var scene := fighter()
	var player: AnimationPlayer = scene.get_node("AnimationPlayer")
	var events := events_of(scene)
	root.add_child(scene)
	player.play("run", 0)
	await frames(27)
	player.play("kick")
	await frames(20)
	var seen := {"x": scene.get_node("hero").position.x, "events": events.duplicate()}
	player.animation_finished.connect(func(_title: StringName) -> void: player.play("walk"))
	player.play("squash")
	player.queue("kick")
	await frames(70)
	seen.later = events.slice(seen.events.size())
	return seen


# Only the game's own animation moves the root, which stays put while another plays. The game also copies the kick.
func own_animation() -> Array:
	var scene := fighter()
	var player: AnimationPlayer = scene.get_node("AnimationPlayer")
	var slide := Animation.new()
	slide.track_set_path(slide.add_track(Animation.TYPE_VALUE), ^".:position:x")
	slide.track_insert_key(0, 0, 70.0)
	var library := AnimationLibrary.new()
	library.add_animation("slide", slide)
	scene.position.x = 30
	root.add_child(scene)
	player.add_animation_library("own", library)
	var seen := []
	library.add_animation("kick", player.get_animation("kick").duplicate())
	var events := events_of(scene)
	for title in ["kick", "own/slide", "aim", "own/kick"]:
		player.play(title, 0)
		await frames(6)
		var strikes: bool = not scene.get_node("hero/Sprite/foot/Shape").disabled
		await frames(9)
		seen.append([scene.position.x, scene.get_node("hero").position.x, strikes, events.size()])
	return seen


# A kick inside the fighter's own body, beside a dummy and a sensor that looks for boxes.
func kick(path: String, choose: Callable) -> Dictionary:
	var seen := {"hits": [], "raw": [], "sensed": []}
	var body := with_shape(CharacterBody2D.new(), "own")
	var scene := fighter(path)
	var sensor := with_shape(Area2D.new(), "sensor")
	var dummy := with_shape(StaticBody2D.new(), "dummy")
	var foot: Area2D = scene.get_node("hero/Sprite/foot")
	sensor.collision_layer = 0
	dummy.collision_layer = 0b101
	sensor.area_entered.connect(func(area: Area2D) -> void: seen.sensed.append(area.name))
	for entered in [foot.area_entered, foot.body_entered]:
		entered.connect(func(other: Node) -> void: seen.raw.append(other.name))
	scene.connect("box_entered", func(box: Node, other: Node) -> void: seen.hits.append("%s %s" % [box.name, other.name]))
	choose.call(scene)
	body.add_child(scene)
	for node in [body, sensor, dummy]:
		root.add_child(node)
	scene.get_node("AnimationPlayer").play("run", 0)
	await frames(10)
	scene.get_node("AnimationPlayer").play("kick")
	await frames(20)
	var result := seen.duplicate(true)
	for node in [body, sensor, dummy]:
		node.free()
	for list in result.values():
		list.sort_custom(func(a, b) -> bool: return str(a) < str(b))
	return result


func choose_layers(scene: Node2D) -> void:
	scene.set_box_layers("foot", 0b1, 0b100)


func boxes() -> Array:
	var usual := await kick("res://fighter.tscn", func(_scene: Node) -> void: pass)
	return [usual, await kick("res://layered.tscn", choose_layers)]


func painting(color: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type canvas_item; void fragment() { COLOR.rgb = vec3(%s); }" % color
	return material


# The colours of the pixels that are not clear.
func colors_in(view: SubViewport) -> Array:
	await RenderingServer.frame_post_draw
	var image := view.get_texture().get_image()
	var colors := {}
	for y in image.get_height():
		for x in image.get_width():
			if image.get_pixel(x, y).a > 0:
				colors[image.get_pixel(x, y).to_html()] = true
	var found := colors.keys()
	found.sort()
	return found


func drawing(node: Node2D, zoom: float) -> SubViewport:
	var view := SubViewport.new()
	view.size = Vector2i(128, 128)
	view.transparent_bg = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	node.position = Vector2(64, 100)
	node.scale *= zoom
	view.add_child(node)
	root.add_child(view)
	return view


func looks() -> Dictionary:
	var scene := fighter("res://still.tscn")
	scene.get_node("hero/arm/lamp").hide()
	var view := drawing(scene, 1)
	var seen := {"plain": await colors_in(view)}
	scene.material = painting("0.0, 1.0, 0.0")
	seen.painted = await colors_in(view)
	scene.material = null
	seen.again = await colors_in(view)
	scene.get_node("pet/Shape").material = painting("0.0, 0.0, 1.0")
	scene.material = painting("1.0, 0.0, 0.0")
	seen.both = await colors_in(view)
	for zoom in [1, 5]:
		var sprite := AnimatedSprite2D.new()
		sprite.sprite_frames = load("res://fighter-clips.tres")
		sprite.animation = &"walk"
		seen["clip%d" % zoom] = await colors_in(drawing(sprite, zoom))
	return seen


func uids() -> Array:
	var paths := ["res://fighter.tscn", "res://fighter-clips.tres", "res://fighter-sprites.png"]
	return paths.map(func(path: String) -> int: return ResourceLoader.get_resource_uid(path)).map(ResourceUID.id_to_text)
