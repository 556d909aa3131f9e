# What Godot 4 would draw of a scene, and its points and boxes: a `View` of engine.js.
extends RefCounted


static func of(scene: Node2D) -> Dictionary:
	var view := {"art": [], "points": [], "boxes": []}
	collect(scene, 1.0, scene.texture_filter == CanvasItem.TEXTURE_FILTER_LINEAR, view)
	return view


# In the order of the tree, which is the order of drawing while no node asks for another.
static func collect(node: Node, opacity: float, filters: bool, view: Dictionary) -> void:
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
		# A tint that passes down is on the part's group.
		var color: Color = node.self_modulate * Color(node.get_parent().modulate, 1.0)
		# Godot writes control characters into JSON as they are.
		item.name = node.get_parent().name.get_slice("-layer", 0).uri_encode()
		if node is Sprite2D:
			var texture: AtlasTexture = node.texture
			var region := texture.region
			var corner: Vector2 = node.get_rect().position + texture.margin.position
			item.texture = {
				"file": texture.atlas.resource_path,
				"region": [region.position.x, region.position.y, region.size.x, region.size.y],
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
