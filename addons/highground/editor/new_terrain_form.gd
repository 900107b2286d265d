@tool
extends VBoxContainer
## Asks for a new map's preset and size, or for a CliffMap's new grid, and makes it.

signal closed
signal import_wanted

const EditorView := preload("editor_view.gd")
const HillsFields := preload("hills_fields.gd")
const MapActions := preload("map_actions.gd")
const Maps := preload("maps.gd")
const Widgets := preload("widgets.gd")

const MOST_CELLS := 32768
const MOST_GRID_CELLS := 4096
## A terrain that is wider than whole cells by no more than this share of one needs no more.
const ROUNDING := 2e-4
const PRESETS: Array[Dictionary] = [
	{
		"name": "Tile map",
		"tip": "Large cells and gentle sculpting, for maps that get their height from cliffs.",
		"cells": 64,
		"cell_size": 2.0,
		"paint_resolution": 4,
		"sculpt_range": 2.0,
		"hill_height": 2.0,
		"hill_spacing": 56.0,
	},
	{
		"name": "Landscape",
		"tip": "Small cells and free sculpting, for hills and mountains.",
		"cells": 256,
		"cell_size": 1.0,
		"paint_resolution": 2,
		"sculpt_range": 0.0,
		"hill_height": 18.0,
		"hill_spacing": 140.0,
	},
	{
		"name": "World",
		"tip": "Kilometres of land, which is read from its file as the camera comes near.",
		"cells": 4096,
		"cell_size": 1.0,
		"paint_resolution": 1,
		"sculpt_range": 0.0,
		"hill_height": 320.0,
		"hill_spacing": 2000.0,
	},
]
const CELLS := {"min_value": 1, "max_value": MOST_CELLS, "editing_integer": true, "suffix": "cells"}
const CELL_SIZE := {
	"min_value": 0.05, "max_value": 64, "step": 0.01, "hide_slider": true, "suffix": "m"
}

var _terrain: Node3D
var _preset: Dictionary
var _title := Widgets.heading("")
var _presets := HBoxContainer.new()
var _fit := CheckBox.new()
var _about := Widgets.note()
var _width := Widgets.number(CELLS)
var _depth := Widgets.number(CELLS)
var _cell_size := Widgets.number(CELL_SIZE)
var _hills := HillsFields.new()
var _embed := CheckBox.new()
var _outcome := Widgets.note()
var _create_button := Widgets.button("Create", "Gives the terrain a new map.", _create)
var _cancel := Widgets.button("Cancel", "Keeps the map that is there.", closed.emit)
var _import := Widgets.button(
	"Import a file...", "Starts from a heightmap, or a map made elsewhere.", import_wanted.emit
)


func _init() -> void:
	add_child(_title)
	_add_presets()
	add_child(_about)
	_fit.name = "Fit"
	_fit.text = "Fit to the terrain"
	_fit.tooltip_text = "Moves the grid to the terrain's corner, and covers all of that."
	_fit.button_pressed = true
	_fit.toggled.connect(_describe.unbind(1))
	add_child(_fit)
	_add_number("Width", _width, "Cells along X.")
	_add_number("Depth", _depth, "Cells along Z.")
	_add_number("Cell size", _cell_size, "The side of a cell, and the height of a cliff level.")
	_hills.changed.connect(_describe)
	add_child(_hills)

	_embed.name = "Embed"
	_embed.text = "Embed in the scene"
	_embed.tooltip_text = "No separate file, but a text scene gets large and slow to load."
	_embed.toggled.connect(_describe.unbind(1))
	add_child(_embed)
	add_child(_outcome)

	var buttons := HBoxContainer.new()
	buttons.add_child(_create_button)
	buttons.add_child(_cancel)
	add_child(buttons)
	add_child(_import)
	_choose(PRESETS[0])


func show_terrain(terrain: Node3D) -> void:
	_terrain = terrain
	var is_grid := terrain is CliffMap
	_title.text = "New grid" if is_grid else "New terrain"
	for slider: EditorSpinSlider in [_width, _depth]:
		slider.max_value = MOST_GRID_CELLS if is_grid else MOST_CELLS
	_presets.visible = not is_grid
	_hills.visible = not is_grid
	_import.visible = not is_grid
	_cell_size.get_parent().visible = not is_grid
	_fit.visible = Maps.under(terrain) != null
	_cancel.visible = Maps.of(terrain) != null
	_describe()


func _add_presets() -> void:
	var group := ButtonGroup.new()
	for preset in PRESETS:
		var button := Widgets.button(preset.name, preset.tip, _choose.bind(preset))
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = preset == PRESETS[0]
		_presets.add_child(button)
	add_child(_presets)


func _add_number(label: String, slider: EditorSpinSlider, tip: String) -> void:
	slider.name = label
	slider.value_changed.connect(_describe.unbind(1))
	add_child(Widgets.row(label, slider, tip))


func _choose(preset: Dictionary) -> void:
	_preset = preset
	_width.value = preset.cells
	_depth.value = preset.cells
	_cell_size.value = preset.cell_size
	_hills.suggest(preset.hill_height, preset.hill_spacing)
	_describe()


func _describe() -> void:
	if not is_instance_valid(_terrain):
		return
	var cell_size := _cell_size.value
	_about.text = _preset.tip
	if _terrain is CliffMap:
		cell_size = _terrain.get_cell_size()
		_about.text = "Cells are %s m. A WorldGrid sets that." % Widgets.decimal(cell_size)
	for slider: Control in [_width, _depth]:
		slider.get_parent().visible = not _fits()
	var metres := _cells() * cell_size
	_embed.visible = not _is_large()
	var is_embedded := _embed.visible and _embed.button_pressed
	var place := "the scene" if is_embedded else MapActions.path_for_new(_terrain).get_file()
	_outcome.text = "%.0f × %.0f m, stored in %s." % [metres.x, metres.y, place]
	if Maps.of(_terrain):
		var old_place := MapActions.path_when_replaced(_terrain).get_file()
		_outcome.text += " The present %s is kept in %s." % [Maps.noun(_terrain), old_place]
	var problem := _hills.problem(_cells() + Vector2i.ONE) if _hills.visible else ""
	_create_button.disabled = not problem.is_empty()
	if problem:
		_outcome.text = problem


func _is_large() -> bool:
	return _terrain is TileTerrain and Maps.are_many(_cells())


func _fits() -> bool:
	return _fit.visible and _fit.button_pressed


func _cells() -> Vector2i:
	if not _fits():
		return Vector2i(roundi(_width.value), roundi(_depth.value))
	var cells: Vector2 = Maps.extent(_terrain.terrain) / _terrain.get_cell_size()
	return Vector2i((cells - Vector2.ONE * ROUNDING).ceil()).maxi(1)


func _create() -> void:
	if _create_grid() if _terrain is CliffMap else _create_map():
		EditorView.frame(_terrain)
		closed.emit()


func _create_map() -> bool:
	var data := _hills.make_map(_cells() + Vector2i.ONE, _cell_size.value)
	if not data:
		return false
	# Paint at two texels to a cell is six times the size of the heights.
	data.paint_resolution = 1 if _is_large() else _preset.paint_resolution
	return MapActions.new_terrain(_terrain, data, _preset.sculpt_range, _embed.button_pressed)


func _create_grid() -> bool:
	var grid := CliffGrid.create(_cells())
	return grid and MapActions.new_grid(_terrain, grid, _fits(), _embed.button_pressed)
