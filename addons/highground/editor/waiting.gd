@tool
extends RefCounted
## Waits for work on a thread, behind a progress bar with Cancel.
##
## The caller is not suspended, because a save has to be over before Godot runs the game or quits.
## No node is processed meanwhile, so the panel is drawn straight onto the foremost window.

const EditorView := preload("editor_view.gd")
const Widgets := preload("widgets.gd")

## Shorter work shows nothing.
const PATIENCE_MSEC := 300
const FRAME_MSEC := 100
## It covers the dialog that Godot shows as it saves.
const SIZE := Vector2(520, 120)
const BUTTON := Vector2(96, 30)
const MARGIN := 14.0
const BAR := 12.0
const VEIL := Color(0.0, 0.0, 0.0, 0.45)
## Above embedded windows.
const LAYER := 2048

var _title: String
var _job: Object
var _can_cancel: bool
var _is_cancelled := false
var _thread := Thread.new()
var _result: Variant
var _root := EditorInterface.get_base_control().get_window()
var _window := _root.get_last_exclusive_window()
var _theme := EditorInterface.get_editor_theme()


## Returns what `work` returns. `job` has `get_progress` and `cancel`.
static func run(title: String, job: Object, work: Callable, can_cancel: bool = true) -> Variant:
	var waiting := new()
	waiting._title = title
	waiting._job = job
	waiting._can_cancel = can_cancel
	return waiting._wait(work)


## Where Cancel is, in a window of `size`.
static func cancel_rect(size: Vector2) -> Rect2:
	var scale := EditorInterface.get_editor_scale()
	var end := (size + SIZE * scale) / 2.0 - Vector2.ONE * MARGIN * scale
	return Rect2((end - BUTTON * scale).round(), BUTTON * scale)


func _wait(work: Callable) -> Variant:
	_thread.start(work)
	_rest(PATIENCE_MSEC)
	if _thread.is_alive():
		_show_until_done()
	_join()
	return _result


func _show_until_done() -> void:
	var canvas := RenderingServer.canvas_create()
	var item := RenderingServer.canvas_item_create()
	RenderingServer.canvas_item_set_parent(item, canvas)
	RenderingServer.viewport_attach_canvas(_window.get_viewport_rid(), canvas)
	RenderingServer.viewport_set_canvas_stacking(_window.get_viewport_rid(), canvas, LAYER, 0)
	var native := _root if _window.is_embedded() else _window
	native.window_input.connect(_on_input)
	# The library may be reloaded when the editor gets the focus.
	GDExtensionManager.extension_unloading.connect(_on_library_unloading)
	var windows: Array = [_root] + _root.find_children("*", "Window", true, false)
	windows = windows.filter(
		func(it: Window) -> bool: return it.visible and not it.gui_disable_input
	)
	for window: Window in windows:
		window.gui_disable_input = true
	EditorView.freeze(true)

	while _thread.is_alive():
		_draw(item)
		RenderingServer.force_draw()
		_rest(FRAME_MSEC)
		DisplayServer.process_events()
		Input.flush_buffered_events()
		if _is_cancelled:
			_job.cancel()

	EditorView.freeze(false)
	for window: Window in windows.filter(is_instance_valid):
		window.gui_disable_input = false
	GDExtensionManager.extension_unloading.disconnect(_on_library_unloading)
	native.window_input.disconnect(_on_input)
	RenderingServer.free_rid(item)
	RenderingServer.free_rid(canvas)


func _rest(msec: int) -> void:
	var end := Time.get_ticks_msec() + msec
	while _thread.is_alive() and Time.get_ticks_msec() < end:
		OS.delay_msec(2)


func _join() -> void:
	if _thread.is_started():
		_result = _thread.wait_to_finish()


func _on_library_unloading(_library: GDExtension) -> void:
	_join()


func _on_input(event: InputEvent) -> void:
	var is_escape: bool = event is InputEventKey and event.keycode == KEY_ESCAPE
	var is_click: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	if is_click:
		var origin := Vector2(_window.position) if _window.is_embedded() else Vector2.ZERO
		is_click = cancel_rect(_window.size).has_point(event.position - origin)
	if _can_cancel and event.is_pressed() and (is_escape or is_click):
		_is_cancelled = true


func _draw(item: RID) -> void:
	var size := SIZE * EditorInterface.get_editor_scale()
	var panel := Rect2(((Vector2(_window.size) - size) / 2.0).round(), size)
	var inside := panel.grow(-Widgets.scaled(MARGIN))
	var button := cancel_rect(_window.size)
	var line := Rect2(inside.position, Vector2(inside.size.x, Widgets.scaled(20.0)))
	var bar := Rect2(line.position.x, line.end.y + Widgets.scaled(8.0), line.size.x, 0.0)
	bar.size.y = Widgets.scaled(BAR)
	var progress: float = _job.get_progress()

	RenderingServer.canvas_item_clear(item)
	RenderingServer.canvas_item_add_rect(item, Rect2(Vector2.ZERO, _window.size), VEIL)
	_fill(item, panel.grow(1.0), "contrast_color_2")
	_fill(item, panel, "base_color")
	_fill(item, bar, "dark_color_3")
	_fill(item, Rect2(bar.position, bar.size * Vector2(progress, 1.0)), "accent_color")
	_write(item, _title, line, HORIZONTAL_ALIGNMENT_LEFT)
	line.position.y = button.get_center().y - line.size.y / 2.0
	var status := "Stopping..." if _is_cancelled else "%d%%" % (progress * 100.0)
	_write(item, status, line, HORIZONTAL_ALIGNMENT_LEFT)
	if _can_cancel and not _is_cancelled:
		_theme.get_stylebox("hover", "Button").draw(item, button)
		_write(item, "Cancel", button, HORIZONTAL_ALIGNMENT_CENTER)


func _fill(item: RID, rect: Rect2, color: String) -> void:
	RenderingServer.canvas_item_add_rect(item, rect, _theme.get_color(color, "Editor"))


func _write(item: RID, text: String, rect: Rect2, alignment: HorizontalAlignment) -> void:
	var font := _theme.get_font("main", "EditorFonts")
	var size := _theme.get_font_size("main_size", "EditorFonts")
	var baseline := rect.get_center().y + (font.get_ascent(size) - font.get_descent(size)) / 2.0
	var start := Vector2(rect.position.x, baseline).round()
	var color := _theme.get_color("font_color", "Editor")
	font.draw_string(item, start, text, alignment, rect.size.x, size, color)
