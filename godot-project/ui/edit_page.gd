extends Control
## The map editor's part of the HUD. It only sets properties of a TerrainBrush.

const TOOLS: Dictionary[String, Dictionary] = {
	"Cliff up": {"tool": TerrainBrush.TOOL_CLIFF_UP},
	"Cliff down": {"tool": TerrainBrush.TOOL_CLIFF_DOWN},
	"Ramp": {"tool": TerrainBrush.TOOL_RAMP_ADD},
	"Water": {"tool": TerrainBrush.TOOL_WATER_SHALLOW},
	"Drain": {"tool": TerrainBrush.TOOL_WATER_REMOVE},
	"Hill": {"tool": TerrainBrush.TOOL_HEIGHT_RAISE},
	"Hollow": {"tool": TerrainBrush.TOOL_HEIGHT_LOWER},
	"Road": {"tool": TerrainBrush.TOOL_TEXTURE_PAINT, "layer": Ground.Layer.DIRT},
	"Trees": {"tool": TerrainBrush.TOOL_PROP_SCATTER},
	"Fell": {"tool": TerrainBrush.TOOL_PROP_ERASE},
}
const CONTROLS: Dictionary[String, String] = {
	"Drag": "Paint",
	"F2": "Play on this map",
	"WASD, edges": "Pan",
	"Wheel": "Zoom",
	"Q, E, middle drag": "Turn",
}
const SIZE_STEP := 1.25
const SMALLEST := 1.5
const LARGEST := 16.0

var _editor: MapEditor
var _undo: Button
var _redo: Button


func _process(_delta: float) -> void:
	_undo.disabled = not _editor.history.has_undo()
	_redo.disabled = not _editor.history.has_redo()


func build(editor: MapEditor) -> void:
	_editor = editor
	var status := Widgets.add_panel(self, PRESET_TOP_LEFT, VBoxContainer.new())
	Widgets.add_label(status, "Map editor", &"Heading")
	Widgets.add_label(status, "Paths, fog and the minimap follow every stroke.", &"Hint")

	var grid := GridContainer.new()
	grid.columns = 5
	Widgets.add_panel(self, PRESET_CENTER_BOTTOM, grid)
	var group := ButtonGroup.new()
	for title in TOOLS:
		var key := KEY_0 + (grid.get_child_count() + 1) % 10
		var button := Widgets.add_button(grid, title, _choose.bind(title), key)
		button.toggle_mode = true
		button.button_group = group
	group.get_buttons()[0].button_pressed = true
	_choose(TOOLS.keys()[0])

	Widgets.add_button(grid, "Smaller", _resize.bind(1.0 / SIZE_STEP), KEY_X)
	Widgets.add_button(grid, "Larger", _resize.bind(SIZE_STEP), KEY_C)
	grid.add_child(Control.new())
	_undo = Widgets.add_button(grid, "Undo", editor.undo, KEY_MASK_CTRL | KEY_Z)
	_redo = Widgets.add_button(grid, "Redo", editor.redo, KEY_MASK_CTRL | KEY_Y)
	Widgets.add_controls(self, CONTROLS)


func _choose(title: String) -> void:
	for property: String in TOOLS[title]:
		_editor.brush.set(property, TOOLS[title][property])


func _resize(factor: float) -> void:
	_editor.brush.radius = clampf(_editor.brush.radius * factor, SMALLEST, LARGEST)
