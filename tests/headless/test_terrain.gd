extends "terrain_case.gd"


func test_a_parents_move_is_seen_by_the_very_next_call():
	var parent := Node3D.new()
	add_child(parent)
	var terrain := add_terrain()
	terrain.reparent(parent)
	terrain.raise(circle(4, 2, 0.1), 1)
	parent.position = Vector3(100, 10, 0)
	parent.rotation.y = PI / 2
	check_near(height(terrain, 102, -4), 11, 0.001)
	check_near(height(terrain.data, 4, 2), 1, 0.001)
	check_eq(terrain.get_height_range(), Vector2(10, 11))
	terrain.flatten(circle(110, -10, 1), 7)
	check_near(height(terrain.data, 10, 10), -3, 0.001)


func test_a_terrain_outside_the_tree_can_be_edited_and_asked():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(9, 17), 2.0)
	terrain.position.x = 10
	terrain.raise(circle(14, 4, 1), 3)
	terrain.commit()
	check_eq(height(terrain, 14, 4), 3.0)
	check_eq(terrain.get_extent(), Vector2(16, 32))
	add_child(terrain)
	await physics_frames(2)
	check_near(collider_height(14.001, 4.002), 3, 0.02)


func test_off_the_map_and_in_a_hole_there_is_no_ground():
	var terrain := add_terrain()
	terrain.set_hole(circle(8, 8, 2))
	for at in [Vector3(-0.1, 0, 3), Vector3(3, 0, 32.1), Vector3(8, 0, 8)]:
		check(is_nan(terrain.get_height(at)))
		check(is_nan(terrain.get_heights([at])[0]))
		check_eq(terrain.get_layer(at), -1)
		check_eq(terrain.get_normal(at), Vector3.ZERO)
		check(terrain.get_layer_weights(at).is_empty())
		check_eq(terrain.raycast(at + Vector3.UP, Vector3.DOWN), {})
	check_eq(height(terrain, 32, 32), 0.0)


func test_the_faces_are_the_drawn_triangles():
	var terrain := add_terrain(Vector2i(20, 14))
	for _edit in 10:
		edit_at_random(terrain)
	terrain.commit()
	var arrays: Array = mesh_arrays(terrain)[0]
	var drawn := Array(arrays[Mesh.ARRAY_INDEX]).map(func(at): return arrays[Mesh.ARRAY_VERTEX][at])
	check_eq(terrain.get_faces(), PackedVector3Array(drawn))


func test_a_batch_of_heights_equals_single_ones():
	var terrain := add_terrain()
	add_hills(terrain.data)
	var points := range(50).map(func(_index): return random_place(terrain))
	check_eq(Array(terrain.get_heights(points)), points.map(terrain.get_height))


func test_shape_takes_global_heights_from_a_callable():
	var terrain := add_terrain()
	terrain.position = Vector3(10, 5, 0)
	terrain.shape(rect(12, 2, 8, 8), func(at): return terrain.get_height(at) + at.x * 0.5)
	check_near(height(terrain, 15.5, 4.2), 12.75, 0.001)
	check_eq(height(terrain, 25, 4), 5.0)


func test_blocks_come_back_as_rows_of_z():
	var data := TileTerrainData.create(Vector2i(70, 70), 2.0)
	var area := Rect2i(62, 63, 3, 2)
	check_eq(data.set_height_block(area, [1, 2, 3, 4, 5, 6]), OK)
	check_eq(data.set_level_block(area, [0, 0, -7, 0, 0, 0]), OK)
	check_eq(height(data, 128, 126), 3.0 - 14.0)
	check_eq(height(data, 124, 128), 4.0)
	check_eq(data.get_height_block(area), PackedFloat32Array([1, 2, 3, 4, 5, 6]))
	check_eq(data.get_level_block(Rect2i(64, 63, 1, 1)), PackedInt32Array([-7]))
	data.set_hole_block(Rect2i(1, 0, 1, 2), [0, 9])
	check(is_nan(height(data, 3, 3)))
	check_eq(data.get_hole_block(Rect2i(1, 0, 1, 2)), PackedByteArray([0, 1]))
	data.paint_resolution = 2
	data.set_paint_block(Rect2i(9, 9, 2, 1), 7, [1.0, 0.2])
	check_eq(data.get_layer(Vector3(9, 0, 9)), 7)
	check_near(data.get_paint_block(Rect2i(10, 9, 1, 1), 7)[0], 0.2, 0.003)


func test_setting_the_scale_rescales_the_map():
	var terrain := add_terrain()
	terrain.raise_cliff(circle(8, 8, 2))
	terrain.data.cell_size = 2
	terrain.data.level_height = 5
	await physics_frames(3)
	check_eq(height(terrain, 16, 16), 5.0)
	check_near(collider_height(16.2, 16.3), 5, 0.01)


func test_restore_takes_any_maps_snapshot_with_its_size():
	var other := add_terrain(Vector2i(9, 5), 3.0)
	other.raise(circle(3, 3, 1), 2)
	var snapshot := other.snapshot()
	other.free()
	var terrain := add_terrain()
	terrain.restore(snapshot)
	terrain.commit()
	check_eq(terrain.data.get_size(), Vector2i(9, 5))
	check_eq(terrain.data.get_content_hash(), snapshot.get_content_hash())
	check_eq(mesh_arrays(terrain)[0][Mesh.ARRAY_VERTEX].size(), 45)


func test_one_frames_edits_make_one_commit_round_what_changed():
	var terrain := add_terrain(Vector2i(200, 200))
	terrain.position.x = 1000
	var areas := []
	terrain.committed.connect(areas.append)
	terrain.raise(circle(1010, 10, 1), 4)
	terrain.raise(circle(1014, 10, 1), -1)
	await frames(3)
	terrain.commit()
	if check_eq(areas.size(), 1):
		check_eq(areas[0], AABB(Vector3(1008, -1, 8), Vector3(8, 5, 4)))


func test_handlers_may_call_back():
	var terrain := add_terrain()
	var seen := []
	var on_change := func(_area = null):
		seen.append(height(terrain, 8, 8))
		if seen.size() < 4:
			terrain.raise(circle(8, 8, 1), 1)
			terrain.data.level_height += 1
			terrain.commit()
	terrain.committed.connect(on_change)
	terrain.data.changed.connect(on_change)
	terrain.data.cell_size = 0.5
	await frames(2)
	check_eq(seen.slice(0, 4), [0.0, 1.0, 2.0, 3.0])
	check_near(collider_height(8.01, 8.02), 3, 0.02)


func test_two_terrains_that_share_a_map_both_follow_it():
	var first := add_terrain()
	var second := add_terrain_of(first.data)
	second.position.x = 100
	first.raise(circle(8, 8, 3), 2)
	await physics_frames(3)
	check_near(collider_height(8.2, 8.3), 2, 0.02)
	check_near(collider_height(108.2, 8.3), 2, 0.02)


func test_a_duplicated_node_shares_its_map_and_a_duplicated_map_is_its_own():
	var terrain := add_terrain()
	terrain.data.level_height = 3
	terrain.raise(circle(8, 8, 3), 2)
	var twin: TileTerrain = terrain.duplicate()
	add_child(twin)
	check_eq(twin.data, terrain.data)
	check_eq(twin.get_child_count(true), 0)
	twin.data = terrain.data.duplicate()
	check_eq(twin.data.get_content_hash(), terrain.data.get_content_hash())
	twin.raise(circle(8, 8, 3), 2)
	check_eq([height(terrain, 8, 8), height(twin, 8, 8)], [2.0, 4.0])


func test_the_chunk_size_cuts_the_meshes():
	var terrain := add_terrain()
	terrain.chunk_size = 8
	await frames(2)
	check_eq(mesh_arrays(terrain).size(), 16)


func test_the_largest_map_is_edited_and_stored_by_what_it_holds():
	var terrain := add_terrain(Vector2i(32769, 32769))
	terrain.raise(circle(32000, 32000, 4), 2)
	terrain.commit()
	check_eq(height(terrain, 32000, 32000), 2.0)
	check(terrain.data.to_bytes().size() < 4000)


func test_a_server_makes_no_object_for_a_mesh_or_a_collider():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(513, 513))
	var before := Performance.get_monitor(Performance.OBJECT_COUNT)
	add_child(terrain)
	check(Performance.get_monitor(Performance.OBJECT_COUNT) < before + 10)
	check_eq(collider_height(500, 500), 0.0)
	check_eq(mesh_arrays(terrain).size(), 256)


func test_queries_follow_the_node_its_data_and_its_world_at_once():
	var parent := Node3D.new()
	add_child(parent)
	var terrain := add_terrain()
	terrain.raise(circle(8, 8, 2), 3)
	terrain.reparent(parent)
	parent.position = Vector3(100, 1, 0)
	check_eq(terrain.get_height(Vector3(108, 0, 8)), 4.0)
	check_eq(terrain.call("raycast", Vector3(108, 9, 8), Vector3.DOWN)["distance"], 5.0)
	check_eq(terrain.raycast(Vector3(108, 9, 8), Vector3.DOWN, 4.0), {})
	terrain.data = TileTerrainData.create(Vector2i(33, 33))
	check_eq(terrain.get_height(Vector3(108, 0, 8)), 1.0)
	parent.remove_child(terrain)
	check_eq(terrain.get_height(Vector3(8, 0, 8)), 0.0)
	parent.add_child(terrain)
	terrain.data = null
	expect_error("TileTerrain.get_height: the terrain has no data")
	check(is_nan(terrain.get_height(Vector3(108, 0, 8))))


func test_a_script_may_extend_the_terrain():
	var script := script_of(
		"extends TileTerrain\nvar seen\nfunc _ready(): seen = get_height(Vector3.ONE)"
	)
	var terrain: TileTerrain = script.new()
	terrain.data = TileTerrainData.create(Vector2i(9, 9))
	add_child(terrain)
	check_eq(terrain.seen, 0.0)
	check_eq(mesh_arrays(terrain).size(), 1)


func test_a_thread_may_edit_and_ask():
	var terrain := add_terrain()
	var data := terrain.data
	var thread := Thread.new()
	thread.start(
		func():
			data.set_height_block(Rect2i(8, 8, 2, 2), [2, 2, 2, 2])
			return height(data, 8.5, 8.5)
	)
	check_eq(thread.wait_to_finish(), 2.0)
	await physics_frames(3)
	check_near(collider_height(8.2, 8.3), 2, 0.02)
