@tool
extends "res://runner/test_case.gd"
## A real mouse and keyboard, through xdotool. Each call returns when the editor has had the event.

const LEFT := 1
const RIGHT := 3
const WHEEL_UP := 4
const PATIENCE_SECONDS := 60.0

var _events: Array[InputEvent] = []
var _held := {}


func _enter_tree():
	get_tree().root.window_input.connect(_on_window_input)


## With no window manager, Godot would take the focus on the first press. X reports that as a loss
## and a gain, and the loss cancels the click.
func take_focus():
	var handle := DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE)
	_xdotool(["windowfocus", "--sync", handle])
	await frames(2)


func let_go():
	for button in _held.keys():
		await release(button)


## Fails the case if `condition` does not come true.
func until(condition: Callable, what: String) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_SECONDS * 1000.0
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			return check(false, "waited in vain for " + what)
		await frames()
	return true


func move_mouse(to: Vector2):
	var pixel := Vector2i(to.round())
	var on_screen := pixel + get_window().position
	if DisplayServer.mouse_get_position() == on_screen:
		await move_mouse(to + Vector2.ONE)
	var has_arrived := func(event):
		return event is InputEventMouseMotion and Vector2i(event.position) == pixel
	await _send(["mousemove", on_screen.x, on_screen.y], has_arrived)


## For when the editor has captured the mouse, and only its movement counts.
func nudge_mouse():
	_xdotool(["mousemove_relative", 5, 0])


func press(button := LEFT):
	_held[button] = true
	await _send(["mousedown", button], func(it): return it is InputEventMouseButton and it.pressed)


func release(button := LEFT):
	_held.erase(button)
	await _send(
		["mouseup", button], func(it): return it is InputEventMouseButton and not it.pressed
	)


func click_at(place: Vector2):
	await move_mouse(place)
	await press()
	await release()


func click(control: Control):
	check(control.is_visible_in_tree(), "%s is on the screen" % control.name)
	await scroll_to(control)
	await click_at(place_in(control, control.size / 2.0))


## As a user must when the Output panel has made the dock short.
func scroll_to(control: Control):
	var holder := control.get_parent()
	while holder and holder is not ScrollContainer:
		holder = holder.get_parent()
	if holder and not holder.get_global_rect().has_point(control.get_global_rect().get_center()):
		holder.ensure_control_visible(control)
		await frames(2)


## Takes xdotool's names, such as "ctrl+shift+z" or "Escape".
func key(combination: String):
	await _send_keys(["key", combination])


func type(text: String):
	await _send_keys(["type", "--", text])


## From a control's own coordinates to the main window's.
func place_in(control: Control, local: Vector2) -> Vector2:
	var window := control.get_window()
	var origin := Vector2(window.position) if window.is_embedded() else Vector2.ZERO
	return origin + control.global_position + local


## A key that does nothing follows the others, to tell when they have all arrived.
func _send_keys(arguments: Array):
	_xdotool(arguments)
	var is_last := func(it):
		return it is InputEventKey and it.keycode == KEY_CTRL and not it.pressed
	await _send(
		["key", "Control_R"],
		func(it): return is_last.call(it) and it.location == KEY_LOCATION_RIGHT
	)


func _send(arguments: Array, is_awaited: Callable):
	_events.clear()
	_xdotool(arguments)
	await until(func(): return _events.any(is_awaited), "xdotool %s" % [arguments])
	await frames(2)


func _xdotool(arguments: Array):
	if OS.execute("xdotool", arguments.map(func(it): return str(it))) != 0:
		check(false, "xdotool %s failed" % [arguments])


func _on_window_input(event: InputEvent):
	_events.append(event)
