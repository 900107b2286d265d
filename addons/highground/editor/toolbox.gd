@tool
extends VBoxContainer
## The tabs, buttons and settings that tools.gd lists, and which of them are chosen.

const Guides := preload("guides.gd")
const Keys := preload("keys.gd")
const Memory := preload("memory.gd")
const Tools := preload("tools.gd")
const Settings := preload("settings.gd")
const Widgets := preload("widgets.gd")
const HgSetting := preload("settings/setting.gd")

const SELECT_TIP := "Click other nodes, or move the terrain with its gizmo. Pick a tool to paint."
const RANGE_TIP := "Sculpt Range, in the Inspector, keeps it within %s m of its cliff level."
## Five tabs fit in a row.
const TAB_WIDTH := 46.0

## A tool's row in tools.gd, with a "title" and what its group has. Empty while the brush is down.
var tool := {}
## The top row, which has room for more.
var header := HBoxContainer.new()
var guides := Guides.new()

var _tabs := ButtonGroup.new()
var _buttons := ButtonGroup.new()
var _select := Button.new()
## By each group's tab: the tool that was last used, whose parent is the group's row.
var _last_used: Dictionary[Button, Button] = {}
## By each tool's title.
var _tool_buttons: Dictionary[String, Button] = {}
## By the property that each picks.
var _eyedroppers: Dictionary[String, Button] = {}
var _tip := Widgets.note()
var _settings: Dictionary[String, HgSetting] = {}
var _sculpt_range := 0.0
var _is_on_grid := false
var _shown_shape := -1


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
	add_child(guides)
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
	_take_up(_tool_buttons.get(Memory.recall("tool", ""), _tool_buttons.values()[0]))
	for shortcut: Shortcut in Keys.shortcuts().values():
		shortcut.changed.connect(_write_tooltips)


func _process(_delta: float) -> void:
	if _settings.shape.value != _shown_shape:
		_show_tool()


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


## The tool in hand, or the one that a modifier swaps in for it.
func tool_with(is_inverting: bool, is_smoothing: bool) -> Dictionary:
	var modifier := "shift" if is_smoothing and "shift" in tool else "ctrl" if is_inverting else ""
	if modifier not in tool:
		return tool
	return _tool_buttons["%s %s" % [tool.group, tool[modifier]]].get_meta("tool")


## The dock keeps the settings, because a brush forgets its own when the library is reloaded.
func configure(brush: TerrainBrush, used: Dictionary) -> void:
	guides.configure(brush)
	brush.shape = TerrainBrush.SHAPE_CIRCLE
	brush.radius = 0.0
	brush.min_slope = 0.0
	brush.max_slope = 90.0
	brush.pressure_scales_radius = false
	brush.tool = used.get("tool", brush.tool)
	for property: String in _properties_of(used):
		_settings[property].apply(brush, property)


## Why a tool cannot be used as it is set, or "".
func get_problem(used: Dictionary) -> String:
	for property: String in _properties_of(used):
		if _settings[property].get_problem():
			return _settings[property].get_problem()
	return ""


func get_stencil() -> Texture2D:
	return _settings.image.stencil


## The property that the tool in hand can pick from the ground, or "".
func pickable() -> String:
	for property in _eyedroppers:
		if property in tool.get("settings", []):
			return property
	return ""


## Whether the next click picks instead of painting.
func is_picking() -> bool:
	return pickable() and _eyedroppers[pickable()].button_pressed


## With null it only stops picking.
func end_picking(picked: Variant) -> void:
	for eyedropper: Button in _eyedroppers.values():
		eyedropper.button_pressed = false
	if picked != null:
		_settings[pickable()].adopt(picked)


## Takes an action of keys.gd, and returns whether it changes a setting of the tool in hand.
func nudge(action: String) -> bool:
	for property: String in tool.get("settings", []):
		var index: int = Settings.ALL[property].get("keys", []).find(action)
		if index >= 0:
			_settings[property].nudge(2 * index - 1)
			return true
	return false


## Takes an action of keys.gd, and returns whether it takes up a tool.
func switch_tool(action: String) -> bool:
	for button: Button in _tool_buttons.values():
		var entry: Dictionary = button.get_meta("tool")
		var opens_tab: bool = action == entry.actions[0] and _last_used[entry.tab] == button
		var is_in_tab: bool = action == entry.actions[1] and entry.group == tool.get("group")
		if entry.tab.visible and (opens_tab or is_in_tab):
			_take_up(button)
			return true
	# A digit past the tab's last tool would otherwise turn the view.
	return not tool.is_empty() and action.begins_with(Keys.TOOL_ACTION)


## What is remembered when the editor is next opened.
func choices() -> Dictionary:
	var kept := guides.choices()
	kept.tool = _last_used[_tabs.get_pressed_button() as Button].get_meta("tool").title
	for property in _settings:
		kept[property] = _settings[property].value
	return kept


func put_brush_down() -> void:
	_select.button_pressed = true


func _offer_tools() -> void:
	var first: Button
	for tab in _last_used:
		var entry: Dictionary = _last_used[tab].get_meta("tool")
		tab.visible = not _is_on_grid or entry.get("on_grid", false)
		if tab.visible and not first:
			first = tab
	_write_tooltips()
	if not _tabs.get_pressed_button().visible:
		var was_down := _select.button_pressed
		_take_up(_last_used[first])
		if was_down:
			put_brush_down()


func _write_tooltips() -> void:
	for button: Button in _tool_buttons.values():
		var entry: Dictionary = button.get_meta("tool")
		var title := Keys.annotate(entry.title, entry.actions, ", then ")
		button.tooltip_text = "%s\n%s" % [title, _tip_of(entry)]
		title = Keys.annotate(entry.group, entry.actions.slice(0, 1))
		entry.tab.tooltip_text = "%s\n%s" % [title, entry.group_tip]
	for property in _settings:
		var entry := Settings.ALL[property]
		if "keys" in entry:
			var tip := "%s\n%s" % [Keys.annotate(entry.label, entry["keys"], " and "), entry.tip]
			for part: Control in _settings[property].get_row().get_children().slice(0, 2):
				part.tooltip_text = tip
	for eyedropper: Button in _eyedroppers.values():
		eyedropper.tooltip_text = Keys.annotate("Pick from the ground", ["pick"])


func _properties_of(used: Dictionary) -> Array:
	var properties: Array = used.get("settings", [])
	if "shape" not in properties or _settings.shape.value != TerrainBrush.SHAPE_IMAGE:
		return properties
	return properties.filter(func(it: String) -> bool: return it != "hardness") + Tools.IMAGE


func _tip_of(entry: Dictionary) -> String:
	var tip: String = entry.get("tip", SELECT_TIP)
	return entry.get("grid_tip", tip) if _is_on_grid else tip


## Adds the group's row of tools, and returns its tab.
func _add_group(group: Dictionary) -> Button:
	var tab := Widgets.tab(group.name, group.tip, group.color, _tabs)
	tab.custom_minimum_size.x = Widgets.scaled(TAB_WIDTH)
	tab.pressed.connect(func() -> void: _take_up(_last_used[tab]))
	var line := HBoxContainer.new()
	line.add_theme_constant_override("separation", 0)
	for entry: Dictionary in group.tools:
		var title := "%s %s" % [group.name, entry.name]
		var button := Widgets.toggle(title, "", _buttons)
		Widgets.add_caption(button, entry.name)
		var place := {"title": title, "group": group.name, "group_tip": group.tip, "tab": tab}
		place.actions = [Keys.tab_action(group), Keys.tool_action(line.get_child_count())]
		button.set_meta("tool", entry.merged(group).merged(place))
		button.pressed.connect(_take_up.bind(button))
		_tool_buttons[title] = button
		line.add_child(button)
	_last_used[tab] = line.get_child(0)
	add_child(line)
	return tab


func _take_up(button: Button) -> void:
	var opened: Button = button.get_meta("tool").tab
	_last_used[opened] = button
	for tab in _last_used:
		_last_used[tab].get_parent().visible = tab == opened
	opened.button_pressed = true
	button.button_pressed = true


func _add_setting(property: String, entry: Dictionary) -> void:
	var setting: HgSetting = entry.control.new()
	setting.name = entry.label
	setting.visible = false
	setting.value = Memory.recall(property, entry.default)
	setting.build(entry)
	_settings[property] = setting
	var holder: Control = _settings[entry.beside].get_row() if "beside" in entry else self
	holder.add_child(setting)
	if entry.get("picks", false):
		var icon := Widgets.editor_icon("ColorPick")
		_eyedroppers[property] = Widgets.small_toggle("Pick " + entry.label, icon, "")
		setting.get_row().add_child(_eyedroppers[property])


func _show_tool() -> void:
	var pressed := _buttons.get_pressed_button()
	var last_title: String = tool.get("title", "")
	tool = pressed.get_meta("tool", {}) if pressed else {}
	if tool.get("title", "") != last_title:
		end_picking(null)
	_tip.text = _tip_of(tool)
	if tool.get("tool", -1) in Tools.SCULPTING and _sculpt_range > 0.0:
		_tip.text += " " + RANGE_TIP % Widgets.decimal(_sculpt_range)
	for modifier: String in ["ctrl", "shift"]:
		if modifier in tool and tool[modifier] != tool.name:
			var key := "Cmd" if modifier == "ctrl" and OS.has_feature("macos") else modifier
			_tip.text += " Hold %s for %s." % [key.capitalize(), tool[modifier]]
	_shown_shape = _settings.shape.value
	var properties := _properties_of(tool)
	for property in _settings:
		_settings[property].visible = property in properties
