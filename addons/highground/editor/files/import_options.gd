@tool
## What the import dialog offers.

enum HgKind { HEIGHTS, WARCRAFT, MAP_FILE, HOLES, MASK, SPLATS, COLORS, NORMALS, TEXTURES, UNITY }

const Maps := preload("../maps.gd")
const TileNames := preload("tile_names.gd")

const RAW := ["raw", "r8", "r16", "r32", "f32"]
## Formats whose heights are often whole metres.
const WHOLE_METRES := ["SRTM", "TIFF", "ESRI ASCII grid", "RAW"]
const IMAGES := (
	"*.png,*.exr,*.tif,*.tiff,*.raw,*.r8,*.r16,*.r32,*.f32,*.pgm,*.ppm,*.hdr,*.tga,*.jpg,*.jpeg,"
	+ "*.dds,*.psd,*.sgi,*.rgb,*.rgba,*.hgt,*.asc;Images and grids"
)
const STEP := {"min_value": 0.001, "max_value": 10000, "step": 0.001, "suffix": "m"}
const METRES := {"min_value": -1e6, "max_value": 1e6, "step": 0.001, "suffix": "m"}
const FADE := {"min_value": 0, "max_value": 10000, "step": 0.1, "suffix": "m"}
const COUNT := {"min_value": 0, "max_value": 32769}
const CELLS := {"min_value": 1, "max_value": 32768}
const ENCODINGS := [
	"Automatic", "Grey", "Red and green, 16 bits", "RGB, 24 bits", "Terrarium", "Mapbox"
]
const RAW_FORMATS := ["Automatic", "8-bit", "16-bit", "16-bit, signed", "32-bit float"]
const BYTE_ORDERS := ["Automatic", "Little-endian (Windows)", "Big-endian (Mac)"]

## In the order of `Kind`. `method` is TerrainImporter's, for a file that goes into a map.
const KINDS: Array[Dictionary] = [
	{"title": "Heightmap", "method": "import_heights"},
	{"title": "Warcraft III map", "filter": "*.w3e;Warcraft III terrain"},
	{"title": "Map file", "filter": "*.terrain,*.ron;Highground maps"},
	{"title": "Hole mask", "method": "import_holes"},
	{"title": "Layer mask", "method": "import_mask"},
	{
		"title": "Splat maps",
		"method": "import_splat_maps",
		"mode": EditorFileDialog.FILE_MODE_OPEN_FILES
	},
	{"title": "Colour map", "method": "import_colors"},
	{"title": "Normal map", "method": "import_normals"},
	{"title": "Texture sets", "mode": EditorFileDialog.FILE_MODE_OPEN_DIR},
	{"title": "Unity terrain", "mode": EditorFileDialog.FILE_MODE_OPEN_ANY},
]
## The kinds that are folders, and bring textures.
const FOLDERS: Array[HgKind] = [HgKind.TEXTURES, HgKind.UNITY]
## Files that can be only one kind.
const KIND_OF_EXTENSION: Dictionary[String, HgKind] = {
	"w3e": HgKind.WARCRAFT,
	"w3x": HgKind.WARCRAFT,
	"w3m": HgKind.WARCRAFT,
	"terrain": HgKind.MAP_FILE,
	"ron": HgKind.MAP_FILE,
}

## Most are TerrainImporter's properties.
const OPTIONS: Dictionary[String, Dictionary] = {
	"kind": {"label": "Import", "choices": [], "tip": "What the file holds."},
	"path": {"label": "From", "path": true, "tip": "A file or a folder, in the project or not."},
	"is_tiled":
	{"label": "With all its tiles", "tip": "Joins the files that are numbered as this one is."},
	"tile_overlap":
	{
		"label": "Tiles share",
		"choices": ["Automatic", "No pixels", "Their edges"],
		"tip": "Automatic: tiles of an odd width share their edges.",
	},
	"tiles_from_south": {"label": "Rows count northwards", "tip": "Otherwise row 0 is the north."},
	"into":
	{"label": "Into", "choices": [], "tip": "An image is stretched over what it goes into."},
	"area_start":
	{"label": "From cell", "number": COUNT, "axes": ["x", "z"], "tip": "The part's north-west."},
	"area_size": {"label": "Cells", "number": CELLS, "axes": ["x", "z"], "tip": "The part's size."},
	"falloff": {"label": "Fade", "number": FADE, "tip": "How far inside its edge it blends in."},
	"layer": {"label": "Layer", "choices": [], "tip": "White is all of this layer."},
	"max_layers":
	{
		"label": "Most layers",
		"number": {"min_value": 1, "max_value": 16},
		"value": 16,
		"tip": "If the files use more, those that cover most are kept.",
	},
	"unity_size":
	{
		"label": "Unity size",
		"number": {"min_value": 1, "max_value": 1e6, "step": 0.1},
		"axes": ["w", "h", "l"],
		"value": Vector3(1000, 600, 1000),
		"tip": "Terrain Width, Height and Length, from Unity's terrain settings.",
	},
	"unity_layers":
	{"label": "Layer order", "hint": "Automatic", "tip": "Names in Unity's order, with commas."},
	"max_texture_size":
	{
		"label": "Largest texture",
		"number": {"min_value": 16, "max_value": 4096, "suffix": "px"},
		"value": 2048,
		"tip": "Larger ones are shrunk to this.",
	},
	"encoding": {"label": "Encoding", "choices": ENCODINGS, "tip": "How a colour holds a height."},
	"raw_size":
	{"label": "Raw size", "number": COUNT, "axes": ["x", "y"], "tip": "In pixels. 0 works it out."},
	"raw_format": {"label": "Raw format", "choices": RAW_FORMATS, "tip": "What each value is."},
	"byte_order":
	{"label": "Byte order", "choices": BYTE_ORDERS, "tip": "Automatic takes the smoother."},
	"channel_name": {"label": "Channel", "hint": "Automatic", "tip": "An EXR channel or layer."},
	"use_range_file":
	{"label": "Use its range file", "value": true, "tip": "The scale that it was exported with."},
	"use_file_cell_size":
	{"label": "Use its cell size", "value": true, "tip": "The spacing that the file states."},
	"cell_size": {"label": "Cell size", "number": STEP, "value": 1, "tip": "The side of a cell."},
	"height_scale":
	{
		"label": "Height scale",
		"number": METRES,
		"value": 1,
		"tip": "From black to white. For a file that holds metres, it multiplies them.",
	},
	"height_offset": {"label": "Height offset", "number": METRES, "tip": "Added to every height."},
	"size":
	{
		"label": "Resample to",
		"number": COUNT,
		"axes": ["x", "z"],
		"tip": "Samples a side. 0 and 0 is one for each pixel; one 0 keeps the shape.",
	},
	"flip_x": {"label": "Flip west and east", "tip": "Mirrors it along X."},
	"flip_y": {"label": "Flip north and south", "tip": "Mirrors it along Z."},
	"smooth_terraces": {"label": "Smooth terraces", "tip": "Evens out an 8-bit file's steps."},
	"cliff_levels": {"label": "Make cliff levels", "tip": "Turns heights into cliffs."},
	"level_height": {"label": "Level height", "number": STEP, "value": 2, "tip": "Of one cliff."},
	"keep_remainder": {"label": "Keep the slopes", "tip": "Otherwise every level is flat."},
	"detect_voids":
	{
		"label": "Detect voids",
		"value": true,
		"tip": "Takes clear pixels, and markers such as -9999, for places with no height.",
	},
	"void_value":
	{"label": "Void value", "hint": "None", "tip": "A value, as stored, that means no height."},
	"voids_as_holes": {"label": "Voids become holes", "tip": "Otherwise they are filled in."},
	"directx_normals": {"label": "DirectX normals", "tip": "Green points down in the files."},
	"replaces_palette":
	{"label": "Replace the palette", "tip": "Otherwise the layers are added to it."},
	"has_palette":
	{"label": "Use its layers", "value": true, "tip": "Otherwise the terrain keeps its palette."},
	"embed":
	{
		"label": "Embed in the scene",
		"tip": "No separate file, but a text scene gets large and slow to load.",
	},
}
## What one file needed is of no use for the next.
const OF_ONE_FILE: Dictionary[String, Variant] = {
	"is_tiled": false,
	"encoding": 0,
	"raw_size": Vector2i.ZERO,
	"raw_format": 0,
	"byte_order": 0,
	"channel_name": "",
	"unity_layers": "",
	"void_value": "",
}


## The keys of the options that apply. `value` gives an option's, and `found` is what the last
## preview learnt: the keys of `TerrainImporter.inspect`, `error` and `has_palette`.
static func shown(
	kind: HgKind, is_new: bool, is_part: bool, value: Callable, found: Dictionary
) -> Array:
	var path: String = value.call("path")
	var keys := ["kind", "path"]
	if path.is_empty():
		return keys
	var wanted := {
		"embed": is_new and not Maps.are_many(found.get("map_size", Vector2i.ONE) - Vector2i.ONE),
		"has_palette": is_new and found.get("has_palette", false),
		"cell_size": kind == HgKind.WARCRAFT,
		"layer": kind == HgKind.MASK,
		"max_layers": kind == HgKind.SPLATS,
		"directx_normals": kind == HgKind.NORMALS,
	}
	if kind == HgKind.TEXTURES:
		keys += ["max_texture_size", "directx_normals", "replaces_palette"]
	if kind == HgKind.UNITY:
		keys += ["unity_size", "unity_layers", "max_layers", "max_texture_size", "directx_normals"]
		keys += ["raw_size", "raw_format", "byte_order", "size", "flip_x", "flip_y"]
	if "method" in KINDS[kind]:
		var extension := path.get_extension().to_lower()
		var is_raw: bool = extension in RAW or found.get("format") == "RAW"
		# A file with another ending may hold bare samples too.
		is_raw = is_raw or "`raw_" in found.get("error", "") or value.call("raw_format") != 0
		keys += ["into", "flip_x", "flip_y"]
		keys += ["area_start", "area_size"] if is_part else []
		keys += ["raw_size", "raw_format", "byte_order"] if is_raw else []
		wanted.is_tiled = kind != HgKind.SPLATS and not TileNames.pattern(path).is_empty()
		if TileNames.is_pattern(path) or wanted.is_tiled and value.call("is_tiled"):
			keys += ["tile_overlap", "tiles_from_south"]
		wanted.channel_name = extension == "exr"
	if kind == HgKind.HEIGHTS:
		wanted.merge(_of_heights(is_new, is_part, value, found), true)
	return keys + wanted.keys().filter(func(key: String) -> bool: return wanted[key])


static func _of_heights(
	is_new: bool, is_part: bool, value: Callable, found: Dictionary
) -> Dictionary:
	var has_range := FileAccess.file_exists(value.call("path") + ".range")
	var is_ranged: bool = has_range and value.call("use_range_file")
	var has_spacing: bool = is_new and found.get("file_cell_size", Vector2.ZERO) != Vector2.ZERO
	var has_levels: bool = value.call("cliff_levels")
	return {
		"falloff": is_part,
		"encoding":
		(
			found.get("channels", 1) > 1
			or "encoding" in found.get("error", "")
			or value.call("encoding") != 0
		),
		"use_range_file": has_range,
		"use_file_cell_size": has_spacing,
		"cell_size":
		is_new and not is_ranged and not (has_spacing and value.call("use_file_cell_size")),
		"height_scale": not is_ranged,
		"height_offset": not is_ranged,
		"size": is_new,
		"smooth_terraces": found.get("white", 0) > 0 or found.get("format") in WHOLE_METRES,
		"cliff_levels": true,
		"level_height": has_levels and is_new,
		"keep_remainder": has_levels,
		"detect_voids": not is_ranged,
		"void_value": true,
		"voids_as_holes": found.get("voids", 0) > 0,
	}
