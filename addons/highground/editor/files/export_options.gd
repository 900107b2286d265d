@tool
## What the export dialog offers.

const IMAGES := ["png", "tga", "jpg", "dds", "psd"]
## Heights as whole numbers, which span a range.
const STEPPED := ["png", "raw", "r16", "psd", "dds", "tga", "jpg"]
const METRES := {"min_value": -1e6, "max_value": 1e6, "step": 0.001, "suffix": "m"}
const PIXELS := {"min_value": 1, "max_value": 64, "editing_integer": true}
const SPAN := {"min_value": 0.001, "max_value": 2e6, "step": 0.001, "suffix": "m"}

## `method` is TerrainExporter's. `ending` goes into the file's name.
const KINDS: Array[Dictionary] = [
	{
		"title": "Heights",
		"method": "export_heights",
		"ending": "_heights",
		"extensions": ["png", "raw", "r16", "exr", "r32", "psd", "dds", "tga", "jpg"],
		"formats":
		[
			"16-bit PNG",
			"16-bit RAW",
			"16-bit R16",
			"Float EXR",
			"Float R32",
			"16-bit PSD",
			"16-bit DDS",
			"8-bit TGA",
			"8-bit JPG"
		],
		"options": ["include_cliffs", "has_range", "write_range_file"],
	},
	{
		"title": "Hole mask",
		"method": "export_holes",
		"ending": "_holes",
		"options": ["holes_by_sample"],
	},
	{
		"title": "Layer mask",
		"method": "export_mask",
		"ending": "_mask",
		"options": ["layer", "include_tiles"],
	},
	{
		"title": "Splat map",
		"method": "export_splat_map",
		"ending": "_splat",
		"extensions": ["png", "tga", "dds", "psd"],
		"options": ["layers", "include_tiles"],
	},
	{"title": "Colour map", "method": "export_colors", "ending": "_colors", "options": []},
	{
		"title": "Ground as painted",
		"method": "export_albedo",
		"ending": "_albedo",
		"options": ["pixels_per_cell"],
	},
	{
		"title": "Normal map",
		"method": "export_normals",
		"ending": "_normals",
		"options": ["directx_normals"],
	},
	{
		"title": "Map file",
		"method": "",
		"ending": "",
		"extensions": ["terrain", "ron"],
		"formats": ["Compressed (.terrain)", "Readable text (.ron)"],
		"options": ["has_layers"],
	},
]

## Most are TerrainExporter's properties.
const OPTIONS: Dictionary[String, Dictionary] = {
	"kind": {"label": "Export", "choices": [], "tip": "The part of the map to write."},
	"format": {"label": "Format", "choices": [], "tip": "It follows the file's ending."},
	"path": {"label": "File", "path": true, "tip": "The file to write."},
	"layer": {"label": "Layer", "choices": [], "tip": "White is all of this layer."},
	"layers": {"label": "Layers", "choices": [], "tip": "These become red, green, blue and alpha."},
	"include_cliffs":
	{"label": "Include cliffs", "value": true, "tip": "Adds levels and ramps to the heights."},
	"has_range": {"label": "Choose the range", "tip": "Otherwise it is fitted to the map."},
	"height_offset": {"label": "Height offset", "number": METRES, "tip": "The height of black."},
	"height_scale": {"label": "Height scale", "number": SPAN, "tip": "From black to white."},
	"write_range_file":
	{
		"label": "Write a .range file",
		"value": true,
		"tip": "Keeps the range and the cell size beside the heights, for importing them again.",
	},
	"holes_as_voids": {"label": "Holes as voids", "tip": "Writes NaN inside holes."},
	"holes_by_sample":
	{"label": "A pixel for each sample", "tip": "Instead of each cell, which loses nothing."},
	"include_tiles":
	{"label": "Include tiles", "value": true, "tip": "Otherwise only the soft paint is written."},
	"pixels_per_cell":
	{
		"label": "Pixels per cell",
		"number": PIXELS,
		"value": 4,
		"tip": "The picture may be 16384 pixels a side."
	},
	"is_as_shown":
	{
		"label": "As shown",
		"value": true,
		"tip": "With the cliffs of CliffMaps, and the stamps that are not yet applied."
	},
	"directx_normals": {"label": "DirectX normals", "tip": "Green points down."},
	"file_16_bit": {"label": "16-bit heights", "tip": "Rounds heights, for a much smaller file."},
	"has_layers":
	{
		"label": "Include layer settings",
		"value": true,
		"tip": "Each layer's name, colour, tiling and roughness, but not its textures.",
	},
}


static func extensions(kind: Dictionary) -> Array:
	return kind.get("extensions", IMAGES)


static func formats(kind: Dictionary) -> Array:
	return kind.get(
		"formats", extensions(kind).map(func(it: String) -> String: return it.to_upper())
	)


## The keys of the options that apply.
static func shown(kind: Dictionary, extension: String, has_range: bool) -> Array:
	var keys: Array = ["kind", "format", "path"] + kind.options
	if kind.method:
		keys.append("is_as_shown")
	if "has_range" in keys and has_range:
		keys += ["height_offset", "height_scale"]
	if extension in ["exr", "r32"]:
		keys.append("holes_as_voids")
	if extension == "terrain":
		keys.append("file_16_bit")
	return keys
