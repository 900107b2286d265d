extends "terrain_case.gd"


func test_a_capsule_is_stopped_by_a_cliff():
	var terrain := add_terrain()
	terrain.raise_cliff(rect(20, 0, 12, 32))
	var body := add_capsule(Vector3(12, 0.1, 16))
	await walk(body, Vector3(6, 0, 0), 150)
	check_near(body.position, Vector3(19.2, 0, 16), 0.03)
	check(body.is_on_wall())


func test_a_capsule_falls_through_a_hole_and_not_beside_it():
	var terrain := add_terrain()
	terrain.set_hole(rect(16, 16, 1, 1))
	var over := add_capsule(Vector3(16.5, 0.5, 16.5))
	var beside := add_capsule(Vector3(17.5, 0.5, 16.5))
	await walk(over, Vector3.ZERO, 60)
	await walk(beside, Vector3.ZERO, 60)
	check(over.position.y < -3)
	check_near(beside.position.y, 0, 0.01)


func test_a_capsule_crosses_the_seams_between_colliders():
	var terrain := add_terrain(Vector2i(100, 33))
	terrain.set_hole(circle(40, 3, 1))
	var body := add_capsule(Vector3(10, 0.01, 16))
	await walk(body, Vector3(30, 0, 0), 160)
	check_near(body.position, Vector3(90, 0, 16), 0.05)


func test_a_sleeping_ball_falls_into_a_new_crater():
	var terrain := add_terrain()
	var ball := add_ball(Vector3(8, 0.5, 8))
	await physics_frames(120)
	check(ball.sleeping)
	terrain.raise(circle(8, 8, 3), -2)
	await physics_frames(120)
	check_near(ball.position.y, -1.5, 0.05)


func test_craters_far_apart_wake_a_crowd_on_them_and_nothing_between():
	var terrain := add_terrain(Vector2i(257, 33))
	var crowd := range(40).map(
		func(at): return add_ball(Vector3(10 + at % 8 * 1.2, 0.5, 10 + (at >> 3) * 1.2))
	)
	crowd.append(add_ball(Vector3(240, 0.5, 12)))
	var between := add_ball(Vector3(128, 0.5, 12))
	await physics_frames(120)
	check(between.sleeping and crowd.all(func(ball): return ball.sleeping))
	terrain.raise(rect(6, 6, 16, 14), -1)
	terrain.raise(circle(240, 12, 3), -1)
	await physics_frames(5)
	check(between.sleeping)
	await physics_frames(60)
	check(crowd.all(func(ball): return ball.position.y < 0))


func test_the_physics_material_makes_a_ball_bounce():
	var terrain := add_terrain()
	terrain.physics_material = PhysicsMaterial.new()
	terrain.physics_material.bounce = 0.9
	var ball := add_ball(Vector3(8.3, 3, 8.4))
	await physics_frames(70)
	check(ball.position.y > 1.5, "the ball is at %s" % ball.position.y)


func test_layers_moves_and_leaving_the_tree_reach_the_colliders():
	var terrain := add_terrain()
	terrain.collision_layer = 4
	terrain.position.y = 3
	await physics_frames(3)
	check(is_nan(collider_height(5.2, 5.3, 1)))
	check_near(collider_height(5.2, 5.3, 4), 3, 0.001)
	remove_child(terrain)
	check(is_nan(collider_height(5.2, 5.3)))
	add_child(terrain)
	await physics_frames(2)
	check_near(collider_height(5.2, 5.3), 3, 0.001)
	terrain.collision_enabled = false
	await physics_frames(2)
	check(is_nan(collider_height(5.2, 5.3)))
	terrain.collision_enabled = true
	await physics_frames(2)
	check_near(collider_height(5.2, 5.3), 3, 0.001)


## Jolt's box round a body takes in its origin.
func test_bodies_stand_among_their_own_shapes():
	var terrain := add_terrain(Vector2i(200, 200), 0.7)
	terrain.scatter_props(circle(110, 110, 20), TerrainScatter.new())
	await physics_frames(2)
	check(bodies_of(terrain).size() > 16)
	for body in bodies_of(terrain):
		var from_origin := PhysicsServer3D.body_get_shape_transform(body, 0).origin
		check(from_origin.length() < 64, str(from_origin))


func test_the_smallest_and_the_narrowest_maps_collide():
	for size in [Vector2i(2, 2), Vector2i(2, 40), Vector2i(18, 3)]:
		var terrain := add_terrain(size)
		terrain.raise(circle(0, 0, 99), 1)
		terrain.commit()
		await physics_frames(2)
		check_near(collider_height(size.x - 1.3, size.y - 1.4), 1, 0.01, str(size))
		check(is_nan(collider_height(size.x - 0.9, size.y - 1.4)), str(size))
		terrain.free()


func test_meshes_and_colliders_equal_a_full_rebuild_after_random_edits():
	var terrain := add_terrain(Vector2i(140, 75), 0.3)
	add_hills(terrain.data)
	var solid := CliffStyle.new()
	solid.collision_enabled = true
	solid.corners = CliffStyle.CORNERS_SQUARE
	terrain.cliff_styles = [null, solid]
	terrain.scatter_props(circle(0, 0, 99), TerrainScatter.new())
	var snapshots := []
	for step in 60:
		snapshots.append(terrain.snapshot())
		edit_at_random(terrain)
		if step % 9 == 8:
			terrain.restore(snapshots[step - 2])
		if rng.randf() < 0.7:
			terrain.commit()
	var rebuilt := add_terrain_of(TileTerrainData.from_bytes(terrain.data.to_bytes()))
	rebuilt.cliff_styles = terrain.cliff_styles
	await physics_frames(2)
	check(mesh_arrays(terrain).size() >= 15)
	check(mesh_arrays(terrain) == mesh_arrays(rebuilt), "the meshes differ")
	for kind in ["_get_cliff_meshes", "_get_water_meshes"]:
		check(terrain.call(kind).size() > 1)
		check(arrays_of(terrain.call(kind)) == arrays_of(rebuilt.call(kind)), kind)
	check(shapes(terrain).size() > 45 + 20, "the ground's, and those of rock and props")
	check(shapes(terrain) == shapes(rebuilt), "the colliders differ")


func test_colliders_wait_for_commit_when_it_is_manual():
	var terrain := add_terrain()
	terrain.auto_commit = false
	terrain.raise(circle(8, 8, 3), 2)
	await physics_frames(3)
	check_eq(height(terrain, 8.2, 8.3), 2.0)
	check_near(collider_height(8.2, 8.3), 0, 0.01)
	terrain.commit()
	check_near(collider_height(8.2, 8.3), 2, 0.02)
