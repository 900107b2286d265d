@tool
extends VBoxContainer
## The tabs, buttons and settings that tools.gd lists, and which of them are chosen.

const Tools := preload("tools.gd")
const Settings := preload("settings.gd")
const Widgets := preload("widgets.gd")
const Setting := preload("settings/setting.gd")

const SELECT_TIP := "Click other nodes, or move the terrain with its gizmo. Pick a tool to paint."
const RANGE_TIP := "Sculpt Range, in the Inspector, keeps it within %s m of its cliff level."
## Five tabs fit in a row.
const TAB_WIDTH := 46.0

## A tool's row in tools.gd, with a "title" and what its group has. Empty while the brush is down.
var tool := {}
## The top row, which has room for more.
var header := HBoxContainer.new()

var _tabs := ButtonGroup.new()
var _buttons := ButtonGroup.new()
var _select := Button.new()
## By each group's tab: the tool that was last used, whose parent is the group's row.
var _last_used: Dictionary[Button, Button] = {}
var _tip := Widgets.note()
var _settings: Dictionary[String, Setting] = {}
var _sculpt_range := 0.0
var _is_on_grid := false


func _init() -> void:
	_select.name = "Select"
	_select.text = "Select"
	_select.icon = Widgets.editor_icon("ToolSelect")
	_select.tooltip_text = "Puts the brush down (Esc)."
	_select.theme_type_variation = &"FlatButton"
	_select.toggle_mode = true
	_select.button_group = _buttons
	header.add_child(_select)
	add_child(header)
	var tabs := HFlowContainer.new()
	for gap: String in ["h_separation", "v_separation"]:
		tabs.add_theme_constant_override(gap, Widgets.scaled(2.0))
	add_child(tabs)
	for group in Tools.GROUPS:
		tabs.add_child(_add_group(group))
	add_child(HSeparator.new())
	for property in Settings.ALL:
		_add_setting(property, Settings.ALL[property])
	_tip.name = "Tip"
	add_child(_tip)
	_buttons.pressed.connect(_show_tool.unbind(1))
	_tabs.get_buttons()[0].button_pressed = true
	_open_group(_tabs.get_pressed_button())


func show_terrain(terrain: Node3D) -> void:
	_is_on_grid = terrain is CliffMap
	_sculpt_range = 0.0 if _is_on_grid else terrain.sculpt_range
	for property in _settings:
		if _is_on_grid:
			_settings[property].show_cliff_map(terrain)
		else:
			_settings[property].show_terrain(terrain)
	_offer_tools()
	_show_tool()


## Whether the overlay goes with the tool in hand.
func shows_cells() -> bool:
	return _is_on_grid or tool.get("shows_cells", false)


## The dock keeps the settings, because a brush forgets its own when the library is reloaded.
func configure(brush: TerrainBrush) -> void:
	brush.tool = tool.tool
	brush.shape = TerrainBrush.SHAPE_CIRCLE
	brush.radius = 0.0
	for property: String in tool.settings:
		_settings[property].apply(brush, property)


## Why the tool cannot be used as it is set, or "".
func get_problem() -> String:
	for property: String in tool.settings:
		if _settings[property].get_problem():
			return _settings[property].get_problem()
	return ""


func put_brush_down() -> void:
	_select.button_pressed = true


func _offer_tools() -> void:
	var first: Button
	for tab in _last_used:
		var entry: Dictionary = _last_used[tab].get_meta("tool")
		tab.visible = not _is_on_grid or entry.get("on_grid", false)
		if tab.visible and not first:
			first = tab
		for button: Button in _last_used[tab].get_parent().get_children():
			entry = button.get_meta("tool")
			button.tooltip_text = "%s\n%s" % [entry.title, _tip_of(entry)]
	if not _tabs.get_pressed_button().visible:
		var was_down := _select.button_pressed
		first.button_pressed = true
		_open_group(first)
		if was_down:
			put_brush_down()


func _tip_of(entry: Dictionary) -> String:
	var tip: String = entry.get("tip", SELECT_TIP)
	return entry.get("grid_tip", tip) if _is_on_grid else tip


## Adds the group's row of tools, and returns its tab.
func _add_group(group: Dictionary) -> Button:
	var tab := Widgets.tab(group.name, group.tip, group.color, _tabs)
	tab.custom_minimum_size.x = Widgets.scaled(TAB_WIDTH)
	tab.pressed.connect(_open_group.bind(tab))
	var line := HBoxContainer.new()
	line.add_theme_constant_override("separation", 0)
	for entry: Dictionary in group.tools:
		var title := "%s %s" % [group.name, entry.name]
		var button := Widgets.toggle(title, "", _buttons)
		Widgets.add_caption(button, entry.name)
		button.set_meta("tool", entry.merged(group).merged({"title": title}))
		button.pressed.connect(func() -> void: _last_used[tab] = button)
		line.add_child(button)
	_last_used[tab] = line.get_child(0)
	add_child(line)
	return tab


func _open_group(opened: Button) -> void:
	for tab in _last_used:
		_last_used[tab].get_parent().visible = tab == opened
	_last_used[opened].button_pressed = true


func _add_setting(property: String, entry: Dictionary) -> void:
	var setting: Setting = entry.control.new()
	setting.name = entry.label
	setting.value = entry.default
	setting.build(entry)
	_settings[property] = setting
	add_child(setting)


func _show_tool() -> void:
	var pressed := _buttons.get_pressed_button()
	tool = pressed.get_meta("tool", {}) if pressed else {}
	_tip.text = _tip_of(tool)
	if tool.get("tool", -1) in Tools.SCULPTING and _sculpt_range > 0.0:
		_tip.text += " " + RANGE_TIP % Widgets.decimal(_sculpt_range)
	for property in _settings:
		_settings[property].visible = property in tool.get("settings", [])
