extends Camera3D
## Looks down at a point. WASD or the arrows move it, a middle drag or Q and E turn, and the wheel
## zooms.

const DEGREES_PER_PIXEL := 0.3
const DEGREES_PER_SECOND := 90.0
const ZOOM_STEP := 1.1

@export var target := Vector3.ZERO
@export var distance := 60.0
@export var nearest := 12.0
@export var furthest := 80.0
@export var yaw_degrees := 0.0
@export var pitch_degrees := 48.0
## How far the target may be moved from where it starts.
@export var reach := 20.0
## If set, the target stays on this terrain, and the camera above it.
@export var terrain: TileTerrain

@onready var _start := target


func _process(delta: float) -> void:
	var across := _axis(KEY_A, KEY_D) + _axis(KEY_LEFT, KEY_RIGHT)
	var back := _axis(KEY_W, KEY_S) + _axis(KEY_UP, KEY_DOWN)
	yaw_degrees += _axis(KEY_Q, KEY_E) * DEGREES_PER_SECOND * delta
	var heading := Vector3(across, 0.0, back).rotated(Vector3.UP, deg_to_rad(yaw_degrees))
	target += heading.limit_length() * distance * 0.6 * delta
	target = _start + (target - _start).limit_length(reach)

	rotation_degrees = Vector3(-pitch_degrees, yaw_degrees, 0.0)
	position = target + basis.z * distance
	if terrain and terrain.data:
		_follow_ground(delta)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		yaw_degrees -= motion.relative.x * DEGREES_PER_PIXEL
		pitch_degrees = clampf(pitch_degrees + motion.relative.y * DEGREES_PER_PIXEL, 5.0, 85.0)
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_UP:
		distance = maxf(distance / ZOOM_STEP, nearest)
	if button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		distance = minf(distance * ZOOM_STEP, furthest)


func _follow_ground(delta: float) -> void:
	var extent := terrain.get_extent()
	target = target.clamp(Vector3(0.0, -INF, 0.0), Vector3(extent.x, INF, extent.y))
	# A height is NAN off the map, and every comparison with NAN is false.
	var lowest := terrain.get_height(position) + near * 8.0
	if position.y < lowest:
		position.y = lowest
	var ground := terrain.get_height(target) + terrain.get_water_depth(target)
	if not is_nan(ground):
		target.y = lerpf(target.y, ground, 1.0 - exp(-2.0 * delta))


func _axis(negative: Key, positive: Key) -> float:
	return (
		int(Input.is_physical_key_pressed(positive)) - int(Input.is_physical_key_pressed(negative))
	)
