@tool
extends ProgressBar
## Makes layers of the texture sets in folders, and shows how far it has got.

signal added

const Palettes := preload("palettes.gd")
const TextureStore := preload("files/texture_store.gd")
const Worker := preload("files/worker.gd")

var _worker := Worker.new()


func _init() -> void:
	name = "Importing textures"
	max_value = 1.0
	visible = false
	add_child(_worker)
	GDExtensionManager.extension_unloading.connect(_abandon.unbind(1))


func _process(_delta: float) -> void:
	if _worker.is_busy():
		value = _worker.get_progress()


func add(terrain: TileTerrain, folders: PackedStringArray) -> void:
	var room := Palettes.MOST_LAYERS - Palettes.ground(terrain).layers.size()
	if visible:
		Palettes.refuse("The last folder is still being read.")
	elif room <= 0:
		Palettes.refuse("A terrain has at most %d layers." % Palettes.MOST_LAYERS)
	else:
		var importer := TerrainImporter.new()
		show()
		_worker.start(importer, _read.bind(importer, folders, room), _finish.bind(weakref(terrain)))


## Runs on the worker's thread. Returns the layers and the report.
func _read(importer: TerrainImporter, folders: PackedStringArray, room: int) -> Array:
	var layers: Array[TileTerrainLayer] = []
	var report := PackedStringArray()
	for folder in folders:
		if layers.size() == room:
			report.append('There is no room for "%s".' % folder)
			continue
		importer.max_layers = room - layers.size()
		var palette := importer.import_textures(folder)
		if palette:
			layers.append_array(palette.layers)
			report.append_array(importer.get_report())
	return [layers, report]


func _finish(result: Array, target: WeakRef) -> void:
	var palette := TileTerrainPalette.new()
	palette.layers = result[0]
	if not palette.layers.is_empty() and _is_open(target):
		while not TextureStore.prepare():
			await get_tree().process_frame
		var folder := TextureStore.folder()
		# The editor goes on running while it imports.
		if TerrainImporter.new().store_textures(palette, folder) == OK and _is_open(target):
			if Palettes.append_layers(target.get_ref(), palette.layers):
				added.emit()
			for note: String in result[1]:
				var toaster := EditorInterface.get_editor_toaster()
				toaster.push_toast(note, EditorToaster.SEVERITY_WARNING)
	hide()


func _is_open(target: WeakRef) -> bool:
	var terrain: TileTerrain = target.get_ref()
	return (terrain and terrain.is_inside_tree()) or Palettes.refuse("The terrain was closed.")


func _abandon() -> void:
	_worker.abandon()
	hide()
