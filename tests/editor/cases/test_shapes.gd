@tool
extends "res://editor_case.gd"
## Diamond and image brushes, the slope filter and the slope tool.


func test_a_diamond_brush():
	await add_terrain()
	var centre := MIDDLE + Vector3(1, 0, 1)
	await choose("Block Add")
	await choose("Shape Diamond")
	await stroke(centre, centre)
	check(terrain.is_blocked(centre + 4 * EAST) and terrain.is_blocked(centre + Vector3(2, 0, 2)))
	check(not terrain.is_blocked(centre + Vector3(4, 0, 2)), "a circle would take it")


func test_a_shipped_image_brush_and_a_dropped_one():
	var west_half := Image.create_empty(32, 32, false, Image.FORMAT_RGBA8)
	west_half.fill_rect(Rect2i(0, 0, 16, 32), Color.WHITE)
	write(ImageTexture.create_from_image(west_half), "res://half_moon.res")
	await add_terrain()
	await choose("Shape Image")
	check(not control("Hardness").visible)
	await enter("Size", 16)
	await choose_item("Images", "Ring")
	await stroke(MIDDLE, MIDDLE)
	check(terrain.get_height(MIDDLE + 10 * EAST) > 0.1 and terrain.get_height(MIDDLE) == 0.0)
	await screenshot("editor_image_brush")

	await choose("Hole Cut")
	await drop(["res://half_moon.res"], "Images")
	await click(control("Turn each dab button"))
	await enter("Angle", 90)
	await stroke(MIDDLE, MIDDLE)
	check(is_nan(terrain.get_height(MIDDLE + 8 * SOUTH)), "its west has turned to the south")
	check(not is_nan(terrain.get_height(MIDDLE - 8 * SOUTH)))
	var list := list_of("Images")
	check_eq(list.get_item_text(5), "Half Moon")
	await move_mouse(place_in(list, list.get_item_rect(5).get_center()))
	await press(RIGHT)
	await release(RIGHT)
	check_eq([list.item_count, list.get_selected_items().size()], [5, 1])


func test_the_slope_filter_paints_only_a_hillside():
	await add_terrain()
	terrain.raise(around_the_middle(4), 6.0, 10.0)
	await choose("Texture Paint")
	await choose_item("Layers", "Rock")
	await enter("On slopes", 25)
	await enter("Size", 24)
	await enter("Hardness", 1)
	await enter("Strength", 1)
	await point_at(MIDDLE)
	check("slope filter" in cursor().message)
	await stroke(MIDDLE, MIDDLE)
	check_eq([0, 9, 20].map(func(it): return terrain.get_layer(MIDDLE + it * EAST)), [0, 2, 0])


func test_the_slope_tool_joins_two_places():
	await add_terrain()
	terrain.raise(TerrainRegion.circle(MIDDLE + 16 * EAST, 6), 2.0)
	await choose("Height Slope")
	await start_drag(MIDDLE - 16 * EAST, MIDDLE + 14 * SOUTH)
	await point_at(MIDDLE + 16 * EAST)
	check_near(cursor().message.trim_suffix("°").to_float(), rad_to_deg(atan(2.0 / 32.0)), 0.15)
	await screenshot("editor_slope")
	await release()
	check_near(terrain.get_height(MIDDLE), 1.0, 0.02)
	check_near(terrain.get_height(MIDDLE - 8 * EAST), 0.5, 0.02)
	await undo()
	check_eq(terrain.get_height(MIDDLE), 0.0)
