@tool
extends HBoxContainer
## A path to type or browse for, inside the project or not.

signal changed

const Widgets := preload("../widgets.gd")

## Between the paths, where several files may be chosen.
const SEPARATOR := ";"

var mode := EditorFileDialog.FILE_MODE_OPEN_FILE
## As EditorFileDialog's.
var filters := PackedStringArray()
var path: String:
	get:
		return _line.text.strip_edges().trim_prefix('"').trim_suffix('"')
	set(value):
		_line.text = value
		_line.caret_column = value.length()

var _line := LineEdit.new()
var _browser: EditorFileDialog


func _init() -> void:
	_line.size_flags_horizontal = SIZE_EXPAND_FILL
	_line.placeholder_text = "Type a path, or browse"
	_line.text_changed.connect(changed.emit.unbind(1))
	add_child(_line)
	var browse := Button.new()
	browse.name = "Browse"
	browse.accessibility_name = "Browse"
	browse.icon = Widgets.editor_icon("Folder")
	browse.pressed.connect(_browse)
	add_child(browse)


static func split(text: String, separator: String = SEPARATOR) -> PackedStringArray:
	var parts := PackedStringArray()
	for part in text.split(separator, false):
		parts.append(part.strip_edges())
	return parts


func _browse() -> void:
	if not _browser:
		_browser = EditorFileDialog.new()
		_browser.access = EditorFileDialog.ACCESS_FILESYSTEM
		_browser.file_selected.connect(_choose_one)
		_browser.dir_selected.connect(_choose_one)
		_browser.files_selected.connect(_choose)
		add_child(_browser)
	_browser.file_mode = mode
	_browser.filters = filters
	var last := ProjectSettings.globalize_path(path.get_slice(SEPARATOR, 0))
	if not DirAccess.dir_exists_absolute(last.get_base_dir()) or last.is_relative_path():
		_browser.current_dir = ProjectSettings.globalize_path("res://")
	elif mode == EditorFileDialog.FILE_MODE_OPEN_DIR:
		_browser.current_dir = last
	else:
		_browser.current_path = last
	_browser.popup_file_dialog()


func _choose_one(chosen: String) -> void:
	_choose([chosen])


func _choose(chosen: PackedStringArray) -> void:
	path = (SEPARATOR + " ").join(Array(chosen).map(ProjectSettings.localize_path))
	changed.emit()
