@tool
extends Node
## Turns the mouse and keys in the 3D view into strokes, and keeps the cursor under the pointer.

signal cursor_changed

const HgCursor := preload("cursor.gd")
const HgDock := preload("dock.gd")
const HgDrag := preload("drag.gd")
const EditorView := preload("editor_view.gd")
const Eyedropper := preload("eyedropper.gd")
const Hand := preload("hand.gd")
const Keys := preload("keys.gd")
const Maps := preload("maps.gd")
const Sight := preload("sight.gd")

const MODIFIERS: Array[Key] = [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META]
const CAMERA_BUTTONS := MOUSE_BUTTON_MASK_RIGHT | MOUSE_BUTTON_MASK_MIDDLE
const PICKING := "Click to pick from the ground."

var cursor := HgCursor.new()

var _dock: HgDock
var _brush := TerrainBrush.new()
var _sight := Sight.new(_brush)
var _hand := Hand.new()
var _drag: HgDrag
## The tool in hand or the one that a modifier swaps in. It stays the same through a stroke.
var _tool := {}
## Outlasts a stroke that ends early, so that the editor never sees half a click.
var _owns_button := false
## The 3D view that the pointer was last in, its camera, and the pointer's place there.
var _view: Control
var _camera: Camera3D
var _pointer: Vector2
## Where the cursor last was on the ground. The overlay stays round it.
var _last_place := Vector3.ZERO
var _drawn := []


func _init(dock: HgDock) -> void:
	name = "HighgroundPainter"
	_dock = dock


func _exit_tree() -> void:
	EditorView.show_move_gizmo(true)


## This comes before the editor's shortcuts, so undo, save or delete finds the stroke complete.
func _input(event: InputEvent) -> void:
	_hand.watch(event)
	var key := event as InputEventKey
	if not key or not key.pressed or key.keycode in MODIFIERS:
		return
	if _handle_key_in_stroke(key) if _drag else _has_the_keyboard() and _handle_key(key):
		get_viewport().set_input_as_handled()


func _process(delta: float) -> void:
	# The release is lost if another window takes the focus.
	_owns_button = _owns_button and Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	EditorView.show_move_gizmo(not _dock.has_brush())
	_configure()
	var at: Variant = null
	if _drag:
		at = _continue_stroke(delta)
	elif _is_hovering():
		at = _pick().get("position")
	_place_cursor(at)
	_place_overlay(at)


## Returns whether the event was used up.
func handle(camera: Camera3D, event: InputEvent) -> bool:
	if event is InputEventMouse:
		_pointer = event.position / EditorView.pixel_size(camera)
		if not _drag:
			_camera = camera
			_view = get_viewport().gui_get_hovered_control()
		if event is InputEventMouseButton:
			return _handle_button(event)
		if _drag:
			_brush.pressure = _hand.pressure
			_continue_stroke(0.0)
		# After a stroke that ended early, the editor would take the drag for a move of the node.
		return _owns_button and not event.button_mask & CAMERA_BUTTONS
	return false


func finish_stroke() -> void:
	var drag := _drag
	_drag = null
	if drag:
		drag.finish()


## Until the next frame.
func hide_overlay() -> void:
	_brush.hide_overlay()


## Free look has the letter keys, and so has a drag of the gizmo.
func _has_the_keyboard() -> bool:
	var is_busy := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED or Input.get_mouse_button_mask()
	var focused := get_viewport().gui_get_focus_owner()
	if is_busy or not focused or focused is LineEdit or not _dock.has_tools():
		return false
	return _dock.is_ancestor_of(focused) or EditorView.camera_of(focused)


## These two return whether the key is used up.
func _handle_key_in_stroke(key: InputEventKey) -> bool:
	if key.keycode == KEY_ESCAPE:
		_drag.cancel()
		_drag = null
	elif not _dock.toolbox.nudge(Keys.action_of(key)):
		finish_stroke()
		return false
	return true


func _handle_key(key: InputEventKey) -> bool:
	var toolbox := _dock.toolbox
	var action := Keys.action_of(key)
	if key.keycode == KEY_ESCAPE and toolbox.is_picking():
		toolbox.end_picking(null)
	elif key.keycode == KEY_ESCAPE and _dock.has_brush():
		toolbox.put_brush_down()
	elif action == "pick" and toolbox.pickable() and _is_hovering():
		_pick_setting()
	else:
		return toolbox.nudge(action) or toolbox.switch_tool(action)
	return true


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
	if _owns_button and _dock.toolbox.is_picking():
		_pick_setting()
	elif _owns_button:
		_begin_stroke()
	return _owns_button


func _configure() -> void:
	if not _drag:
		_tool = _dock.toolbox.tool_with(_hand.is_inverting, _hand.is_smoothing)
	_dock.toolbox.configure(_brush, _tool)
	_brush.pressure = _hand.pressure if _drag else 1.0


func _pick_setting() -> void:
	var hit := _pick()
	if hit:
		var property := _dock.toolbox.pickable()
		_dock.toolbox.end_picking(Eyedropper.read(property, _dock.terrain, hit.position))


func _begin_stroke() -> void:
	_configure()
	_brush.pressure = _hand.pressure
	var hit := _pick()
	if not hit or _dock.toolbox.get_problem(_tool):
		return
	# A symmetry that does not fit the map has no points, and the cursor says so.
	var is_possible := not _brush.get_symmetry_points(_dock.terrain, hit.position).is_empty()
	if is_possible and _brush.begin_stroke(_dock.terrain, hit.position) == OK:
		_drag = HgDrag.new(_brush, _dock.terrain, hit.position, _tool.title)


func _continue_stroke(delta: float) -> Variant:
	if not _owns_button or not _dock.has_brush() or not _drag.is_on(_dock.terrain):
		finish_stroke()
		return null
	var from := _camera.project_ray_origin(_pointer)
	return _drag.follow(from, _camera.project_ray_normal(_pointer), delta)


func _is_hovering() -> bool:
	if not _view or Input.get_mouse_button_mask() & CAMERA_BUTTONS:
		return false
	return _dock.has_tools() and get_viewport().gui_get_hovered_control() == _view


func _pick() -> Dictionary:
	var from := _camera.project_ray_origin(_pointer)
	return _brush.pick(_dock.terrain, from, _camera.project_ray_normal(_pointer))


func _place_overlay(at: Variant) -> void:
	if at != null:
		_last_place = at
	var marks_cells := _dock.has_brush() and _dock.toolbox.shows_cells()
	if marks_cells or _dock.has_tools() and _dock.toolbox.guides.shows_overlay():
		_brush.show_overlay(_dock.terrain, _last_place, marks_cells and at != null)
	else:
		hide_overlay()


func _place_cursor(at: Variant) -> void:
	cursor = HgCursor.new()
	if _dock.has_tools():
		cursor.legend = _dock.toolbox.guides.legend()
	if _dock.has_brush():
		cursor.axes = _sight.axes(_dock.terrain, _ground_state(_dock.terrain))
	if at != null:
		cursor.view = _view
		cursor.pointer = _pointer * EditorView.pixel_size(_camera)
		cursor.status = _sight.status(_dock.terrain, at)
		if _dock.toolbox.is_picking():
			cursor.message = PICKING
		elif _dock.has_brush():
			_draw_brush(_dock.terrain, at)
	var picture := cursor.picture() + (EditorView.viewpoints() if _dock.has_brush() else [])
	if picture != _drawn:
		_drawn = picture
		cursor_changed.emit()


## It differs after a stroke or an undo, and for another map or place.
func _ground_state(terrain: Node3D) -> Array:
	var manager := EditorInterface.get_editor_undo_redo()
	var history := manager.get_history_undo_redo(manager.get_object_history_id(terrain))
	var map := Maps.of(terrain).get_instance_id()
	return [map, Maps.corner(terrain), Maps.extent(terrain), history.get_version()]


func _draw_brush(terrain: Node3D, at: Vector3) -> void:
	var problem := _dock.toolbox.get_problem(_tool)
	# In mid-stroke the brush would object to its own work.
	if not problem and not _drag:
		problem = _brush.get_problem(terrain, at)
	cursor.stencil = _dock.toolbox.get_stencil()
	_sight.draw_brush(cursor, terrain, at, _tool, problem)
	if _drag and _brush.tool == TerrainBrush.TOOL_HEIGHT_SLOPE:
		_sight.draw_slope(cursor, _drag.origin, at)
