extends "probe.gd"
## Draws characters, and saves each picture as NUMBER.png in the job's folder.

const GREEN := "shader_type canvas_item; void fragment() { COLOR.rgb = vec3(0.0, 1.0, 0.0); }"


func _probe() -> void:
	var count := 0
	for run: Dictionary in job.runs:
		var view := _view(Vector2i(run.stage.width, run.stage.height), Color(run.stage.get("background", "#0000")))
		var character := spawn(run.scene, view)
		character.position = Vector2(run.stage.origin[0], run.stage.origin[1])
		# It is out of sight, at another time, and must lend nothing to the first.
		var other := spawn(run.scene, view)
		other.position.x = 9999.0
		for time: float in run.times:
			for each: FliptweenCharacter in [character, other]:
				each.player.stop_machines()
				each.play(run.animation, 0.0, 1.0, 1.0, time if each == character else time / 2.0)
				each.advance(0.0)
			await RenderingServer.frame_post_draw
			view.get_texture().get_image().save_png("%s/%d.png" % [job.folder, count])
			count += 1
		view.free()
	await _among_others()


func _view(size: Vector2i, background: Color) -> SubViewport:
	var view := SubViewport.new()
	view.size = size
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.transparent_bg = background.a == 0.0
	root.add_child(view)
	RenderingServer.set_default_clear_color(background)
	return view


## How many pixels have each colour.
func _colors(view: SubViewport) -> Dictionary[String, int]:
	await RenderingServer.frame_post_draw
	var image := view.get_texture().get_image()
	var counts: Dictionary[String, int] = {}
	for y: int in image.get_height():
		for x: int in image.get_width():
			var color := image.get_pixel(x, y).to_html(false)
			counts[color] = counts.get(color, 0) + 1
	return counts


## The fighter at a larger scale in a world that is sorted by y, with a wall as large as the view.
func _among_others() -> void:
	var view := _view(Vector2i(160, 160), Color.BLACK)
	var world := Node2D.new()
	world.y_sort_enabled = true
	view.add_child(world)
	var fighter := spawn(job.fighter, world)
	fighter.position = Vector2(60.3, 120.3)
	for part: String in ["lamp", "pet", "cart", "cloud"]:
		fighter.get_part(part).get_node("Art").hide()
	fighter.play("run", 0.0)
	fighter.advance(0.3)
	found.small = await _colors(view)
	fighter.scale *= 4.7
	found.large = await _colors(view)

	var wall := Polygon2D.new()
	wall.polygon = [Vector2(0, -200), Vector2(200, -200), Vector2(200, 200), Vector2(0, 200)]
	wall.color = Color.BLACK
	world.add_child(wall)
	# Between the character's feet and its arm.
	wall.position.y = 115.0
	found.before_wall = await _colors(view)
	wall.position.y = 121.0
	found.behind_wall = await _colors(view)
	wall.free()

	var green := ShaderMaterial.new()
	green.shader = Shader.new()
	green.shader.code = GREEN
	fighter.material = green
	found.green = await _colors(view)
	view.free()
