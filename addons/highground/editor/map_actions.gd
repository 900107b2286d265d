@tool
## Giving a terrain a map, and choosing where that is stored. Each action is one undo step, and
## none overwrites or deletes a file.

const Palettes := preload("palettes.gd")


## A path that no file has: beside the scene, or at the project's root until the scene is saved.
static func free_path(terrain: TileTerrain, ending: String = "") -> String:
	var root := EditorInterface.get_edited_scene_root()
	var scene := root.scene_file_path.get_basename()
	if scene.is_empty():
		scene = "res://" + root.name.to_snake_case().validate_filename()
	var stem := "%s_%s%s" % [scene, terrain.name.to_snake_case().validate_filename(), ending]
	var path := stem + ".res"
	var number := 1
	while FileAccess.file_exists(path) or ResourceLoader.has_cached(path):
		number += 1
		path = "%s_%d.res" % [stem, number]
	return path


## Where the terrain's map goes when a new one replaces it. One with no file gets a copy in a file.
static func path_when_replaced(terrain: TileTerrain) -> String:
	if terrain.data.is_built_in():
		return free_path(terrain, "_replaced")
	return terrain.data.resource_path


## The other terrains in the scene that show the same map.
static func sharers(terrain: TileTerrain) -> Array[Node]:
	var root := EditorInterface.get_edited_scene_root()
	var nodes := root.find_children("*", "TileTerrain", true, false)
	nodes.append(root)
	return nodes.filter(
		func(node: Node) -> bool:
			return node != terrain and node is TileTerrain and node.data == terrain.data
	)


static func replace(
	terrain: TileTerrain, data: TileTerrainData, sculpt_range: float, embed: bool
) -> bool:
	var old := terrain.data
	if old and old.is_built_in() and not _write(old.duplicate(), path_when_replaced(terrain)):
		return false
	if not embed and not _write(data, free_path(terrain)):
		return false
	var properties := {"data": data, "sculpt_range": sculpt_range}
	if not terrain.palette:
		properties.palette = Palettes.copy(Palettes.ground(terrain), "layers")
	if not terrain.prop_palette:
		properties.prop_palette = Palettes.copy(Palettes.props(terrain), "props")
	_assign("New Terrain", terrain, properties)
	return true


## The copy is stored as the original is: in a file of its own, or embedded.
static func make_unique(terrain: TileTerrain) -> void:
	var copy: TileTerrainData = terrain.data.duplicate()
	if terrain.data.is_built_in() or _write(copy, free_path(terrain)):
		_assign("Make Terrain Map Unique", terrain, {"data": copy})


## The resource stays the same object, so that earlier strokes can still be undone.
static func move_to_file(terrain: TileTerrain) -> void:
	var path := free_path(terrain)
	if _write(terrain.data, path):
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Move Terrain Map to File", UndoRedo.MERGE_DISABLE, terrain)
		history.add_do_property(terrain.data, "resource_path", path)
		history.add_undo_property(terrain.data, "resource_path", "")
		history.commit_action(false)


static func _write(data: TileTerrainData, path: String) -> bool:
	var error := ResourceSaver.save(data, path)
	if error != OK:
		var message := "Cannot write %s (%s). Nothing was changed." % [path, error_string(error)]
		EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_ERROR)
		return false
	data.take_over_path(path)
	EditorInterface.get_resource_filesystem().update_file(path)
	return true


static func _assign(action: String, terrain: TileTerrain, properties: Dictionary) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, terrain)
	for property: String in properties:
		history.add_do_property(terrain, property, properties[property])
		history.add_undo_property(terrain, property, terrain.get(property))
	history.commit_action()
