@tool
extends RefCounted
## The modifier keys that are held, and how a pen is.

var is_inverting: bool:
	get:
		return _has_ctrl or _has_eraser
var is_smoothing := false
var pressure := 1.0

var _has_ctrl := false
var _has_eraser := false
var _last_pressure := 0.0


func watch(event: InputEvent) -> void:
	var key := event as InputEventKey
	# A modifier's own event is not sure to have its flag set.
	if key and key.keycode == (KEY_META if OS.has_feature("macos") else KEY_CTRL):
		_has_ctrl = key.pressed
	elif key and key.keycode == KEY_SHIFT:
		is_smoothing = key.pressed
	elif event is InputEventMouse:
		_has_ctrl = event.is_command_or_control_pressed()
		is_smoothing = event.shift_pressed
	if event is InputEventMouseMotion:
		_has_eraser = event.pen_inverted
		_last_pressure = clampf(event.pressure, 0.0, 1.0)
		pressure = _last_pressure if _last_pressure > 0.0 else pressure
	elif event is InputEventMouseButton and event.pressed:
		# A press has no pressure of its own. A pen reports some just before it, and a mouse none.
		pressure = _last_pressure if _last_pressure > 0.0 else 1.0
