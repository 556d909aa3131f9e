extends CharacterBody2D
## Moves the body, and tells the character what is going on. The character's states choose its animations.

signal popped

const Balloon := preload("balloon.gd")

## In pixels and seconds.
const SPEED := 90.0
const ACCELERATION := 700.0
const GRAVITY := 620.0
const JUMP_HEIGHT := 44.0

@onready var hero: FliptweenCharacter = $Hero


func _ready() -> void:
	hero.box_entered.connect(_on_box_entered)


func _physics_process(delta: float) -> void:
	var stands := hero.state("body") == "hurt" or (is_on_floor() and hero.state("body").begins_with("attack"))
	var wanted := 0.0 if stands else SPEED * Input.get_axis("left", "right")
	velocity.x = move_toward(velocity.x, wanted, ACCELERATION * delta)
	velocity.y += GRAVITY * delta
	if is_on_floor() and not stands and Input.is_action_just_pressed("jump"):
		velocity.y = -sqrt(2.0 * GRAVITY * JUMP_HEIGHT)
	move_and_slide()

	hero.set_input("speed", velocity.x)
	hero.set_input("vy", velocity.y)
	hero.set_input("grounded", is_on_floor())
	if Input.is_action_just_pressed("attack"):
		hero.fire("attack")


func _on_box_entered(box: FliptweenBox, other: Node2D) -> void:
	if box.box_name == "blade" and other is Balloon:
		other.pop()
		popped.emit()
	elif box.box_name == "body" and other.is_in_group("thorns"):
		hero.fire("hit")
		velocity.y = -120.0
