extends "cliff_map_case.gd"


func test_the_nearest_walkable_place_is_that_of_a_search_of_every_cell():
	var terrain := add_terrain(Vector2i(33, 33), 2.0)
	terrain.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(5, 3, -9))
	terrain.add_water(TerrainRegion.circle(terrain.to_global(Vector3(20, 0, 30)), 18.0), true)
	terrain.raise_cliff(TerrainRegion.circle(terrain.to_global(Vector3(52, 0, 12)), 7.0))
	var cells := range(1024).map(func(index): return Vector2i(index % 32, index >> 5))
	var places := cells.map(terrain.ground_cell_to_world).filter(terrain.is_walkable)
	var moved := 0
	for _try in 60:
		var at := random_place(terrain) + Vector3(rng.randf_range(-9, 9), 0, 0)
		var apart := func(place): return Vector2(place.x - at.x, place.z - at.z).length()
		var least: float = 0.0 if terrain.is_walkable(at) else places.map(apart).min()
		var found := terrain.get_nearest_walkable(at)
		check_near(apart.call(found), least, 0.001)
		check_near(found.y, terrain.get_height(found), 0.001)
		if least > 0.1:
			check_eq(terrain.get_nearest_walkable(at, least - 0.05), Vector3.INF)
			moved += 1
	check(moved > 15)
	expect_error("get_nearest_walkable: max_distance is -1")
	check_eq(terrain.get_nearest_walkable(Vector3.ZERO, -1), Vector3.INF)


func test_a_path_takes_what_is_within_half_its_width():
	var terrain := add_terrain()
	terrain.transform = Transform3D(Basis(Vector3.UP, 0.3), Vector3(-4, 0, 2))
	var line := PackedVector3Array([Vector3(3, 0, 5), Vector3(20, 0, 8), Vector3(12, 0, 25)])
	terrain.raise(TerrainRegion.path(line, 5.0), 1.0)
	var heights := terrain.data.get_height_block(Rect2i(0, 0, 33, 33))
	for index in heights.size():
		var at := terrain.to_global(Vector3(index % 33, 0, floori(index / 33.0)))
		var apart := func(end):
			return at.distance_to(
				Geometry3D.get_closest_point_to_segment(at, line[end], line[end + 1])
			)
		check_eq(heights[index], float([0, 1].map(apart).min() <= 2.5))
	expect_error("TerrainRegion.path: the number of points is 1")
	check_eq(TerrainRegion.path([Vector3.ZERO], 1.0), null)


func test_a_camera_picks_the_ground_inside_its_box():
	var map := add_map()
	map.position = Vector3(10, 1, 0)
	add_plateau(map.grid)
	check_eq(map.get_aabb(), AABB(map.position, Vector3(16, 2, 16)))
	var camera := Camera3D.new()
	expect_error("CliffMap.raycast_from_camera: camera is outside the tree")
	check_eq(map.raycast_from_camera(camera, Vector2.ZERO), {})
	add_child(camera)
	camera.look_at_from_position(Vector3(14, 20, 20), Vector3(18, 0, 8))
	var top := Vector3(16.3, 3, 7.2)
	check_near(map.raycast_from_camera(camera, camera.unproject_position(top)).position, top, 0.001)
