@tool
extends "res://editor_case.gd"
## A CliffMap, alone and over a terrain. Its cells are 2 m, so it has the same middle as a tile map.

const CELL := Vector2i(32, 32)
const CENTRE := MIDDLE + Vector3(1, 0, 1)

var world_grid: WorldGrid


func add_node(node: Node, title: String) -> Node:
	node.name = title
	scene().add_child(node)
	node.owner = scene()
	return node


func add_empty_map():
	world_grid = add_node(WorldGrid.new(), "Grid")
	world_grid.cell_size = 2.0
	cliff_map = add_node(CliffMap.new(), "Cliffs")
	cliff_map.terrain = terrain
	await select(cliff_map)


func add_map():
	await add_empty_map()
	await choose("Create")
	await look_at_ground(MIDDLE)


## It is 128 m a side, in cells of 2 m.
func add_hilly_terrain():
	await add_terrain()
	terrain.raise(around_the_middle(2.0), 1.5, 14.0)


func raise_the_north(level := 1):
	for z in range(24, CELL.y):
		for x in range(24, 41):
			cliff_map.grid.set_level(Vector2i(x, z), level)


func on_ground(cell: Vector2i) -> Vector3:
	var at := cliff_map.cell_to_world(cell)
	return Vector3(at.x, cliff_map.get_height(at), at.z)


func everything() -> Array:
	var places := [world_grid.transform, cliff_map.transform, terrain.transform]
	return [content(), terrain.data.get_content_hash(), terrain.get_height(MIDDLE)] + places


## Clicks a button, and checks that this is exactly one undo step.
func press_button(title: String):
	var before := everything()
	await choose(title)
	var after := everything()
	check(after != before, title + " changed something")
	await undo()
	check_eq(everything(), before, "after undoing " + title)
	await redo()
	check_eq(everything(), after, "after redoing " + title)


func test_cliff_map_is_created_with_only_its_own_tools():
	await add_empty_map()
	await screenshot("editor_grid_form")
	await enter("Width", 70)
	await choose("Create")
	check_eq(cliff_map.grid.size, Vector2i(70, 64))
	check(FileAccess.file_exists(cliff_map.grid.resource_path), "it is in a file")
	var tabs := dock().find_children("* tab", "Button", true, false)
	var shown := tabs.filter(func(it): return it.visible).map(func(it): return it.text)
	check_eq(shown, ["Cliff", "Ramp", "Block"])
	check(control("Cliff Up").button_pressed and not control("Fit to terrain").visible)
	check_eq(Maps.terrains_in(scene()), [cliff_map], "its floor is no terrain")

	await look_at_ground(MIDDLE)
	await select(null)
	await drag(MIDDLE, MIDDLE)
	check_eq(EditorInterface.get_selection().get_selected_nodes(), [cliff_map])
	await undo()
	check(cliff_map.grid == null and control("Create").is_visible_in_tree())


func test_cliff_map_level_tools():
	await add_map()
	var grid := cliff_map.grid
	await choose("Cliff Up")
	await stroke()
	check_eq([grid.get_level(CELL), grid.get_level(CELL + Vector2i(0, 4))], [1, 0])
	await choose("Cliff Target")
	await enter("Level", 12)
	await stroke(CENTRE + 12 * SOUTH, CENTRE + 12 * SOUTH)
	check_eq(grid.get_level(CELL + Vector2i(0, 6)), 12, "past a tile map's range")
	await undo()
	await choose("Cliff Smudge")
	await stroke(CENTRE, CENTRE + 12 * SOUTH)
	check_eq(grid.get_level(CELL + Vector2i(0, 6)), 1)
	await choose("Cliff Look")
	await choose_from_menu(control("Add style"), "Masonry")
	await stroke(CENTRE, CENTRE)
	check_eq([grid.get_look(CELL), cliff_map.cliff_styles.size()], [1, 2])
	await choose("Cliff Down")
	await stroke(CENTRE, CENTRE)
	check_eq(grid.get_level(CELL), 0)
	await point_at(CENTRE)
	check("no lower than level 0" in cursor().message)
	await choose("Cliff Erase")
	await stroke(CENTRE + 12 * SOUTH, CENTRE + 12 * SOUTH)
	check_eq(grid.get_level(CELL + Vector2i(0, 6)), 0)
	await save()


func test_cliff_map_ramp_and_block_tools_with_their_overlay():
	await add_map()
	var grid := cliff_map.grid
	raise_the_north()
	grid.set_ramp(CELL + Vector2i(3, 3), true)
	await choose("Ramp Add")
	await enter("Size", 2)
	await point_at(CENTRE + 6 * EAST + 6 * SOUTH)
	check_eq(cursor().message, "There is no cliff here.")
	check_eq(cursor().status, "Cell (35, 35), level 0, idle ramp flag, height 0.00 m")
	await stroke(CENTRE, CENTRE)
	check(grid.is_ramp(CELL) and grid.is_ramp(CELL + Vector2i.LEFT))
	check(not grid.is_ramp_flagged(CELL + Vector2i.DOWN), "only where a ramp fits")
	await point_at(CENTRE)
	check_eq(
		cursor().status.get_slice(", height ", 0), "Cell (32, 32), level 0, ramp up to the north"
	)
	check_near(cursor().status.get_slice(", height ", 1).to_float(), 1.0, 0.1)

	await choose("Block Add")
	await stroke(CENTRE - 12 * EAST + 6 * SOUTH, CENTRE - 6 * EAST + 6 * SOUTH)
	check(grid.is_blocked(CELL + Vector2i(-4, 3)) and not grid.is_blocked(CELL))
	camera().look_at_from_position(CENTRE + Vector3(-2, 22, 24), CENTRE - 2 * EAST)
	var beside := on_ground(CELL + Vector2i(3, 1))
	var unlit := await color_at(beside)
	await point_at(beside + 2 * EAST)
	await screenshot("editor_cliff_map")
	check((await color_at(beside)).b > unlit.b + 0.1, "a cell under the brush is lit")
	var ramp := await color_at(on_ground(CELL) + 0.8 * EAST)
	check(ramp.b > ramp.g + 0.1, "a ramp is blue: %s" % ramp)
	var blocked := await color_at(on_ground(CELL + Vector2i(-4, 3)))
	check(blocked.r > blocked.g + 0.1, "a blocked cell is red: %s" % blocked)

	await choose("Block Remove")
	await stroke(CENTRE - 8 * EAST + 6 * SOUTH, CENTRE - 8 * EAST + 6 * SOUTH)
	check(not grid.is_blocked(CELL + Vector2i(-4, 3)))
	await choose("Ramp Remove")
	await stroke(CENTRE, CENTRE)
	check(not grid.is_ramp_flagged(CELL))
	await key("Escape")
	check_eq(painter()._brush._get_overlay_meshes().size(), 0, "it goes with the brush")


func test_cliff_map_over_a_terrain_is_undone_with_its_ground():
	await add_hilly_terrain()
	await add_empty_map()
	world_grid.position = Vector3(7, 0, 3)
	await screenshot("editor_grid_form_over_terrain")
	await choose("Create")
	check_eq([cliff_map.grid.size, world_grid.position], [Vector2i(64, 64), Vector3.ZERO])
	await undo()
	check_eq([cliff_map.grid, world_grid.position], [null, Vector3(7, 0, 3)])
	await redo()
	await look_at_ground(MIDDLE)

	var ground := terrain.get_height(MIDDLE)
	var sculpted := terrain.data.get_content_hash()
	await choose("Cliff Up")
	await stroke()
	check_near(terrain.get_height(MIDDLE), ground + 2.0, 0.001)
	await undo()
	check_eq([terrain.get_height(MIDDLE), terrain.data.get_content_hash()], [ground, sculpted])
	check(not terrain.needs_commit(), "its meshes have followed")
	await redo()
	await save()
	await select(terrain)
	check(control("Height tab").visible and not control("Fit to terrain").is_visible_in_tree())


func test_cliff_map_terrain_buttons_are_one_step_each():
	await add_hilly_terrain()
	await add_map()
	raise_the_north()
	cliff_map.grid.set_ramp(CELL, true)
	cliff_map.grid.set_blocked(CELL + Vector2i(2, 2), true)
	cliff_map.grid.resize(Vector2i(80, 50))
	cliff_map.grid.set_level(Vector2i(70, 3), 2)
	world_grid.position = Vector3(4, 0, -2)
	await frames(2)
	await press_button("Fit to terrain")
	check_eq([cliff_map.grid.size, world_grid.position], [Vector2i(64, 64), Vector3.ZERO])
	check("too coarse" in control("About the terrain").text)
	await press_button("Apply recommended resolution")
	check_eq(terrain.data.cell_size, 0.25)
	check(control("Apply recommended resolution").disabled)
	await point_at(CENTRE - 8 * EAST)
	await frames(30)
	await screenshot("editor_cliff_map_over_terrain")
	check_eq(dock().size.x, dock().WIDTH)

	var top := on_ground(CELL - Vector2i(0, 3))
	await press_button("Apply to terrain")
	check_eq(cliff_map.grid.get_level(CELL - Vector2i(0, 3)), 0)
	check_near(terrain.get_height(top), top.y, 0.001)
	await save()


func test_cliff_map_strokes_are_discarded_by_dont_save():
	await add_map()
	await save()
	var path := scene().scene_file_path
	var kept_in_the_cache := cliff_map.grid
	var saved := content()
	await stroke()
	await close_without_saving()
	check_eq(content_on_disk(kept_in_the_cache.resource_path), saved)
	await open_scene(path)
	cliff_map = scene().get_node("Cliffs")
	check_eq([content(), cliff_map.grid], [saved, kept_in_the_cache])
	await save()


func test_cliff_map_is_still_painted_after_the_library_is_reloaded():
	await add_hilly_terrain()
	await add_map()
	await stroke()
	await choose("Apply recommended resolution")
	await point_at(MIDDLE)
	reload_library_then("paint_after_reloading")


func paint_after_reloading():
	check_near(terrain.get_height(MIDDLE), 3.5, 0.001)
	check(not history().has_undo(), "no step holds a snapshot from the old library")
	await stroke(CENTRE, CENTRE)
	check_near(terrain.get_height(MIDDLE), 5.5, 0.001)
	check(not painter()._brush._get_overlay_meshes().is_empty())
	await save()
