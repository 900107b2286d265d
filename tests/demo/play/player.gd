extends Node
## A player's hands and eyes: input events, waiting and checks. A failed check logs an error.

const SCREEN := Vector2i(1280, 720)

var main: Main:
	get:
		return get_tree().current_scene as Main
var battle: Battle:
	get:
		return main.battle
var terrain: TileTerrain:
	get:
		return main.battle.terrain
var minimap: TerrainMinimap:
	get:
		return main.get_node("Hud/Frame/Minimap")

var _pointer := Vector2.ZERO
var _held := 0


func check(condition: bool, claim: String) -> bool:
	if not condition:
		push_error("It is not so that " + claim)
	return condition


func frames(count := 1) -> void:
	for _frame in count:
		await get_tree().process_frame


## Waits for at most `seconds` of the game's own time.
func until(condition: Callable, seconds: float, claim: String) -> bool:
	while seconds > 0.0 and not condition.call():
		await get_tree().process_frame
		seconds -= get_process_delta_time()
	return check(condition.call(), claim)


func press(key: int, frames_held := 1) -> void:
	for is_pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key & KEY_CODE_MASK
		event.physical_keycode = event.keycode
		event.ctrl_pressed = key & KEY_MASK_CTRL != 0
		event.pressed = is_pressed
		_send(event)
		await frames(frames_held if is_pressed else 1)


func point_at(point: Vector2) -> void:
	var event := InputEventMouseMotion.new()
	event.relative = point - _pointer
	_pointer = point
	await _send_mouse(event)


func set_button(button: MouseButton, is_pressed: bool, with_shift := false) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_pressed
	event.shift_pressed = with_shift
	_held = 1 << (button - 1) if is_pressed else 0
	await _send_mouse(event)


func click(point: Vector2, button := MOUSE_BUTTON_LEFT, with_shift := false) -> void:
	await point_at(point)
	await set_button(button, true, with_shift)
	await set_button(button, false, with_shift)


func drag(from: Vector2, to: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	await point_at(from)
	await set_button(button, true)
	for step in 4:
		await point_at(from.lerp(to, (step + 1) / 4.0))
	await set_button(button, false)


## Null unless a button with that title shows.
func find_button(title: String) -> Button:
	for button: Button in get_tree().root.find_children(title, "Button", true, false):
		if button.is_visible_in_tree():
			return button
	return null


func click_button(title: String) -> void:
	var button := find_button(title)
	if check(button != null, "there is a button named " + title):
		await click(button.get_global_rect().get_center())
		await frames(2)


## Where the ground under `at` is on the screen.
func on_screen(at: Vector3) -> Vector2:
	return main.camera.unproject_position(Vector3(at.x, terrain.get_height(at), at.z))


func on_minimap(at: Vector3) -> Vector2:
	return minimap.get_global_transform() * minimap.world_to_minimap(at)


## Brings a place to the middle of the screen, and returns where it then is.
func look_at_place(at: Vector3) -> Vector2:
	await click(on_minimap(at))
	await frames(25)
	return on_screen(at)


func ground_in_the_middle() -> Vector3:
	return terrain.raycast(main.camera.position, -main.camera.basis.z).position


func new_skirmish() -> void:
	if main.mode != Main.Mode.MENU:
		await press(KEY_ESCAPE)
	await click_button("New skirmish")
	await until(terrain.is_navigation_current, 30.0, "the paths are ready")
	await frames(25)


func pieces_of(team: int, kind: PieceKind) -> Array[Piece]:
	return battle.pieces.filter(func(piece): return piece.team == team and piece.kind == kind)


static func apart(a: Vector3, b: Vector3) -> float:
	return Vector2(a.x - b.x, a.z - b.z).length()


func _send_mouse(event: InputEventMouse) -> void:
	event.position = _pointer
	event.global_position = _pointer
	event.button_mask = _held
	_send(event.xformed_by(get_tree().root.get_final_transform()))
	await frames()


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
