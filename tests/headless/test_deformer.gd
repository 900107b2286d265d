extends "deformer_case.gd"

const OPERATIONS = ["add", "subtract", "displace", "embrace", "flatten", "smooth", "paint"]


func test_each_operation_on_a_moved_and_turned_terrain():
	var terrain := add_terrain(Vector2i(65, 65), 0.5)
	terrain.position = Vector3(100, 7, -40)
	terrain.rotation.y = 0.6
	var middle := terrain.to_global(Vector3(16, 0, 16))
	var beside := terrain.to_global(Vector3(19, 0, 16))
	var deformer := add_deformer(ball(5), middle + Vector3.UP)
	var start := terrain.snapshot()
	var expected := {"add": [6, 5], "subtract": [-4, -3], "displace": [-4, -3], "flatten": [1, 1]}
	deformer.flatten_to = 0.5
	for operation in expected:
		deformer.call(operation)
		check_near(terrain.get_height(middle), 7 + expected[operation][0], 0.001, operation)
		check_near(terrain.get_height(beside), 7 + expected[operation][1], 0.001, operation)
		terrain.restore(start)
	deformer.position.y += 7
	deformer.embrace()
	check_near(terrain.get_height(middle), 10.0, 0.001)
	check_near(terrain.get_height(beside), 11.0, 0.001)
	deformer.smooth()
	check_near(terrain.get_height(middle), 10.0 + 1.0 / 30, 0.002)
	deformer.paint_layer = 3
	deformer.paint_opacity = 0.6
	deformer.paint()
	check_near(terrain.get_layer_weights(beside)[3], 0.6, 0.01)


func test_displacing_keeps_the_volume():
	var terrain := add_terrain(Vector2i(65, 65), 0.5)
	add_deformer(ball(4), Vector3(16.2, 0, 15.9)).displace()
	var dug := 0.0
	var heaped := 0.0
	for sample in all_heights(terrain):
		dug += maxf(-sample, 0) / 4
		heaped += maxf(sample, 0) / 4
	check_near(dug, 2 * PI / 3 * 64, 1.3)
	check_near(heaped / dug, 1.0, 0.0001)


func test_a_mesh_and_a_concave_shape_dig_as_their_primitive_does():
	var mesh := BoxMesh.new()
	mesh.size = Vector3(6, 3, 4)
	var results := []
	for source in [box(mesh.size), mesh.create_convex_shape(), mesh.create_trimesh_shape(), mesh]:
		var terrain := add_terrain()
		var deformer := add_deformer(source as Shape3D, Vector3(16, 0, 16))
		deformer.terrain = terrain
		deformer.mesh = source as Mesh
		deformer.rotation = Vector3(0.3, 0.5, 0.2)
		deformer.scale = Vector3(2, 1, 1.5)
		deformer.subtract()
		results.append(all_heights(terrain))
	check(Array(results[0]).min() < -2)
	for result in results:
		var gaps := range(result.size()).map(func(at): return absf(result[at] - results[0][at]))
		check_near(gaps.max(), 0.0, 0.01)


func test_a_mesh_is_read_again_when_it_changes_and_not_when_it_moves():
	var terrain := add_terrain()
	var deformer := add_deformer(null, Vector3(8, 0, 8))
	deformer.mesh = BoxMesh.new()
	for step in 5:
		deformer.position.x += 0.7
		deformer.subtract()
	check_eq(deformer._get_rasterisations(), 1)
	deformer.rotation.y = 0.4
	deformer.subtract()
	check_eq(deformer._get_rasterisations(), 2)
	deformer.mesh.size = Vector3(4, 6, 4)
	deformer.subtract()
	check_near(height(terrain, 11, 8), -3.0, 0.001)


func test_it_takes_all_the_shapes_of_its_parent():
	var terrain := add_terrain()
	var body := StaticBody3D.new()
	body.position = Vector3(16, 0, 16)
	add_child(body)
	add_shape(body, ball(2), Vector3(-5, 0, 0))
	var second := add_shape(body, box(Vector3(2, 2, 2)), Vector3(5, 0, 0))
	add_shape(body, ball(2)).disabled = true
	add_deformer(null, Vector3(0, 9, 9), body).subtract()
	check_eq([11, 16, 21].map(func(x): return height(terrain, x, 16)), [-2.0, 0.0, -1.0])
	add_deformer(null, Vector3.ZERO, second).add()
	check_eq([11, 16, 21].map(func(x): return height(terrain, x, 16)), [-2.0, 0.0, 1.0])


func test_the_fits_of_heights_and_paint_are_separate():
	var terrain := add_terrain()
	var deformer := add_deformer(ball(0.2), Vector3(8.3, 0, 8))
	var start := hash_of(terrain)
	deformer.subtract()
	deformer.paint_fit = TerrainDeformer.FIT_COLUMN
	deformer.subtract()
	check_eq(hash_of(terrain), start)
	deformer.paint()
	check_eq(terrain.get_layer(Vector3(8, 0, 8)), 1)
	deformer.height_fit = TerrainDeformer.FIT_COLUMN
	deformer.subtract()
	check_near(height(terrain, 8, 8), -0.2, 0.0001)


func test_manual_tracking_works_where_it_was_last_told():
	var terrain := add_terrain()
	var deformer := add_deformer(ball(2), Vector3(8, 0, 8))
	deformer.auto_update_transform = false
	deformer.update_transform()
	deformer.position.x = 20
	deformer.subtract()
	check_eq([height(terrain, 8, 8), height(terrain, 20, 8)], [-2.0, 0.0])
	deformer.update_transform()
	deformer.subtract()
	check_eq(height(terrain, 20, 8), -2.0)


func test_operations_are_batched_until_commit_or_done_at_once():
	var terrain := add_terrain()
	terrain.auto_commit = false
	var commits := []
	terrain.committed.connect(commits.append)
	var deformer := add_deformer(ball(2), Vector3(8, 0, 8))
	deformer.subtract()
	deformer.smooth()
	await frames(2)
	check_eq(commits.size(), 0)
	deformer.commit()
	check_eq(commits.size(), 1)
	deformer.commit_immediately = true
	deformer.add()
	check_eq(commits.size(), 2)
	check(not terrain.needs_commit())


func test_a_continuous_deformer_sweeps_from_the_last_frame():
	var terrain := add_terrain(Vector2i(129, 33))
	var deformer := add_deformer(box(Vector3(0.02, 2, 2)), Vector3(2.5, 0, 8))
	deformer.continuous = true
	await frames(3)
	for step in 3:
		deformer.position.x += 9
		deformer.subtract()
		deformer.paint()
		await frames(1)
	for x in range(3, 30):
		check_eq(height(terrain, x, 8), -1.0, str(x))
		check_eq(terrain.get_layer(Vector3(x, 0, 8)), 1)
	check_eq([height(terrain, 2, 8), height(terrain, 30, 8)], [0.0, 0.0])

	var swept := hash_of(terrain)
	deformer.position.x = 40.5
	await frames(3)
	deformer.subtract()
	deformer.position.x = 50.5
	deformer.reset_sweep()
	deformer.subtract()
	deformer.position.x = 120.5
	deformer.subtract()
	check_eq(hash_of(terrain), swept, "neither an idle move nor a jump is swept")


func test_a_deformer_placed_after_it_is_added_sweeps_nothing():
	var terrain := add_terrain()
	var deformer := TerrainDeformer.new()
	deformer.shape = ball(2)
	deformer.continuous = true
	add_child(deformer)
	deformer.position = Vector3(20, 0, 20)
	deformer.subtract()
	check_eq([height(terrain, 10, 10), height(terrain, 20, 20)], [0.0, -2.0])


func test_automatic_operations_run_only_when_it_moves():
	var terrain := add_terrain()
	var deformer := add_deformer(ball(2), Vector3(4, 0, 8))
	deformer.continuous = true
	deformer.paint_opacity = 0.1
	deformer.auto_operations = TerrainDeformer.OPERATION_SUBTRACT | TerrainDeformer.OPERATION_PAINT
	await physics_frames(3)
	deformer.position.x = 28
	await physics_frames(9)
	check_eq(height(terrain, 16, 8), -2.0)
	check_near(terrain.get_layer_weights(Vector3(28, 0, 8))[1], 0.1, 0.01)


func test_it_finds_both_of_two_terrains_that_adjoin_but_not_one_above():
	var west := add_terrain()
	var east := add_terrain()
	var above := add_terrain()
	east.position.x = 32
	above.position.y = 40
	var deformer := add_deformer(ball(4), Vector3(27, 0, 16))
	deformer.displace()
	check(height(east, 33, 16) > 0.05, "the rim crosses the seam")
	deformer.position.x = 31.3
	for operation in OPERATIONS:
		deformer.call(operation)
		for z in 33:
			check_near(height(west, 32, z), height(east, 32, z), 0.00001, operation)
	check_eq(above.get_height_range(), Vector2(40, 40))


func test_it_aims_at_the_final_height_under_a_cliff_map():
	var terrain := add_terrain(Vector2i(65, 65), 0.25)
	var map := add_cliff_map(Vector2i(16, 16))
	map.terrain = terrain
	fill(map, Rect2i(2, 2, 12, 12), 1)
	check_eq(height(terrain, 8, 8), 2.0)
	add_deformer(ball(1), Vector3(8, 2, 8)).subtract()
	check_eq(height(terrain, 8, 8), 1.0)
	check_eq(height(map, 8, 8), 1.0)


func test_restoring_on_exit_leaves_what_others_did():
	var terrain := add_terrain()
	add_hills(terrain.data)
	var start := terrain.snapshot()
	var deformers := [8, 10].map(func(x): return add_deformer(ball(3), Vector3(x, 0, 8)))
	for deformer in deformers:
		deformer.restore_on_exit = true
		OPERATIONS.map(deformer.call)
	terrain.raise(circle(28, 28, 2), 1)
	for deformer in deformers:
		deformer.free()
	var left := hash_of(terrain)
	terrain.restore(start)
	terrain.raise(circle(28, 28, 2), 1)
	check_eq(left, hash_of(terrain))


func test_playing_alters_no_file_and_a_scene_can_start_afresh():
	var path := temp_path("map.res")
	ResourceSaver.save(TileTerrainData.create(Vector2i(33, 33)), path)
	var saved := FileAccess.get_file_as_bytes(path)
	var data: TileTerrainData = load(path)
	var start := data.get_content_hash()
	var terrain := add_terrain_of(data)
	var deformer := add_deformer(ball(3), Vector3(8, 0, 8), terrain)
	deformer.restore_on_exit = true
	deformer.displace()
	await frames(2)
	check(data.get_content_hash() != start)
	check_eq(FileAccess.get_file_as_bytes(path), saved)
	terrain.free()
	check_eq(data.get_content_hash(), start)


func test_one_commit_brings_props_navigation_and_fog_up_to_date():
	var terrain := add_walkable()
	terrain.prop_palette = palette_of([{"scene": scene_of(OmniLight3D.new())}])
	var prop := terrain.add_prop(0, Vector3(20, 0, 20))
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	fog.hills_block_sight = true
	add_child(fog)
	fog.set_viewers(0, [Vector3(10, 0, 20)], [25.0])
	fog.update()
	await terrain.navigation_updated
	check_eq(fog.get_state(Vector3(30, 0, 20)), FogOfWarManager.STATE_VISIBLE)
	check_near(path_length(Vector3(10, 0, 20), Vector3(30, 0, 20)), 20.0, 0.01)

	var deformer := add_deformer(box(Vector3(4, 12, 20)), Vector3(20, 0, 20))
	deformer.add()
	deformer.commit()
	fog.update()
	check_eq(fog.get_state(Vector3(30, 0, 20)), FogOfWarManager.STATE_EXPLORED)
	check_eq(terrain.get_prop_node(prop).global_position.y, 6.0)
	await terrain.navigation_updated
	check(path_length(Vector3(10, 0, 20), Vector3(30, 0, 20)) > 28)


func test_navigation_waits_while_updates_are_deferred():
	var terrain := add_walkable()
	await terrain.navigation_updated
	terrain.defer_updates()
	add_deformer(box(Vector3(4, 12, 20)), Vector3(20, 0, 20)).add()
	await physics_frames(40)
	check_near(path_length(Vector3(10, 0, 20), Vector3(30, 0, 20)), 20.0, 0.01)
	terrain.apply_deferred_updates()
	await terrain.navigation_updated
	check(path_length(Vector3(10, 0, 20), Vector3(30, 0, 20)) > 28)


func test_it_tells_what_it_touches():
	var terrain := add_terrain()
	terrain.data.paint_resolution = 2
	var deformer := add_deformer(ball(2), Vector3(8, 1.5, 8))
	check_eq(deformer.get_area(), AABB(Vector3(5, -0.5, 5), Vector3(6, 4, 6)))
	check_eq(deformer.get_samples().size(), 13)
	check_eq(deformer.get_samples(true).size(), 5)
	check_eq(deformer.get_texels().size(), 49)


func test_a_handler_may_call_back_and_free_it():
	var terrain := add_terrain()
	var deformer := add_deformer(ball(2), Vector3(8, 0, 8))
	deformer.commit_immediately = true
	terrain.committed.connect(func(_area): deformer.paint(), CONNECT_ONE_SHOT)
	deformer.subtract()
	check_eq(terrain.get_layer(Vector3(8, 0, 8)), 1)
	terrain.data.changed.connect(deformer.queue_free)
	deformer.add()
	check_eq(height(terrain, 8, 8), 2.0)


func test_what_it_lacks_is_named_and_nothing_changes():
	var deformer := add_deformer(ball(2), Vector3(8, 0, 8))
	expect_error("TerrainDeformer.add: there is no terrain")
	deformer.add()
	var terrain := add_terrain()
	var start := hash_of(terrain)
	deformer.scale = Vector3(1, 0, 1)
	expect_error(
		"TerrainDeformer.subtract: the scale is [1, 0, 1], but must be finite and not zero"
	)
	deformer.subtract()
	deformer.transform = Transform3D(Basis(), Vector3(8, 0, 8))
	var shapes := {
		"there is no shape": null,
		"the shape is a WorldBoundaryShape3D": WorldBoundaryShape3D.new(),
		"the number of the shape's points is 0": ConvexPolygonShape3D.new(),
		"the number of the shape's triangles is 0": ConcavePolygonShape3D.new(),
		"the shape's size is [1, 0, 1]": box(Vector3(1, 0, 1)),
	}
	for message in shapes:
		deformer.shape = shapes[message]
		expect_error("TerrainDeformer.displace: " + message)
		deformer.displace()
	deformer.shape = ball(2)
	deformer.rim_width = 300
	expect_error("rim_width is 300, but must be at most 256 m")
	deformer.displace()
	for setting in ["flatten_to", "area_padding", "paint_opacity", "defer_time"]:
		expect_error("TerrainDeformer." + setting)
		deformer.set(setting, NAN)
	expect_error("layer is 16")
	deformer.paint_layer = 16
	deformer.position.x = 500
	deformer.add()
	deformer.shape = null
	deformer.auto_operations = TerrainDeformer.OPERATION_ADD
	expect_error("TerrainDeformer.auto_operations: there is no shape")
	await physics_frames(5)
	check_eq(hash_of(terrain), start)
