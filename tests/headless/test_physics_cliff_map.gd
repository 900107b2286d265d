extends "cliff_map_case.gd"


func test_queries_rays_and_colliders_agree():
	add_world_grid(1.5, Vector3(3, 1, -2)).rotation.y = 0.4
	var map := add_map(Vector2i(70, 20))
	for _edit in 70:
		edit_grid_at_random(map.grid)
	map.commit()
	await physics_frames(2)
	var frame := map.get_grid_transform()
	var walls := 0
	for _ray in 300:
		var at := frame * Vector3(rng.randf_range(9, 96), 0, rng.randf_range(9, 21))
		check_near(collider_height(at.x, at.z), map.get_height(at), 0.03)
		var from := Vector3(at.x, map.get_height(at) + 1, at.z)
		var way := Vector3(1, -0.15, 0).rotated(Vector3.UP, rng.randf() * TAU).normalized()
		var ours := map.raycast(from, way, 8)
		var theirs := physics_ray(from, from + way * 8)
		if check_eq(ours.is_empty(), theirs.is_empty()) and ours:
			check_near(ours.position, theirs.position, 0.03)
			check_near(ours.normal, theirs.normal, 0.01)
			check_eq(theirs.collider, map)
			walls += int(absf(ours.normal.y) < 0.01)
	check(walls > 30)


func test_a_body_climbs_the_ramp_and_not_the_wall():
	add_world_grid(4)
	var map := add_map()
	add_plateau(map.grid)
	map.commit()
	for case in [[26, 2.0], [34, 0.0]]:
		var body := add_capsule(Vector3(9, 0.1, case[0]))
		await walk(body, Vector3(6, 0, 0), 110)
		check_near(body.position.y, case[1], 0.02)


func test_without_ground_only_the_walls_are_built():
	var map := add_map(Vector2i(16, 16), {"ground_enabled": false})
	add_plateau(map.grid)
	await physics_frames(3)
	check(is_nan(collider_height(6.5, 6.5)) and height(map, 6.5, 6.5) == 2.0)
	check_near(physics_ray(Vector3(6.5, 1, 0), Vector3(6.5, 1, 9)).position.z, 4.0, 0.01)
	map.ground_enabled = true
	await physics_frames(3)
	check_near(collider_height(6.5, 6.5), 2.0, 0.01)
