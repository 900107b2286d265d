class_name StrategyCamera
extends Camera3D
## Looks down at a place on the ground, and pans, zooms and turns round it.

const NEAREST := 18.0
const FARTHEST := 110.0
const ZOOM_STEP := 1.12
## Of the distance to the ground, each second.
const PAN_RATE := 0.9
const TURN_RATE := 1.8
const TURN_PER_PIXEL := 0.006
const EDGE_PIXELS := 8.0
const EASE_RATE := 12.0
## How far inside the map's edge the focus stays, as a share of the distance.
const MARGIN := 0.45

@export var terrain: TileTerrain

var focus := Vector3.ZERO
var distance := 60.0
var turn := 0.0
## Off, it heeds neither keys nor mouse.
var is_steered := true
## Where the mouse is on the screen.
var pointer := Vector2.ZERO

var _has_pointer := false


func _notification(what: int) -> void:
	if what in [NOTIFICATION_WM_MOUSE_EXIT, NOTIFICATION_WM_WINDOW_FOCUS_OUT]:
		_has_pointer = false


func _process(delta: float) -> void:
	if is_steered:
		var keys := Input.get_vector("pan_left", "pan_right", "pan_forward", "pan_back")
		_pan((keys + _get_edge_push()).limit_length() * PAN_RATE * delta)
		turn += Input.get_axis("turn_left", "turn_right") * TURN_RATE * delta
	_keep_over_the_map()
	transform = transform.interpolate_with(_get_goal(), 1.0 - exp(-EASE_RATE * delta))


func _input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse:
		pointer = mouse.position
		_has_pointer = true


func _unhandled_input(event: InputEvent) -> void:
	if not is_steered:
		return
	var click := event as InputEventMouseButton
	var motion := event as InputEventMouseMotion
	if click and click.pressed and click.button_index == MOUSE_BUTTON_WHEEL_UP:
		_zoom(-1.0)
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_zoom(1.0)
	elif event is InputEventPanGesture:
		_zoom((event as InputEventPanGesture).delta.y)
	elif motion and motion.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		turn -= motion.relative.x * TURN_PER_PIXEL


## Ends the easing, so that the view is at its goal now.
func settle() -> void:
	_keep_over_the_map()
	transform = _get_goal()


## The ground under the mouse, as TileTerrain.raycast gives it. It needs no physics.
func pick_ground() -> Dictionary:
	return terrain.raycast_from_camera(self, pointer)


func _pan(share: Vector2) -> void:
	focus += Vector3(share.x, 0, share.y).rotated(Vector3.UP, turn) * distance


func _zoom(steps: float) -> void:
	distance = clampf(distance * ZOOM_STEP ** steps, NEAREST, FARTHEST)


func _get_edge_push() -> Vector2:
	var inside := get_viewport().get_visible_rect().grow(-EDGE_PIXELS)
	var push := (pointer - pointer.clamp(inside.position, inside.end)).sign()
	return push if _has_pointer else Vector2.ZERO


func _keep_over_the_map() -> void:
	var extent := terrain.get_extent()
	var corner := Vector3(MARGIN, 0, MARGIN) * distance
	var far_corner := Vector3(extent.x, 0, extent.y) - corner
	focus = terrain.to_global(terrain.to_local(focus).clamp(corner, far_corner))
	# The mean of several places, so that the view does not jump at each cliff.
	for index in 16:
		var height := terrain.get_height(
			focus + Vector3(index % 4 - 1.5, 0, (index >> 2) - 1.5) * 6
		)
		focus.y += 0.0 if is_nan(height) else height / 16.0


func _get_goal() -> Transform3D:
	var pitch := remap(distance, NEAREST, FARTHEST, -0.66, -0.92)
	var facing := Basis.from_euler(Vector3(pitch, turn, 0))
	return Transform3D(facing, focus + facing.z * distance)
