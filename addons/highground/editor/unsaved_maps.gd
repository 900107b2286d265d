@tool
extends Node
## Makes a map's file follow its scene: written when that is saved, read again when it is discarded.
##
## Godot writes each resource that is flagged as edited whenever any scene is saved, and on quitting
## even after "Don't Save". So the flag is taken off the open scenes' maps, and put back for a save.

const Copies := preload("files/copies.gd")
const MapFiles := preload("map_files.gd")
const Maps := preload("maps.gd")

## Godot goes on to close or quit within this many frames of the save that was asked for with that.
const CLOSING_FRAMES := 5

var _records: Dictionary[Resource, HgRecord] = {}
## Those in the scene that is shown.
var _terrains: Array[Node3D] = []


class HgRecord:
	## The root of the scene that answers for the map, even once it has been replaced or deleted.
	var home: Node
	var is_edited := false
	## Null if the map was edited before it was first seen.
	var saved_hash: Variant
	## The frame in which its save was last cancelled.
	var cancelled_at := -INF

	## Godot cannot be told that a save was cancelled, and closing must not lose the edits.
	func is_owed_a_save() -> bool:
		return is_edited and Engine.get_process_frames() <= cancelled_at + CLOSING_FRAMES


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)
	get_tree().node_removed.connect(_on_node_removed)
	for root in _open_roots():
		for terrain in Maps.terrains_in(root):
			_watch(Maps.of(terrain), root)
			if terrain.is_inside_tree():
				_terrains.append(terrain)


## Without the plugin, saving is Godot's job again.
func _exit_tree() -> void:
	for map in _records:
		if _records[map].is_owed_a_save():
			map.save_file(map.resource_path)
		elif _records[map].is_edited:
			EditorInterface.set_object_edited(map, true)


func _process(_delta: float) -> void:
	_take_flags()


## Also true after a script's edit, which is in no undo history.
func has_changes(scene_path: String) -> bool:
	for map in _maps_of(_root_of(scene_path)):
		if _records[map].is_edited and map.get_content_hash() != _records[map].saved_hash:
			return true
	return false


## Godot writes the flagged resources straight after this.
func on_scene_saved(path: String) -> void:
	# After "Save As" no scene has the path yet.
	var root := _root_of(path)
	for map in _maps_of(root if root else EditorInterface.get_edited_scene_root()):
		if _records[map].is_edited:
			_save(map)


## Whatever is unsaved by now has been refused.
func on_scene_closed(path: String) -> void:
	_take_flags()
	var closed := _root_of(path)
	var others := _open_roots()
	others.erase(closed)
	for map: Resource in _records.keys():
		var record := _records[map]
		if is_instance_valid(record.home) and record.home in others:
			continue
		if record.is_owed_a_save():
			_save(map, false)
		var user := others.find_custom(_uses.bind(map))
		if user >= 0:
			record.home = others[user]
		else:
			_records.erase(map)
			if record.is_edited:
				_revert(map)


## A large map is written here, as Godot would show no progress.
func _save(map: Resource, can_cancel: bool = true) -> void:
	var record := _records[map]
	if not Maps.is_streamed(map) or map.get_script():
		EditorInterface.set_object_edited(map, true)
	elif MapFiles.write(map, map.resource_path, can_cancel) != OK:
		record.cancelled_at = Engine.get_process_frames()
		EditorInterface.mark_scene_as_unsaved.call_deferred()
		return
	record.is_edited = false
	record.saved_hash = map.get_content_hash()


func _take_flags() -> void:
	for terrain in _terrains:
		if terrain.is_part_of_edited_scene():
			_watch(Maps.of(terrain), EditorInterface.get_edited_scene_root())
	for map in _records:
		if EditorInterface.is_object_edited(map):
			EditorInterface.set_object_edited(map, false)
			_records[map].is_edited = true


func _watch(map: Resource, root: Node) -> void:
	if map and root and map not in _records:
		_records[map] = HgRecord.new()
		_records[map].home = root
		if map.is_built_in() or not EditorInterface.is_object_edited(map):
			_records[map].saved_hash = map.get_content_hash()


## A map whose home is gone, as when the root's type is changed, goes with any scene.
func _maps_of(root: Node) -> Array[Resource]:
	_take_flags()
	var maps: Array[Resource] = []
	var roots := _open_roots()
	for map in _records:
		var home: Node = _records[map].home if is_instance_valid(_records[map].home) else null
		var is_stray := home not in roots and not roots.any(_uses.bind(map))
		if root and (home == root or is_stray or _uses(root, map)):
			maps.append(map)
	return maps


func _on_node_added(node: Node) -> void:
	if Maps.is_terrain(node):
		_terrains.append(node)


func _on_node_removed(node: Node) -> void:
	if node is TileTerrain or node is CliffMap:
		_terrains.erase(node)


## The resource may outlive its scene in the cache, where the next load would find it.
static func _revert(map: Resource) -> void:
	if map.is_built_in() or not FileAccess.file_exists(map.resource_path):
		return
	var is_paged_file := map.resource_path.get_extension() == "terrain"
	var saved := TileTerrainData.load_file(map.resource_path) if is_paged_file else null
	if saved and Maps.is_large(saved):
		# Godot would pack and unpack every page.
		Copies.make_like(map, saved)
	else:
		ResourceLoader.load(map.resource_path, "", ResourceLoader.CACHE_MODE_REPLACE)
	EditorInterface.set_object_edited(map, false)


static func _uses(root: Node, map: Resource) -> bool:
	return Maps.terrains_in(root).any(func(terrain: Node3D) -> bool: return Maps.of(terrain) == map)


## Scenes with no file share the empty path, and the one that is shown is asked first.
static func _root_of(scene_path: String) -> Node:
	for root: Node in [EditorInterface.get_edited_scene_root()] + _open_roots():
		if root and root.scene_file_path == scene_path:
			return root
	return null


static func _open_roots() -> Array[Node]:
	return EditorInterface.get_open_scene_roots().filter(is_instance_valid)
