@tool
extends AcceptDialog
## What the Map menu's dialogs share: options, a preview that follows them, and a
## progress bar with Cancel. Closing it cancels too.

const HgFields := preload("fields.gd")
const Preview := preload("preview.gd")
const Widgets := preload("../widgets.gd")
const Worker := preload("worker.gd")

const SIZE := Vector2(800, 620)
## The preview waits this long for more typing or dragging.
const SETTLING_MSEC := 250

## A TileTerrain or a CliffMap.
var terrain: Node3D

var _fields := HgFields.new()
var _preview := Preview.new()
var _worker := Worker.new()
var _bar := ProgressBar.new()
var _stop := Widgets.button("Cancel", "Stops the work. Nothing is changed.", _cancel)
var _shield := Control.new()
var _is_stale := false
var _changed_at := 0
var _is_confirmed := false
var _is_running := false
var _has_written := false


func _init() -> void:
	dialog_hide_on_ok = false
	add_cancel_button("Close")
	add_child(_worker)
	var scroll := ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	scroll.add_child(_fields)
	_fields.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var options := MarginContainer.new()
	options.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	options.add_child(scroll)
	options.add_child(_shield)
	var body := HBoxContainer.new()
	body.size_flags_vertical = Control.SIZE_EXPAND_FILL
	body.add_theme_constant_override("separation", Widgets.scaled(12.0))
	body.add_child(options)
	body.add_child(_preview)
	var column := VBoxContainer.new()
	column.add_child(body)
	column.add_child(_progress_row())
	add_child(column)

	_fields.changed.connect(_on_changed)
	confirmed.connect(_on_confirmed)
	visibility_changed.connect(_on_visibility_changed)
	GDExtensionManager.extension_unloading.connect(hide.unbind(1))


func _process(_delta: float) -> void:
	if not visible:
		return
	if not is_instance_valid(terrain) or not terrain.is_inside_tree():
		hide()
		return
	var is_settled := Time.get_ticks_msec() - _changed_at >= SETTLING_MSEC
	if _is_confirmed and _is_ready_to_run() and not _is_working():
		_is_confirmed = false
		_is_running = true
		_run()
	elif _is_stale and is_settled and not _is_running and not _is_working():
		_is_stale = false
		_start_preview()
	_show_progress()


func open(subject: Node3D) -> void:
	terrain = subject
	_on_opened()
	_show_options()
	_preview.show_picture(null)
	_preview.show_text([])
	_is_stale = true
	popup_centered_clamped(SIZE * EditorInterface.get_editor_scale(), 0.9)


## Whether the preview is up to date, and no job is under way.
func is_idle() -> bool:
	return not (_is_stale or _is_confirmed or _is_running or _is_working())


func _on_opened() -> void:
	pass


## Shows the options that apply, and no others.
func _show_options() -> void:
	pass


func _start_preview() -> void:
	pass


func _can_confirm() -> bool:
	return not _fields.value("path").is_empty()


func _is_ready_to_run() -> bool:
	return true


## Starts the job, which must end in `_finish`.
func _run() -> void:
	pass


func _finish(facts: Array, notes: Array = [], error: String = "") -> void:
	_is_running = false
	_is_stale = false
	_show_text(facts, notes, error)


func _note_written(path: String) -> void:
	_has_written = _has_written or path.begins_with("res://")


func _finish_cancelled() -> void:
	_finish(["Cancelled. Nothing was changed."])


func _show_text(facts: Array, notes: Array = [], error: String = "") -> void:
	_preview.show_text(facts, notes.map(_fields.reworded), _fields.reworded(error))


func _on_changed(_key: String) -> void:
	_is_stale = true
	_changed_at = Time.get_ticks_msec()
	if not _is_running:
		_worker.cancel()
	_show_options()


func _is_working() -> bool:
	return _worker.is_busy()


func _get_progress() -> float:
	return _worker.get_progress()


func _cancel() -> void:
	_is_confirmed = false
	_worker.cancel()


func _abandon() -> void:
	_worker.abandon()


func _on_confirmed() -> void:
	if not _is_running:
		_is_confirmed = true
		_worker.cancel()


func _on_visibility_changed() -> void:
	if visible:
		return
	_abandon()
	_is_confirmed = false
	_is_running = false
	# The editor moves its own progress panel into the foremost dialog, and this one may be freed.
	for panel in find_children("*", "ProgressDialog", false, false):
		panel.reparent(get_tree().root)
	# Not sooner, as Godot may put up a dialog of its own to import them.
	if _has_written:
		_has_written = false
		EditorInterface.get_resource_filesystem().scan.call_deferred()


func _show_progress() -> void:
	var progress := _get_progress() if _is_working() else 0.0
	var is_busy := _is_running or _is_confirmed
	_bar.get_parent().modulate.a = 1.0 if _is_working() else 0.0
	_bar.indeterminate = is_nan(progress)
	_bar.value = 0.0 if is_nan(progress) else progress
	_stop.disabled = not _is_working() or is_nan(progress)
	_shield.visible = is_busy
	_fields.modulate.a = 0.5 if is_busy else 1.0
	get_ok_button().disabled = is_busy or not _can_confirm()


func _progress_row() -> Control:
	_bar.name = "Progress"
	_bar.max_value = 1.0
	_bar.editor_preview_indeterminate = true
	_bar.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_bar.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_stop.size_flags_horizontal = Control.SIZE_FILL
	var row := HBoxContainer.new()
	row.add_child(_bar)
	row.add_child(_stop)
	return row
