extends "focus_case.gd"
## Colliders round focuses and in requested areas, asked of the physics engine. There is no camera.


func is_jolt() -> bool:
	return "Jolt" in ProjectSettings.get_setting("physics/3d/physics_engine")


func test_colliders_follow_a_focus_and_go_with_it():
	var terrain := add_partial()
	check(not is_solid(100, 100))
	var focus := add_focus(Vector3(100, 0, 100))
	check(is_solid(100, 100), "at once")
	await until_ready(terrain, Rect2i(56, 56, 88, 88))
	await until_ready(terrain, Rect2i(37, 100, 126, 1))
	check(is_solid(37, 100) and is_solid(163, 100) and not is_solid(300, 100))
	focus.position = Vector3(400, 0, 400)
	await physics_frames(2)
	check(is_solid(400, 400) and not is_solid(100, 100))
	focus.enabled = false
	await physics_frames(2)
	check(not is_solid(400, 400))
	focus.enabled = true
	check(is_solid(400, 400))
	focus.free()
	await physics_frames(2)
	check_eq(shapes(terrain), [])


func test_a_focus_that_was_there_first_is_found_and_one_of_another_world_is_not():
	var elsewhere := SubViewport.new()
	elsewhere.own_world_3d = true
	add_child(elsewhere)
	add_focus(Vector3(100, 0, 100))
	add_focus(Vector3(400, 0, 100), 0, elsewhere)
	var terrain := add_partial()
	add_focus(Vector3(400, 0, 400), 0, elsewhere)
	check(is_solid(100, 100) and not is_solid(400, 100) and not is_solid(400, 400))
	remove_child(terrain)
	add_focus(Vector3(100, 0, 400))
	add_child(terrain)
	check(is_solid(100, 100) and is_solid(100, 400))


func test_a_ball_that_is_teleported_across_the_largest_map_never_sinks():
	var terrain := add_terrain(LARGEST)
	terrain.raise(circle(FAR.x, FAR.z, 40), 7)
	terrain.commit()
	var ball := add_ball(Vector3(50, 0.5, 50))
	terrain.add_focus(ball)
	await physics_frames(3)
	ball.global_position = FAR + Vector3(0, 7.6, 0)
	ball.linear_velocity = Vector3(0, -5, 0)
	var lowest := INF
	for _frame in 40:
		await physics_frames()
		lowest = minf(lowest, ball.position.y)
	check_near(ball.position.y, 7.5, 0.05)
	check(lowest > 7.35, "it sank to %s" % lowest)
	terrain.remove_focus(ball)
	await physics_frames(2)
	check(not is_solid(FAR.x + 3, FAR.z))


func test_a_capsule_runs_across_pages_30_km_out_with_the_origin_shifted():
	var terrain := add_terrain(LARGEST)
	# It crosses from one anchor to the next, at 30720.
	terrain.position = Vector3(-30600, 0, -30600)
	var body := add_capsule(Vector3(0, 0.01, 10))
	add_focus(Vector3.ZERO, 16, body)
	await walk(body, Vector3(100, 0, 0), 60)
	terrain.position.x -= 100
	body.position.x -= 100
	await walk(body, Vector3(100, 0, 0), 60)
	check_near(body.position, Vector3(100, 0, 10), 0.05)


func test_rays_agree_with_the_map_far_out():
	var terrain := add_terrain(LARGEST, 0.9)
	terrain.position = Vector3(-27648, 0, -27648)
	terrain.raise(circle(3, 3, 9), 2, 9)
	terrain.raise_cliff(circle(-6, 4, 7))
	terrain.commit()
	add_focus(Vector3.ZERO, 30)
	await until_ready(terrain, Rect2i(30700, 30700, 40, 40))
	var worst := 0.0
	for _ray in 1500:
		var at := Vector2(rng.randf_range(-16, 16), rng.randf_range(-16, 16))
		var error := absf(collider_height(at.x, at.y) - height(terrain, at.x, at.y))
		worst = INF if is_nan(error) else maxf(worst, error)
	check_near(worst, 0, 0.02)


func test_streamed_colliders_equal_a_whole_build_after_random_edits():
	var terrain := add_partial(Vector2i(200, 140))
	add_hills(terrain.data)
	var focus := add_focus(Vector3.ZERO, 20)
	for step in 40:
		focus.position = random_place(terrain)
		edit_at_random(terrain)
		if step % 7 == 3:
			terrain.defer_updates(0.05)
		if step % 5 == 0:
			var corner := Vector2i(flat(random_place(terrain)))
			terrain.set_area_enabled(Rect2i(corner, Vector2i(23, 9)), step == 35)
		await physics_frames()
	terrain.apply_deferred_updates()
	terrain.request_area(Rect2i(0, 0, 200, 140))
	await terrain.area_ready
	var rebuilt := TileTerrain.new()
	rebuilt.disabled_areas = terrain.disabled_areas
	rebuilt.data = terrain.data
	add_child(rebuilt)
	# Jolt's colliders are of another size on a whole map, so there it is a fresh build of them all.
	if is_jolt():
		rebuilt.collision_mode = TileTerrain.COLLISION_AROUND_FOCUS
		rebuilt.request_area(Rect2i(0, 0, 200, 140))
		await rebuilt.area_ready
	await physics_frames(2)
	check(shapes(terrain).size() > 100)
	check(shapes(terrain) == shapes(rebuilt), "the colliders differ")


func test_an_edit_reaches_streamed_colliders_at_its_commit_unless_deferred():
	var terrain := add_partial()
	add_focus(Vector3(100, 0, 100))
	terrain.raise(circle(100, 100, 5), 2)
	terrain.commit()
	check_near(collider_height(100.2, 100.3), 2, 0.02)
	terrain.defer_updates()
	terrain.raise(circle(100, 100, 5), 2)
	await physics_frames(3)
	check_near(collider_height(100.2, 100.3), 2, 0.02)
	add_focus(Vector3(400, 0, 400))
	check(is_solid(400, 400), "new ground does not wait")
	terrain.apply_deferred_updates()
	check_near(collider_height(100.2, 100.3), 4, 0.02)


func test_a_disabled_area_has_no_colliders_in_either_mode():
	add_focus(Vector3(30, 0, 30))
	for mode in [TileTerrain.COLLISION_EVERYWHERE, TileTerrain.COLLISION_AROUND_FOCUS]:
		var terrain := add_terrain(Vector2i(65, 65))
		terrain.collision_mode = mode
		var area := Rect2i(13, 14, 37, 20)
		terrain.set_area_enabled(area, false)
		terrain.commit()
		await physics_frames(2)
		var wrong := 0
		for cell in 64 * 64:
			wrong += int(
				is_solid(cell % 64, cell >> 6) == area.has_point(Vector2i(cell % 64, cell >> 6))
			)
		check_eq(wrong, 0)
		terrain.set_area_enabled(area, true)
		terrain.commit()
		check(is_solid(20, 20))
		terrain.free()


func test_a_sleeping_ball_falls_when_its_area_is_switched_off():
	var terrain := add_terrain()
	var ball := add_ball(Vector3(8, 0.5, 8))
	await physics_frames(120)
	check(ball.sleeping)
	terrain.set_area_enabled(terrain.get_area_around(ball.position, 2), false)
	await physics_frames(60)
	check(ball.position.y < -2, "it is at %s" % ball.position.y)


func test_a_body_walks_over_hills_that_stream_from_a_file():
	var terrain := add_terrain_of(hills_from_file())
	# It goes 2 km, over 1 m cells 30 km out.
	terrain.position = Vector3(-30000, 0, -100)
	var body := add_capsule(Vector3(0, height(terrain, 0, 0) + 0.1, 0))
	add_focus(Vector3.ZERO, 0, body)
	var worst := 0.0
	for _hop in 20:
		body.position.x += 95
		body.position.y = height(terrain, body.position.x, 0) + 0.05
		await walk(body, Vector3(20, 0, 0), 15)
		await walk(body, Vector3.ZERO, 15)
		worst = maxf(
			worst, absf(body.position.y - height(terrain, body.position.x, body.position.z))
		)
	check(body.position.x > 1980)
	check_near(worst, 0, 0.05)
	check(not is_solid(0, 0) and not terrain.is_ready_at(Vector3.ZERO))


func test_props_and_cliffs_are_solid_when_an_area_is_announced():
	var terrain := add_terrain(LARGEST)
	terrain.prop_collision_layer = 2
	terrain.position = -FAR
	for tree in 40:
		terrain.add_prop(0, Vector3(tree * 9 + 0.5, 0, 0.5))
	terrain.raise_cliff(rect(0, 40, 300, 20))
	terrain.commit()
	var area := terrain.get_area_around(Vector3(180, 0, 0), 190)
	terrain.request_area(area)
	await terrain.area_ready
	for tree in 40:
		var trunk := Vector3(tree * 9 + 0.5, 0.5, 0.5)
		check(not physics_ray(trunk - Vector3.BACK * 4, trunk, 2).is_empty(), "tree %d" % tree)
	check_near(collider_height(250.2, 50.3), 1, 0.02)
	terrain.release_area(area)
	await physics_frames(3)
	check_eq(shapes(terrain), [])
	add_focus(Vector3.ZERO)
	while not terrain.is_ready_at(Vector3.ONE):
		await physics_frames()
	check(not physics_ray(Vector3(0.5, 0.5, -4), Vector3.ONE / 2, 2).is_empty(), "under a focus")


func test_auto_is_everywhere_up_to_2049_squared():
	# Narrow maps would not do: it goes by the number of cells.
	var terrain := add_terrain(Vector2i(2050, 2049))
	check(not is_solid(5, 5) and not terrain.is_area_ready(Rect2i(5, 5, 1, 1)))
	terrain.data = TileTerrainData.create(Vector2i(2049, 2049))
	terrain.commit()
	check(is_solid(5, 5) and is_solid(2047, 2047) and terrain.is_area_ready(Rect2i(5, 5, 1, 1)))


func test_more_than_the_body_limit_gives_one_warning_and_keeps_the_nearest():
	expect_warning("too many physics bodies to collide everywhere")
	var terrain := TileTerrain.new()
	terrain.collision_mode = TileTerrain.COLLISION_EVERYWHERE
	terrain.data = TileTerrainData.create(LARGEST)
	add_child(terrain)
	var focus := add_focus(FAR)
	check(is_solid(FAR.x, FAR.z))
	terrain.collision_mode = TileTerrain.COLLISION_AUTO
	terrain.commit()
	expect_warning("Lower `collision_distance`")
	focus.distance = 1e6
	for _move in 3:
		focus.position.x -= 1000
		await physics_frames(2)
		check(is_solid(focus.position.x, FAR.z))


func test_the_bodies_stay_within_the_limit_with_props_and_cliffs():
	var setting := "physics/jolt_physics_3d/limits/max_bodies"
	var usual = ProjectSettings.get_setting(setting)
	ProjectSettings.set_setting(setting, 64)
	var terrain := add_partial(Vector2i(1025, 1025))
	for chunk in 32 * 32:
		terrain.add_prop(0, Vector3(chunk % 32, 0, chunk >> 5) * 32 + Vector3.ONE * 9)
	terrain.raise_cliff(circle(500, 500, 90))
	terrain.commit()
	expect_warning("Lower `collision_distance`")
	add_focus(Vector3(512, 0, 512), 2000)
	await until_ready(terrain, Rect2i(448, 448, 128, 128))
	for _frame in 300:
		OS.delay_msec(2)
		await physics_frames()
	var count := bodies_of(terrain).size()
	check(count >= 20 and count <= (48 if is_jolt() else 48 * 6), "%d bodies" % count)
	check(not is_solid(100, 100))
	terrain.free()
	ProjectSettings.set_setting(setting, usual)
