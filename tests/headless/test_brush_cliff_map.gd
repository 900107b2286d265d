extends "terrain_case.gd"
## A TerrainBrush on a CliffMap, in a running game.

var brush := TerrainBrush.new()
var map: CliffMap


func before_each():
	var grid := WorldGrid.new()
	grid.cell_size = 2.0
	grid.position = Vector3(4, 0, 2)
	add_child(grid)
	map = CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(12, 12), 3)
	add_child(map)
	brush.tool = TerrainBrush.TOOL_CLIFF_UP
	brush.radius = 0.0


func at(x: int, z: int) -> Vector3:
	return map.cell_to_world(Vector2i(x, z))


func drag(path: Array) -> TerrainStroke:
	check_eq(brush.begin_stroke(map, path[0]), OK)
	for place in path:
		check_eq(brush.continue_stroke(place, 0.2), OK)
	return brush.end_stroke()


func overlay_points() -> PackedVector3Array:
	var points := PackedVector3Array()
	for mesh in brush._get_overlay_meshes():
		points.append_array(mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX])
	return points


func test_a_stroke_raises_whole_cells_once_and_is_stored_unscaled():
	var flat := map.grid.get_content_hash()
	var stroke := drag([at(2, 3), at(5, 3), at(2, 3)])
	var expected := CliffGrid.create(Vector2i(12, 12), 3)
	for x in range(2, 6):
		expected.raise(Vector2i(x, 3))
	check_eq(map.grid.to_bytes(), expected.to_bytes())
	check_eq(stroke.get_data(), map.grid)
	stroke.undo()
	check_eq(map.grid.get_content_hash(), flat)
	stroke.redo()
	check_eq(map.grid.get_content_hash(), expected.get_content_hash())


func test_redo_keeps_to_a_max_level_that_has_come_down():
	brush.tool = TerrainBrush.TOOL_CLIFF_TARGET
	brush.target_level = 9
	var stroke := drag([at(2, 3)])
	check_eq(map.grid.get_level(Vector2i(2, 3)), 3)
	stroke.undo()
	map.grid.max_level = 1
	stroke.redo()
	check_eq(CliffGrid.from_bytes(map.grid.to_bytes()).get_level(Vector2i(2, 3)), 1)


func test_over_a_terrain_the_cursor_is_on_the_real_ground_and_undo_restores_it():
	map.terrain = add_terrain(Vector2i(129, 129), 0.25)
	map.terrain.raise(circle(16, 16, 99), 5.0)
	var place := at(4, 4)
	var from := place + Vector3.UP * 50
	brush.radius = 3.0
	for point in brush.get_outline(map, place):
		check_near(point.y, 5.0, 0.001)
	brush.begin_stroke(map, place)
	check_near(map.terrain.get_height(place), 7.0, 0.001)
	check_near(brush.pick(map, from, Vector3.DOWN).position.y, 5.0, 0.001, "in mid-stroke")
	var stroke := brush.end_stroke()
	check_near(brush.pick(map, from, Vector3.DOWN).position.y, 7.0, 0.001)
	stroke.undo()
	check_eq(map.terrain.get_height(place), 5.0)


func test_other_tools_and_other_nodes_are_refused():
	var flat := map.grid.get_content_hash()
	brush.tool = TerrainBrush.TOOL_WATER_DEEP
	check("only the cliff, ramp and block tools" in brush.get_problem(map, at(2, 2)))
	expect_error("begin_stroke: tool is 18, but must be one of the cliff, ramp and block tools")
	check_eq(brush.begin_stroke(map, at(2, 2)), ERR_INVALID_PARAMETER)
	check(not brush.is_stroking() and map.grid.get_content_hash() == flat)
	expect_error("terrain is a WorldGrid, but must be a TileTerrain or a CliffMap")
	brush.begin_stroke(get_child(0), Vector3.ZERO)
	map.grid = null
	expect_error("begin_stroke: the map has no grid")
	brush.begin_stroke(map, Vector3.ZERO)


func test_the_overlay_lies_on_the_ground_and_follows_edits():
	map.terrain = add_terrain()
	add_hills(map.terrain.data)
	brush.show_overlay(map, at(0, 0), false)
	check(overlay_points().is_empty(), "nothing is marked")
	map.grid.set_blocked(Vector2i(5, 6), true)
	for _edit in 2:
		brush.show_overlay(map, at(0, 0), false)
		check(not overlay_points().is_empty())
		for point in overlay_points():
			check_near(point.y, map.get_height(point), 0.001)
			check(Rect2(14, 14, 2, 2).grow(0.001).has_point(Vector2(point.x, point.z)))
		map.terrain.raise(circle(15, 15, 1), 1.0)
	brush.hide_overlay()
	check(overlay_points().is_empty())
