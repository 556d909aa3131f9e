# Runs the manual's scripts for Godot 4 in turn, each with a body for the fighter's foot to hit.
extends SceneTree


func _initialize() -> void:
	main.call_deferred()


func main() -> void:
	var dummy := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	dummy.name = "dummy"
	dummy.position = Vector2(24, -6)
	dummy.collision_layer = 0b101
	dummy.add_child(shape)
	root.add_child(dummy)
	for path in OS.get_cmdline_user_args():
		var node: Node = load(path).new()
		root.add_child(node)
		for i in 32:
			await process_frame
		if node.get_child(0) is AnimatedSprite2D:
			print("frame ", node.get_child(0).frame)
		else:
			print("height %.1f" % node.get_child(0).get_node("hero").scale.y)
		node.free()
	quit()
