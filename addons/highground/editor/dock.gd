@tool
extends PanelContainer
## The panel beside the 3D view: the toolbox, or the form for a new terrain or automatic paint.

enum HgMapItem { NEW, MOVE_TO_FILE, MAKE_UNIQUE, PAINT, IMPORT, EXPORT, BAKE, RESIZE }

const AutoPaintForm := preload("auto_paint_form.gd")
const FileWindows := preload("files/windows.gd")
const MapActions := preload("map_actions.gd")
const Maps := preload("maps.gd")
const Memory := preload("memory.gd")
const NewTerrainForm := preload("new_terrain_form.gd")
const Palettes := preload("palettes.gd")
const TerrainSection := preload("terrain_section.gd")
const Toolbox := preload("toolbox.gd")
const Widgets := preload("widgets.gd")

const WIDTH := 272.0
## The choices are written this often, in case the editor crashes.
const MEMORY_SECONDS := 3.0

var toolbox := Toolbox.new()
## A TileTerrain or a CliffMap.
var terrain: Node3D:
	set(value):
		terrain = value
		_is_replacing = false
		_is_painting = false
		_is_stale = true

var _form := NewTerrainForm.new()
var _paint_form := AutoPaintForm.new()
var _terrain_section := TerrainSection.new()
var _file_windows := FileWindows.new()
var _menu := MenuButton.new()
var _map_size := Widgets.note()
var _notice := VBoxContainer.new()
var _notice_text := Widgets.note()
var _notice_buttons: Dictionary[HgMapItem, Button] = {}
var _is_replacing := false
var _is_painting := false
var _is_stale := true
var _can_save_edits := false
var _shown_id := 0
var _shown_state := []
var _followed: Array[Resource] = []


func _init() -> void:
	name = "Highground"
	custom_minimum_size.x = Widgets.scaled(WIDTH)
	var margin := StyleBoxEmpty.new()
	margin.set_content_margin_all(Widgets.scaled(4.0))
	add_theme_stylebox_override("panel", margin)

	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	for part: Control in [_notice, toolbox, _terrain_section, _form, _paint_form]:
		column.add_child(part)
	var scroll := ScrollContainer.new()
	scroll.name = "Scroll"
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(column)
	add_child(scroll)
	add_child(_file_windows)

	_build_menu()
	_build_notice()
	_form.closed.connect(_set_replacing.bind(false))
	_form.import_wanted.connect(_on_map_item.bind(HgMapItem.IMPORT))
	_paint_form.closed.connect(_set_painting.bind(false))
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(mark_stale)
	history.version_changed.connect(mark_stale)
	var timer := Timer.new()
	timer.wait_time = MEMORY_SECONDS
	timer.autostart = true
	timer.timeout.connect(_remember)
	add_child(timer)


func _exit_tree() -> void:
	_remember()


func _process(_delta: float) -> void:
	if _has_terrain() and (_is_stale or _state() != _shown_state):
		_refresh()


func mark_stale() -> void:
	_is_stale = true


## Whether a click in the 3D view should paint.
func has_brush() -> bool:
	return has_tools() and _can_save_edits and not toolbox.tool.is_empty()


## Whether it shows the toolbox, for a terrain that has ground.
func has_tools() -> bool:
	var is_ready := _has_terrain() and Maps.has_ground(terrain)
	# Until then the tool may be one that only the last terrain took.
	return is_ready and terrain.get_instance_id() == _shown_id and toolbox.is_visible_in_tree()


func _remember() -> void:
	Memory.keep(toolbox.choices())


func _has_terrain() -> bool:
	return is_instance_valid(terrain) and terrain.is_part_of_edited_scene()


## What a script can change with no signal at all.
func _state() -> Array:
	var state := [Maps.of(terrain), Maps.extent(terrain), terrain.cliff_styles.duplicate()]
	if terrain is TileTerrain:
		state.append(terrain.color_map_tint)
		return state + [terrain.palette, terrain.prop_palette, terrain.sculpt_range]
	state += [terrain.get_cell_size(), terrain.level_height, terrain.terrain]
	if terrain.grid:
		state.append(terrain.grid.max_level)
	if Maps.under(terrain):
		state += [terrain.terrain.data, Maps.cells(terrain.terrain), Maps.extent(terrain.terrain)]
	return state


func _build_menu() -> void:
	_map_size.name = "Map size"
	_map_size.autowrap_mode = TextServer.AUTOWRAP_OFF
	_map_size.clip_text = true
	_map_size.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_map_size.size_flags_horizontal = SIZE_EXPAND_FILL
	_map_size.mouse_filter = MOUSE_FILTER_PASS
	toolbox.header.add_child(_map_size)
	_menu.name = "Map"
	_menu.text = "Map"
	_menu.icon = Widgets.editor_icon("GuiOptionArrow")
	_menu.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_menu.flat = false
	_menu.theme_type_variation = &"FlatMenuButton"
	var items := _menu.get_popup()
	items.add_item("New terrain...", HgMapItem.NEW)
	items.add_item("Move to a file", HgMapItem.MOVE_TO_FILE)
	items.set_item_tooltip(-1, "Moves an embedded map to a binary file beside the scene.")
	items.add_item("Make unique", HgMapItem.MAKE_UNIQUE)
	items.set_item_tooltip(-1, "Gives this terrain its own copy of the map.")
	items.add_item("Paint automatically...", HgMapItem.PAINT)
	items.set_item_tooltip(-1, "Paints the whole of a TileTerrain by its slopes and heights.")
	items.add_item("Import...", HgMapItem.IMPORT)
	items.set_item_tooltip(-1, "Heightmaps, masks, textures, and maps made elsewhere.")
	items.add_item("Export...", HgMapItem.EXPORT)
	items.set_item_tooltip(-1, "Heights, masks and colour as images, or the map as a file.")
	items.add_item("Bake...", HgMapItem.BAKE)
	items.set_item_tooltip(-1, "A plain scene or glTF that needs no addon.")
	items.add_item("Resize...", HgMapItem.RESIZE)
	items.set_item_tooltip(-1, "Crops, extends or resamples the map, and keeps what is on it.")
	items.id_pressed.connect(_on_map_item)
	toolbox.header.add_child(_menu)


func _build_notice() -> void:
	var warning := EditorInterface.get_editor_theme().get_color("warning_color", "Editor")
	_notice.name = "Notice"
	_notice_text.add_theme_color_override("font_color", warning)
	_notice_text.self_modulate.a = 1.0
	_notice.add_child(_notice_text)
	var items := _menu.get_popup()
	for item: HgMapItem in [HgMapItem.MAKE_UNIQUE, HgMapItem.MOVE_TO_FILE]:
		_notice_buttons[item] = Widgets.button(
			items.get_item_text(item), items.get_item_tooltip(item), _on_map_item.bind(item)
		)
		_notice.add_child(_notice_buttons[item])
	_notice.add_child(HSeparator.new())


func _on_map_item(item: HgMapItem) -> void:
	match item:
		HgMapItem.NEW:
			_set_replacing(true)
		HgMapItem.MOVE_TO_FILE:
			MapActions.move_to_file(terrain)
		HgMapItem.MAKE_UNIQUE:
			MapActions.make_unique(terrain)
		HgMapItem.PAINT:
			_set_painting(true)
		HgMapItem.IMPORT:
			_set_replacing(false)
			_file_windows.open_import(terrain)
		HgMapItem.EXPORT:
			_file_windows.open_export(terrain)
		HgMapItem.BAKE:
			_file_windows.open_bake(terrain)
		HgMapItem.RESIZE:
			_file_windows.open_resize(terrain)


func _set_replacing(is_replacing: bool) -> void:
	_is_replacing = is_replacing
	mark_stale()


func _set_painting(is_painting: bool) -> void:
	_is_painting = is_painting
	mark_stale()


func _refresh() -> void:
	_is_stale = false
	_shown_id = terrain.get_instance_id()
	_shown_state = _state()
	_follow_palettes()
	_form.visible = _is_replacing or not Maps.of(terrain)
	_paint_form.visible = _is_painting and not _form.visible
	toolbox.visible = not _form.visible and not _paint_form.visible
	_terrain_section.visible = toolbox.visible and terrain is CliffMap
	_notice.hide()
	if _form.visible:
		_form.show_terrain(terrain)
	else:
		toolbox.show_terrain(terrain)
		_show_size()
		_show_storage()
	if _paint_form.visible:
		_paint_form.show_terrain(terrain)
	if _terrain_section.visible:
		_terrain_section.show_map(terrain)


func _follow_palettes() -> void:
	for palette in _followed:
		palette.changed.disconnect(mark_stale)
	var palettes := [terrain.palette, terrain.prop_palette] if terrain is TileTerrain else []
	_followed.assign(palettes.filter(is_instance_valid))
	for palette in _followed:
		palette.changed.connect(mark_stale)


func _show_size() -> void:
	var cells := Maps.cells(terrain)
	var metres := Maps.extent(terrain)
	var level_height: float = (terrain if terrain is CliffMap else terrain.data).level_height
	_map_size.text = "%d × %d" % [cells.x, cells.y]
	var tip := "%s cells, or %.0f × %.0f m.\nA cliff level is %.2f m."
	_map_size.tooltip_text = tip % [_map_size.text, metres.x, metres.y, level_height]


func _show_storage() -> void:
	var data := Maps.of(terrain)
	var foreign_scene := Palettes.foreign_scene(data)
	_can_save_edits = foreign_scene.is_empty()
	var is_slow := Maps.is_large(data) and not Maps.is_streamed(data) and _can_save_edits
	var can_move := is_slow or data.is_built_in() and _can_save_edits
	_menu.get_popup().set_item_disabled(HgMapItem.MOVE_TO_FILE, not can_move)
	for item: HgMapItem in [HgMapItem.PAINT, HgMapItem.RESIZE]:
		_menu.get_popup().set_item_disabled(item, terrain is CliffMap or not _can_save_edits)
	for item: HgMapItem in [HgMapItem.IMPORT, HgMapItem.EXPORT]:
		_menu.get_popup().set_item_disabled(item, terrain is CliffMap)
	var new_item := "New grid..." if terrain is CliffMap else "New terrain..."
	_menu.get_popup().set_item_text(HgMapItem.NEW, new_item)
	_menu.tooltip_text = "The map is embedded." if data.is_built_in() else data.resource_path

	var sharers := MapActions.sharers(terrain)
	_notice.visible = not _can_save_edits or is_slow or not sharers.is_empty()
	_notice_buttons[HgMapItem.MAKE_UNIQUE].visible = not is_slow
	_notice_buttons[HgMapItem.MOVE_TO_FILE].visible = is_slow
	if not _can_save_edits:
		var text := "This map is embedded in %s. Paint it there, or make a copy for this scene."
		_notice_text.text = text % foreign_scene.get_file()
	elif is_slow:
		_notice_text.text = "Until this large map has a .terrain file, every save packs all of it."
	elif sharers:
		_notice_text.text = "%s has the same map, so painting changes both." % sharers[0].name
