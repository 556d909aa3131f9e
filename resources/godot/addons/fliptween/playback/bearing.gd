@tool
extends RefCounted
## The direction in which one machine's character looks, and what it shows for that.

const Basics := preload("../motion/basics.gd")
const Bearing := preload("bearing.gd")
const Machine := preload("../model/machine.gd")

const EAST := 0
const WEST := 4
## Cosines that differ by less are a tie.
const SAME_ANGLE := 1e-9
## Ties that the present point is not part of go to the earliest of these: sideways first, and up or down last.
const POINTS_BY_PREFERENCE: Array[int] = [0, 4, 1, 3, 7, 5, 2, 6]

## The last direction that was not (0, 0). A Vector2 would round it, and so break ties.
var x: float
var y := 0.0
## The sign of the last x that was not 0.
var side: float
## The point of the compass that last played. It wins a tie, so a diagonal between two points turns nothing.
var point: int
var is_mirrored := false


func _init(art_direction: float) -> void:
	x = art_direction
	side = art_direction
	point = EAST if art_direction > 0.0 else WEST


## Of a formula's value, so that sums and products of it stay finite.
static func moderated(value: float) -> float:
	return 0.0 if absf(value) < 1.0 / Basics.MAGNITUDE else clampf(value, -Basics.MAGNITUDE, Basics.MAGNITUDE)


func take_direction_of(other: Bearing) -> void:
	x = other.x
	y = other.y
	side = other.side


## `mirroring` is the bearing of the machine that mirrors, and null in that machine itself.
func follow(machine: Machine, inputs: PackedFloat64Array, mirroring: Bearing) -> void:
	if machine.facing_x == null:
		if mirroring:
			take_direction_of(mirroring)
		return
	var new_x := moderated(machine.facing_x.of(inputs))
	var new_y := moderated(machine.facing_y.of(inputs)) if machine.facing_y else 0.0
	if new_x != 0.0 or new_y != 0.0:
		x = new_x
		y = new_y
	if new_x != 0.0:
		side = signf(new_x)


func turn(state: Machine.State, art_direction: float, mirroring: Bearing) -> void:
	if not state.has_compass():
		is_mirrored = mirroring == null and side != art_direction
		point = EAST if side > 0.0 else WEST
		return
	# Only one machine mirrors. The others see their directions through its mirror.
	var angle := atan2(y, -x if mirroring and mirroring.is_mirrored else x)
	var best := -2.0
	for other: int in [point] + POINTS_BY_PREFERENCE:
		var cosine := cos(angle - other * PI / 4.0)
		var can_show := state.plays_towards(other) or (mirroring == null and state.plays_towards(_opposite(other)))
		if can_show and cosine > best + SAME_ANGLE:
			best = cosine
			point = other
	is_mirrored = not state.plays_towards(point)


## The point whose animation plays.
func shown_point() -> int:
	return _opposite(point) if is_mirrored else point


## With east and west swapped.
static func _opposite(other: int) -> int:
	return posmod(WEST - other, 8)
