@tool
extends VBoxContainer
## The buttons and settings that tools.gd lists, and which of them are chosen.

const Tools := preload("tools.gd")
const Widgets := preload("widgets.gd")
const Setting := preload("settings/setting.gd")

const SELECT_TIP := "Click other nodes, or move the terrain with its gizmo. Pick a tool to paint."

## A tool's row in tools.gd, with its group's "color" and a "title". Empty while the brush is down.
var tool := {}
## The top row, which has room for more.
var header := HBoxContainer.new()

var _buttons := ButtonGroup.new()
var _select := Button.new()
var _title := Label.new()
var _tip := Widgets.note()
var _settings: Dictionary[String, Setting] = {}


func _init() -> void:
	_select.name = "Select"
	_select.text = "Select"
	_select.icon = Widgets.editor_icon("ToolSelect")
	_select.tooltip_text = "Puts the brush down (Esc)."
	_select.theme_type_variation = &"FlatButton"
	_select.toggle_mode = true
	_select.button_group = _buttons
	_select.toggled.connect(_show_tool.unbind(1))
	header.add_child(_select)
	header.add_spacer(false)
	add_child(header)
	var groups := VBoxContainer.new()
	groups.add_theme_constant_override("separation", 0)
	for group in Tools.GROUPS:
		groups.add_child(_make_group(group))
	add_child(groups)
	add_child(HSeparator.new())
	_title.theme_type_variation = &"HeaderSmall"
	add_child(_title)
	for property in Tools.SETTINGS:
		_add_setting(property, Tools.SETTINGS[property])
	add_child(_tip)
	var first: Button = find_child("Height Raise", true, false)
	first.button_pressed = true


func show_terrain(terrain: TileTerrain) -> void:
	for property in _settings:
		_settings[property].show_terrain(terrain)


## The dock keeps the settings, because a brush forgets its own when the library is reloaded.
func configure(brush: TerrainBrush) -> void:
	brush.tool = tool.tool
	for property: String in tool.settings:
		brush.set(property, _settings[property].value)


func put_brush_down() -> void:
	_select.button_pressed = true


func _make_group(group: Dictionary) -> Control:
	var line := HFlowContainer.new()
	line.add_theme_constant_override("h_separation", 0)
	for entry: Dictionary in group.tools:
		var title := "%s %s" % [group.name, entry.name]
		var button := Widgets.toggle(title, "%s\n%s" % [title, entry.tip], _buttons)
		button.set_meta("tool", entry.merged({"title": title, "color": group.color}))
		button.toggled.connect(_show_tool.unbind(1))
		line.add_child(button)
	return Widgets.row(group.name, line)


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
	_title.text = tool.get("title", "Select")
	_tip.text = tool.get("tip", SELECT_TIP)
	for property in _settings:
		_settings[property].visible = property in tool.get("settings", [])
