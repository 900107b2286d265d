@tool
## Giving a terrain a map, painting all of it, and choosing where it is stored. Each action is one
## undo step, and none overwrites or deletes a file.

const Copies := preload("files/copies.gd")
const Histories := preload("histories.gd")
const MapFiles := preload("map_files.gd")
const Maps := preload("maps.gd")
const Palettes := preload("palettes.gd")
const Waiting := preload("waiting.gd")


## A path that no file has: beside the scene, or at the project's root until the scene is saved.
static func free_path(terrain: Node3D, ending: String = "", extension: String = "res") -> String:
	var root := EditorInterface.get_edited_scene_root()
	var scene := root.scene_file_path.get_basename()
	if scene.is_empty():
		scene = "res://" + root.name.to_snake_case().validate_filename()
	var stem := "%s_%s%s" % [scene, terrain.name.to_snake_case().validate_filename(), ending]
	var path := "%s.%s" % [stem, extension]
	var number := 1
	while FileAccess.file_exists(path) or ResourceLoader.has_cached(path):
		number += 1
		path = "%s_%d.%s" % [stem, number, extension]
	return path


## Where a new map goes. A CliffMap's grid has no file type of its own.
static func path_for_new(terrain: Node3D) -> String:
	return free_path(terrain, "", "terrain" if terrain is TileTerrain else "res")


## Where the terrain's map goes when a new one replaces it. One with no file gets a copy in a file.
static func path_when_replaced(terrain: Node3D) -> String:
	if Maps.of(terrain).is_built_in():
		return free_path(
			terrain, "_replaced", "terrain" if Maps.is_large(Maps.of(terrain)) else "res"
		)
	return Maps.of(terrain).resource_path


## The other terrains in the scene that show the same map.
static func sharers(terrain: Node3D) -> Array[Node3D]:
	return Maps.terrains_in(EditorInterface.get_edited_scene_root()).filter(
		func(other: Node3D) -> bool: return other != terrain and Maps.of(other) == Maps.of(terrain)
	)


## The nodes whose transforms `fit_to_terrain` may set.
static func moved_by_fitting(map: CliffMap) -> Array[Node3D]:
	var grid := map.world_grid if map.world_grid else WorldGrid.find(map)
	return [grid as Node3D if grid else map as Node3D, map.terrain]


static func new_terrain(
	terrain: TileTerrain, data: TileTerrainData, sculpt_range: float, embed: bool
) -> bool:
	var stored := _store(terrain, data, embed)
	if not stored:
		return false
	var properties := {"data": stored, "sculpt_range": sculpt_range}
	_assign("New Terrain", terrain, properties.merged(_missing_palettes(terrain))).commit_action()
	return true


## With a null `palette`, the terrain keeps its own.
static func import_map(
	action: String,
	terrain: TileTerrain,
	data: TileTerrainData,
	palette: TileTerrainPalette,
	embed: bool
) -> bool:
	if palette and not _keep_palette(terrain):
		return false
	var stored := _store(terrain, data, embed)
	if not stored:
		return false
	# A sculpt range would stop the brushes on imported hills.
	var properties := {"data": stored, "sculpt_range": 0.0}
	if palette:
		properties.palette = palette
	_assign(action, terrain, properties.merged(_missing_palettes(terrain))).commit_action()
	return true


static func replace_palette(
	action: String, terrain: TileTerrain, palette: TileTerrainPalette
) -> bool:
	if not _keep_palette(terrain):
		return false
	_assign(action, terrain, {"palette": palette}).commit_action()
	return true


## Makes the terrain's map what `after` is.
static func restore(action: String, terrain: TileTerrain, after: TerrainSnapshot) -> void:
	var before := terrain.snapshot()
	terrain.restore(after)
	_record(action, terrain, before)


## As `restore`, for a map whose corner has moved by `shift`, in the terrain's own metres. The
## terrain moves to match, and its children stay where they are.
static func restore_shifted(
	action: String, terrain: TileTerrain, after: TerrainSnapshot, shift: Vector3
) -> void:
	var history := Histories.begin(action, terrain)
	history.add_do_method(terrain, "restore", after)
	history.add_undo_method(terrain, "restore", terrain.snapshot())
	history.add_do_property(terrain, "position", terrain.position + terrain.basis * shift)
	history.add_undo_property(terrain, "position", terrain.position)
	for child in terrain.get_children():
		if child is Node3D and not child.top_level:
			history.add_do_property(child, "position", child.position - shift)
			history.add_undo_property(child, "position", child.position)
	history.commit_action()


static func new_grid(map: CliffMap, grid: CliffGrid, fits: bool, embed: bool) -> bool:
	if not _store(map, grid, embed):
		return false
	var history := _assign("New Cliff Grid", map, {"grid": grid})
	if fits:
		history.add_do_method(map, "fit_to_terrain")
		for node in moved_by_fitting(map):
			history.add_undo_property(node, "transform", node.transform)
	history.commit_action()
	return true


static func paint_auto(terrain: TileTerrain, rules: TerrainPaintRules) -> void:
	const ACTION := "Paint Terrain Automatically"
	if Maps.is_large(terrain.data):
		var generator := TerrainGenerator.new()
		var copy := Copies.of(terrain)
		var work := generator.paint_auto.bind(copy, rules, terrain.global_position.y)
		if Waiting.run("Painting %s" % terrain.name, generator, work) == OK:
			restore(ACTION, terrain, Copies.snapshot(copy))
		return
	var before := terrain.snapshot()
	terrain.paint_auto(rules)
	_record(ACTION, terrain, before)


## The copy is stored as the original is: in a file of its own, or embedded. A large one gets a
## file.
static func make_unique(terrain: Node3D) -> void:
	var copy := _copy(terrain)
	var extension := Maps.of(terrain).resource_path.get_extension()
	if Maps.is_large(copy):
		copy = _write_new(copy, path_for_new(terrain))
	elif not Maps.of(terrain).is_built_in():
		copy = _write_new(copy, free_path(terrain, "", extension))
	if copy:
		_assign("Make Terrain Map Unique", terrain, {Maps.property(terrain): copy}).commit_action()


## The resource stays the same object, so that earlier strokes can still be undone.
static func move_to_file(terrain: Node3D) -> void:
	var path := path_for_new(terrain)
	var old_path := "" if Maps.of(terrain).is_built_in() else Maps.of(terrain).resource_path
	if _write(Maps.of(terrain), path):
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Move Terrain Map to File", UndoRedo.MERGE_DISABLE, terrain)
		history.add_do_property(Maps.of(terrain), "resource_path", path)
		history.add_undo_property(Maps.of(terrain), "resource_path", old_path)
		history.commit_action(false)


## Makes what has been done since `before` an undo step, if that is anything.
static func _record(action: String, terrain: TileTerrain, before: TerrainSnapshot) -> void:
	if terrain.data.get_content_hash() != before.get_content_hash():
		var history := Histories.begin(action, terrain)
		history.add_do_method(terrain, "restore", terrain.snapshot())
		history.add_undo_method(terrain, "restore", before)
		history.commit_action(false)


## Copies of the default palettes, by property, for those that the terrain lacks.
static func _missing_palettes(terrain: TileTerrain) -> Dictionary:
	var properties := {}
	if not terrain.palette:
		properties.palette = Palettes.copy(Palettes.ground(terrain), "layers")
	if not terrain.prop_palette:
		properties.prop_palette = Palettes.copy(Palettes.props(terrain), "props")
	return properties


## A palette with no file gets a copy in one before it is replaced, as a map does.
static func _keep_palette(terrain: TileTerrain) -> bool:
	if not terrain.palette or not terrain.palette.is_built_in():
		return true
	return _write(Palettes.copy(terrain.palette, "layers"), free_path(terrain, "_replaced_palette"))


## Writes the files that replacing the terrain's map with `map` needs. Returns the map to use, or
## null.
static func _store(terrain: Node3D, map: Resource, embed: bool) -> Resource:
	var old := Maps.of(terrain)
	if old and old.is_built_in() and not _write(_copy(terrain), path_when_replaced(terrain)):
		return null
	return map if embed and not Maps.is_large(map) else _write_new(map, path_for_new(terrain))


## `duplicate` would pack and unpack every page of a large map.
static func _copy(terrain: Node3D) -> Resource:
	return Copies.of(terrain) if Maps.is_large(Maps.of(terrain)) else Maps.of(terrain).duplicate()


## Returns the map to use, or null. A large one is opened from its file, which frees the memory and
## the temporary file that it took.
static func _write_new(map: Resource, path: String) -> Resource:
	if MapFiles.write(map, path) != OK:
		return null
	var stored: Resource = TileTerrainData.load_file(path) if Maps.is_large(map) else map
	if stored:
		stored.take_over_path(path)
	return stored


static func _write(data: Resource, path: String) -> bool:
	if MapFiles.write(data, path) != OK:
		return false
	data.take_over_path(path)
	return true


## Leaves the action to be committed.
static func _assign(
	action: String, terrain: Node3D, properties: Dictionary
) -> EditorUndoRedoManager:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, terrain)
	for property: String in properties:
		history.add_do_property(terrain, property, properties[property])
		history.add_undo_property(terrain, property, terrain.get(property))
	return history
