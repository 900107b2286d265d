extends "focus_case.gd"
## Requested areas, and navigation round focuses.

var announced := []


func listen(terrain: TileTerrain):
	terrain.area_ready.connect(func(area): announced.append(area))


func test_a_requested_area_is_collided_and_navigated_when_it_is_announced():
	var terrain := add_walkable(LARGEST)
	terrain.raise_cliff(rect(30040, 29990, 10, 90))
	listen(terrain)
	var area := Rect2i(29950, 29950, 200, 200)
	check_eq(terrain.request_area(area), OK)
	check(not terrain.is_area_ready(area))
	check_eq(await terrain.area_ready, area)
	check(terrain.is_area_ready(area) and is_solid(29950, 29950) and is_solid(30149, 30149))
	var length := path_length(FAR, FAR + Vector3(100, 0, 0))
	check(length > 102 and length < 115, "round the cliff, not %s" % length)
	check(region_count() <= 100)
	terrain.release_area(area)
	await physics_frames(3)
	check(not terrain.is_area_ready(area) and not is_solid(30000, 30000))
	check_eq([region_count(), announced], [0, [area]])


func test_each_request_is_announced_and_needs_its_own_release():
	var terrain := add_partial()
	listen(terrain)
	var area := Rect2i(-20, -20, 60, 60)
	terrain.request_area(Rect2i(300, 300, 9, 9))
	terrain.release_area(Rect2i(300, 300, 9, 9))
	for _request in 2:
		terrain.request_area(area)
		await terrain.area_ready
	terrain.release_area(area)
	await physics_frames(3)
	check(is_solid(5, 5))
	terrain.release_area(area)
	await physics_frames(3)
	check(not is_solid(5, 5))
	check_eq(announced, [area, area])


func test_a_small_map_announces_too_and_then_takes_no_frames():
	var listeners := get_tree().physics_frame.get_connections().size()
	var terrain := add_terrain()
	add_focus(Vector3.ONE)
	check_eq(get_tree().physics_frame.get_connections().size(), listeners)
	check(terrain.is_area_ready(Rect2i(0, 0, 9, 9)))
	terrain.request_area(Rect2i(0, 0, 9, 9))
	await terrain.area_ready
	await physics_frames(2)
	check_eq(get_tree().physics_frame.get_connections().size(), listeners)


func test_an_area_gets_ready_while_the_tree_is_paused():
	var terrain := add_walkable(LARGEST)
	var camera := Camera3D.new()
	camera.position = FAR + Vector3(0, 900, 0)
	add_child(camera)
	get_tree().paused = true
	terrain.request_area(Rect2i(30000, 30000, 9, 9))
	await terrain.area_ready
	get_tree().paused = false
	check(is_solid(30003, 30003) and not terrain._get_meshes().is_empty())


func test_navigation_follows_a_focus_for_every_size_of_agent():
	var terrain := add_walkable(LARGEST)
	var wide := terrain.get_navigation_map(2.0)
	var focus := add_focus(FAR)
	for _hop in 3:
		focus.position.x -= 150
		await physics_frames(2)
		await terrain.navigation_updated
		var ends := [focus.position - Vector3(60, 0, 0), focus.position + Vector3(60, 0, 0)]
		for map in [world_map(), wide]:
			check_near(path_length(ends[0], ends[1], map), 120, 0.5)
		check(region_count() <= 64, "%s regions" % region_count())
	terrain.raise_cliff(circle(focus.position.x, FAR.z, 20))
	await terrain.navigation_updated
	check(path_length(focus.position - Vector3(30, 0, 0), focus.position + Vector3(30, 0, 0)) > 70)


func test_an_agent_that_is_a_focus_reaches_a_far_target_while_the_origin_shifts():
	var terrain := add_walkable(LARGEST, 0.9)
	terrain.position = -FAR * 0.9
	terrain.raise_cliff(circle(200, 0, 12))
	var unit := Node3D.new()
	var agent := NavigationAgent3D.new()
	unit.add_child(agent)
	add_child(unit)
	add_focus(Vector3.ZERO, 0, unit)
	await terrain.navigation_updated
	agent.target_position = Vector3(400, 0, 0)
	var nearest := INF
	while unit.position.distance_to(agent.target_position) > 1.5:
		await physics_frames()
		unit.position = unit.position.move_toward(agent.get_next_path_position(), 0.5)
		nearest = minf(
			nearest, terrain.to_local(unit.position).distance_to(FAR * 0.9 + Vector3.RIGHT * 200)
		)
		if unit.position.x > 128:
			var shift := Vector3(128, 0, 0)
			terrain.position -= shift
			unit.position -= shift
			await terrain.navigation_updated
			agent.target_position -= shift
	check(nearest > 11 and nearest < 20, "it passed the cliff at %s m" % nearest)


func test_paths_go_round_a_disabled_area():
	var terrain := add_walkable()
	terrain.set_area_enabled(Rect2i(15, 0, 10, 30), false)
	await terrain.navigation_updated
	check(path_length(Vector3(5, 0, 5), Vector3(35, 0, 5)) > 60)
	terrain.disabled_areas = []
	await terrain.navigation_updated
	check_near(path_length(Vector3(5, 0, 5), Vector3(35, 0, 5)), 30, 0.5)


func test_places_are_turned_into_areas():
	var terrain := add_partial(Vector2i(513, 513), 2.0)
	terrain.position = Vector3(100, 0, 0)
	terrain.rotation.y = PI / 2
	var at := terrain.to_global(Vector3(41, 0, 901))
	check_eq(terrain.get_area_around(at, 4), Rect2i(18, 448, 5, 5))
	check_eq(terrain.get_area_around(at, 1e9), Rect2i(0, 0, 512, 512))
	check_eq(terrain.get_area_around(-FAR, 4), Rect2i())
	check(not terrain.is_ready_at(at))
	add_focus(at)
	check(terrain.is_ready_at(at) and not terrain.is_ready_at(-FAR))
	expect_error("TileTerrain.get_area_around: radius is -1")
	terrain.get_area_around(at, -1)


func test_bad_calls_are_refused():
	var terrain := add_terrain(LARGEST)
	var requests := {
		"area is [P: (-9, 0), S: (9, 9)], but must be at least partly on": Rect2i(-9, 0, 9, 9),
		"an area's size is (-1, 9)": Rect2i(5, 5, -1, 9),
		"area is [P: (0, 0), S: (32769, 32769)], but must be small": Rect2i(Vector2i.ZERO, LARGEST),
	}
	for message in requests:
		expect_error("TileTerrain.request_area: " + message)
		check_eq(terrain.request_area(requests[message]), ERR_INVALID_PARAMETER)
	expect_error("TileTerrain.release_area: area is")
	terrain.release_area(Rect2i(Vector2i.ZERO, LARGEST))
	expect_error("TileTerrain.add_focus: node is null")
	terrain.add_focus(null)
	expect_error("TileTerrain.add_focus: distance is NaN")
	terrain.add_focus(terrain, NAN)
	expect_error("TileTerrain.remove_focus: node is")
	terrain.remove_focus(terrain)
	await physics_frames(2)
	check(not is_solid(1, 1))
	expect_error("TerrainFocus.distance: distance is -1")
	check_eq(add_focus(FAR, -1).distance, 0.0)
