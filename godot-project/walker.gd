extends CharacterBody3D
## Walks with WASD or the arrow keys, and jumps with Space.

const SPEED := 9.0
const GRAVITY := 30.0
## Enough to get up one cliff level.
const JUMP_SPEED := 12.5
const LOST_BELOW := -40.0

@export var terrain: TileTerrain

@onready var _start := global_position
@onready var _figure: Node3D = $Figure


func _physics_process(delta: float) -> void:
	var across := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	var along := _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)
	var heading := Vector2(across, along).normalized()
	velocity = Vector3(heading.x * SPEED, velocity.y - GRAVITY * delta, heading.y * SPEED)
	if is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
		velocity.y = JUMP_SPEED
	if heading:
		var angle := atan2(heading.x, heading.y)
		_figure.rotation.y = lerp_angle(_figure.rotation.y, angle, 14.0 * delta)
	move_and_slide()
	_stay_in_the_world()


func _stay_in_the_world() -> void:
	if global_position.y < LOST_BELOW:
		global_position = _start
		velocity = Vector3.ZERO
	# The brush can raise the ground over the walker's feet. In a hole the height is NAN.
	var ground := terrain.get_height(global_position)
	if ground > global_position.y + 0.05:
		global_position.y = ground


static func _held(key: Key, other_key: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other_key))
