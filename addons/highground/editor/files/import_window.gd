@tool
extends "job_window.gd"
## Makes a TileTerrain's map from a file, or brings a file into the map that it has.

const HgJob := preload("import_job.gd")
const Maps := preload("../maps.gd")
const HgOptions := preload("import_options.gd")
const Palettes := preload("../palettes.gd")
const Results := preload("import_results.gd")
const TextureStore := preload("texture_store.gd")

const NEW := "A new map"
const WHOLE := "All of this map"
const PART := "Part of this map"
## White starts out this share of a map's width above black.
const RELIEF := 0.125

## What the last preview learnt of the file.
var _found := {}
var _is_scale_chosen := false
var _seen_report := []


func _init() -> void:
	super()
	name = "Import"
	title = "Import into a Terrain"
	ok_button_text = "Import"
	_fields.build(HgOptions.OPTIONS)
	_fields.set_choices(
		"kind", HgOptions.KINDS.map(func(it: Dictionary) -> String: return it.title)
	)


func _on_opened() -> void:
	var kinds: OptionButton = _fields.control("kind")
	for kind: int in HgOptions.HgKind.values():
		var needs_map: bool = "method" in HgOptions.KINDS[kind] and not _makes_maps(kind)
		kinds.set_item_disabled(kind, needs_map and not _can_edit())
	if kinds.is_item_disabled(kinds.selected):
		kinds.select(HgOptions.HgKind.HEIGHTS)
	_fields.set_choices("layer", Palettes.layer_titles(terrain))
	var part := Rect2i(_fields.value("area_start"), _fields.value("area_size"))
	var cells := Maps.cells(terrain)
	if part.size == Vector2i.ONE or not Rect2i(Vector2i.ZERO, cells).encloses(part):
		_fields.set_value("area_start", Vector2i(cells / 4.0))
		_fields.set_value("area_size", Vector2i(cells / 2.0))
	_follow_kind()


func _on_changed(key: String) -> void:
	if key == "height_scale":
		_is_scale_chosen = true
	if key in ["kind", "path"]:
		_found = {}
		_is_scale_chosen = false
		for option in HgOptions.OF_ONE_FILE:
			_fields.set_value(option, HgOptions.OF_ONE_FILE[option])
	if key == "path":
		_guess_kind()
	if key == "kind":
		_follow_kind()
	super(key)


func _show_options() -> void:
	_fields.show_only(
		HgOptions.shown(_kind(), _into() == NEW, _into() == PART, _fields.value, _found)
	)


func _start_preview() -> void:
	if _fields.value("path").is_empty():
		_preview.show_picture(null)
		_show_text(["Choose a %s." % ("folder" if _kind() in HgOptions.FOLDERS else "file")])
	elif _missing_file():
		_preview.show_picture(null)
		_show_text([], [], _missing_file())
	else:
		var job := _job()
		_worker.start(job.importer, job.preview, _on_previewed.bind(job).unbind(1))


func _on_previewed(job: HgJob) -> void:
	if _worker.was_cancelled():
		return
	var used := _fields.shown_values()
	_found = job.found.merged({"error": job.error, "has_palette": job.palette != null})
	_suggest_scale(job)
	_show_options()
	# What was learnt may have brought options with it.
	_is_stale = _fields.shown_values() != used
	_seen_report = job.report
	_preview.show_picture(null if job.error else Results.picture(terrain, job))
	if job.error:
		_show_text([], [], job.error)
	else:
		_show_text(Results.facts(terrain, job), Results.notes(terrain, job))


## The preview comes first, because it may suggest a scale.
func _is_ready_to_run() -> bool:
	var has_textures: bool = _kind() in HgOptions.FOLDERS and _found.get("has_palette", false)
	return not _is_stale and (not has_textures or TextureStore.prepare())


func _on_confirmed() -> void:
	_is_confirmed = not _is_running


func _run() -> void:
	if _missing_file():
		_finish([], [], _missing_file())
		return
	var job := _job()
	_worker.start(job.importer, job.run, _on_imported.bind(job).unbind(1))


func _on_imported(job: HgJob) -> void:
	if _worker.was_cancelled():
		_finish_cancelled()
	elif job.error:
		_finish([], [], job.error)
	else:
		_keep(job)


func _keep(job: HgJob) -> void:
	var error := Results.keep(terrain, job)
	if error:
		_finish([], [], error)
	elif job.report.all(_seen_report.has):
		hide()
	else:
		_on_opened()
		_show_options()
		_finish(["Imported."], job.report)


func _job() -> HgJob:
	return HgJob.new(terrain, _fields.shown_values(), _into() == NEW)


## Files of metres need no scale, and 1 m from black to white would look flat.
func _suggest_scale(job: HgJob) -> void:
	if _is_scale_chosen or job.found.is_empty():
		return
	var metres: Vector2 = job.found.map_size * job.found.cell_size
	if not job.is_new:
		metres = job.values.get("area_size", Maps.cells(terrain)) * terrain.data.cell_size
	var suggested := maxf(roundf(minf(metres.x, metres.y) * RELIEF), 2.0)
	_fields.set_value("height_scale", suggested if job.found.white > 0 else 1.0)


func _guess_kind() -> void:
	var extension: String = _fields.value("path").get_extension().to_lower()
	var kind: HgOptions.HgKind = HgOptions.KIND_OF_EXTENSION.get(extension, _kind())
	if "*.%s," % extension in HgOptions.IMAGES and kind in HgOptions.KIND_OF_EXTENSION.values():
		kind = HgOptions.HgKind.HEIGHTS
	if kind != _kind():
		_fields.set_value("kind", kind)
		_follow_kind()


func _follow_kind() -> void:
	var entry := HgOptions.KINDS[_kind()]
	var places := [NEW] if _makes_maps(_kind()) else []
	if "method" in entry and _can_edit():
		places += [WHOLE, PART]
	var before := _into()
	_fields.set_choices("into", places)
	_fields.set_value(
		"into",
		places.find(PART) if before == PART and PART in places else mini(0, places.size() - 1)
	)
	var path := _fields.control("path")
	path.filters = [entry.get("filter", HgOptions.IMAGES)]
	path.mode = entry.get("mode", EditorFileDialog.FILE_MODE_OPEN_FILE)


## Checked here, so that a path that is half typed puts no errors in the Output.
func _missing_file() -> String:
	var text: String = _fields.value("path")
	for path: String in (
		HgJob.HgPathField.split(text) if _kind() == HgOptions.HgKind.SPLATS else [text]
	):
		var is_there := FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path)
		if not is_there and not HgOptions.TileNames.is_pattern(path):
			return "%s does not exist." % path
	return ""


func _kind() -> HgOptions.HgKind:
	return _fields.value("kind")


func _into() -> String:
	var places: OptionButton = _fields.control("into")
	return places.get_item_text(places.selected) if places.item_count else ""


func _can_edit() -> bool:
	return terrain.data and Palettes.foreign_scene(terrain.data).is_empty()


static func _makes_maps(kind: HgOptions.HgKind) -> bool:
	return (
		kind
		in [HgOptions.HgKind.HEIGHTS, HgOptions.HgKind.UNITY] + HgOptions.KIND_OF_EXTENSION.values()
	)
