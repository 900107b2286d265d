@tool
extends Node
## Turns the mouse and keys in the 3D view into strokes, and keeps the cursor under the pointer.

signal cursor_changed

const Cursor := preload("cursor.gd")
const Dock := preload("dock.gd")
const Drag := preload("drag.gd")
const EditorView := preload("editor_view.gd")
const SculptLimit := preload("sculpt_limit.gd")

const MODIFIERS: Array[Key] = [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META]
const CAMERA_BUTTONS := MOUSE_BUTTON_MASK_RIGHT | MOUSE_BUTTON_MASK_MIDDLE
const REFUSED := Color(1.0, 0.2, 0.15)

var cursor := Cursor.new()

var _dock: Dock
var _brush := TerrainBrush.new()
var _drag: Drag
## Outlasts a stroke that ends early, so that the editor never sees half a click.
var _owns_button := false
## The 3D view that the pointer was last in, its camera, and the pointer's place there.
var _view: Control
var _camera: Camera3D
var _pointer: Vector2
## Where the cursor last was on the ground. The overlay stays round it.
var _last_place := Vector3.ZERO


func _init(dock: Dock) -> void:
	name = "HighgroundPainter"
	_dock = dock


func _exit_tree() -> void:
	EditorView.show_move_gizmo(true)


## This comes before the editor's shortcuts, so undo, save or delete finds the stroke complete.
func _input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not _drag or not key or not key.pressed or key.keycode in MODIFIERS:
		return
	if key.keycode == KEY_ESCAPE:
		_drag.cancel()
		_drag = null
		get_viewport().set_input_as_handled()
	else:
		finish_stroke()


func _process(delta: float) -> void:
	# The release is lost if another window takes the focus.
	_owns_button = _owns_button and Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	EditorView.show_move_gizmo(not _dock.has_brush())
	var at: Variant = null
	if _drag:
		at = _continue_stroke(delta)
	elif _is_hovering():
		at = _pick().get("position")
	_place_cursor(at)
	_place_overlay(at)


## Returns whether the event was used up.
func handle(camera: Camera3D, event: InputEvent) -> bool:
	if event is InputEventKey:
		var puts_brush_down: bool = event.keycode == KEY_ESCAPE and event.pressed
		if puts_brush_down and _dock.has_brush() and not _owns_button:
			_dock.toolbox.put_brush_down()
			get_viewport().set_input_as_handled()
			return true
	elif event is InputEventMouse:
		_pointer = event.position / Cursor.pixel_size(camera)
		if not _drag:
			_camera = camera
			_view = get_viewport().gui_get_hovered_control()
		if event is InputEventMouseButton:
			return _handle_button(event)
		if _drag:
			_continue_stroke(0.0)
		# After a stroke that ended early, the editor would take the drag for a move of the node.
		return _owns_button and not event.button_mask & CAMERA_BUTTONS
	return false


func draw_cursor(view: Control) -> void:
	if view == _view:
		cursor.draw(view)


func finish_stroke() -> void:
	var drag := _drag
	_drag = null
	if drag:
		drag.finish()


## Until the next frame.
func hide_overlay() -> void:
	_brush.hide_overlay()


func _handle_button(click: InputEventMouseButton) -> bool:
	if click.button_index != MOUSE_BUTTON_LEFT:
		if click.button_mask & CAMERA_BUTTONS:
			finish_stroke()
		return false
	finish_stroke()
	if not click.pressed:
		var was_ours := _owns_button
		_owns_button = false
		return was_ours
	# Alt and the left button orbit in the Maya and Modo navigation schemes.
	_owns_button = (
		_dock.has_brush() and not click.alt_pressed and not click.button_mask & CAMERA_BUTTONS
	)
	if _owns_button:
		_begin_stroke()
	return _owns_button


func _begin_stroke() -> void:
	if _dock.toolbox.get_problem():
		return
	var hit := _pick()
	_dock.toolbox.configure(_brush)
	if hit and _brush.begin_stroke(_dock.terrain, hit.position) == OK:
		_drag = Drag.new(_brush, _dock.terrain, hit.position, _dock.toolbox.tool.title)


func _continue_stroke(delta: float) -> Variant:
	if not _owns_button or not _dock.has_brush() or not _drag.is_on(_dock.terrain):
		finish_stroke()
		return null
	var from := _camera.project_ray_origin(_pointer)
	return _drag.follow(from, _camera.project_ray_normal(_pointer), delta)


func _is_hovering() -> bool:
	if not _view or Input.get_mouse_button_mask() & CAMERA_BUTTONS:
		return false
	return _dock.has_brush() and get_viewport().gui_get_hovered_control() == _view


func _pick() -> Dictionary:
	var from := _camera.project_ray_origin(_pointer)
	return _brush.pick(_dock.terrain, from, _camera.project_ray_normal(_pointer))


func _place_overlay(at: Variant) -> void:
	if at != null:
		_last_place = at
	if _dock.has_brush() and _dock.toolbox.shows_cells():
		_brush.show_overlay(_dock.terrain, _last_place, at != null)
	else:
		hide_overlay()


func _place_cursor(at: Variant) -> void:
	var before := cursor.picture()
	cursor = Cursor.new()
	if at != null:
		_shape_cursor(_dock.terrain, at)
	if cursor.picture() != before:
		cursor_changed.emit()


func _shape_cursor(terrain: Node3D, at: Vector3) -> void:
	var toolbox := _dock.toolbox
	toolbox.configure(_brush)
	var problem := toolbox.get_problem()
	# In mid-stroke the brush would object to its own work.
	if not problem and not _drag:
		problem = _brush.get_problem(terrain, at)
	cursor.color = REFUSED if problem else toolbox.tool.color
	var message := problem
	if not problem and terrain is TileTerrain:
		message = SculptLimit.explain(_brush, terrain, at)
	cursor.say(message, _pointer * Cursor.pixel_size(_camera))
	if toolbox.shows_cells():
		cursor.status = _brush.describe_cell(terrain, at)
	if not problem:
		cursor.add_lines(_camera, _brush.get_preview(terrain, at))
	cursor.add_loop(_camera, _brush.get_outline(terrain, at))
	if "hardness" in toolbox.tool.settings:
		cursor.add_loop(_camera, _brush.get_outline(terrain, at, _brush.hardness))
