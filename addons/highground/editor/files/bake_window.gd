@tool
extends "job_window.gd"
## Bakes a terrain to a plain scene or glTF, with a TerrainBaker.

const Destinations := preload("destinations.gd")
const MapActions := preload("../map_actions.gd")
const Maps := preload("../maps.gd")

const EXTENSIONS := ["scn", "tscn", "glb", "gltf"]
const FORMATS := ["Scene (.scn)", "Text scene (.tscn)", "glTF (.glb)", "Text glTF (.gltf)"]
const TEXEL := {"min_value": 0.01, "max_value": 64, "step": 0.01, "suffix": "m"}
const PIXELS := {"min_value": 64, "max_value": 16384, "suffix": "px"}
## Those after the first two are TerrainBaker's properties.
const OPTIONS: Dictionary[String, Dictionary] = {
	"format": {"label": "Format", "choices": FORMATS, "tip": "A scene keeps the most."},
	"path": {"label": "File", "path": true, "tip": "The file to write."},
	"include_ground": {"label": "Ground", "tip": "The ground and its plain walls."},
	"include_cliffs": {"label": "Cliffs", "tip": "The cliffs' rock and kit pieces."},
	"include_roads": {"label": "Roads", "tip": "The roads' surfaces."},
	"include_water": {"label": "Water", "tip": "The lakes' surfaces."},
	"include_props": {"label": "Props", "tip": "The map's trees, rocks and houses."},
	"include_collision": {"label": "Colliders", "tip": "The colliders that the terrain has."},
	"include_navigation": {"label": "Navigation", "tip": "With the terrain's navigation settings."},
	"include_materials": {"label": "Materials", "tip": "Off, no textures are written."},
	"gltf_texture_size":
	{"label": "Texture size", "number": PIXELS, "tip": "Pixels along the map's longer side."},
	"include_uv2": {"label": "UV2 for lightmaps", "tip": "So that a LightmapGI can use it."},
	"lightmap_texel_size":
	{"label": "Lightmap texel", "number": TEXEL, "tip": "What one texel of a lightmap covers."},
}

var _baker: TerrainBaker
var _picture: Image


func _init() -> void:
	super()
	name = "Bake"
	title = "Bake a Terrain"
	_fields.build(OPTIONS)
	var usual := TerrainBaker.new()
	for key: String in OPTIONS.keys().slice(2):
		_fields.set_value(key, usual.get(key))
	_fields.control("path").mode = EditorFileDialog.FILE_MODE_SAVE_FILE


func _exit_tree() -> void:
	_abandon()


func _on_opened() -> void:
	_picture = null
	var extension: String = EXTENSIONS[_fields.value("format")]
	_fields.set_value("path", MapActions.free_path(terrain, "_baked", extension))
	Destinations.match_format(_fields, "path", EXTENSIONS)


func _on_changed(key: String) -> void:
	Destinations.match_format(_fields, key, EXTENSIONS)
	super(key)


func _show_options() -> void:
	var hidden := ["include_collision", "include_navigation"] if _is_gltf() else []
	if not _is_gltf() or not _fields.value("include_materials"):
		hidden.append("gltf_texture_size")
	if not _fields.value("include_uv2"):
		hidden.append("lightmap_texel_size")
	if terrain is CliffMap and not terrain.terrain:
		hidden += ["include_roads", "include_water", "include_props"]
	_fields.show_only(OPTIONS.keys().filter(func(key: String) -> bool: return key not in hidden))
	ok_button_text = "Replace" if FileAccess.file_exists(_path()) else "Bake"


func _start_preview() -> void:
	if not _picture:
		_picture = Preview.picture_of(terrain)
	_preview.show_picture(_picture)
	var metres := Maps.extent(Maps.under(terrain) if Maps.under(terrain) else terrain)
	var facts := ["%.0f × %.0f m, as stock nodes that need no addon." % [metres.x, metres.y]]
	if _is_gltf():
		facts = ["%.0f × %.0f m. glTF holds no colliders or navigation." % [metres.x, metres.y]]
	elif _fields.value("include_materials"):
		facts.append("Its textures go into %s_textures." % _path().get_file().get_basename())
	_show_text(facts, Destinations.notes(_path()), _problem())


func _run() -> void:
	if _problem():
		_finish([], [], _problem())
		return
	var baker := TerrainBaker.new()
	HgFields.apply(_fields.shown_values(), baker)
	if baker.start(terrain, _path()) != OK:
		_finish([], [], baker.get_error_message())
		return
	_baker = baker
	_baker.finished.connect(_on_finished.bind(_path()), CONNECT_DEFERRED)


func _on_finished(error: int, path: String) -> void:
	if not _baker:
		return
	if error == OK:
		_note_written(path)
		_finish(["Wrote %s." % path])
	elif error == ERR_SKIP:
		_finish_cancelled()
	else:
		_finish([], [], _baker.get_error_message())
	_baker = null
	_show_options()


func _is_working() -> bool:
	return _baker != null


func _get_progress() -> float:
	return _baker.get_progress()


func _cancel() -> void:
	super()
	if _baker:
		_baker.cancel()


func _abandon() -> void:
	_cancel()
	_baker = null


func _is_gltf() -> bool:
	return EXTENSIONS[_fields.value("format")].begins_with("gl")


func _path() -> String:
	return Destinations.full(_fields.value("path"))


func _problem() -> String:
	return Destinations.problem(terrain, _path(), EXTENSIONS)
