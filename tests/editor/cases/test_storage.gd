@tool
extends "res://editor_case.gd"
## New maps, and that no edit is lost on the way to the disk. `save()` compares the files.


func paint(south := 0.0):
	var before := content()
	await choose("Cliff Up")
	await drag(MIDDLE + south * SOUTH, MIDDLE + south * SOUTH + 8 * EAST)
	check(content() != before, "the stroke changed the map")


func check_every_kind_of_edit_is_saved():
	await save()
	await paint()
	check(is_marked_unsaved(), "a stroke marks the scene")
	await save()
	await paint(12)
	await save()
	var saved := content()
	await undo()
	check(content() != saved and is_marked_unsaved(), "an undo marks the scene")
	await save()
	terrain.raise(TerrainRegion.circle(MIDDLE, 5.0), 1.0)
	await save()


func beside_the_scene(ending: String) -> String:
	return scene().scene_file_path.get_basename() + ending


func test_every_edit_of_a_map_in_a_file_is_saved():
	await add_terrain()
	check_eq(terrain.data.resource_path, beside_the_scene("_terrain.terrain"))
	await check_every_kind_of_edit_is_saved()


func test_every_edit_of_an_embedded_map_is_saved():
	await add_terrain(true)
	await check_every_kind_of_edit_is_saved()
	check(terrain.data.is_built_in())


func test_the_tile_preset_is_one_undo_step_with_a_palette_of_its_own():
	await add_terrain()
	var data := terrain.data
	check_eq([data.get_size(), data.cell_size, data.paint_resolution], [Vector2i(65, 65), 2.0, 4])
	check_eq(terrain.sculpt_range, 2.0)
	var shipped = load("res://addons/highground/default_palette/palette.tres")
	check_eq(terrain.palette.layers.size(), shipped.layers.size())
	check(terrain.palette != shipped and terrain.palette.layers[0] != shipped.layers[0])
	var props = load("res://addons/highground/default_props/props.tres")
	check_eq(terrain.prop_palette.props.size(), props.props.size())
	check(terrain.prop_palette != props and terrain.prop_palette.props[0] != props.props[0])
	check_eq(control("Map size").text, "64 × 64")
	await undo()
	check_eq([terrain.data, terrain.palette, terrain.sculpt_range], [null, null, 0.0])
	check_eq(terrain.prop_palette, null)
	check(control("Create").is_visible_in_tree())


func test_the_landscape_preset_with_too_large_a_size():
	await add_empty_terrain()
	await choose("Landscape")
	check_eq(control("Depth").value, 256)
	await enter("Width", 99999)
	await enter("Depth", 8)
	await choose("Create")
	var data := terrain.data
	check_eq([data.get_size(), data.cell_size, data.paint_resolution], [Vector2i(32769, 9), 1.0, 2])
	check_eq(terrain.sculpt_range, 0.0)


func test_a_scene_with_no_file_yet_keeps_its_map_at_the_root():
	# Clearing an open scene's path would not do, as the editor soon puts it back.
	await key("ctrl+n")
	var root := Node3D.new()
	root.name = "Level"
	EditorInterface.call("add_root_node", root)
	await frames(2)
	await add_terrain()
	check_eq(terrain.data.resource_path, "res://level_terrain.terrain")


func test_replacing_a_map_keeps_its_file():
	await add_terrain()
	await paint()
	var painted := content()
	await choose_from_map_menu("New terrain...")
	await create_map()
	check_eq(terrain.data.resource_path, beside_the_scene("_terrain_2.terrain"))
	await save()
	check_eq(content_on_disk(beside_the_scene("_terrain.terrain")), painted)
	await undo()
	check_eq(content(), painted)


func test_replacing_an_embedded_map_keeps_a_copy():
	await add_terrain(true)
	await paint()
	var painted := content()
	await choose_from_map_menu("New terrain...")
	await screenshot("editor_replacing")
	await create_map(true)
	check(content() != painted)
	check_eq(content_on_disk(beside_the_scene("_terrain_replaced.res")), painted)


func test_an_embedded_map_moves_to_a_file_and_back():
	await add_terrain(true)
	await paint()
	await save()
	await choose_from_map_menu("Move to a file")
	await paint(12)
	await save()
	check_eq(content_on_disk(beside_the_scene("_terrain.terrain")), content())
	check("\n_map =" not in FileAccess.get_file_as_string(scene().scene_file_path))
	await undo()
	await undo()
	await save()
	check("\n_map =" in FileAccess.get_file_as_string(scene().scene_file_path))


func test_a_duplicate_shares_its_map_until_made_unique():
	await add_terrain()
	await paint()
	check(not control("Notice").visible)
	var original := terrain
	var painted := content()
	await key("ctrl+d")
	terrain = scene().get_node("Terrain2")
	await until(func(): return control("Notice").visible, "the notice")
	await screenshot("editor_shared")
	await choose("Make unique")
	check(not control("Notice").visible)
	check_eq(content(), painted)
	await paint(12)
	check_eq(original.data.get_content_hash(), painted)
	await save()


func test_a_map_embedded_in_another_scene_is_not_painted_until_copied():
	terrain = TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(65, 65), 2.0)
	terrain.name = "Island"
	var packed := PackedScene.new()
	packed.pack(terrain)
	terrain.free()
	ResourceSaver.save(packed, "res://island.tscn")
	terrain = load("res://island.tscn").instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	scene().add_child(terrain)
	terrain.owner = scene()
	await select(terrain)
	await look_at_ground(MIDDLE)
	var flat := content()
	await choose("Cliff Up")
	await drag(MIDDLE, MIDDLE)
	check_eq(content(), flat)
	await select(terrain)
	await choose("Make unique")
	await paint()
	await save()
