extends "terrain_case.gd"
## The colour map and the normal map.

const RED = Color(0.8, 0.2, 0.2)
const NONE = Color(0, 0, 0, 0)
const PAIR = Rect2i(3, 4, 2, 1)


func test_colour_is_painted_and_erased_in_global_coordinates():
	var terrain := add_terrain()
	var blank := terrain.data.get_content_hash()
	terrain.position = Vector3(100, 5, 0)
	terrain.paint_color(circle(110, 10, 3), RED)
	check_near(terrain.get_color(Vector3(110, 0, 10)), RED, 0.003)
	check_eq(terrain.get_color(Vector3(120, 0, 10)), NONE)
	check_eq(terrain.get_color(Vector3(10, 0, 10)), NONE, "off the map")
	check_near(terrain.data.get_color(Vector3(10, 0, 10)), RED, 0.003)
	check_eq(terrain.data.get_color(Vector3(-10, 0, 10)), NONE, "off the data")
	terrain.erase_color(circle(110, 10, 3), 0.75)
	check_near(terrain.get_color(Vector3(110, 0, 10)).a, 0.25, 0.003)
	terrain.erase_color(circle(110, 10, 3))
	check_eq(terrain.data.get_content_hash(), blank)


func test_blocks_survive_saving_and_a_change_of_resolution():
	var data := TileTerrainData.create(Vector2i(9, 9))
	var leaning := Vector3(0.6, 0.8, 0)
	check_eq(data.set_color_block(PAIR, [RED, Color(RED, 0)]), OK)
	check_eq(data.set_normal_block(PAIR, [leaning, Vector3.ZERO]), OK)
	ResourceSaver.save(data, temp_path("map.res"))
	var loaded: TileTerrainData = load(temp_path("map.res"))
	loaded.paint_resolution = 2
	var row := Rect2i(6, 8, 3, 1)
	var colors := loaded.get_color_block(row)
	check_eq(Array(colors).map(func(it): return it.to_html()), ["cc3333ff", "cc333380", "00000000"])
	check_near(loaded.get_normal_block(row)[0], leaning, 0.001)
	check_eq(loaded.get_normal_block(row)[2], Vector3.UP)


func test_normals_replace_a_slope_and_detail_adds_to_it():
	var data := TileTerrainData.from_function(Vector2i(9, 9), func(x, _z): return x * 0.5)
	var leaning := Vector3(0, 1, 0.25).normalized()
	data.set_normal_block(PAIR, [leaning, leaning])
	check_near(data.get_normal_block(PAIR)[0], leaning, 0.001)
	data.set_normal_block(PAIR, [leaning, leaning], true)
	check_near(data.get_normal_block(PAIR)[0], Vector3(-0.5, 1, 0.25).normalized(), 0.001)


func test_bad_values_are_refused():
	var terrain := add_terrain()
	var data := terrain.data
	var blank := data.get_content_hash()
	expect_error("paint_color: color is")
	terrain.paint_color(circle(5, 5, 2), Color(NAN, 0, 0))
	expect_error("set_color_block: a colour is")
	check(data.set_color_block(PAIR, [RED, Color(2, 0, 0)]) != OK)
	expect_error("set_normal_block: a normal is")
	check(data.set_normal_block(PAIR, [Vector3.ONE, Vector3.DOWN]) != OK)
	expect_error("set_normal_block: the array's length is 1")
	check(data.set_normal_block(PAIR, [Vector3.ONE]) != OK)
	expect_error("color_map_tint is 2")
	terrain.color_map_tint = 2.0
	check_eq(data.get_content_hash(), blank)
