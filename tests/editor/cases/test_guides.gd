@tool
extends "res://editor_case.gd"
## Symmetry, the overlays, and what the view's corner says.

const ASIDE := MIDDLE + Vector3(-14, 0, -8)


func before_each():
	await super()
	await add_terrain()


func is_tinted(at: Vector3, bare: Color, channel: int) -> bool:
	var gain := await color_at(at) - bare
	return gain[channel] > 0.08 and gain[channel] > gain[1 - channel]


func test_symmetry_copies_a_stroke_and_shows_its_axis_and_cursor():
	await choose("Cliff Up")
	await choose_from_menu(control("Symmetry"), "East west")
	check(Array(cursor().axes).all(func(it): return is_equal_approx(it.x, MIDDLE.x)))
	check(cursor().axes.size() > 2, "before the pointer is in the view")
	await stroke(ASIDE, ASIDE + 6 * SOUTH)
	check_eq(terrain.get_cliff_level(ASIDE + 28 * EAST), 1)
	check_eq(terrain.get_cliff_level(2 * MIDDLE - ASIDE + 4 * SOUTH), 0)
	check_eq(cursor().copies.size(), 1)
	check_near(cursor().copies[0][0].x, MIDDLE.x + 14, 5.0)
	var view: Control = camera().get_viewport().get_parent()
	var pixel := place_in(view, camera().unproject_position(MIDDLE + 12 * SOUTH))
	var on_axis := (await screenshot("editor_mirror")).get_pixelv(pixel)
	check(on_axis.r > on_axis.g and on_axis.b > on_axis.g, "the axis is %s" % on_axis)

	await choose_from_menu(control("Symmetry"), "Quarter turn")
	await choose("Prop Place")
	await stroke(MIDDLE + 12 * SOUTH, MIDDLE + 14 * SOUTH)
	check_eq([terrain.get_props(around_the_middle(15)).size(), cursor().copies.size()], [4, 3])
	await screenshot("editor_quarter_turn")


func test_a_symmetry_that_does_not_fit_says_so():
	terrain.data = TileTerrainData.create(Vector2i(65, 49), 2.0)
	await choose_from_menu(control("Symmetry"), "Diagonal")
	var flat := content()
	await drag(MIDDLE, MIDDLE + EAST)
	check_eq([content(), cursor().message], [flat, "This symmetry needs a square map."])


func test_each_overlay_tints_the_ground_with_the_brush_down_too():
	var top := MIDDLE + Vector3(-9, 2, -5)
	var blocked := MIDDLE + Vector3(9, 0, 5)
	var ford := MIDDLE + Vector3(15, -0.8, -11)
	terrain.set_cliff_level(TerrainRegion.circle(top, 8), 1)
	terrain.set_blocked(TerrainRegion.circle(blocked, 3))
	terrain.add_water(TerrainRegion.circle(ford, 5))
	await choose("Select")
	var bare := [await color_at(top), await color_at(blocked), await color_at(ford)]
	for row in [
		["Levels", [true, true, false]],
		["Walkable", [false, true, false]],
		["Buildable", [false, true, true]],
		["Unreachable", [true, true, true]],
		["No overlay", [false, false, false]],
	]:
		await choose_from_menu(control("Overlay"), row[0])
		var red := []
		for index in 3:
			red.append(await is_tinted([top, blocked, ford][index], bare[index], 0))
		check_eq(red, row[1], "%s: which are redder" % row[0])
		check_eq(cursor().legend.is_empty(), row[0] == "No overlay")
		await screenshot("editor_overlay_" + row[0].to_snake_case())
	var on_line := await color_at(MIDDLE + 11 * SOUTH)
	await click(control("Grid button"))
	check((await color_at(MIDDLE + 11 * SOUTH)).b > on_line.b + 0.05, "a grid line")
	await screenshot("editor_overlay_grid")
	await select(null)
	check_eq(painter()._brush._get_overlay_meshes().size(), 0, "it goes with the dock")


func test_a_ramp_makes_a_plateau_reachable():
	var top := MIDDLE + Vector3(1, 2, -11)
	terrain.set_cliff_level(TerrainRegion.rect(Rect2(50, 44, 28, 18)), 1)
	var bare := await color_at(top)
	await choose_from_menu(control("Overlay"), "Unreachable")
	check(await is_tinted(top, bare, 0))
	await choose("Ramp Add")
	await drag(MIDDLE, MIDDLE)
	check(not await is_tinted(top, bare, 0))


func test_the_corner_names_the_cell_level_and_height():
	terrain.set_cliff_level(around_the_middle(8), 1)
	terrain.raise(around_the_middle(8), 0.25)
	for title in ["Texture Paint", "Select"]:
		await choose(title)
		check_eq(cursor().status, "")
		await point_at(MIDDLE + Vector3(3, 0, -1))
		check_eq(cursor().status, "Cell (33, 31), level 1, height 2.25 m")


func test_an_image_a_symmetry_and_an_overlay_outlast_a_reload_of_the_library():
	await choose("Block Add")
	await choose("Shape Image")
	await choose_from_menu(control("Symmetry"), "East west")
	await choose_from_menu(control("Overlay"), "Levels")
	await point_at(ASIDE)
	reload_library_then("block_after_the_reload")


func block_after_the_reload():
	await point_at(ASIDE)
	await key("b")
	await stroke(ASIDE, ASIDE + 4 * SOUTH)
	check(terrain.is_blocked(ASIDE + 28 * EAST + SOUTH))
	check(not painter()._brush._get_overlay_meshes().is_empty())
