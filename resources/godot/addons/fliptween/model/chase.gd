@tool
extends RefCounted
## How a node travels to a target: on a spring, by smoothing, or in a tween.

const Fields := preload("fields.gd")

## Null unless it travels on one.
var spring: FliptweenSpring
## Of smoothing, per second. 0 for the others.
var rate := 0.0
## Of a tween, in seconds. 0 for the others.
var duration := 0.0
var easing: FliptweenEase
## The names of animations, or empty.
var moving: String
var arrived: String
## "either", "left" or "right".
var faces: String


## Empty fields give the default chase.
func _init(fields: Fields) -> void:
	moving = fields.text("moving", "")
	arrived = fields.text("arrived", "")
	faces = fields.word("faces", ["either", "left", "right"])
	var own := fields.object("tween" if fields.has("tween") else "spring")
	if fields.has("smooth"):
		rate = fields.positive("smooth")
	elif fields.has("tween"):
		duration = own.positive("duration")
		easing = FliptweenEase.parse(own.text("ease", "linear"))
		own.require(easing != null, "ease", "is not an ease")
	elif own.has("stiffness"):
		spring = FliptweenSpring.new(own.positive("stiffness"), own.not_negative("damping"), own.positive("mass", 1.0))
	else:
		var bounce := own.number("bounce", 0.0)
		if own.require(bounce > -1.0 and bounce <= 1.0, "bounce", "must be above -1, and at most 1"):
			spring = FliptweenSpring.from_duration(own.positive("duration", 0.5), bounce)
