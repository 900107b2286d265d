extends "terrain_case.gd"

var brush := TerrainBrush.new()


func drag(terrain: TileTerrain, tool: int, from: Vector3, to: Vector3) -> TerrainStroke:
	brush.tool = tool
	check_eq(brush.begin_stroke(terrain, from), OK)
	check_eq(brush.continue_stroke(to, 0.2), OK)
	return brush.end_stroke()


func test_every_tool_makes_one_exact_undo_step():
	var terrain := add_terrain()
	var history := UndoRedo.new()
	var hashes := [terrain.data.get_content_hash()]
	brush.layer = 2
	brush.target_level = 2
	brush.target_height = -1
	for tool in TerrainBrush.TOOL_HOLE_FILL + 1:
		var stroke := drag(terrain, tool, Vector3(8, 0, 8 + tool), Vector3(20, 0, 9 + tool))
		if not check(stroke != null, "tool %d did nothing" % tool):
			continue
		history.create_action("Stroke")
		history.add_do_method(func(): stroke.redo())
		history.add_undo_method(func(): stroke.undo())
		history.commit_action(false)
		hashes.append(terrain.data.get_content_hash())
	for step in range(hashes.size() - 2, -1, -1):
		history.undo()
		check_eq(terrain.data.get_content_hash(), hashes[step])
	for step in range(1, hashes.size()):
		history.redo()
		check_eq(terrain.data.get_content_hash(), hashes[step])
	history.free()


func test_a_stroke_lands_where_it_is_aimed_on_a_moved_terrain():
	var terrain := add_terrain()
	terrain.position = Vector3(100, 7, 0)
	terrain.rotation.y = 1
	var at := terrain.to_global(Vector3(10, 0, 20))
	brush.target_height = 9
	brush.strength = 1
	drag(terrain, TerrainBrush.TOOL_HEIGHT_TARGET, at, at)
	check_near(terrain.get_height(at), 9, 0.001)
	for point in brush.get_outline(terrain, at):
		check_near(point.y, terrain.get_height(point), 0.001)


func test_undo_keeps_an_edit_made_during_the_stroke():
	var terrain := add_terrain()
	brush.begin_stroke(terrain, Vector3(8, 0, 8))
	terrain.raise(circle(25, 25, 1), 3)
	brush.continue_stroke(Vector3(12, 0, 8))
	brush.cancel_stroke()
	check_eq([height(terrain, 8, 8), height(terrain, 25, 25)], [0.0, 3.0])


func test_the_pick_does_not_chase_the_stroke_or_fall_into_holes():
	var terrain := add_terrain()
	terrain.set_hole(circle(8, 8, 2))
	brush.begin_stroke(terrain, Vector3(8, 0, 8))
	brush.continue_stroke(Vector3(8, 0, 8), 0.5)
	check_eq(brush.pick(terrain, Vector3(8, 9, 8), Vector3.DOWN).position.y, 0.0)
	brush.end_stroke()
	check(brush.pick(terrain, Vector3(8, 9, 8), Vector3.DOWN).position.y > 0.5)


func test_a_stroke_outlives_its_terrain():
	var terrain := add_terrain()
	var data := terrain.data
	brush.begin_stroke(terrain, Vector3(8, 0, 8))
	terrain.free()
	check(height(data, 8, 8) > 0)
	check_eq(brush.end_stroke().undo(), OK)
	check_eq(height(data, 8, 8), 0.0)


func test_a_stroke_that_changes_nothing_is_no_undo_step():
	var at := Vector3(8, 0, 8)
	check_eq(drag(add_terrain(), TerrainBrush.TOOL_HOLE_FILL, at, at), null)


func test_calls_out_of_order_are_refused():
	var terrain := add_terrain()
	expect_error("continue_stroke: no stroke is under way")
	check_eq(brush.continue_stroke(Vector3.ZERO), ERR_UNCONFIGURED)
	expect_error("begin_stroke: terrain is null")
	check_eq(brush.begin_stroke(null, Vector3.ZERO), ERR_INVALID_PARAMETER)
	brush.begin_stroke(terrain, Vector3.ONE)
	expect_error("begin_stroke: a stroke is under way")
	brush.begin_stroke(terrain, Vector3.ONE)
	var stroke := brush.end_stroke()
	terrain.data.paint_resolution = 4
	expect_error("TerrainStroke.undo: the map's size or paint resolution has changed")
	check_eq(stroke.undo(), ERR_INVALID_PARAMETER)
