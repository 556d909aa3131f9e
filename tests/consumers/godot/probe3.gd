# Plays the scenes that runs.json lists, and writes what Godot would draw to results.json.
extends SceneTree

var events = []

func _initialize():
	call_deferred("main")

func main():
	var file = File.new()
	file.open("res://runs.json", File.READ)
	var results = []
	for run in parse_json(file.get_as_text()):
		results.append(clips_of(load(run.path)) if run.path.ends_with(".tres") else play(run))
	file.open("res://results.json", File.WRITE)
	file.store_string(JSON.print(results))
	file.close()
	quit()

# One instance plays them all in turn, so that a value left over from the last animation shows.
func play(run):
	var scene = load(run.path).instance()
	var player = scene.get_node("AnimationPlayer")
	var autoplay = player.autoplay
	player.autoplay = ""
	player.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
	player.method_call_mode = AnimationPlayer.ANIMATION_METHOD_CALL_IMMEDIATE
	player.connect("animation_event", self, "on_event")
	root.add_child(scene)
	var result = {"autoplay": autoplay, "plays": []}
	for play in run.plays:
		if play.follows:
			player.play(play.animation)
		else:
			player.stop()
			player.play(play.animation, 0)
			player.clear_queue()
		var steps = []
		for step in play.steps:
			events = []
			if player.is_playing():
				player.advance(step)
			steps.append({"events": events, "animation": player.assigned_animation, "view": look_at(scene) if play.looks else null})
		result.plays.append(steps)
	scene.free()
	return result

func on_event(event_name):
	events.append(event_name)

func look_at(scene):
	var view = {"art": [], "points": [], "boxes": []}
	collect(scene, 1.0, view)
	return view

# In the order of the tree, which is the order of drawing while no node asks for another.
func collect(node, opacity, view):
	if not node is Node2D:
		return
	if node.z_index != 0 or node.show_behind_parent:
		push_error("out of order: " + node.name)
	opacity *= node.modulate.a
	var m = node.global_transform
	var item = {"name": node.name, "matrix": [m.x.x, m.x.y, m.y.x, m.y.y, m.origin.x, m.origin.y]}
	if node is CollisionShape2D and not node.disabled:
		item.name = node.get_parent().name
		item.outline = [-node.shape.extents.x, -node.shape.extents.y, node.shape.extents.x, node.shape.extents.y]
		view.boxes.append(item)
	elif node is Position2D and node.is_visible_in_tree():
		view.points.append(item)
	elif (node is Sprite or node is Polygon2D) and node.is_visible_in_tree():
		var color = node.self_modulate
		if node is Sprite:
			item.texture = describe(node.texture, node.get_rect().position)
		else:
			color *= node.color
			item.outline = []
			for corner in node.polygon:
				item.outline += [corner.x, corner.y]
		item.color = [color.r, color.g, color.b, color.a * opacity]
		view.art.append(item)
	for child in node.get_children():
		collect(child, opacity, view)

# Without a display Godot reads no pixels, so this says where they are.
func describe(texture, corner):
	var region = texture.region
	return {
		"file": texture.atlas.resource_path,
		"region": [region.position.x, region.position.y, region.size.x, region.size.y],
		"corner": [corner.x + texture.margin.position.x, corner.y + texture.margin.position.y],
		"filters": texture.atlas.flags & Texture.FLAG_FILTER != 0,
	}

func clips_of(frames):
	var clips = []
	for clip in frames.get_animation_names():
		var textures = []
		for i in frames.get_frame_count(clip):
			textures.append(describe(frames.get_frame(clip, i), -frames.get_frame(clip, i).get_size() / 2))
		clips.append({"name": clip, "speed": frames.get_animation_speed(clip), "loops": frames.get_animation_loop(clip), "textures": textures})
	return clips
