extends "stage.gd"
## An edit in the open changes a mesh in place, which only a real renderer can show.


func arrays_of(terrain: TileTerrain) -> Array:
	return terrain._get_meshes().map(func(mesh): return mesh.surface_get_arrays(0))


func test_meshes_equal_a_full_rebuild_after_craters_among_cliffs_ramps_and_holes():
	var terrain := add_terrain([GREY], 100, 0.7)
	terrain.raise_cliff(area(20, 20, 14, 9))
	terrain.add_ramp(Vector3(27, 0, 29.2), 2.0)
	terrain.set_hole(area(50, 44, 2, 2))
	terrain.set_area_enabled(Rect2i(5, 80, 4, 4), false)
	var rng := RandomNumberGenerator.new()
	rng.seed = 1
	for step in 150:
		var region := TerrainRegion.circle(
			Vector3(rng.randf(), 0, rng.randf()) * 70, rng.randf() * 2
		)
		terrain.raise(region, rng.randf_range(-3, 3), rng.randf() * 3)
		if step % 30 == 0:
			terrain.raise_cliff(region)
		terrain.commit()
	var rebuilt: TileTerrain = terrain.duplicate()
	viewport.add_child(rebuilt)
	check_eq(arrays_of(terrain).size(), 16)
	check(arrays_of(terrain) == arrays_of(rebuilt), "the meshes differ")

	var worst := 0.0
	var corners: Array = arrays_of(terrain)[5]
	for index in 33 * 33:
		var normal := terrain.get_smooth_normal(corners[Mesh.ARRAY_VERTEX][index])
		worst = maxf(worst, normal.distance_to(corners[Mesh.ARRAY_NORMAL][index]))
	check_near(worst, 0.0, 1e-3, "the normals, as the engine unpacks them")


func test_water_equals_a_full_rebuild_after_craters_in_its_bed():
	var terrain := add_terrain([GREY], 100, 0.7)
	terrain.add_water(TerrainRegion.circle(Vector3(30, 0, 30), 24.0))
	terrain.set_hole(area(30, 24, 2, 2))
	terrain.set_area_enabled(Rect2i(30, 50, 40, 4), false)
	terrain.commit()
	var water := func(of: TileTerrain):
		return of._get_water_meshes().map(func(mesh): return mesh.surface_get_arrays(0))
	var before: Array = water.call(terrain)
	var rng := RandomNumberGenerator.new()
	rng.seed = 1
	for step in 150:
		var region := TerrainRegion.circle(Vector3(rng.randf(), 0, rng.randf()) * 60, 1.0)
		terrain.raise(region, rng.randf_range(-1, 1), rng.randf() * 3)
		if step % 40 == 0:
			terrain.set_hole(region)
		terrain.commit()
	var rebuilt: TileTerrain = terrain.duplicate()
	viewport.add_child(rebuilt)
	check(before.size() >= 8 and before != water.call(rebuilt))
	check(water.call(terrain) == water.call(rebuilt), "the meshes differ")


func test_a_peak_far_above_the_old_bounds_is_drawn():
	var terrain := add_even_terrain([GREEN], 33)
	for height in [50.0, 150.0]:
		look_from(Vector3.BACK, Vector3(16, height - 10, 16), 8.0)
		await draw()
		check_near(color_at(Vector3(16, height - 10, 16)), BACKGROUND, EXACT)
		terrain.flatten(TerrainRegion.circle(Vector3(16, 0, 16), 4.0), height, 4.0)
		await draw()
		check_near(color_at(Vector3(16, height - 10, 16)), GREEN, EXACT)
		# This builds the mesh again, and its bounds with it.
		terrain.set_hole(area(1, height / 50, 1, 1))
	terrain.raise_cliff(area(14, 14, 4, 4))
	terrain.raise(area(0, 0, 32, 32), 100.0)
	look_from(Vector3.BACK, Vector3(16, 240, 16), 8.0)
	await draw()
	check_near(color_at(Vector3(16, 240, 16)), GREEN, EXACT)
