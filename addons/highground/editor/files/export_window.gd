@tool
extends "job_window.gd"
## Writes part of a TileTerrain's map as an image, or all of it as a map file.

const Copies := preload("copies.gd")
const Destinations := preload("destinations.gd")
const MapActions := preload("../map_actions.gd")
const Maps := preload("../maps.gd")
const HgOptions := preload("export_options.gd")
const Palettes := preload("../palettes.gd")

const SPLAT_CHANNELS := 4


func _init() -> void:
	super()
	name = "Export"
	title = "Export a Terrain"
	_fields.build(HgOptions.OPTIONS)
	_fields.set_choices(
		"kind", HgOptions.KINDS.map(func(it: Dictionary) -> String: return it.title)
	)
	_fields.control("path").mode = EditorFileDialog.FILE_MODE_SAVE_FILE


func _on_opened() -> void:
	var titles := Palettes.layer_titles(terrain)
	var groups := []
	for first in range(0, titles.size(), SPLAT_CHANNELS):
		groups.append(", ".join(titles.slice(first, first + SPLAT_CHANNELS)))
	_fields.set_choices("layer", titles)
	_fields.set_choices("layers", groups)
	var heights: Vector2 = terrain.data.get_height_range()
	_fields.set_value("height_offset", floorf(heights.x))
	_fields.set_value("height_scale", maxf(ceilf(heights.y) - floorf(heights.x), 1.0))
	_suggest_path()


func _on_changed(key: String) -> void:
	if key == "kind":
		_fields.set_value("format", 0)
		_suggest_path()
	Destinations.match_format(_fields, key, HgOptions.extensions(_kind()))
	super(key)


func _show_options() -> void:
	_fields.show_only(HgOptions.shown(_kind(), _extension(), _fields.value("has_range")))
	ok_button_text = "Replace" if FileAccess.file_exists(_path()) else "Export"


## An image's preview is a real export, to a folder that goes away. A large map's would take as long
## as the export itself.
func _start_preview() -> void:
	if _kind().method and not Maps.is_large(terrain.data):
		var exporter := _exporter()
		var work := _export_picture.bind(_export_call(exporter))
		_worker.start(exporter, work, _on_previewed.bind(exporter))
		return
	var cells: Vector2i = terrain.data.get_size() - Vector2i.ONE
	var fact := "All of the map: %d × %d cells, with their paint and props." % [cells.x, cells.y]
	if _kind().method:
		fact = (
			"All of the map: %d × %d cells. The picture is of the map, not the file."
			% [cells.x, cells.y]
		)
	_preview.show_picture(Preview.picture_of(terrain))
	_show_text([fact], Destinations.notes(_path()), _problem())


func _on_previewed(image: Image, exporter: TerrainExporter) -> void:
	if _worker.was_cancelled():
		return
	var facts := (
		["%d × %d pixels, north up." % [image.get_width(), image.get_height()]] if image else []
	)
	if _kind().method == "export_heights" and _extension() in HgOptions.STEPPED:
		facts += Array(exporter.get_report())
	if image and image.get_width() > Preview.SIDE * 2:
		var shrink := Preview.SIDE * 2.0 / image.get_width()
		image.resize(Preview.SIDE * 2, ceili(image.get_height() * shrink))
	_preview.show_picture(image)
	_show_text(facts, Destinations.notes(_path()), _problem() + exporter.get_error_message())


func _run() -> void:
	if _problem():
		_finish([], [], _problem())
	elif _kind().method:
		var exporter := _exporter()
		_worker.start(exporter, _export_call(exporter).bind(_path()), _on_exported.bind(exporter))
	else:
		var copy := Copies.of(terrain)
		copy.set("_layers", PackedByteArray())
		copy.file_16_bit = _fields.shown_values().get("file_16_bit", false)
		if _fields.value("has_layers"):
			copy.store_layer_settings(Palettes.ground(terrain))
		var exporter := TerrainExporter.new()
		_worker.start(
			exporter, exporter.export_map.bind(_path(), copy), _on_exported.bind(exporter)
		)


func _on_exported(error: Error, exporter: TerrainExporter) -> void:
	if error == ERR_SKIP:
		_finish_cancelled()
	else:
		_on_written(exporter.get_error_message(), exporter.get_report())


func _on_written(error: String, report: Array) -> void:
	if not error:
		_note_written(_path())
	_finish([] if error else ["Wrote %s." % _path()] + report, [], error)
	_show_options()


func _suggest_path() -> void:
	var extensions := HgOptions.extensions(_kind())
	_fields.set_choices("format", HgOptions.formats(_kind()))
	_fields.set_value("path", MapActions.free_path(terrain, _kind().ending, _extension()))
	Destinations.match_format(_fields, "path", extensions)


func _exporter() -> TerrainExporter:
	var exporter := TerrainExporter.new()
	HgFields.apply(_fields.shown_values(), exporter)
	return exporter


## Takes a path, and returns an Error.
func _export_call(exporter: TerrainExporter) -> Callable:
	var values := _fields.shown_values()
	var data := Copies.of(terrain)
	if values.is_as_shown:
		Copies.give_map(data, terrain.get_shown_data())
	var arguments: Array = [data]
	if "pixels_per_cell" in values:
		exporter.color_map_tint = terrain.color_map_tint
		arguments += [terrain.palette, roundi(values.pixels_per_cell)]
	if "layer" in values:
		arguments.append(values.layer)
	if "layers" in values:
		arguments.append(values.layers * SPLAT_CHANNELS)
	return _export.bind(Callable(exporter, _kind().method), arguments)


func _kind() -> Dictionary:
	return HgOptions.KINDS[_fields.value("kind")]


func _extension() -> String:
	return HgOptions.extensions(_kind())[_fields.value("format")]


func _path() -> String:
	return Destinations.full(_fields.value("path"))


func _problem() -> String:
	return Destinations.problem(terrain, _path(), HgOptions.extensions(_kind()))


static func _export(path: String, method: Callable, arguments: Array) -> Error:
	return method.callv([path] + arguments)


static func _export_picture(export: Callable) -> Image:
	var folder := DirAccess.create_temp("highground")
	var path := folder.get_current_dir().path_join("preview.png") if folder else ""
	if path.is_empty() or export.call(path) != OK:
		return null
	var image := Image.load_from_file(path)
	# A splat map's alpha is a layer like the others, and would hide them.
	image.convert(Image.FORMAT_RGB8)
	return image
