@tool
extends "res://editor_case.gd"
## A case for each tool: prepare the ground, choose the tool, `stroke()`, and look at the result.

const DIRT := 1
const PAVING := 5
const OAK := 2
const BUSH := 6
## A place on the wall that `raise_the_north` makes.
const WALL := MIDDLE + Vector3(0.5, 0, -1.2)


func before_each():
	await super()
	await add_terrain()


func raise_the_north():
	terrain.set_cliff_level(TerrainRegion.rect(Rect2(30, 40, 70, 22)), 1)


func test_height_raise():
	await choose("Height Raise")
	await stroke()
	check(terrain.get_height(MIDDLE) > 0.1, "the path between the two ends rose")
	check_eq(terrain.get_height(MIDDLE + 10 * SOUTH), 0.0, "beside the stroke")


func test_the_dock_and_the_cursor_say_that_sculpt_range_is_the_limit():
	check("Sculpt Range" in control("Tip").text and "2 m" in control("Tip").text)
	await point_at(MIDDLE)
	check_eq(cursor().message, "")
	await enter("Strength", 1)
	await hold(MIDDLE, func(): return "Sculpt Range" in cursor().message)
	check_near(terrain.get_height(MIDDLE), 2.0, 0.05)
	terrain.sculpt_range = 0.0
	await frames(2)
	check("Sculpt Range" not in control("Tip").text + cursor().message)


func test_height_lower():
	await choose("Height Lower")
	await stroke()
	check(terrain.get_height(MIDDLE) < -0.1)


func test_height_target():
	await choose("Height Target")
	await enter("Height", 1.25)
	await enter("Strength", 1)
	await stroke()
	check_near(terrain.get_height(MIDDLE), 1.25, 0.01)


func test_height_smooth():
	terrain.raise(around_the_middle(0.5), 2.0)
	await choose("Height Smooth")
	await stroke()
	check(terrain.get_height(MIDDLE) < 1.0, "the spike is worn down")
	check(terrain.get_height(MIDDLE + 2 * SOUTH) > 0.0, "and spread out")


func test_height_noise():
	await choose("Height Noise")
	await stroke()
	var span := terrain.get_height_range()
	check(span.x < 0.0 and span.y > 0.0, "there are bumps and dents: %s" % span)


func test_texture_paint():
	await choose("Texture Paint")
	await choose_item("Layers", "Paving")
	await stroke()
	check_eq(terrain.get_layer(MIDDLE), PAVING)


func test_texture_erase():
	terrain.paint_layer(around_the_middle(20), DIRT)
	await choose("Texture Erase")
	await stroke()
	check_eq(terrain.get_layer(MIDDLE), 0)
	check_eq(terrain.get_layer(MIDDLE + 10 * SOUTH), DIRT)


func test_cliff_up():
	await choose("Cliff Up")
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), 1)


func test_cliff_down():
	await choose("Cliff Down")
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), -1)


func test_cliff_target():
	await choose("Cliff Target")
	await enter("Level", 2)
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), 2)


func test_cliff_target_takes_only_a_modest_level():
	await choose("Cliff Target")
	await enter("Level", 999)
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), 8)
	check_eq(terrain.get_cliff_level(MIDDLE + 24 * SOUTH), 0)


func test_cliff_double_step_smudge_and_erase():
	await choose("Cliff Up")
	await tick("Double steps")
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), 2)
	await choose("Cliff Smudge")
	await stroke(MIDDLE, MIDDLE + 14 * SOUTH)
	check_eq(terrain.get_cliff_level(MIDDLE + 14 * SOUTH), 2)
	await choose("Cliff Erase")
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), 0)
	check_eq(terrain.get_cliff_level(MIDDLE + 14 * SOUTH), 2)


func test_cliff_look_with_an_added_style():
	raise_the_north()
	await choose("Cliff Look")
	await choose_from_menu(control("Add style"), "Masonry")
	check_eq(terrain.cliff_styles.map(func(it): return it.resource_name), ["Rock", "Masonry"])
	await stroke()
	check_eq(terrain.get_cliff_look(WALL), 1)
	check_eq(terrain.get_cliff_look(WALL + 20 * EAST), 0)
	await screenshot("editor_cliff_look")
	await choose_item("Looks", "Rock")
	await stroke()
	check_eq(terrain.get_cliff_look(WALL), 0)
	for _step in 3:
		history().undo()
	check_eq(terrain.cliff_styles.size(), 0)


func test_ramp_add_and_remove():
	raise_the_north()
	await choose("Ramp Add")
	var flat := MIDDLE + 14 * SOUTH
	await point_at(flat)
	check_eq(cursor().message, terrain.get_ramp_problem(flat, 5.0))
	check(cursor().message and cursor().color.r > 3.0 * cursor().color.g, "it is red")
	await screenshot("editor_no_ramp")
	await point_at(MIDDLE)
	check_eq([cursor().message, cursor().figures.size()], ["", 2], "the ramp and the rim show")
	await screenshot("editor_ramp")
	await stroke(MIDDLE, MIDDLE + 2 * EAST)
	check(terrain.is_ramp(WALL) and not terrain.is_ramp(WALL + 20 * EAST))
	await choose("Ramp Remove")
	await stroke()
	check(not terrain.is_ramp(WALL))


func test_water_shallow_deep_and_remove():
	await choose("Water Shallow")
	await stroke()
	check_near(terrain.get_water_depth(MIDDLE), 0.6, 0.01)
	await choose("Water Deep")
	await stroke()
	check_near(terrain.get_water_depth(MIDDLE), 2.6, 0.01)
	await choose("Water Remove")
	await enter("Size", 9)
	await stroke()
	check_eq([terrain.get_water_depth(MIDDLE), terrain.get_height(MIDDLE)], [0.0, 0.0])


func test_tile_paint_smudge_and_erase():
	await choose("Tile Paint")
	await stroke()
	check_eq(Array(terrain.get_tiles(MIDDLE)), [DIRT])
	await choose_item("Layers", "Paving")
	await tick("Keep what lies over")
	await stroke()
	check_eq(Array(terrain.get_tiles(MIDDLE)), [DIRT, PAVING])
	await choose("Tile Smudge")
	await stroke(MIDDLE, MIDDLE + 14 * SOUTH)
	await choose("Tile Erase")
	await stroke()
	check_eq(Array(terrain.get_tiles(MIDDLE)), [])
	check_eq(Array(terrain.get_tiles(MIDDLE + 14 * SOUTH)), [DIRT, PAVING])


func test_prop_place_move_and_erase():
	await choose("Prop Place")
	await choose_item("Props", "Oak")
	await tick("Turn at random")
	await enter("Scale", 2)
	await stroke(MIDDLE - 8 * EAST, MIDDLE)
	var id := terrain.get_nearest_prop(MIDDLE, 0.5)
	check_eq([terrain.get_props(around_the_middle(99)).size(), terrain.get_prop_kind(id)], [1, OAK])
	check_near(terrain.get_prop_transform(id).basis.x, 2 * EAST, 0.05)

	var aside := MIDDLE + 12 * EAST
	await choose("Prop Move")
	await point_at(aside)
	check_eq(cursor().message, "There is no prop here.")
	await point_at(MIDDLE)
	check_eq([cursor().message, cursor().figures.size()], ["", 2], "the footprint and the rim show")
	await stroke(MIDDLE, aside)
	check_near(terrain.get_prop_transform(id).origin, aside, 0.5)
	await choose("Prop Erase")
	await stroke(MIDDLE, aside)
	check(not terrain.has_prop(id))


func test_prop_scatter_of_two_kinds():
	await choose("Prop Scatter")
	await choose_item("Props", "Oak")
	_xdotool(["keydown", "ctrl"])
	await choose_item("Props", "Bush")
	_xdotool(["keyup", "ctrl"])
	await enter("Density", 60)
	await enter("Spacing", 2.5)
	await enter("Slope", 10)
	var bare := content()
	await drag(MIDDLE, MIDDLE + EAST)
	check_eq(content(), bare, "the ground is too flat")
	await enter("Slope", 0)
	await stroke()
	var ids := Array(terrain.get_props(around_the_middle(99)))
	var kinds := ids.map(terrain.get_prop_kind)
	check(OAK in kinds and BUSH in kinds and kinds.count(OAK) + kinds.count(BUSH) == ids.size())
	for id in ids:
		var near := TerrainRegion.circle(terrain.get_prop_transform(id).origin, 2.4)
		check_eq(terrain.get_props(near).size(), 1, "the spacing is kept")


func test_props_cannot_be_placed_from_an_empty_palette():
	terrain.prop_palette = TerrainPropPalette.new()
	var bare := content()
	await choose("Prop Place")
	await drag(MIDDLE, MIDDLE)
	check_eq([content(), cursor().message], [bare, "Choose a prop in the dock."])


func test_hole_cut_with_each_shape():
	var corner := Vector3(4, 0, 4)
	var centre := MIDDLE + Vector3(1, 0, 1)
	await choose("Hole Cut")
	await stroke(centre, centre)
	check(is_nan(terrain.get_height(centre)))
	check(not is_nan(terrain.get_height(centre + corner)), "a circle spares the corner")
	await choose("Shape Square")
	await stroke(centre, centre)
	check(is_nan(terrain.get_height(centre + corner)), "a square takes it")


func test_hole_fill():
	terrain.set_hole(around_the_middle(20))
	await choose("Hole Fill")
	await stroke()
	check_eq(terrain.get_height(MIDDLE), 0.0)


func test_block_add_and_remove():
	var marked := MIDDLE + Vector3(1, 0, 1)
	var bare := await color_at(marked)
	await choose("Block Add")
	await stroke()
	check(terrain.is_blocked(MIDDLE) and not terrain.is_blocked(MIDDLE + 10 * SOUTH))
	await point_at(marked + 8 * EAST)
	check_eq(cursor().status, "Cell (36, 32), level 0, blocked, height 0.00 m")
	await screenshot("editor_blocked")
	var tinted := await color_at(marked)
	check(tinted.r - tinted.g > bare.r - bare.g + 0.2, "%s is redder than %s" % [tinted, bare])
	await choose("Block Remove")
	await stroke(MIDDLE, MIDDLE)
	check(not terrain.is_blocked(MIDDLE) and terrain.is_blocked(marked + 8 * EAST))
	await choose("Height Raise")
	check_eq(painter()._brush._get_overlay_meshes().size(), 0, "other tools have no overlay")


func test_each_tool_shows_only_its_settings_and_fits_the_screen():
	check_eq(EditorInterface.get_editor_scale(), 1.0)
	await check_every_tool_fits()
