extends "res://runner/test_case.gd"
## Opens the scenes of godot-project/examples, and works them through the mouse and the keys.

var example: Node


func open(example_name: String) -> Node:
	example = load("res://examples/%s/%s.tscn" % [example_name, example_name]).instantiate()
	add_child(example)
	await frames(3)
	return example


## Frames do not wait for the clock, but threads and sockets do.
func until(condition: Callable):
	while not condition.call():
		OS.delay_msec(4)
		await frames()


## Moves the mouse over a global place, as `camera` or the window's own shows it.
func point_at(place: Vector3, camera: Camera3D = null) -> Vector2:
	camera = camera if camera else get_viewport().get_camera_3d()
	var motion := InputEventMouseMotion.new()
	motion.position = camera.unproject_position(place)
	if camera.get_viewport() is SubViewport:
		motion.position += camera.get_viewport().get_parent().global_position
	get_viewport().push_input(motion, true)
	return motion.position


func click(place: Vector3, button := MOUSE_BUTTON_LEFT, shift := false, camera: Camera3D = null):
	var pixel := point_at(place, camera)
	for pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.position = pixel
		event.button_index = button
		event.shift_pressed = shift
		event.pressed = pressed
		get_viewport().push_input(event, true)
	await frames(2)


func press(key: Key, held_frames := 1):
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await frames(held_frames if pressed else 2)


func on_ground(terrain: Node3D, at: Vector3) -> Vector3:
	return Vector3(at.x, terrain.get_height(at), at.z)
