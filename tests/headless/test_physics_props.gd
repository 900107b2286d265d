extends "terrain_case.gd"

const PINE := 0
const BUSH := 6


func test_a_tree_stops_a_capsule_and_a_bush_does_not():
	var terrain := add_terrain()
	var pine := terrain.add_prop(PINE, Vector3(16, 0, 16), 0.3, 2.0)
	terrain.add_prop(BUSH, Vector3(12, 0, 16))
	terrain.prop_collision_layer = 3
	await physics_frames(2)
	var hit := physics_ray(Vector3(8, 0.4, 16), Vector3(24, 0.4, 16), 2)
	check_near(hit.position.x, 15.4, 0.15)
	check_eq(terrain.get_nearest_prop(hit.position, 2), pine)
	terrain.remove_prop(pine)
	terrain.commit()
	check_eq(physics_ray(Vector3(8, 0.4, 16), Vector3(24, 0.4, 16)), {})


func test_a_mesh_collides_as_a_cylinder_that_follows_the_ground():
	var terrain := add_terrain()
	terrain.prop_palette = palette_of([{"mesh": BoxMesh.new(), "collision_enabled": true}])
	terrain.add_prop(0, Vector3(8, 0, 8))
	terrain.raise_cliff(circle(8, 8, 4))
	await physics_frames(2)
	check_near(collider_height(8.3, 8.1), 1.5, 0.02)
	check_near(collider_height(8.7, 8.1), 1.0, 0.02)
	terrain.prop_palette.props[0].collision_enabled = false
	await physics_frames(2)
	check_near(collider_height(8.3, 8.1), 1.0, 0.02)


func test_rock_collides_only_when_asked():
	var terrain := add_terrain(Vector2i(17, 17), 2.0)
	terrain.raise_cliff(rect(16, 0, 16, 32))
	terrain.cliff_styles = [CliffStyle.new()]
	for enabled in [false, true]:
		terrain.cliff_styles[0].collision_enabled = enabled
		await physics_frames(2)
		var stop: float = physics_ray(Vector3(8, 0.5, 9.3), Vector3(24, 0.5, 9.3)).position.x
		check(stop >= 14.5 and stop < 14.97 if enabled else is_equal_approx(stop, 15), str(stop))
		check_eq(terrain.raycast(Vector3(8, 0.5, 9.3), Vector3.RIGHT).position.x, 15.0)


func test_a_kits_piece_keeps_its_own_collider():
	var box := BoxShape3D.new()
	box.size = Vector3(2, 2, 0.8)
	var kit := CliffKit.new()
	kit.mesh_library = MeshLibrary.new()
	kit.mesh_library.create_item(4)
	kit.mesh_library.set_item_name(4, "wall 1100")
	kit.mesh_library.set_item_mesh(4, BoxMesh.new())
	kit.mesh_library.set_item_shapes(4, [box, Transform3D.IDENTITY.translated(Vector3.UP)])
	var terrain := add_terrain(Vector2i(17, 17), 4.0)
	terrain.cliff_styles = [CliffStyle.new()]
	terrain.cliff_styles[0].kit = kit
	terrain.raise_cliff(rect(32, 0, 32, 64))
	for keep in [true, false]:
		kit.keep_colliders = keep
		await physics_frames(2)
		var hit := physics_ray(Vector3(8, 1, 9.3), Vector3(40, 1, 9.3))
		check_near(hit.position.x, 29.2 if keep else 30.0, 0.02)


func test_a_dense_woods_colliders_follow_small_and_large_edits():
	await check_a_dense_wood(add_terrain())


## There a chunk's props share one body, which leaves Jolt's space for a large edit.
func test_so_do_those_round_a_focus():
	var terrain := add_terrain()
	terrain.collision_mode = TileTerrain.COLLISION_AROUND_FOCUS
	var focus := TerrainFocus.new()
	focus.position = Vector3(16, 0, 16)
	add_child(focus)
	await check_a_dense_wood(terrain)


func check_a_dense_wood(terrain: TileTerrain):
	terrain.prop_palette = palette_of([{"mesh": BoxMesh.new(), "collision_enabled": true}])
	var places := {}
	for index in 225:
		var at := Vector3(2 + index % 15 * 2, 0, 2 + floori(index / 15.0) * 2)
		places[terrain.add_prop(0, at)] = at
	await physics_frames(2)
	for radius in [1.0, 9.0, 1.0, 5.0]:
		terrain.raise(circle(10, 10, radius), 0.7, 2.0)
		var gone: int = places.keys()[rng.randi() % 100]
		terrain.remove_prop(gone)
		await physics_frames(3)
		check_near(
			collider_height(places[gone].x, places[gone].z), terrain.get_height(places[gone]), 0.02
		)
		places.erase(gone)
		for at in places.values():
			check_near(collider_height(at.x + 0.1, at.z), terrain.get_height(at) + 0.5, 0.02)
	var rebuilt: TileTerrain = terrain.duplicate()
	add_child(rebuilt)
	await physics_frames(2)
	check(shapes(terrain) == shapes(rebuilt), "the colliders differ")


func test_leaning_props_that_ride_on_craters_equal_a_rebuild():
	var terrain := add_terrain(Vector2i(97, 40))
	var post := BoxMesh.new()
	post.size = Vector3(0.3, 6, 0.3)
	var kind := {"mesh": post, "collision_enabled": true, "lean": 1.0}
	terrain.prop_palette = palette_of([kind, kind.merged({"lean": 0.0}, true)])
	# Dense in the west, where a chunk has many bodies, and thin in the east.
	for index in 500:
		terrain.add_prop(index % 2, Vector3(rng.randf() ** 3 * 96, 0, rng.randf() * 39))
	terrain.set_hole(circle(60, 20, 5))
	var snapshot := terrain.snapshot()
	for step in 40:
		terrain.raise(circle(rng.randf() * 96, rng.randf() * 39, 1), rng.randf_range(-2, 2), 4.0)
		if step % 13 == 12:
			terrain.set_hole(circle(60, 20, 5), step % 2 == 1)
		if step == 20:
			terrain.restore(snapshot)
		terrain.commit()
	var rebuilt: TileTerrain = terrain.duplicate()
	add_child(rebuilt)
	await physics_frames(2)
	check(shapes(terrain) == shapes(rebuilt), "the colliders differ")
	var drawn := [terrain, rebuilt].map(
		func(it): return it._get_multimeshes().map(func(batch): return batch.buffer)
	)
	check(drawn[0].size() >= 6 and drawn[0].all(func(buffer): return buffer.size() > 0))
	check(drawn[0] == drawn[1], "the drawn props differ")


func test_a_body_asleep_on_a_props_rim_falls_when_the_prop_sinks_or_goes():
	var terrain := add_terrain(Vector2i(129, 33))
	var table := BoxMesh.new()
	table.size = Vector3(8, 8, 8)
	terrain.prop_palette = palette_of([{"mesh": table, "radius": 4.0, "collision_enabled": true}])
	var ids := [16, 48, 80, 112].map(func(x): return terrain.add_prop(0, Vector3(x, 0, 16)))
	var balls := [16, 48, 80, 112].map(func(x): return add_ball(Vector3(x + 3.3, 4.5, 16)))
	await physics_frames(120)
	check(balls.all(func(ball): return ball.sleeping and ball.position.y > 4.4))
	terrain.raise(circle(16, 16, 0.5), -2.0)
	terrain.remove_prop(ids[1])
	terrain.set_hole(circle(80, 16, 1))
	await physics_frames(90)
	check(
		balls.slice(0, 3).all(func(ball): return ball.position.y < 3),
		str(balls.map(func(it): return it.position))
	)
	check(balls[3].sleeping)
