extends "navigation_case.gd"

const WEST := Vector3(25.5, 0, 10.5)
const EAST := Vector3(37.5, 0, 10.5)
const GAP := Vector3(31.5, 0, 10.5)


## A wall on a chunk's seam, with a gap of one cell and a way round its south end.
func add_wall_with_gap() -> TileTerrain:
	var terrain := add_walkable()
	terrain.set_blocked(rect(31, 0, 1, 30))
	terrain.set_blocked(rect(31, 10, 1, 1), false)
	return terrain


func test_an_agent_reaches_a_plateau_only_by_its_ramp():
	var terrain := add_walkable()
	terrain.raise_cliff(rect(20, 10, 15, 20))
	await terrain.navigation_updated
	var low := on(terrain, 15, 12)
	var top := on(terrain, 25, 12)
	check_near((await travel(terrain, low, top))[-1].y, 0.0, 0.001)
	check(not terrain.is_same_island(low, top))

	var ramp := Vector3(19.5, 0, 25.5)
	check(terrain.add_ramp(ramp))
	check(terrain.is_same_island(low, top))
	await terrain.navigation_updated
	var places := await travel(terrain, low, top)
	check(places[-1].distance_to(top) < 0.5, "it ended at %s" % places[-1])
	check(passes(places, ramp, 1.5) and places.all(terrain.is_walkable))


func test_an_agent_climbs_a_diagonal_ramp():
	var terrain := add_walkable()
	var corners := [Vector2(40.5, -1), Vector2(41, 41), Vector2(-1, 40.5)]
	terrain.set_cliff_level(TerrainRegion.polygon(corners), 1)
	var low := on(terrain, 10, 16)
	var top := on(terrain, 24, 30)
	check(not terrain.is_same_island(low, top))
	var ramp := Vector3(19.7, 0, 19.7)
	check(terrain.add_ramp(ramp), terrain.get_ramp_problem(ramp))
	await terrain.navigation_updated
	var places := await travel(terrain, low, top)
	check(places[-1].distance_to(top) < 0.5, "it ended at %s" % places[-1])
	check(passes(places, ramp, 2.0) and places.all(terrain.is_walkable))


func test_a_small_agent_passes_a_gap_and_a_large_one_goes_round():
	var terrain := add_wall_with_gap()
	var large := terrain.get_navigation_map(1.5)
	check_eq(terrain.get_navigation_map(1.5), large)
	check_eq(terrain.get_navigation_map(0.5), world_map())
	await terrain.navigation_updated
	var small_way := await travel(terrain, WEST, EAST)
	var large_way := await travel(terrain, WEST, EAST, large)
	check(small_way[-1].distance_to(EAST) < 0.5 and passes(small_way, GAP, 0.2))
	check(large_way[-1].distance_to(EAST) < 0.5 and not passes(large_way, GAP, 1.5))
	check(passes(large_way, Vector3(31.5, 0, 31.5), 0.5))

	terrain.set_blocked(rect(31, 30, 1, 10))
	check(terrain.is_same_island(WEST, EAST, 0.5) and not terrain.is_same_island(WEST, EAST, 0.6))
	for radius in [0.6, 0.5]:
		terrain.navigation_agent_radius = radius
		check_eq(
			terrain.is_same_island(WEST, EAST), radius == 0.5, "by default it is the terrain's"
		)
	await terrain.navigation_updated
	check_eq(path_length(WEST, EAST, large), INF)
	terrain.free_navigation_map(1.5)
	await physics_frames(2)
	check(large not in NavigationServer3D.get_maps())


func test_a_building_closes_the_gap_and_removing_it_opens_it():
	var terrain := add_wall_with_gap()
	await terrain.navigation_updated
	check_near(path_length(WEST, EAST), 12.0, 0.01)
	check(terrain.occupy(GAP, Vector2i.ONE))
	check(not terrain.is_navigation_current())
	await terrain.navigation_updated
	check(terrain.is_navigation_current())
	check_near(path_length(WEST, EAST), 43.0, 3.0)
	terrain.vacate(GAP, Vector2i.ONE)
	await terrain.navigation_updated
	check_near(path_length(WEST, EAST), 12.0, 0.01)


func test_the_signal_is_never_early_while_edits_keep_coming():
	# A large map keeps the engine's thread busy for several frames at a time.
	var terrain := add_walkable(Vector2i(193, 193))
	add_hills(terrain.data)
	terrain.flatten(rect(0, 0, 50, 50), 0.0)
	terrain.set_blocked(rect(31, 0, 1, 30))
	var seen := []
	terrain.navigation_updated.connect(
		func(): seen.append(terrain.is_walkable(GAP) == (path_length(WEST, EAST) < 13))
	)
	for _burst in 12:
		var before := seen.size()
		for _frame in rng.randi_range(1, 9):
			await frames(rng.randi_range(1, 2))
			terrain.set_blocked(rect(31, 10, 1, 1), terrain.is_walkable(GAP))
		await terrain.navigation_updated
		check(seen.size() > before)
	check(false not in seen, str(seen))


func test_the_signal_follows_a_commit_that_changes_no_path():
	var terrain := add_wall_with_gap()
	await terrain.navigation_updated
	var meshes := terrain.get_navigation_meshes()
	terrain.paint_layer(circle(9, 9, 3), 1)
	await terrain.navigation_updated
	check_eq(terrain.get_navigation_meshes(), meshes)
	terrain.set_hole(rect(0, 0, 40, 40))
	await terrain.navigation_updated
	check_eq(NavigationServer3D.map_get_path(world_map(), WEST, EAST, true).size(), 0)
	terrain.position.x = 5
	await terrain.navigation_updated
	check(terrain.is_navigation_current())


func test_a_crater_reaches_godot_by_its_next_sync_from_either_kind_of_frame():
	var terrain := add_walkable()
	var maps := [world_map(), terrain.get_navigation_map(1.5)]
	for kind in ["process_frame", "physics_frame"]:
		if not terrain.is_navigation_current():
			await terrain.navigation_updated
		await Signal(get_tree(), kind)
		var before := maps.map(NavigationServer3D.map_get_regions)
		terrain.raise(circle(9, 9, 3), -0.4, 4.0)
		terrain.commit()
		check(not terrain.is_navigation_current() and terrain.is_ready_at(EAST))
		await get_tree().process_frame
		for index in maps.size():
			check(NavigationServer3D.map_get_regions(maps[index]) != before[index], kind)


func test_paths_follow_a_crater_while_the_tree_is_paused():
	var terrain := add_walkable()
	await terrain.navigation_updated
	get_tree().paused = true
	terrain.raise(circle(9, 9, 3), -2.0, 5.0)
	await terrain.navigation_updated
	get_tree().paused = false
	check_near(
		NavigationServer3D.map_get_closest_point(world_map(), on(terrain, 9, 9)).y, -2.0, 0.3
	)


func test_the_meshes_have_a_crater_as_soon_as_it_is_committed():
	var terrain := add_walkable(Vector2i(33, 33))
	terrain.commit()
	terrain.raise(circle(9, 9, 3), -2.0, 5.0)
	terrain.commit()
	var heights := Array(terrain.get_navigation_meshes()[0].get_vertices()).map(
		func(at): return at.y
	)
	check_near(heights.min(), -2.0, 0.3)


func test_without_auto_commit_paths_wait_for_the_commit():
	var terrain := add_wall_with_gap()
	await terrain.navigation_updated
	terrain.auto_commit = false
	terrain.occupy(GAP, Vector2i.ONE)
	await frames(20)
	check_near(path_length(WEST, EAST), 12.0, 0.01)
	terrain.commit()
	await terrain.navigation_updated
	check(path_length(WEST, EAST) > 40)


func test_regions_follow_the_node_and_leave_with_it():
	var terrain := add_wall_with_gap()
	terrain.navigation_enabled = false
	await physics_frames(3)
	check_eq(region_count(), 0)
	terrain.navigation_enabled = true
	for turn in [0.0, 0.7, PI / 4, 2.9]:
		terrain.transform = Transform3D(Basis(Vector3.UP, turn), Vector3(-913.3, 7.7, 41.1) * turn)
		await terrain.navigation_updated
		check_near(path_length(terrain.to_global(WEST), terrain.to_global(EAST)), 12.0, 0.01)
	check_eq(region_count(), 4)
	remove_child(terrain)
	await physics_frames(3)
	check_eq(region_count(), 0)
	add_child(terrain)
	await terrain.navigation_updated
	terrain.navigation_layers = 2
	await terrain.navigation_updated
	check_eq(region_count(), 4)
	check_eq(path_length(terrain.to_global(WEST), terrain.to_global(EAST)), INF)


func test_props_water_and_slopes_follow_their_settings():
	var terrain := add_wall_with_gap()
	terrain.prop_palette = palette_of([{"mesh": BoxMesh.new(), "radius": 0.3, "blocks": 1}])
	terrain.add_prop(0, GAP)
	await terrain.navigation_updated
	check(path_length(WEST, EAST) > 40)
	terrain.prop_palette.props[0].blocks = 0
	await terrain.navigation_updated
	check(path_length(WEST, EAST) < 13)

	terrain.raise(rect(34, 0, 6, 40), 0.8)
	await terrain.navigation_updated
	check(path_length(WEST, on(terrain, EAST.x, EAST.z)) < 13)
	terrain.max_walkable_slope = 30
	await terrain.navigation_updated
	check_eq(path_length(WEST, EAST), INF)

	terrain.add_water(circle(10, 25, 4), true)
	await terrain.navigation_updated
	check_eq(path_length(WEST, on(terrain, 10, 25)), INF)


func test_a_run_of_edits_equals_a_full_rebuild():
	var terrain := add_walkable(Vector2i(80, 70))
	add_hills(terrain.data)
	for _edit in 40:
		edit_at_random(terrain)
		terrain.occupy(random_place(terrain), Vector2i(2, 3))
		terrain.commit()
	var fresh := add_terrain_of(terrain.data)
	fresh.position.x = 500
	fresh.navigation_enabled = true
	fresh.commit()
	check(polygons(terrain).size() >= 6 and polygons(terrain) == polygons(fresh))


func test_random_maps_agree_with_a_grid_search():
	for cell_size in [1.0, 2.0, 0.25]:
		var terrain := add_walkable(Vector2i(81, 81), cell_size)
		terrain.navigation_agent_radius = cell_size / 2
		terrain.transform = Transform3D(Basis(Vector3.UP, cell_size), Vector3(31.7, 0, -12.3))
		terrain.navigation_height_tolerance = 0.6 * cell_size
		for _edit in 70:
			edit_at_random(terrain)
		await terrain.navigation_updated
		compare_with_a_grid_search(terrain)
		terrain.queue_free()
		await frames(2)


func compare_with_a_grid_search(terrain: TileTerrain):
	var cell_size := terrain.data.cell_size
	var grid := AStarGrid2D.new()
	grid.region = Rect2i(Vector2i.ZERO, terrain.get_ground_cell_count())
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	var open := []
	var bytes := PackedByteArray()
	for z in grid.region.size.y:
		for x in grid.region.size.x:
			var is_open := true
			for corner in [Vector3(0, 0, 0), Vector3(1, 0, 0), Vector3(0, 0, 1), Vector3(1, 0, 1)]:
				var at: Vector3 = Vector3(x, 0, z) + corner.lerp(Vector3(0.5, 0, 0.5), 0.002)
				is_open = is_open and terrain.is_walkable(terrain.to_global(at * cell_size))
			grid.set_point_solid(Vector2i(x, z), not is_open)
			bytes.append(int(is_open))
			if is_open:
				open.append(Vector2i(x, z))
	check(terrain.get_walkable_grid() == bytes)

	var shares := []
	for _pair in 200:
		var cells := [open[rng.randi() % open.size()], open[rng.randi() % open.size()]]
		var ends := cells.map(terrain.ground_cell_to_world)
		var steps := grid.get_point_path(cells[0], cells[1])
		var path := NavigationServer3D.map_get_path(world_map(), ends[0], ends[1], true)
		var arrives := flat(path[-1]).distance_to(flat(ends[1])) < 0.5 * cell_size
		check_eq(arrives, not steps.is_empty(), "from %s to %s" % cells)
		check_eq(terrain.is_same_island(ends[0], ends[1], 0.0), not steps.is_empty())
		var on_foot := 0.0
		for index in range(1, steps.size()):
			on_foot += steps[index - 1].distance_to(steps[index]) * cell_size
		if on_foot > 0:
			shares.append(path_length(ends[0], ends[1]) / on_foot)
	shares.sort()
	check(shares.size() > 50 and shares.size() < 200, "%d pairs are joined" % shares.size())
	check_near(shares[shares.size() >> 1], 1.0, 0.05)


func test_wooded_hills_are_crossed_near_the_ground():
	var terrain := add_walkable(Vector2i(257, 257))
	var heights := PackedFloat32Array()
	for z in 257:
		for x in 257:
			heights.append(4 * sin(x * 0.06) * cos(z * 0.05))
	terrain.data.set_height_block(Rect2i(0, 0, 257, 257), heights)
	for _wood in 40:
		var middle := Vector3(rng.randf_range(20, 236), 0, rng.randf_range(20, 236))
		for _tree in 75:
			terrain.add_prop(0, middle + Vector3(rng.randf_range(-7, 7), 0, rng.randf_range(-7, 7)))
	await terrain.navigation_updated
	for ends in [[1, 1, 255, 255], [255, 1, 1, 255]]:
		var from := on(terrain, ends[0], ends[1])
		var to := on(terrain, ends[2], ends[3])
		check(path_length(from, to) < 1.2 * from.distance_to(to), str(path_length(from, to)))
		for point in NavigationServer3D.map_get_path(world_map(), from, to, true):
			check_near(point.y, terrain.get_height(point), 0.6)
	for _point in 200:
		var at := NavigationServer3D.map_get_closest_point(world_map(), random_place(terrain))
		check(terrain.is_walkable(at))
		check_near(at.y, terrain.get_height(at), 1.0)


func test_godots_own_baker_finds_the_ground_and_its_obstacles():
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	region.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(50, 9, -20))
	add_child(region)
	var terrain := add_wall_with_gap()
	terrain.navigation_enabled = false
	terrain.occupy(GAP, Vector2i.ONE)
	terrain.reparent(region)
	region.bake_navigation_mesh(false)
	await physics_frames(2)
	while (
		NavigationServer3D.map_get_iteration_id(world_map()) == 0
		or NavigationServer3D.map_get_closest_point_owner(world_map(), WEST) != region.get_rid()
	):
		await physics_frames()
	check_near(path_length(WEST, EAST), 45.0, 5.0)


func test_bad_arguments_are_refused():
	var terrain := add_terrain()
	expect_error("TileTerrain.get_navigation_map: navigation is off")
	check_eq(terrain.get_navigation_map(1.0), RID())
	terrain.navigation_enabled = true
	for radius in [NAN, -2.0, INF]:
		expect_error("TileTerrain.navigation_agent_radius")
		terrain.navigation_agent_radius = radius
		expect_error("TileTerrain.get_navigation_map: agent_radius")
		check_eq(terrain.get_navigation_map(radius), RID())
		expect_error("TileTerrain.is_same_island: agent_radius")
		check(not terrain.is_same_island(WEST, WEST, radius))
	check_eq(terrain.navigation_agent_radius, 0.5)
	expect_error("TileTerrain.navigation_height_tolerance")
	terrain.navigation_height_tolerance = 0
	expect_error("TileTerrain.free_navigation_map: agent_radius is 3")
	terrain.free_navigation_map(3.0)
	expect_error("TileTerrain.is_same_island: b is")
	check(not terrain.is_same_island(WEST, Vector3(NAN, 0, 0)))
	for cells in [Rect2i(-1, 0, 4, 4), Rect2i(0, 0, 33, 1), Rect2i(5, 5, -2, 2)]:
		expect_error("TileTerrain.get_walkable_grid: rect")
		check_eq(terrain.get_walkable_grid(cells).size(), 0)
	check(not terrain.can_step(Vector2i.MIN, Vector2i.MAX))
	check(not terrain.is_same_island(WEST, Vector3(1e30, 0, 0)))
	check(is_nan(terrain.ground_cell_to_world(Vector2i.MAX).y))
	check_eq(terrain.world_to_ground_cell(Vector3(-5, 0, 0)), Vector2i(-1, -1))
	for size in 16:
		check(terrain.get_navigation_map(size * size * 4.0).is_valid())
	expect_error("one of the 16")
	terrain.get_navigation_map(0.1)
	await terrain.navigation_updated
	terrain.data = null
	await terrain.navigation_updated
	check_eq(region_count(), 0)
