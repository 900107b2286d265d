@tool
extends "res://editor_case.gd"
## A first map, from an empty scene. game.gd then walks on it in the exported game.

const Journey := preload("res://journey.gd")


func test_a_first_map_is_painted_undone_and_saved():
	await open_new_scene(Journey.SCENE.get_file().get_basename())
	await add_a_terrain_from_the_dialog()
	await until(func(): return not has_no_warning_sign(), "a warning that there is no map")
	await screenshot("editor_new_terrain")
	await create_map()
	check_eq(terrain.data.resource_path, "res://journey_tile_terrain.terrain")

	var contents := [content()]
	await choose("Height Raise")
	await enter("Size", 12)
	# Gently, so that a late release on a slow machine leaves no slope too steep to walk.
	await enter("Strength", 0.15)
	await hold(Journey.HILL, func(): return terrain.get_height(Journey.HILL) > 1.5)
	contents.append(content())

	await choose("Cliff Up")
	await enter("Size", 5)
	await drag(Journey.PLATEAU - 10 * SOUTH, Journey.PLATEAU + 10 * SOUTH)
	contents.append(content())

	await choose("Hole Cut")
	await drag(Journey.HOLE, Journey.HOLE + EAST)
	contents.append(content())

	await choose("Texture Paint")
	await choose_item("Layers", "Sand")
	await enter("Size", 3)
	await enter("Strength", 0.5)
	await drag(Journey.START - 4 * EAST, Journey.PLATEAU)
	contents.append(content())

	for step in Journey.TILE_STEPS:
		await choose(step[0])
		if step[0] == "Cliff Look":
			await choose_from_menu(control("Add style"), "Masonry")
			contents.append(content())
		await drag(step[1], step[2])
		check(content() != contents[-1], step[0] + " changed the map")
		contents.append(content())
	await point_at(Journey.PLATEAU - 6 * EAST + 6 * SOUTH)
	await screenshot("editor_painted")

	for step in range(contents.size() - 2, -1, -1):
		await undo()
		check_eq(content(), contents[step], "undone to step %d" % step)
	for step in range(1, contents.size()):
		await redo()
		check_eq(content(), contents[step], "redone to step %d" % step)
	check(is_marked_unsaved())
	await until(has_no_warning_sign, "the warning about a missing map to go")
	await save()


func add_a_terrain_from_the_dialog():
	await select(scene())
	await point_at_the_view()
	await key("ctrl+a")
	await type("TileTerrain")
	var is_offered := func():
		for tree: Tree in get_window().get_last_exclusive_window().find_children(
			"*", "Tree", true, false
		):
			if tree.get_selected() and tree.get_selected().get_text(0) == "TileTerrain":
				return true
		return false
	await until(is_offered, "the dialog to offer TileTerrain")
	await key("Return")
	await until(func(): return dock() and dock().is_visible_in_tree(), "the dock")
	terrain = scene().get_node("TileTerrain")


func point_at_the_view():
	var view: Control = camera().get_viewport().get_parent()
	await move_mouse(place_in(view, view.size / 2.0))


func has_no_warning_sign() -> bool:
	var scene_dock: Node = get_tree().root.find_children("*", "SceneTreeDock", true, false)[0]
	var trees := scene_dock.find_children("*", "Tree", true, false)
	var tree: Tree = trees.filter(func(it): return it.is_visible_in_tree())[0]
	var row := tree.get_root().get_child(terrain.get_index())
	for button in row.get_button_count(0):
		if "warning" in row.get_button_tooltip_text(0, button):
			return false
	return true
