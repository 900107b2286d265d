@tool
extends VBoxContainer
## Asks for a new map's preset and size, and makes it.

signal closed

const EditorView := preload("editor_view.gd")
const MapActions := preload("map_actions.gd")
const Widgets := preload("widgets.gd")

const MOST_CELLS := 4096
const PRESETS: Array[Dictionary] = [
	{
		"name": "Tile map",
		"tip": "Large cells and gentle sculpting, for maps that get their height from cliffs.",
		"cells": 64,
		"cell_size": 2.0,
		"paint_resolution": 4,
		"sculpt_range": 2.0,
	},
	{
		"name": "Landscape",
		"tip": "Small cells and free sculpting, for hills and mountains.",
		"cells": 256,
		"cell_size": 1.0,
		"paint_resolution": 2,
		"sculpt_range": 0.0,
	},
]
const CELLS := {"min_value": 1, "max_value": MOST_CELLS, "editing_integer": true, "suffix": "cells"}
const CELL_SIZE := {
	"min_value": 0.05, "max_value": 64, "step": 0.01, "hide_slider": true, "suffix": "m"
}

var _terrain: TileTerrain
var _preset: Dictionary
var _about := Widgets.note()
var _width := Widgets.number(CELLS)
var _depth := Widgets.number(CELLS)
var _cell_size := Widgets.number(CELL_SIZE)
var _embed := CheckBox.new()
var _outcome := Widgets.note()
var _cancel := Widgets.button("Cancel", "Keeps the map that is there.", closed.emit)


func _init() -> void:
	var title := Label.new()
	title.text = "New terrain"
	title.theme_type_variation = &"HeaderSmall"
	add_child(title)
	_add_presets()
	add_child(_about)
	_add_number("Width", _width, "Cells along X, up to %d." % MOST_CELLS)
	_add_number("Depth", _depth, "Cells along Z, up to %d." % MOST_CELLS)
	_add_number("Cell size", _cell_size, "The side of a cell, and the height of a cliff level.")

	_embed.name = "Embed"
	_embed.text = "Embed in the scene"
	_embed.tooltip_text = "No separate file, but a text scene gets large and slow to load."
	_embed.toggled.connect(_describe.unbind(1))
	add_child(_embed)
	add_child(_outcome)

	var buttons := HBoxContainer.new()
	buttons.add_child(Widgets.button("Create", "Gives the terrain a flat map.", _create))
	buttons.add_child(_cancel)
	add_child(buttons)
	_choose(PRESETS[0])


func show_terrain(terrain: TileTerrain) -> void:
	_terrain = terrain
	_cancel.visible = terrain.data != null
	_describe()


func _add_presets() -> void:
	var line := HBoxContainer.new()
	var group := ButtonGroup.new()
	for preset in PRESETS:
		var button := Widgets.button(preset.name, preset.tip, _choose.bind(preset))
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = preset == PRESETS[0]
		line.add_child(button)
	add_child(line)


func _add_number(label: String, slider: EditorSpinSlider, tip: String) -> void:
	slider.name = label
	slider.value_changed.connect(_describe.unbind(1))
	add_child(Widgets.row(label, slider, tip))


func _choose(preset: Dictionary) -> void:
	_preset = preset
	_about.text = preset.tip
	_width.value = preset.cells
	_depth.value = preset.cells
	_cell_size.value = preset.cell_size


func _describe() -> void:
	if not is_instance_valid(_terrain):
		return
	var metres := Vector2(_width.value, _depth.value) * _cell_size.value
	var place := "the scene" if _embed.button_pressed else MapActions.free_path(_terrain).get_file()
	_outcome.text = "%.0f × %.0f m, stored in %s." % [metres.x, metres.y, place]
	if _terrain.data:
		var old_place := MapActions.path_when_replaced(_terrain).get_file()
		_outcome.text += " The present map is kept in %s." % old_place


func _create() -> void:
	var cells := Vector2i(roundi(_width.value), roundi(_depth.value))
	var data := TileTerrainData.create(cells + Vector2i.ONE, _cell_size.value)
	data.paint_resolution = _preset.paint_resolution
	if MapActions.replace(_terrain, data, _preset.sculpt_range, _embed.button_pressed):
		EditorView.frame(_terrain)
		closed.emit()
