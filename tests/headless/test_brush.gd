extends "terrain_case.gd"

## Where the tools that need something to work on are dragged from and to.
const LANES := {
	TerrainBrush.TOOL_CLIFF_SMUDGE: [17, 34],
	TerrainBrush.TOOL_CLIFF_ERASE: [30, 30],
	TerrainBrush.TOOL_CLIFF_LOOK: [17, 17],
	TerrainBrush.TOOL_RAMP_ADD: [70, 70],
	TerrainBrush.TOOL_RAMP_REMOVE: [70, 70],
	TerrainBrush.TOOL_TILE_SMUDGE: [50, 60],
	TerrainBrush.TOOL_HEIGHT_SLOPE: [8, 17],
}

var brush := TerrainBrush.new()


func drag(terrain: TileTerrain, tool: int, from: Vector3, to: Vector3) -> TerrainStroke:
	brush.tool = tool
	check_eq(brush.begin_stroke(terrain, from), OK)
	check_eq(brush.continue_stroke(to, 0.2), OK)
	return brush.end_stroke()


func test_every_tool_makes_one_exact_undo_step():
	var terrain := add_terrain(Vector2i(33, 81))
	terrain.raise_cliff(rect(0, 70, 32, 10))
	var history := UndoRedo.new()
	var hashes := [terrain.data.get_content_hash()]
	brush.layer = 2
	brush.target_level = 2
	brush.target_height = -1
	for tool in TerrainBrush.TOOL_HEIGHT_SLOPE + 1:
		brush.cliff_look = tool % 3
		var lane: Array = LANES.get(tool, [8 + tool, 9 + tool] if tool < 12 else [50, 51])
		var stroke := drag(terrain, tool, Vector3(8, 0, lane[0]), Vector3(20, 0, lane[1]))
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


func test_the_ramp_brush_shows_where_it_fits_or_why_not():
	var terrain := add_terrain()
	terrain.position.x = 100
	terrain.raise_cliff(rect(100, 20, 32, 12))
	brush.tool = TerrainBrush.TOOL_RAMP_ADD
	brush.radius = 0
	check_eq(brush.get_problem(terrain, Vector3(108, 0, 5)), "There is no cliff here.")
	check(brush.get_preview(terrain, Vector3(108, 0, 5)).is_empty())
	var at := Vector3(108.4, 0, 19)
	check_eq(brush.get_problem(terrain, at), "")
	var box := AABB(at, Vector3.ZERO)
	for point in brush.get_preview(terrain, at):
		box = box.expand(point)
	check_eq(box, AABB(Vector3(108, 0, 18), Vector3(1, 1, 2)))
