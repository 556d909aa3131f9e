# Runs the manual's two scripts for half a second, with an area for the hero's box to hit.
extends SceneTree

var clips = load("res://clips.gd").new()
var frames = 0

func _initialize():
	var target = Area2D.new()
	target.name = "target"
	target.position = Vector2(5, -16)
	var shape = CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	target.add_child(shape)
	root.add_child(target)
	root.add_child(load("res://playing.gd").new())
	root.add_child(clips)

func _idle(_delta):
	frames += 1
	if frames == 28:
		print("frame ", clips.get_child(0).frame)
		quit()
