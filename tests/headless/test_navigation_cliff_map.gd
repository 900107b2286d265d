extends "navigation_case.gd"

const RAMP := Vector2i(9, 12)


func add_plateau() -> CliffMap:
	var map := add_cliff_map(Vector2i(20, 20))
	fill(map, Rect2i(10, 0, 10, 20), 1)
	return map


func check_the_ramp_is_the_only_way(map: CliffMap):
	await map.navigation_updated
	var low := on(map, 4.5, 3.5)
	var top := on(map, 15.5, 3.5)
	check_eq(path_length(low, top), INF)
	check(not map.is_same_island(low, top))
	map.grid.set_ramp(RAMP, true)
	await map.navigation_updated
	check(map.is_same_island(low, top))
	var places := await travel(map, low, top)
	check(places[-1].distance_to(top) < 0.5, "it ended at %s" % places[-1])
	check(passes(places, Vector3(9.5, 0, 12.5), 0.3) and places.all(map.is_walkable))

	map.occupy(Vector3(8.5, 0, 12.5), Vector2i.ONE)
	await map.navigation_updated
	check_eq(path_length(low, top), INF, "it was entered from the side")


func test_an_agent_reaches_a_plateau_only_by_its_ramp():
	await check_the_ramp_is_the_only_way(add_plateau())


func test_an_agent_climbs_painted_slopes_only_by_the_ramp():
	var map := add_plateau()
	map.terrain = add_terrain(Vector2i(161, 161), 0.125)
	map.slope_width = 0.5
	map.navigation_agent_radius = 0.3
	await check_the_ramp_is_the_only_way(map)


func test_an_agent_climbs_wall_meshes_only_by_the_ramp():
	var map := add_plateau()
	map.terrain = add_terrain(Vector2i(161, 161), 0.125)
	map.terrain_mode = CliffMap.TERRAIN_MODE_WALL_MESHES
	map.navigation_agent_radius = 0.3
	await check_the_ramp_is_the_only_way(map)


func test_steps_cross_no_wall():
	var map := add_plateau()
	map.grid.set_ramp(RAMP, true)
	map.grid.set_blocked(Vector2i(8, 11), true)
	check(map.can_step(RAMP, RAMP + Vector2i.RIGHT) and map.can_step(RAMP + Vector2i.LEFT, RAMP))
	check(
		not map.can_step(RAMP, RAMP + Vector2i.UP) and not map.can_step(RAMP, RAMP + Vector2i.ONE)
	)
	check(not map.can_step(Vector2i(9, 3), Vector2i(10, 3)))
	check(map.can_step(Vector2i(3, 3), Vector2i(4, 4)))
	check_eq(Array(map.get_walkable_grid(Rect2i(8, 11, 3, 1))), [0, 1, 1])
	var sides := [CliffMap.STEP_NORTH, CliffMap.STEP_EAST | CliffMap.STEP_WEST]
	check_eq(Array(map.get_step_grid(Rect2i(9, 11, 1, 2))), sides)
	check_eq(map.ground_cell_to_world(RAMP), Vector3(9.5, 1, 12.5))
	check_eq(map.world_to_ground_cell(Vector3(9.9, 0, 12.1)), RAMP)


func test_a_map_and_its_terrain_share_one_set_of_regions():
	var map := add_plateau()
	await map.navigation_updated
	check_eq(region_count(), 1)
	var terrain := add_terrain(Vector2i(41, 41), 0.5)
	map.terrain = terrain
	for state in [[true, false, 4], [true, true, 4], [false, true, 4], [false, false, 0]]:
		map.navigation_enabled = state[0]
		terrain.navigation_enabled = state[1]
		await physics_frames(4)
		check_eq(region_count(), state[2], str(state))
	check_eq(map.get_ground_cell_count(), Vector2i(40, 40))
	map.navigation_enabled = true
	await map.navigation_updated
	terrain.queue_free()
	await map.navigation_updated
	check_eq(region_count(), 1)
	map.terrain = add_terrain(Vector2i(41, 41), 0.5)
	await map.navigation_updated
	map.queue_free()
	await physics_frames(4)
	check_eq(region_count(), 0)


func test_godots_own_baker_finds_the_ground_once():
	var map := add_plateau()
	var source := NavigationMeshSourceGeometryData3D.new()
	map.grid.set_blocked(Vector2i(3, 3), true)
	NavigationServer3D.parse_source_geometry_data(NavigationMesh.new(), source, self)
	check_eq(source.get_indices().size(), map.get_faces().size())
	check_eq(source.get_projected_obstructions().size(), 1)
