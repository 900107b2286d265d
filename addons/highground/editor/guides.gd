@tool
extends HBoxContainer
## The dock's row for what goes with every tool: the symmetry, the overlay and the grid.

const Memory := preload("memory.gd")
const Widgets := preload("widgets.gd")

## In the order of the SYMMETRY_ constants. The icon for "Half turn" is symmetry_half_turn.svg.
const SYMMETRIES: Dictionary[String, String] = {
	"No symmetry": "The brush makes no copies.",
	"East west": "The west half mirrors the east.",
	"North south": "The north half mirrors the south.",
	"Quarters": "The four quarters mirror each other.",
	"Diagonal": "Mirrors across the line from north-west to south-east.",
	"Antidiagonal": "Mirrors across the line from north-east to south-west.",
	"Diagonals": "Mirrors across both diagonals.",
	"Half turn": "Two parts, turned about the middle.",
	"Quarter turn": "Four parts, turned about the middle.",
	"Eightfold": "Mirrors across both middle lines and both diagonals.",
}
## In the order of the OVERLAY_ constants, with the legend that the 3D view shows.
const OVERLAYS: Dictionary[String, String] = {
	"No overlay": "",
	"Levels": "A colour for each cliff level. Level 0 is green.",
	"Walkable": "Units cannot walk on red.",
	"Buildable": "Nothing can be built on red.",
	"Unreachable": "No way leads to magenta from the largest open ground.",
}

var _symmetry := _menu("Symmetry", SYMMETRIES, "Repeats every stroke about the middle of the map.")
var _overlay := _menu("Overlay", OVERLAYS, "Tints the ground. The game does not show it.")
var _grid := Widgets.small_toggle("Grid", Widgets.icon("Grid lines"), "Shows the cells.")


func _init() -> void:
	add_theme_constant_override("separation", Widgets.scaled(2.0))
	var icon_width := Widgets.scaled(Widgets.SMALL_ICON_SIZE)
	for index in range(1, _symmetry.item_count):
		_symmetry.set_item_icon(index, Widgets.icon("Symmetry " + _symmetry.get_item_text(index)))
		_symmetry.get_popup().set_item_icon_max_width(index, icon_width)
	_symmetry.add_theme_constant_override("icon_max_width", icon_width)
	_symmetry.size_flags_stretch_ratio = 1.15
	_grid.button_pressed = Memory.recall("overlay_grid", false)
	for part: Control in [_symmetry, _overlay, _grid]:
		add_child(part)


func configure(brush: TerrainBrush) -> void:
	brush.symmetry = _symmetry.selected
	brush.overlay_mode = _overlay.selected
	brush.overlay_grid = _grid.button_pressed


func shows_overlay() -> bool:
	return _grid.button_pressed or _overlay.selected != TerrainBrush.OVERLAY_NONE


func legend() -> String:
	return OVERLAYS[_overlay.text]


func choices() -> Dictionary:
	return {
		"Symmetry": _symmetry.text, "Overlay": _overlay.text, "overlay_grid": _grid.button_pressed
	}


static func _menu(title: String, items: Dictionary[String, String], tip: String) -> OptionButton:
	var menu := OptionButton.new()
	menu.name = title
	menu.accessibility_name = title
	menu.tooltip_text = tip
	menu.fit_to_longest_item = false
	menu.clip_text = true
	menu.size_flags_horizontal = SIZE_EXPAND_FILL
	menu.add_theme_font_size_override("font_size", Widgets.scaled(Widgets.CAPTION_SIZE))
	Widgets.narrow(menu, 5.0)
	for item in items:
		menu.add_item(item)
		menu.set_item_tooltip(menu.item_count - 1, items[item])
	menu.select(maxi(items.keys().find(Memory.recall(title, "")), 0))
	return menu
