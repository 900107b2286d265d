@tool
extends "job_window.gd"
## Crops, extends or resamples a TileTerrain's map, as one undo step.

enum HgWay { CROP, RESAMPLE }

const Copies := preload("copies.gd")
const MapActions := preload("../map_actions.gd")
const Maps := preload("../maps.gd")

const CORNER := {"min_value": -32768, "max_value": 32768}
const CELLS := {"min_value": 1, "max_value": 32768}
const PAINT_RESOLUTIONS := [1, 2, 4]
const OPTIONS: Dictionary[String, Dictionary] = {
	"way":
	{
		"label": "Change",
		"choices": ["Crop or extend", "Resample"],
		"tip": "The land that the map covers, or how many cells it has for the same land.",
	},
	"area_start":
	{
		"label": "From cell",
		"number": CORNER,
		"axes": ["x", "z"],
		"tip": "The new north-west corner. Below 0 it adds land to the west or north.",
	},
	"cells": {"label": "Cells", "number": CELLS, "axes": ["x", "z"], "tip": "The new size."},
	"stays":
	{
		"label": "Keep the ground in place",
		"value": true,
		"tip": "Moves the terrain to its new corner, but not its children.",
	},
	"keeps_shape": {"label": "Keep the shape", "value": true, "tip": "Z follows X."},
	"paint_resolution":
	{
		"label": "Paint",
		"choices": ["1 texel to a cell", "2 × 2 texels", "4 × 4 texels"],
		"tip": "How fine soft paint and colour can be.",
	},
}
const SHOWN: Dictionary[HgWay, Array] = {
	HgWay.CROP: ["way", "area_start", "cells", "stays"],
	HgWay.RESAMPLE: ["way", "cells", "keeps_shape", "paint_resolution"],
}
const LOST := Color(0.0, 0.0, 0.0, 0.65)
const ADDED := Color(0.5, 0.5, 0.5, 0.6)

var _picture: Image


func _init() -> void:
	super()
	name = "Resize"
	title = "Resize a Terrain"
	ok_button_text = "Resize"
	_fields.build(OPTIONS)


func _on_opened() -> void:
	_picture = null
	_fields.set_value("area_start", Vector2i.ZERO)
	_fields.set_value("cells", Maps.cells(terrain))
	_fields.set_value("paint_resolution", PAINT_RESOLUTIONS.find(terrain.data.paint_resolution))


func _on_changed(key: String) -> void:
	var follows_x: bool = not _crops() and _fields.value("keeps_shape")
	if follows_x:
		var old := Maps.cells(terrain)
		var width := _area().size.x
		_fields.set_value("cells", Vector2i(width, roundi(float(width) * old.y / old.x)))
	_fields.control("cells").get_child(1).read_only = follows_x
	super(key)


func _show_options() -> void:
	_fields.show_only(SHOWN[_fields.value("way")])


func _can_confirm() -> bool:
	var is_same := _area() == Rect2i(Vector2i.ZERO, Maps.cells(terrain))
	if not _crops():
		is_same = is_same and _paint_resolution() == terrain.data.paint_resolution
	return not is_same and _problem().is_empty()


func _start_preview() -> void:
	if not _picture:
		_picture = Preview.picture_of(terrain)
	_preview.show_picture(_framed() if _crops() else _picture)
	var cells := _area().size
	var cell_size: float = terrain.data.cell_size if _crops() else Maps.extent(terrain).x / cells.x
	var facts := [
		_describe("Now", Maps.cells(terrain), terrain.data.cell_size),
		_describe("After", cells, cell_size),
	]
	_show_text(facts, _notes(), _problem())


func _run() -> void:
	var generator := TerrainGenerator.new()
	var copy := Copies.of(terrain)
	var samples := _area().grow_individual(0, 0, 1, 1)
	var work := generator.resize.bind(copy, samples.size, _paint_resolution())
	if _crops():
		work = generator.crop.bind(copy, samples)
	_worker.start(generator, work, _on_resized.bind(generator, copy))


func _on_resized(error: Error, generator: TerrainGenerator, copy: TileTerrainData) -> void:
	if _worker.was_cancelled():
		_finish_cancelled()
	elif error != OK:
		_finish([], [], generator.get_error_message())
	else:
		var corner := _area().position if _fields.value("stays") else Vector2i.ZERO
		var shift: Vector3 = Vector3(corner.x, 0.0, corner.y) * terrain.data.cell_size
		var action := "Crop Terrain" if _crops() else "Resample Terrain"
		MapActions.restore_shifted(action, terrain, Copies.snapshot(copy), shift)
		hide()


func _crops() -> bool:
	return _fields.value("way") == HgWay.CROP


## In cells.
func _area() -> Rect2i:
	return Rect2i(
		_fields.value("area_start") if _crops() else Vector2i.ZERO, _fields.value("cells")
	)


func _paint_resolution() -> int:
	return PAINT_RESOLUTIONS[_fields.value("paint_resolution")]


func _problem() -> String:
	var is_on_map := _area().intersects(Rect2i(Vector2i.ZERO, Maps.cells(terrain)))
	return "" if is_on_map else "That area has none of the map in it."


func _notes() -> Array:
	var old := Rect2i(Vector2i.ZERO, Maps.cells(terrain))
	var notes := []
	if _crops() and not old.encloses(_area()):
		notes.append("Past the present edge, the ground and paint of that edge go on.")
	if not _crops() and _area().size.x < old.size.x:
		notes.append("Ramps, holes and lakes that are smaller than the new cells may be lost.")
	if Maps.are_many(_area().size) and not terrain.data.resource_path.ends_with(".terrain"):
		notes.append(
			"So large a map needs a .terrain file. Choose Map > Move to a file afterwards."
		)
	return notes


## The map, with what is lost darkened and what is added grey.
func _framed() -> Image:
	var old := Rect2(Vector2.ZERO, Maps.cells(terrain))
	var all := old.merge(_area())
	var scale := Preview.SIDE / maxf(all.size.x, all.size.y)
	var in_pixels := func(cells: Rect2) -> Rect2i:
		var start := ((cells.position - all.position) * scale).floor()
		return Rect2i(start, (cells.size * scale).round().maxf(1.0))
	var map: Rect2i = in_pixels.call(old)
	var kept: Rect2i = in_pixels.call(_area())
	var land: Image = _picture.duplicate()
	land.resize(map.size.x, map.size.y)
	var shade := Image.create_empty(map.size.x, map.size.y, false, Image.FORMAT_RGBA8)
	shade.fill(LOST)
	shade.fill_rect(Rect2i(kept.position - map.position, kept.size), Color.TRANSPARENT)
	land.blend_rect(shade, Rect2i(Vector2i.ZERO, map.size), Vector2i.ZERO)

	var size := map.merge(kept).size
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill_rect(kept, ADDED)
	image.blit_rect(land, Rect2i(Vector2i.ZERO, map.size), map.position)
	for line: Vector2i in [Vector2i(kept.size.x, 1), Vector2i(1, kept.size.y)]:
		image.fill_rect(Rect2i(kept.position, line), Color.WHITE)
		image.fill_rect(Rect2i(kept.end - line, line), Color.WHITE)
	return image


static func _describe(when: String, cells: Vector2i, cell_size: float) -> String:
	var metres := cells * cell_size
	var numbers := [when, cells.x, cells.y, Widgets.decimal(cell_size), metres.x, metres.y]
	return "%s: %d × %d cells of %s m, or %.0f × %.0f m." % numbers
