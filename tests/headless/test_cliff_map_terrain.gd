extends "cliff_map_case.gd"
## A CliffMap over a terrain.

const ROCK := 2
const MODES := [CliffMap.TERRAIN_MODE_PAINTED_SLOPES, CliffMap.TERRAIN_MODE_WALL_MESHES]

var terrain: TileTerrain


## Cells of 2 m over a terrain of 32 m whose cells are `cell_size`.
func add_stamped(cell_size := 0.25, settings := {}) -> CliffMap:
	terrain = add_terrain(Vector2i.ONE * (roundi(32 / cell_size) + 1), cell_size)
	var defaults := {"terrain": terrain, "world_grid": add_world_grid(2), "slope_width": 1.0}
	var map := add_map(Vector2i(16, 16), settings.merged(defaults))
	add_plateau(map.grid)
	return map


func test_levels_lift_the_ground_and_leave_its_map_alone():
	for mode in MODES:
		var map := add_stamped(0.25, {"terrain_mode": mode})
		terrain.raise(circle(14, 14, 2), 0.5, 1.0)
		var stored := terrain.data.get_content_hash()
		for node in [map, terrain]:
			check_eq(
				[height(node, 14, 14), height(node, 7, 13), height(node, 3, 3)], [2.5, 1.0, 0.0]
			)
			check_eq(node.get_cliff_level(Vector3(14, 0, 14)), 1)
			check(node.is_ramp(Vector3(7, 0, 13)) and node.is_walkable(Vector3(7, 0, 13)))
			check(node.is_walkable(Vector3(14, 0, 9)) and not node.is_walkable(Vector3(14, 0, 8.1)))
		check_eq(map.get_grid_height(Vector3(14, 0, 14)), 2.0)
		var flat := CliffGrid.create(Vector2i(16, 16))
		map.grid.load_cells(flat.get_levels(), flat.get_ramp_flags())
		check_eq([height(terrain, 14, 14), terrain.data.get_content_hash()], [0.5, stored])


func test_a_painted_slope_has_its_width_and_its_band():
	var map := add_stamped()
	terrain.paint_layer(rect(0, 0, 32, 32), 3)
	var across := func(query: Callable, places: Array):
		return places.map(func(z): return snappedf(query.call(Vector3(14, 0, z)), 0.01))
	check_eq(across.call(map.get_height, [7.5, 7.75, 8, 8.5]), [0.0, 0.5, 1.0, 2.0])
	check_eq(map.get_paint_reach(), 0.875)
	check_eq(across.call(terrain.get_layer, [7, 7.25, 8.75, 9]), [3.0, 2.0, 2.0, 3.0])
	map.paint_padding = 1.0
	map.slope_width = 50
	check_eq(across.call(map.get_height, [7, 7.5, 9]), [0.0, 0.5, 2.0], "at most a cell")
	check_eq(terrain.get_layer(Vector3(14, 0, 6.2)), ROCK)
	for x in range(4, 10):
		map.grid.lower(Vector2i(x, 4))
	check_eq(terrain.get_layer(Vector3(14, 0, 7)), 3, "the ground's own paint is back")


func test_behind_a_wall_the_slope_stays_under_the_rim():
	var map := add_stamped(0.25, {"terrain_mode": CliffMap.TERRAIN_MODE_WALL_MESHES})
	for offset in [0.0, 0.1]:
		map.world_grid.position.z = offset
		check_near(height(map, 14, 8 + offset), 0.0, 1e-3)
		check_near(height(map, 14, 8 + offset + map.get_rim_depth()), 2.0, 1e-3)
	check_eq(terrain.get_layer(Vector3(14, 0, 8.2)), 0)


func test_a_ramp_can_be_walked_on_any_terrain():
	for mode in MODES:
		for cell_size in [2.0, 1.0, 0.4, 0.25]:
			var map := add_stamped(cell_size, {"terrain_mode": mode, "slope_width": 2.0})
			map.level_height = 3
			for step in 40:
				var at := Vector3(3.01 + step * 0.25, 0, 13.05)
				check(map.is_walkable(at), "mode %d, %s m, at %s" % [mode, cell_size, at])


func test_an_agent_as_wide_as_a_ramp_gets_up_by_it_alone():
	for mode in MODES:
		var map := add_stamped(0.25, {"terrain_mode": mode})
		var ends := [Vector3(3, 0, 25), Vector3(15, 0, 15)]
		check(map.is_same_island(ends[0], ends[1], 1.0), "mode %d" % mode)
		check_eq(map.check_placement(Vector3(7, 0, 13), Vector2i.ONE), CliffMap.PLACEMENT_RAMP)
		map.grid.set_blocked(Vector2i(2, 6), true)
		check(not map.is_same_island(ends[0], ends[1]), "its sides are no way in")


func test_a_grid_that_covers_the_terrain_grows_no_slope_at_its_edge():
	var map := add_stamped()
	map.grid.set_level(Vector2i(15, 15), 1)
	check_eq(height(terrain, 32, 32), 2.0)
	map.grid.resize(Vector2i(10, 10))
	check_eq([height(terrain, 19, 14), height(terrain, 21, 14)], [2.0, 0.0])


func test_the_terrain_s_fog_blocking_and_colliders_follow():
	var map := add_stamped()
	var areas := []
	map.committed.connect(func(area): areas.append(area))
	map.grid.set_blocked(Vector2i(1, 1), true)
	check(not terrain.is_walkable(Vector3(3.9, 0, 2.1)) and terrain.is_walkable(Vector3(4.1, 0, 3)))
	add_revealer(14, 6)
	for fog in [add_fog(terrain), add_fog(map)]:
		check_eq([next_state(fog, 14, 10), state(fog, 14, 3)], [HIDDEN, VISIBLE])
	check(map.needs_commit())
	await physics_frames(3)
	check_near(collider_height(14.1, 14.1), 2.0, 0.01)
	check(areas.size() == 1 and not map.needs_commit())
	terrain.flatten(circle(14, 14, 1), 3.0)
	check_eq(height(map, 14, 14), 3.0, "an edit aims at the final height")
	var brush := TerrainBrush.new()
	brush.tool = TerrainBrush.TOOL_HEIGHT_TARGET
	brush.target_height = 2.5
	brush.begin_stroke(terrain, Vector3(14, 0, 14))
	for _frame in 20:
		brush.continue_stroke(Vector3(14, 0, 14), 0.2)
	brush.end_stroke()
	check_near(height(map, 14, 14), 2.5, 0.01, "and so does a brush")


func test_a_lake_is_lifted_with_its_ground():
	var map := add_stamped()
	terrain.add_water(circle(14, 14, 2))
	var depth := terrain.get_water_depth(Vector3(14, 0, 14))
	map.grid = null
	check(depth > 0)
	check_near(depth, terrain.get_water_depth(Vector3(14, 0, 14)), 1e-5)


func test_the_cliffs_go_with_their_map():
	var map := add_stamped()
	remove_child(map)
	check_eq(height(terrain, 14, 14), 0.0)
	add_child(map)
	check_eq(height(terrain, 14, 14), 2.0)
	map.terrain = null
	check_eq([height(terrain, 14, 14), height(map, 14, 14)], [0.0, 2.0])
	map.terrain = terrain
	terrain.position.x = 10
	check_eq(height(map, 14, 14), 2.0)
	terrain.free()
	await physics_frames(3)
	check_eq(physics_ray(Vector3(14, 9, 14), Vector3(14, -9, 14)).collider, map)
	map.terrain = add_terrain()
	terrain = map.terrain
	map.free()
	check_eq(height(terrain, 14, 14), 0.0)


func test_edits_leave_what_a_fresh_stamp_would():
	for mode in MODES:
		var map := add_stamped(0.2, {"terrain_mode": mode})
		map.world_grid.transform = Transform3D(Basis(Vector3.UP, 0.2), Vector3(-1, 0, 3))
		for _edit in 12:
			edit_grid_at_random(map.grid)
			terrain.raise(TerrainRegion.circle(random_place(terrain), 2), 0.3)
			map.commit()
		var fresh := add_terrain_of(terrain.data)
		var settings := {"terrain": fresh, "terrain_mode": mode, "slope_width": 1.0}
		add_map(Vector2i.ONE, settings.merged({"grid": map.grid, "world_grid": map.world_grid}))
		check(mesh_arrays(terrain) == mesh_arrays(fresh))


func test_applied_for_good_the_terrain_needs_no_map():
	var map := add_stamped()
	map.grid.set_blocked(Vector2i(1, 1), true)
	var places := range(300).map(func(_it): return random_place(terrain))
	var queries := ["get_height", "get_layer", "get_cliff_level", "is_walkable"]
	var survey := func(node): return queries.map(func(it): return places.map(Callable(node, it)))
	var before: Array = survey.call(terrain)
	check_eq(map.apply_to_terrain(), OK)
	check(survey.call(terrain) == before, "not lifted twice")
	check(
		survey.call(add_terrain_of(TileTerrainData.from_bytes(terrain.data.to_bytes()))) == before
	)


func test_fit_to_terrain():
	var map := add_stamped()
	terrain.data = TileTerrainData.create(Vector2i(42, 21))
	terrain.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(5, 1, 7))
	check_eq(map.fit_to_terrain(), OK)
	check_eq([map.grid.size, map.grid.get_level(Vector2i(5, 5))], [Vector2i(21, 10), 1])
	check(map.world_grid.transform.is_equal_approx(terrain.transform))
	map.terrain = null
	expect_error("CliffMap.fit_to_terrain: the map is over no terrain")
	check_eq(map.fit_to_terrain(), ERR_UNCONFIGURED)


func test_the_recommended_resolution_loses_nothing():
	var map := add_stamped(1.0)
	map.grid = CliffGrid.create(Vector2i(16, 16))
	add_hills(terrain.data)
	terrain.paint_layer(circle(9, 9, 3), 4, 0.8, 3.0)
	terrain.set_hole(circle(20, 9, 2))
	var tree := terrain.add_prop(0, Vector3(25.3, 0, 25.7))
	var stood := terrain.get_prop_transform(tree).origin
	var old := add_terrain_of(terrain.data.duplicate())
	check_eq(map.get_recommended_terrain_cell_size(), 0.25)
	check_eq(map.apply_recommended_resolution(), OK)
	check_eq([terrain.data.get_size(), terrain.get_extent()], [Vector2i(129, 129), Vector2(32, 32)])
	check_near(terrain.get_prop_transform(tree).origin, stood, 0.1)
	for _place in 400:
		var at := random_place(terrain)
		if (
			check_eq(is_nan(old.get_height(at)), is_nan(terrain.get_height(at)))
			and old.get_layer(at) >= 0
		):
			check_near(terrain.get_height(at), old.get_height(at), 1e-4)
			check_near(terrain.get_layer_weights(at)[4], old.get_layer_weights(at)[4], 0.01)
	var fine := terrain.data.get_content_hash()
	map.apply_recommended_resolution()
	check_eq(terrain.data.get_content_hash(), fine)
