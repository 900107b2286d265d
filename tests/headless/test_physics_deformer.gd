extends "deformer_case.gd"


func add_body(at: Vector3) -> RigidBody3D:
	var body := RigidBody3D.new()
	add_shape(body, ball(0.5))
	body.position = at
	add_child(body)
	return body


## All that the process holds, the library's own heap too, where the system tells.
func megabytes() -> float:
	var status := FileAccess.open("/proc/self/statm", FileAccess.READ)
	var bytes := (
		int(status.get_line().get_slice(" ", 1)) * 4096 if status else OS.get_static_memory_usage()
	)
	return bytes / 1e6


func test_a_sleeping_body_settles_in_a_fresh_crater():
	var terrain := add_terrain(Vector2i(65, 65), 0.5)
	var body := add_body(Vector3(17.5, 0.5, 16.4))
	await physics_frames(120)
	check(body.sleeping)
	body.linear_damp = 1.0
	add_deformer(ball(4), Vector3(16, 1, 16)).displace()
	await physics_frames(900)
	check_near(body.position, Vector3(16, -2.5, 16), 0.3)
	check_near(body.position.y - terrain.get_height(body.position), 0.5, 0.03)
	check(body.linear_velocity.length() < 0.05)


func test_a_car_leaves_ruts_and_does_not_dig_itself_in():
	var terrain := add_terrain(Vector2i(65, 257), 0.25)
	var car := VehicleBody3D.new()
	car.mass = 800
	car.position = Vector3(8, 0.8, 4)
	add_shape(car, box(Vector3(1.6, 0.5, 3)))
	for corner in 4:
		var wheel := VehicleWheel3D.new()
		wheel.position = Vector3(2 * (corner % 2) - 1, -0.3, 2.4 * (corner >> 1) - 1.2)
		wheel.wheel_radius = 0.4
		wheel.use_as_traction = true
		wheel.suspension_stiffness = 40
		car.add_child(wheel)
		var tyre := add_deformer(ball(0.5), Vector3.ZERO, wheel)
		tyre.continuous = true
		tyre.max_depth = 0.05
		tyre.paint_needs_contact = true
		tyre.auto_operations = TerrainDeformer.OPERATION_SUBTRACT | TerrainDeformer.OPERATION_PAINT
	add_child(car)
	car.engine_force = 500
	await physics_frames(240)
	check(car.position.z > 12, "it is at %s" % car.position)
	check_near(terrain.get_height_range().x, -0.05, 0.0001)
	check_near(
		[7, 8, 9].map(func(x): return height(terrain, x, 8)).reduce(func(a, b): return a + b),
		-0.1,
		0.02
	)
	check_eq([7, 8, 9].map(func(x): return terrain.get_layer(Vector3(x, 0, 8))), [1, 0, 1])


func test_deferred_colliders_catch_up_after_the_burst_and_wake_bodies():
	var terrain := add_terrain(Vector2i(65, 33))
	var body := add_body(Vector3(8, 0.5, 8))
	await physics_frames(120)
	var deformer := add_deformer(box(Vector3(6, 4, 6)), Vector3(8, 0, 8))
	deformer.defer_time = 0.25
	for step in 40:
		deformer.subtract()
		deformer.position.x += 1
		await physics_frames(1)
	check(terrain.is_deferring_updates())
	check_near(collider_height(20.2, 8.3), 0.0, 0.01)
	var rebuilt := add_terrain_of(terrain.data.duplicate())
	check(mesh_arrays(terrain) == mesh_arrays(rebuilt), "the meshes do not wait")
	rebuilt.collision_layer = 2
	rebuilt.collision_mask = 0
	await physics_frames(120)
	check(not terrain.is_deferring_updates())
	check(shapes(terrain) == shapes(rebuilt), "the colliders differ")
	check_near(body.position.y, -1.5, 0.05)


func test_a_crater_a_frame_for_ten_thousand_frames_takes_no_more_memory():
	time_limit = 600
	var terrain := add_terrain(Vector2i(65, 65))
	var deformer := add_deformer(ball(1.5), Vector3.ZERO)
	deformer.restore_on_exit = true
	var widest := [0.0]
	terrain.committed.connect(func(area): widest[0] = maxf(widest[0], area.size.x))
	var early := []
	for frame in 10000:
		var at := random_place(terrain)
		deformer.position = Vector3(at.x, terrain.get_height(at), at.z)
		deformer.displace()
		deformer.paint()
		await frames(1)
		if frame == 1000:
			early = [megabytes(), Performance.get_monitor(Performance.OBJECT_COUNT)]
	check(megabytes() - early[0] < 2, "it grew by %s MB" % (megabytes() - early[0]))
	check_eq(Performance.get_monitor(Performance.OBJECT_COUNT), early[1])
	# The ball, a rim of at most 3.5 times 2.25 m each way, and the cells round that.
	check(widest[0] > 4 and widest[0] < 21, "a commit covered %s m" % widest[0])
	check_near(collider_height(30.3, 30.4), height(terrain, 30.3, 30.4), 0.05)
