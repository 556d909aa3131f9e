@tool
extends RefCounted
## A weight that moves to its goal at a steady rate.

const Basics := preload("../motion/basics.gd")

var goal: float

var _from: float
## Both in seconds.
var _length: float
var _elapsed := 0.0


func _init(from: float, to: float, seconds: float) -> void:
	_from = from
	goal = to
	_length = seconds


func weight() -> float:
	return goal if _elapsed >= _length - Basics.INSTANT else lerpf(_from, goal, _elapsed / _length)


func is_over() -> bool:
	return _elapsed >= _length - Basics.INSTANT


func advance(seconds: float) -> void:
	_elapsed += seconds
