@tool
extends Area2D
## A target. It comes back on a spring a while after it has popped.

const RADIUS := 7.0
const SECONDS_AWAY := 3.0

@export var color := Color("e8555a")


func _draw() -> void:
	draw_line(Vector2(0, RADIUS), Vector2(0, RADIUS + 9.0), Color.WHITE, 0.5)
	draw_circle(Vector2.ZERO, RADIUS, color)
	draw_circle(Vector2(-2.5, -2.5), 1.5, color.lightened(0.6))


func pop() -> void:
	collision_layer = 0
	var spring := FliptweenSpring.from_duration(0.3, 0.6)
	var tween := create_tween()
	tween.tween_property(self, "scale", Vector2(1.8, 1.8), 0.12)
	tween.parallel().tween_property(self, "modulate:a", 0.0, 0.12)
	tween.tween_interval(SECONDS_AWAY)
	var growing := tween.tween_property(self, "scale", Vector2.ONE, spring.settle_time())
	growing.from(Vector2(0.1, 0.1)).set_custom_interpolator(spring.interpolator())
	tween.parallel().tween_property(self, "modulate:a", 1.0, 0.1)
	tween.tween_property(self, "collision_layer", 1, 0.0)
