extends Node2D
## Keeps the score.

var score := 0


func _on_player_popped() -> void:
	score += 1
	$Score.text = "Popped: %d" % score
