extends "probe.gd"
## Says what imported characters are like, and what is left of a user's work on one.


func _probe() -> void:
	for path: String in job.characters:
		var character: FliptweenCharacter = load(path).instantiate()
		root.add_child(character)
		await physics_frames(20)
		var box := character.get_box("hero", "body")
		found[path] = {
			"playing": character.player.animation_of(character.player.current()),
			"moves": character.player.time_of(character.player.current()) > 0.0,
			"layers": [box.collision_layer, box.collision_mask],
			"pixel": character.data.texture(0).get_image().get_pixel(8, 8).to_html(),
			"pet": character.get_part("pet").position.x,
		}
	for path: String in job.get("scenes", []):
		var scene: Node = load(path).instantiate()
		root.add_child(scene)
		found[path] = _work_on(scene.get_node("Fighter") if scene.has_node("Fighter") else scene)
	found.files = job.get("files", []).filter(FileAccess.file_exists)
	if "curve" in job:
		found.curve = load(job.curve).sample(0.2)


func _work_on(fighter: FliptweenCharacter) -> Dictionary:
	var own: AnimationPlayer = fighter.get_node("Own")
	own.play("flourish")
	own.seek(0.5, true)
	fighter.skins = []
	fighter.play("walk", 0.0)
	fighter.advance(0.0)
	var sword: Node2D = fighter.get_node("Parts/hero/Points/hand/Sword")
	return {
		"sword": pair(sword.global_position) + [sword.rotation, sword.is_visible_in_tree()],
		"lamp": fighter.get_node("Parts/lamp/Art").position.x,
		"arm": fighter.get_node("Parts/arm/Art").modulate.to_html(),
		"layers": [fighter.get_box("hero", "body").collision_layer, fighter.get_box("hero", "foot").collision_layer],
		"rain": fighter.get_node("Parts/cloud/Rain").is_visible_in_tree(),
		"cart": fighter.get_part("cart") != null,
	}
