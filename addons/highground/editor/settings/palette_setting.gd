@tool
extends "setting.gd"
## Named thumbnails of a palette's entries. Dropping files on them, or "+", adds more.

const Palettes := preload("../palettes.gd")

const THUMBNAIL := 44.0
const COLUMN := 50.0

var _terrain: Node3D
var _list := ItemList.new()
var _is_growing := false
var _tip: String
var _types: Array[StringName]


func adopt(new_value: Variant) -> void:
	if _list.item_count > 0:
		value = clampi(new_value, 0, _list.item_count - 1)
		_list.select(value)


## `types` are the classes of resource that can be added, which `what` names for the user.
func _build_list(entry: Dictionary, types: Array[StringName], what: String) -> void:
	var plus := Button.new()
	Widgets.make_plus(plus, "Add to " + entry.label, "Adds %s from the project." % what)
	plus.pressed.connect(EditorInterface.popup_quick_open.bind(_add_file, types))
	_build_list_with(plus, entry, types)


func _build_list_with(plus: Button, entry: Dictionary, types: Array[StringName]) -> void:
	_tip = entry.tip
	_types = types
	var hint := Widgets.note("Drop files here")
	hint.autowrap_mode = TextServer.AUTOWRAP_OFF
	hint.clip_text = true
	hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	hint.add_theme_font_size_override("font_size", Widgets.scaled(Widgets.CAPTION_SIZE))
	var line := Widgets.row(entry.label, hint)
	line.add_child(plus)
	add_child(line)

	_list.icon_mode = ItemList.ICON_MODE_TOP
	_list.allow_search = false
	_list.max_columns = 0
	_list.same_column_width = true
	_list.auto_height = true
	_list.custom_minimum_size.y = Widgets.scaled(THUMBNAIL)
	_list.fixed_icon_size = Vector2i.ONE * Widgets.scaled(THUMBNAIL)
	_list.fixed_column_width = Widgets.scaled(COLUMN)
	_list.texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	_list.add_theme_font_size_override("font_size", Widgets.scaled(Widgets.CAPTION_SIZE))
	_list.add_theme_constant_override("h_separation", Widgets.scaled(4.0))
	_frame_the_chosen()
	_list.resized.connect(_reveal_new_row)
	_list.set_drag_forwarding(Callable(), _can_drop_data, _drop_data)
	add_child(_list)


func _can_drop_data(_at: Vector2, data: Variant) -> bool:
	return not _usable_files(data).is_empty()


func _drop_data(_at: Vector2, data: Variant) -> void:
	_add_files(_usable_files(data))


## Adds the resources to the terrain's palette, and chooses them.
func _add(_resources: Array[Resource]) -> void:
	pass


func _add_item(title: String, icon: Texture2D) -> void:
	var index := _list.add_item(title, icon)
	_list.set_item_tooltip(index, "%d: %s\n%s" % [index, title, _tip])


## The theme's own highlight is hard to see behind a picture.
func _frame_the_chosen() -> void:
	var accent := EditorInterface.get_editor_theme().get_color("accent_color", "Editor")
	var frame := StyleBoxFlat.new()
	frame.bg_color = Color(accent, 0.2)
	frame.border_color = accent
	frame.set_border_width_all(Widgets.scaled(1.0))
	frame.set_corner_radius_all(Widgets.scaled(3.0))
	for state: String in ["", "_focus"]:
		_list.add_theme_stylebox_override("selected" + state, frame)
		_list.add_theme_stylebox_override("hovered_selected" + state, frame)


func _usable_files(dragged: Variant) -> PackedStringArray:
	var usable := PackedStringArray()
	if dragged is Dictionary:
		for path: String in dragged.get("files", []):
			var type := EditorInterface.get_resource_filesystem().get_file_type(path)
			if _types.any(func(it: StringName) -> bool: return ClassDB.is_parent_class(type, it)):
				usable.append(path)
	return usable


## The dialog gives no path when it is cancelled.
func _add_file(path: String) -> void:
	if path:
		_add_files([path])


func _add_files(paths: PackedStringArray) -> void:
	var resources: Array[Resource] = []
	for path in paths:
		resources.append(load(path))
	if null not in resources:
		_add(resources)
		_is_growing = true


## New entries go at the end, which may be below the dock's edge.
func _reveal_new_row() -> void:
	if _is_growing:
		_is_growing = false
		var scroll: ScrollContainer = find_parent("Scroll")
		await get_tree().process_frame
		scroll.ensure_control_visible(_list)
