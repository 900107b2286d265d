@tool
extends RefCounted
## One import, made on a thread, into a new map or a copy of the terrain's. It changes no terrain.

const Copies := preload("copies.gd")
const HgFields := preload("fields.gd")
const Maps := preload("../maps.gd")
const HgOptions := preload("import_options.gd")
const Palettes := preload("../palettes.gd")
const HgPathField := preload("path_field.gd")
const Preview := preload("preview.gd")

var importer := TerrainImporter.new()
var kind: HgOptions.HgKind
## The options that apply.
var values: Dictionary
var is_new: bool
## The result. It is null after a failure, and after a preview that needed none.
var data: TileTerrainData
var palette: TileTerrainPalette
## What `TerrainImporter.inspect` returned.
var found := {}
var report := []
var error := ""


func _init(terrain: TileTerrain, options: Dictionary, makes_new_map: bool) -> void:
	values = options.duplicate()
	kind = values.kind
	is_new = makes_new_map
	var void_value: String = values.get("void_value", "").strip_edges()
	values.void_value = void_value.to_float() if void_value else NAN
	if void_value and not void_value.is_valid_float():
		error = '`void_value` is "%s", but must be a number or empty.' % void_value
	if values.get("is_tiled"):
		values.path = HgOptions.TileNames.pattern(values.path)
	values.tile_overlap = values.get("tile_overlap", 0) - 1
	values.unity_layers = HgPathField.split(values.get("unity_layers", ""), ",")
	if kind == HgOptions.HgKind.TEXTURES and not values.replaces_palette:
		values.max_layers = Palettes.MOST_LAYERS - Palettes.ground(terrain).layers.size()
		if values.max_layers <= 0:
			error = "The palette is full. Turn on `replaces_palette`, or remove some layers."
	HgFields.apply(values, importer)
	if not is_new and kind != HgOptions.HgKind.TEXTURES:
		data = Copies.of(terrain)


## A heightmap is only looked at, unless its picture needs a map and that is small.
func preview() -> void:
	if kind == HgOptions.HgKind.HEIGHTS and not error:
		found = importer.inspect(values.path, Preview.SIDE)
		_hear()
		var is_plain: bool = is_new and not values.cliff_levels
		if found.is_empty() or is_plain or Maps.is_large(data) or _makes_large_map():
			data = null
			return
	if Maps.is_large(data):
		_preview_alone()
	else:
		run()


func run() -> void:
	if error:
		data = null
		return
	if kind == HgOptions.HgKind.TEXTURES:
		palette = importer.import_textures(values.path)
	elif is_new:
		var is_unity := kind == HgOptions.HgKind.UNITY
		data = importer.import_unity(values.path) if is_unity else importer.import_file(values.path)
		palette = importer.get_palette()
	elif importer.callv(HgOptions.KINDS[kind].method, _arguments()) != OK:
		data = null
	_hear()


func _makes_large_map() -> bool:
	return is_new and Maps.are_many(found.map_size - Vector2i.ONE)


## Shows an image on a small, flat map, as trying it on a large one would be the import itself.
func _preview_alone() -> void:
	var cells := Vector2(values.get("area_size", data.get_size()))
	var size := Vector2i(cells * Preview.SIDE / maxf(cells.x, cells.y)).maxi(2)
	data = TileTerrainData.create(size)
	values.erase("area_size")
	run()
	report = []


func _arguments() -> Array:
	var is_many := kind == HgOptions.HgKind.SPLATS
	var arguments := [HgPathField.split(values.path) if is_many else values.path, data]
	if "layer" in values:
		arguments.append(values.layer)
	if "area_size" in values:
		arguments.append(Rect2i(values.area_start, values.area_size + Vector2i.ONE))
	if "falloff" in values:
		arguments.append(values.falloff)
	return arguments


func _hear() -> void:
	report = Array(importer.get_report())
	error = importer.get_error_message()
