extends "cliff_map_case.gd"
## A CliffMap alone.


func test_it_needs_nothing_but_a_grid():
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(12, 12))
	map.position = Vector3(100, 5, 0)
	add_plateau(map.grid)
	for _place in ["outside the tree", "in it"]:
		check_eq([106.5, 104.0, 103.25].map(func(x): return height(map, x, 6.5)), [7.0, 7.0, 5.5])
		check_eq(height(map, 105, 10), 7.0, "exactly on a wall")
		check(is_nan(height(map, 99, 6)))
		check_eq(
			[map.get_cliff_level(Vector3(103.9, 0, 6.5)), map.is_ramp(Vector3(103.9, 0, 6.5))],
			[0, true]
		)
		if not map.is_inside_tree():
			add_child(map)
	check(map.is_walkable(Vector3(103.5, 0, 6.5)) and map.is_walkable(Vector3(104.1, 0, 4.1)))
	map.grid.set_blocked(Vector2i(4, 4), true)
	check(not map.is_walkable(Vector3(104.1, 0, 4.1)))
	var hit := map.raycast(Vector3(106.5, 6, 0), Vector3.BACK)
	check_eq([hit.position, hit.normal], [Vector3(106.5, 6, 4), Vector3.FORWARD])
	check_eq(map.get_children(), [])


func test_the_grid_s_edge_grows_no_wall():
	var map := add_map(Vector2i.ONE)
	map.grid.set_level(Vector2i.ZERO, 3)
	check_eq(Array(map.get_faces()).map(func(it): return it.y), [6.0, 6.0, 6.0, 6.0, 6.0, 6.0])


func test_it_follows_its_own_world_grid_or_the_scene_s():
	var map := add_map()
	map.grid.set_level(Vector2i(1, 0), 1)
	var scene_grid := add_world_grid(4, Vector3(10, 1, 0))
	check_eq([height(map, 15, 1), map.get_cell_size()], [3.0, 4.0])
	check_eq(map.cell_to_world(Vector2i(1, 0)), Vector3(16, 3, 2))
	check_eq(map.world_to_cell(Vector3(9, 0, 4)), Vector2i(-1, 1))
	check_eq(map.get_world_rect(), Rect2(10, 0, 64, 64))
	check_eq(map.get_world_rect(Rect2i(1, 1, 2, 1)), Rect2(14, 4, 8, 4))
	check_eq(map.get_grid_height(Vector3(-50, 0, 0)), 1.0)
	map.world_grid = add_world_grid(2)
	map.world_grid.rotation.y = PI / 2
	map.level_height = 0.5
	check_near(height(map, 1, -3), 0.5, 1e-5)
	map.world_grid.free()
	scene_grid.cell_size = 3
	await physics_frames(3)
	check_near(collider_height(14, 1), 1.5, 0.01)


func test_each_level_finds_its_own_world_grid_in_the_tree_or_not():
	var sizes := []
	for cell_size in [2.0, 3.0]:
		var level := Node3D.new()
		for node in [add_map(), add_world_grid(cell_size)]:
			remove_child(node)
			level.add_child(node)
		sizes.append(level.get_child(0).get_cell_size())
		add_child(level)
		sizes.append(level.get_child(0).get_cell_size())
	check_eq(sizes, [2.0, 2.0, 3.0, 3.0])


func test_world_grid_conversions():
	var grid := add_world_grid(2, Vector3(1, 3, 1))
	grid.build_subdivisions = 4
	check_eq([WorldGrid.find(add_map()), grid.get_build_cell_size()], [grid, 0.5])
	check_eq(grid.world_to_cell(Vector3(0.9, 0, 3)), Vector2i(-1, 1))
	check_eq(grid.world_to_build_cell(Vector3(0.9, 0, 3)), Vector2i(-1, 4))
	check_eq(grid.cell_to_world(Vector2i(1, 0)), Vector3(4, 3, 2))
	check_eq(grid.get_cell_corner(Vector2i(1, 0)), Vector3(3, 3, 1))
	check_eq(grid.build_cell_to_world(Vector2i(1, 0)), Vector3(1.75, 3, 1.25))
	expect_error("WorldGrid.cell_size: cell_size is 0")
	grid.cell_size = 0
	expect_error("WorldGrid.world_to_cell: at is")
	grid.world_to_cell(Vector3(NAN, 0, 0))


func test_commits_snapshots_and_signals():
	var map := add_map(Vector2i(40, 40), {"auto_commit": false})
	var areas := []
	map.committed.connect(func(area): areas.append([area, map.get_height(area.get_center())]))
	var flat := map.snapshot()
	map.grid.set_level(Vector2i(30, 30), 2)
	await frames(2)
	check(map.needs_commit() and areas.is_empty())
	map.commit()
	check(not map.needs_commit() and areas.size() == 1)
	check(areas[0][0].has_point(Vector3(30.5, 3.9, 30.5)) and areas[0][0].size.x < 8)
	map.grid.resize(Vector2i(9, 9))
	map.auto_commit = true
	map.restore(flat)
	await frames(2)
	check_eq([map.grid.size, map.needs_commit()], [Vector2i(40, 40), false])
	check_near(collider_height(30.5, 30.5), 0.0, 0.01)
	expect_error("CliffMap.restore: snapshot is a TileTerrain's, but must be a CliffMap's")
	map.restore(add_terrain().snapshot())
	expect_error("TileTerrain.restore: snapshot is a CliffMap's")
	add_terrain().restore(flat)
	map.grid = null
	expect_error("CliffMap.get_height: the map has no grid")
	check(is_nan(height(map, 1, 1)))


func test_a_run_of_edits_equals_a_rebuild():
	var map := add_map(Vector2i(70, 40))
	for _edit in 60:
		edit_grid_at_random(map.grid)
		map.commit()
	var fresh := add_map(Vector2i.ONE, {"grid": map.grid.duplicate()})
	check(mesh_arrays(map._get_floor()) == mesh_arrays(fresh._get_floor()))


func test_fog_has_a_cell_for_each_cell():
	add_world_grid(2)
	var map := add_map(Vector2i(12, 11))
	add_plateau(map.grid)
	var fog := add_fog(map)
	check_eq(fog.get_grid_size(), Vector2i(12, 11))
	check_eq(fog.cell_to_world(Vector2i(3, 6)), Vector3(7, 0, 13))
	var scout := add_revealer(7.9, 13)
	check_eq([next_state(fog, 8.1, 13), state(fog, 0.1, 13)], [HIDDEN, VISIBLE])
	scout.position.x = 8.1
	check_eq([next_state(fog, 15, 13), state(fog, 3, 13)], [VISIBLE, VISIBLE])
	map.grid.raise(Vector2i(6, 6))
	check_eq(next_state(fog, 15, 13), EXPLORED)


func test_a_saved_or_duplicated_map_has_one_floor():
	var root := Node3D.new()
	var map := add_map()
	add_plateau(map.grid)
	var twin := map.duplicate()
	remove_child(map)
	root.add_child(map)
	map.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	check_eq(scene.get_state().get_node_count(), 2)
	add_child(scene.instantiate())
	add_child(twin)
	for copy in [twin, get_child(0).get_child(0)]:
		check_eq([height(copy, 6, 6), copy.get_child_count(true)], [2.0, 1])
