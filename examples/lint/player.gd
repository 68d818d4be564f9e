# The arrow keys walk, and Space jumps.
extends CharacterBody2D

const SPEED: float = 120
const JUMP: float = 290


func _physics_process(delta: float) -> void:
	var keys: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if motion_mode == MOTION_MODE_FLOATING:
		velocity = keys * SPEED
	else:
		velocity = Vector2(signf(keys.x) * SPEED, velocity.y) + get_gravity() * delta
		if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
			velocity.y = -JUMP
	move_and_slide()
