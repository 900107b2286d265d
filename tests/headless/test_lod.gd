extends "terrain_case.gd"
## Which meshes of ground and water the cameras get.

const LOD_ON = 1
const LOD_OFF = 2
const QUADS = 64


func add_map(side: int) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(side, side))
	terrain.collision_enabled = false
	add_child(terrain)
	insist_on_meshes(terrain)
	return terrain


## In a viewport of its own, which shares this world.
func add_camera(at: Vector3) -> Camera3D:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(1280, 720)
	var camera := Camera3D.new()
	camera.position = at
	viewport.add_child(camera)
	add_child(viewport)
	return camera


func settle(terrain: TileTerrain):
	await frames(2)
	while terrain.is_streaming():
		OS.delay_msec(1)
		await frames()


func count_finest(terrain: TileTerrain) -> int:
	return terrain._get_meshes().filter(func(mesh): return mesh.get_aabb().size.x == QUADS).size()


func area_of(meshes: Array) -> float:
	var area := 0.0
	for mesh in meshes:
		area += mesh.get_aabb().size.x * mesh.get_aabb().size.z
	return area


func top_of(meshes: Array) -> float:
	return meshes.reduce(func(top, mesh): return maxf(top, mesh.get_aabb().end.y), -INF)


func test_a_small_map_is_built_whole_unless_told_otherwise():
	var terrain := add_map(513)
	terrain.chunk_size = 64
	add_camera(Vector3(0, 9000, 0))
	await frames(2)
	check_eq(count_finest(terrain), 64)
	check(not terrain.is_processing_internal())
	terrain.lod_mode = LOD_ON
	await settle(terrain)
	check_eq(terrain._get_meshes().size(), 1)
	terrain.lod_mode = LOD_OFF
	await frames(2)
	check_eq(count_finest(terrain), 64)


func test_meshes_grow_with_the_logarithm_of_the_size():
	var camera := add_camera(Vector3.ZERO)
	var counts := []
	for side in [2049, 8193, 32769]:
		camera.position = Vector3(side * 0.43, 2, side * 0.61)
		var terrain := add_map(side)
		await settle(terrain)
		check_eq(area_of(terrain._get_meshes()), pow(side - 1, 2))
		check(count_finest(terrain) >= 4)
		counts.append(terrain._get_meshes().size())
		terrain.free()
	# Each step is 16 times the area, and adds about as many as the last.
	check(counts[2] - counts[1] <= 1.25 * (counts[1] - counts[0]) and counts[2] < 150, str(counts))


func test_the_map_is_covered_once_in_every_frame_of_a_flight():
	var terrain := add_map(8193)
	var camera := add_camera(Vector3(100, 5, 100))
	await settle(terrain)
	for _frame in 200:
		camera.position += Vector3(37, 0, 21)
		await frames()
		check_eq(area_of(terrain._get_meshes()), pow(8192, 2))


func test_every_camera_that_draws_the_terrain_counts_and_no_other():
	var terrain := add_map(8193)
	add_camera(Vector3(1024, 2, 1024))
	await settle(terrain)
	var alone := count_finest(terrain)
	var second := add_camera(Vector3(7168, 2, 7168))
	var viewport: SubViewport = second.get_parent()
	for change in [
		[second, "cull_mask", 2],
		[viewport, "render_target_update_mode", SubViewport.UPDATE_DISABLED],
		[viewport, "disable_3d", true],
		[viewport, "world_3d", World3D.new()],
	]:
		await settle(terrain)
		check_eq(count_finest(terrain), 2 * alone, "before " + change[1])
		var before = change[0].get(change[1])
		change[0].set(change[1], change[2])
		await settle(terrain)
		check_eq(count_finest(terrain), alone, change[1])
		change[0].set(change[1], before)


func test_an_orthographic_camera_gets_detail_by_its_size():
	var terrain := add_map(8193)
	var camera := add_camera(Vector3(4000, 3000, 4000))
	camera.rotation_degrees.x = -90
	camera.set_orthogonal(20, 1, 4000)
	await settle(terrain)
	check(count_finest(terrain) > 0)
	camera.size = 8192
	await settle(terrain)
	check_eq(count_finest(terrain), 0)


func test_a_greater_pixel_error_takes_fewer_meshes():
	var terrain := add_map(4097)
	add_camera(Vector3(2000, 2, 2000))
	terrain.lod_pixel_error = 0.5
	await settle(terrain)
	var fine := terrain._get_meshes().size()
	terrain.lod_pixel_error = 4
	await settle(terrain)
	check(terrain._get_meshes().size() < fine / 2.0)


func test_an_edit_shows_at_its_commit_nearby_and_later_far_away():
	var terrain := add_map(8193)
	add_camera(Vector3(500, 5, 500))
	await settle(terrain)
	terrain.raise(circle(510, 490, 2), 3.0)
	terrain.add_water(circle(495, 505, 4))
	terrain.commit()
	check_near(top_of(terrain._get_meshes()), 3.0, 0.001)
	check_near(top_of(terrain._get_water_meshes()), -0.7 * terrain.data.level_height, 0.001)
	terrain.raise(circle(7001, 6003, 2), 300.0)
	await settle(terrain)
	check_near(top_of(terrain._get_meshes()), 300.0, 0.001)


func test_disabled_areas_have_no_ground_or_water():
	var terrain := add_map(4097)
	add_camera(Vector3(2040, 5, 500))
	terrain.add_water(circle(2100, 500, 20))
	await settle(terrain)
	check(not terrain._get_water_meshes().is_empty())
	terrain.set_area_enabled(Rect2i(2048, 0, 2048, 4096), false)
	await settle(terrain)
	check_eq(area_of(terrain._get_meshes()), 2048 * 4096)
	check_eq(terrain._get_water_meshes(), [])
	terrain.set_area_enabled(Rect2i(0, 0, 4096, 4096), true)
	await settle(terrain)
	check_eq(area_of(terrain._get_meshes()), 4096 * 4096)


func test_a_material_of_ones_own_gets_uvs_and_the_detail_stays_meanwhile():
	var terrain := add_map(8193)
	add_camera(Vector3(5000, 5, 7000))
	await settle(terrain)
	var count := terrain._get_meshes().size()
	terrain.material = StandardMaterial3D.new()
	terrain.commit()
	check_eq(terrain._get_meshes().size(), count)
	await settle(terrain)
	var corners := mesh_arrays(terrain).map(func(arrays): return arrays[Mesh.ARRAY_TEX_UV][0])
	check(Vector2(4992, 6976) in corners and Vector2.ZERO in corners)


func test_moving_the_terrain_with_its_camera_builds_nothing():
	var terrain := add_map(32769)
	var camera := add_camera(Vector3(30000, 5, 30000))
	await settle(terrain)
	var meshes := terrain._get_meshes()
	for node in [terrain, camera]:
		node.position -= Vector3(30000, 0, 30000)
	for _frame in 5:
		await frames()
		check_eq(terrain._get_meshes(), meshes)


func test_it_can_be_given_other_data_or_freed_while_it_streams():
	var camera := add_camera(Vector3(100, 5, 100))
	var terrain := add_map(32769)
	for side in [4097, 33, 2049]:
		await frames(2)
		camera.position.x += 900
		await frames()
		terrain.data = TileTerrainData.create(Vector2i(side, side))
		await settle(terrain)
		check_eq(area_of(terrain._get_meshes()), pow(side - 1, 2))
	camera.position.x = 0
	await frames(2)
	terrain.free()
	await frames(2)
