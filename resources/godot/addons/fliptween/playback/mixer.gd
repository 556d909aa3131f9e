@tool
extends RefCounted
## Runs the plays that it is given: their playheads, weights and events. It never starts one of its own accord.

const EventQueue := preload("event_queue.gd")
const Fade := preload("fade.gd")
const Play := preload("play.gd")
const Timeline := preload("../model/timeline.gd")

## A cross-fade restarts the fades of those that leave, so frequent ones would keep every play for ever.
## It drops those lighter than this.
const FAINTEST := 1e-4

var plays: Array[Play] = []
var events := EventQueue.new()

var _last_id := 0


## Null once the play has left the mix.
func find(id: int) -> Play:
	for play: Play in plays:
		if play.id == id:
			return play
	return null


## The sum of the weights of all but the layers.
func base_weight() -> float:
	var total := 0.0
	for play: Play in plays:
		total += 0.0 if play.is_layer else play.fade.weight()
	return total


## `is_reversed` says that time runs backwards, which decides the end where an animation that plays once starts.
func start(animation: Timeline, options: Options, is_reversed: bool) -> Play:
	var from_end := (options.speed > 0.0 if is_reversed else options.speed < 0.0) and animation.loop == "once"
	var play := Play.new()
	_last_id += 1
	play.id = _last_id
	play.animation = animation
	play.speed = options.speed
	play.fade_out = animation.fade if options.fade < 0.0 else options.fade
	play.fade = Fade.new(0.0, options.weight, play.fade_out)
	play.seek((animation.duration if from_end else 0.0) if is_nan(options.start) else options.start)
	plays.append(play)
	return play


## Starts a play that takes over from all the others but the layers.
## `has_pose_below` says that there is something to fade from even if nothing plays here.
func cross_fade(animation: Timeline, options: Options, is_reversed: bool, has_pose_below: bool) -> Play:
	var seconds := animation.fade if options.fade < 0.0 else options.fade
	var total := base_weight()
	for play: Play in plays:
		if not play.is_layer:
			# All leave together, from the share that each has now, so the sum stays 1.
			play.fade_to(play.fade.weight() / maxf(total, 1.0), 0.0)
			interrupt(play, seconds)
	plays = plays.filter(func(play: Play) -> bool: return play.is_layer or play.fade.weight() >= FAINTEST)
	options.fade = seconds if total > 0.0 or has_pose_below or options.fade >= 0.0 else 0.0
	return start(animation, options, is_reversed)


func interrupt(play: Play, seconds: float) -> void:
	if play.state == Play.State.ACTIVE:
		events.pending.append(FliptweenEvent.new(FliptweenEvent.Kind.INTERRUPTED, play.animation.name, play.id))
	play.state = Play.State.LEAVING
	play.fade_to(0.0, seconds)


## Seconds until the next play runs into its end, up to `most`. `direction` is 1 or -1.
func time_to_next_finish(direction: float, most: float) -> float:
	for play: Play in plays:
		if play.state == Play.State.ACTIVE and play.speed != 0.0:
			most = minf(most, play.animation.distance_to_end(play.position, direction * play.speed) / absf(play.speed))
	return most


## Moves every play on, by no more than `time_to_next_finish`, and finishes those that reach an end.
## It ends the queue's move, so other playheads must have made theirs.
func advance(direction: float, seconds: float) -> void:
	for index: int in plays.size():
		plays[index].advance(direction, seconds, events)
	events.end_move()
	for index: int in range(plays.size() - 1, -1, -1):
		if plays[index].state == Play.State.LEAVING and plays[index].fade.is_over():
			plays.remove_at(index)
	for play: Play in plays:
		if play.state == Play.State.ACTIVE and play.is_at_end:
			play.state = Play.State.FINISHED
			events.pending.append(FliptweenEvent.new(FliptweenEvent.Kind.FINISHED, play.animation.name, play.id))
			if play.is_layer:
				interrupt(play, play.fade_out)


class Options:
	## Seconds. Below 0, the animation's own.
	var fade: float
	var weight: float
	var speed: float
	## Seconds into the animation. NAN for the end that it starts from.
	var start: float

	func _init(own_fade: float = -1.0, own_weight: float = 1.0, own_speed: float = 1.0, own_start: float = NAN) -> void:
		fade = own_fade
		weight = own_weight
		speed = own_speed
		start = own_start
