extends "cliff_map_case.gd"

const CELL := Vector2i(2, 1)


func test_setters_say_whether_they_changed_anything():
	var grid := CliffGrid.create(Vector2i(4, 3), 2)
	var heard := []
	grid.cells_changed.connect(func(cells): heard.append(cells))
	var weak = weakref(grid)
	grid.changed.connect(func(): heard.append(weak.get_ref().get_level(CELL)))
	check_eq([grid.set_level(CELL, 9), grid.raise(CELL), grid.lower(CELL)], [true, false, true])
	var one := Rect2i(CELL, Vector2i.ONE)
	check_eq(heard, [one, 2, one, 1])
	check_eq([grid.set_level(CELL, -5), grid.lower(CELL)], [true, false])
	for setter in [grid.set_ramp, grid.set_blocked]:
		check_eq(
			[true, true, false].map(func(it): return setter.call(CELL, it)), [true, false, true]
		)
	check(grid.set_look(CELL, 3) and grid.get_look(CELL) == 3)


func test_ramps_walls_and_shapes():
	var grid := CliffGrid.create(Vector2i(10, 12))
	add_plateau(grid)
	var ramp := Vector2i(3, 6)
	var walls := func(cell): return range(4).map(func(side): return grid.has_wall(cell, side))
	check_eq(grid.get_ramp_direction(ramp), CliffGrid.DIRECTION_EAST)
	check_eq(walls.call(ramp), [true, false, true, false])
	check_eq(walls.call(Vector2i(4, 4)), [true, false, false, true])
	check_eq(walls.call(Vector2i(9, 6)), [false, false, false, false], "the grid's edge")
	check_eq(grid.get_neighbor_level(Vector2i(9, 6), CliffGrid.DIRECTION_EAST), 1)
	var cells := [ramp, Vector2i(3, 5), Vector2i(2, 6), Vector2i(6, 6), Vector2i(10, 6)]
	var flat := CliffGrid.SHAPE_FLAT
	check_eq(
		cells.map(grid.get_shape), [CliffGrid.SHAPE_RAMP, CliffGrid.SHAPE_EDGE, flat, flat, flat]
	)
	check_eq(cells.map(grid.is_height_owned), [true, true, true, false, false])
	check_eq(grid.get_height_in_cell(ramp, Vector2(0.25, 0.9)), 0.25)
	check_eq(CliffGrid.get_neighbor(ramp, CliffGrid.DIRECTION_NORTH), Vector2i(3, 5))
	check_eq(CliffGrid.get_opposite(CliffGrid.DIRECTION_WEST), CliffGrid.DIRECTION_EAST)
	for spoiler in [Vector2i(2, 6), Vector2i(4, 6)]:
		grid.raise(spoiler)
		check(grid.is_ramp_flagged(ramp) and not grid.is_ramp(ramp))
		grid.lower(spoiler)


func test_resizing_keeps_the_overlap():
	var grid := CliffGrid.create(Vector2i(70, 3))
	grid.set_level(Vector2i(1, 1), 9)
	grid.set_level(Vector2i(65, 1), 2)
	grid.set_blocked(Vector2i(65, 2), true)
	grid.resize(Vector2i(65, 4))
	grid.size = Vector2i(66, 2)
	grid.max_level = 4
	var expected := CliffGrid.create(Vector2i(66, 2), 4)
	expected.set_level(Vector2i(1, 1), 4)
	check_eq(grid.get_content_hash(), expected.get_content_hash())
	check(not grid.has_blocked_cells())
	check_eq(CliffGrid.create(Vector2i.ONE).get_levels(), PackedInt32Array([0]))


func test_bulk_copies_and_hashes():
	var grid := CliffGrid.create(Vector2i(70, 9))
	for _edit in 20:
		edit_grid_at_random(grid)
	var copy := CliffGrid.create(grid.size)
	copy.set_blocked(CELL, true)
	var changes := []
	copy.changed.connect(func(): changes.append(1))
	check_eq(copy.load_cells(grid.get_levels(), grid.get_ramp_flags()), OK)
	check(changes.size() == 1 and copy.has_blocked_cells())
	check_eq(copy.get_shape_hash(), grid.get_shape_hash())
	check(copy.get_content_hash() != grid.get_content_hash())
	copy.load_cells(grid.get_levels(), grid.get_ramp_flags(), grid.get_blocked_flags())
	check_eq(copy.get_content_hash(), grid.get_content_hash())
	copy.set_ramp(CELL, not copy.is_ramp_flagged(CELL))
	check(copy.get_shape_hash() != grid.get_shape_hash())


func test_it_is_saved_and_duplicated_whole():
	var grid := CliffGrid.create(Vector2i(12, 11), 7)
	add_plateau(grid)
	grid.set_blocked(CELL, true)
	var copies := [grid.duplicate(), CliffGrid.from_bytes(grid.to_bytes())]
	for file in ["grid.tres", "grid.res"]:
		ResourceSaver.save(grid, temp_path(file))
		copies.append(ResourceLoader.load(temp_path(file), "", ResourceLoader.CACHE_MODE_IGNORE))
	var saved := grid.get_content_hash()
	grid.raise(CELL)
	for copy in copies:
		check_eq([copy.get_content_hash(), copy.max_level], [saved, 7])


func test_a_damaged_grid_is_locked_and_kept():
	var grid := CliffGrid.new()
	var damaged := grid.to_bytes().slice(0, -1)
	expect_error("Loading CliffGrid: the cliff grid is damaged")
	grid.set("_grid", damaged)
	expect_error("is locked")
	check(not grid.raise(CELL))
	check_eq(grid.to_bytes(), damaged)


func test_bad_arguments():
	var grid := CliffGrid.create(Vector2i(2, 1))
	var before := grid.get_content_hash()
	var calls := {
		"set_level: cell is (2, 0), but must be within the grid's 2 x 1": [Vector2i(2, 0), 1],
		"set_ramp: cell is (-1, 0)": [Vector2i(-1, 0), true],
		"set_look: look is 32": [Vector2i.ZERO, 32],
		"has_wall: direction is 4": [Vector2i.ZERO, 4],
		"resize: size is (0, 5)": [Vector2i(0, 5)],
		"load_cells: the number of levels is 1, but must be 2": [[1], [0, 0]],
		"load_cells: a level is 16, but must be from 0 to 15": [[1, 16], [0, 0]],
		"get_height_in_cell: a part of within is NaN": [Vector2i.ZERO, Vector2(0, NAN)],
		"create: max_level is -1": [Vector2i.ONE, -1],
		"create: size is (40000, 1)": [Vector2i(40000, 1)],
		"from_bytes: the bytes are not a Highground cliff grid": [TileTerrainData.new().to_bytes()],
	}
	for message in calls:
		expect_error("CliffGrid." + message)
		grid.callv(message.get_slice(":", 0), calls[message])
	check_eq(grid.get_content_hash(), before)
	var far := Vector2i.MAX
	check_eq([grid.get_level(far), grid.is_blocked(far), grid.has_wall(far, 1)], [0, false, false])
