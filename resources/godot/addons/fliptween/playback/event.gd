@tool
class_name FliptweenEvent
extends RefCounted
## Something that happened in a player's step. A text that does not apply is empty.

enum Kind {
	NAMED,  ## A playhead met an event.
	FINISHED,  ## An animation that plays once ran into its end.
	INTERRUPTED,  ## A play was ended before that.
	ARRIVED,  ## A node reached its target.
	LEFT,  ## A machine left a state.
	ENTERED,  ## A machine entered a state.
}

var kind: Kind
## Of the event, or of the state.
var name := ""
## The node that arrived, or whose frame or bounce had the event.
var node := ""
var animation := ""
var machine := ""
## The play's id, or 0.
var play := 0


func _init(own_kind: Kind, own_animation: String = "", own_play: int = 0) -> void:
	kind = own_kind
	animation = own_animation
	play = own_play
