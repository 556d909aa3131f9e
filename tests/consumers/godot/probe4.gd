# Plays the scenes that runs.json lists in Godot 4, and writes what it would draw to results.json.
extends SceneTree

func _initialize() -> void:
	main.call_deferred()

func main() -> void:
	var results := []
	for run in JSON.parse_string(FileAccess.get_file_as_string("res://runs.json")):
		results.append(play(run))
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()

# One instance plays them all in turn, so that a value left over from the last animation shows.
func play(run: Dictionary) -> Dictionary:
	var scene: Node2D = load(run.path).instantiate()
	var player: AnimationPlayer = scene.get_node("AnimationPlayer")
	var result := {"autoplay": player.autoplay, "plays": []}
	player.autoplay = ""
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	root.add_child(scene)
	for wanted in run.plays:
		player.stop()
		player.play(wanted.animation, 0)
		player.clear_queue()
		var steps := []
		for step in wanted.steps:
			player.advance(step)
			# After the step, so that the skins must show without another.
			if wanted.has("skins"):
				scene.skins = wanted.skins
			var view := {"art": [], "points": [], "boxes": []}
			collect(scene, 1.0, scene.texture_filter == CanvasItem.TEXTURE_FILTER_LINEAR, view)
			steps.append({"events": [], "animation": player.assigned_animation, "view": view})
		result.plays.append(steps)
	scene.free()
	return result

# In the order of the tree, which is the order of drawing while no node asks for another.
func collect(node: Node, opacity: float, filters: bool, view: Dictionary) -> void:
	if not node is Node2D:
		return
	if node.z_index != 0 or node.show_behind_parent:
		push_error("out of order: " + node.name)
	opacity *= node.modulate.a
	var m: Transform2D = node.global_transform
	var item := {"name": node.name, "matrix": [m.x.x, m.x.y, m.y.x, m.y.y, m.origin.x, m.origin.y]}
	if node is CollisionShape2D and not node.disabled:
		var half: Vector2 = node.shape.size / 2
		item.name = node.get_parent().name
		item.outline = [-half.x, -half.y, half.x, half.y]
		view.boxes.append(item)
	elif node is Marker2D and node.visible and node.get_node("../..").is_visible_in_tree():
		view.points.append(item)
	elif (node is Sprite2D or node is Polygon2D) and node.is_visible_in_tree():
		var color: Color = node.self_modulate
		if node is Sprite2D:
			var texture: AtlasTexture = node.texture
			var corner: Vector2 = node.get_rect().position + texture.margin.position
			item.texture = {
				"file": texture.atlas.resource_path,
				"region": [texture.region.position.x, texture.region.position.y, texture.region.size.x, texture.region.size.y],
				"corner": [corner.x, corner.y],
				"filters": filters,
			}
		else:
			color *= node.color
			item.outline = []
			for point in node.polygon:
				item.outline += [point.x, point.y]
		item.color = [color.r, color.g, color.b, color.a * opacity]
		view.art.append(item)
	for child in node.get_children():
		collect(child, opacity, filters, view)
