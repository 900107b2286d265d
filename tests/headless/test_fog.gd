extends "fog_case.gd"


func test_revealers_follow_the_rule_through_moves_edits_frees_and_team_changes():
	var terrain := add_terrain(Vector2i(70, 41), 0.5)
	terrain.auto_commit = false
	terrain.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(100, 5, -30))
	var fog := add_fog(terrain)
	var revealers := []
	var explored := [{}, {}]
	for turn in 40:
		edit_at_random(terrain)
		terrain.set_sight_blocker(TerrainRegion.circle(random_place(terrain), 0.6))
		if revealers.size() < 5:
			var settings := {"radius": rng.randf() * 9, "flying": turn % 9 == 0}
			revealers.append(add_revealer(0, 0, settings))
			revealers[-1].position = random_place(terrain)
		var chosen: FogRevealer = revealers[rng.randi() % revealers.size()]
		chosen.position = random_place(terrain)
		chosen.team = rng.randi() % 2
		chosen.enabled = rng.randf() < 0.8
		if turn % 4 == 3:
			revealers.pop_front().free()
		fog.update()
		for team in 2:
			var expected = by_the_rule(terrain, revealers, team, explored[team])
			if not check(all_states(fog, team) == expected, "turn %d" % turn):
				return


func by_the_rule(terrain: TileTerrain, revealers: Array, team: int, explored: Dictionary):
	var size := terrain.data.get_size()
	var levels := terrain.data.get_level_block(Rect2i(Vector2i.ZERO, size))
	var level := func(cell: Vector2i): return levels[cell.y * size.x + cell.x]
	var states := PackedByteArray()
	for index in levels.size():
		states.append(EXPLORED if index in explored else HIDDEN)
	for revealer in revealers.filter(func(it): return it.enabled and it.team == team):
		var local: Vector3 = terrain.to_local(revealer.position) / 0.5
		var from := Vector2i(roundi(local.x), roundi(local.z))
		var stops := func(cell: Vector2i):
			var at := terrain.to_global(Vector3(cell.x, 0, cell.y) * 0.5)
			return level.call(cell) + int(terrain.is_sight_blocker(at)) > level.call(from)
		for index in levels.size():
			var to := Vector2i(index % size.x, floori(index / float(size.x)))
			if from.distance_to(to) > revealer.radius / 0.5:
				continue
			if revealer.flying or (levels[index] <= level.call(from) and is_clear(from, to, stops)):
				states[index] = VISIBLE
				explored[index] = true
	return states


func is_clear(from: Vector2i, to: Vector2i, stops: Callable) -> bool:
	var span := (to - from).abs()
	var way := (to - from).sign()
	var gone := Vector2i.ZERO
	while gone != span:
		var cell := from + gone * way
		var order := (2 * gone.x + 1) * span.y - (2 * gone.y + 1) * span.x
		if cell != from and stops.call(cell):
			return false
		if order == 0 and stops.call(cell + way * Vector2i.RIGHT):
			if stops.call(cell + way * Vector2i.DOWN):
				return false
		gone += Vector2i(int(order <= 0), int(order >= 0))
	return true


func test_each_corner_of_a_long_map_sees_a_quarter_disc():
	var fog := add_fog(add_terrain(Vector2i(131, 40), 2.0))
	for corner in [Vector3(0, 0, 0), Vector3(260, 0, 0), Vector3(0, 0, 78), Vector3(260, 0, 78)]:
		fog.set_viewers(0, [corner], [24.0])
		fog.update()
		check_eq(all_states(fog).count(VISIBLE), 123)
		check(fog.is_in_vision(corner) and not fog.is_explored(corner * 1.1 - Vector3.ONE * 2))


func test_a_flashlight_leaves_nothing_explored():
	var fog := add_fog()
	var scout := add_revealer(5, 5)
	var torch := add_revealer(40, 5, {"explores": false})
	fog.set_viewers(0, [Vector3(40, 0, 25)], [3.0], [FogOfWarManager.VIEWER_NOT_EXPLORING])
	fog.update()
	var places := [scout.position, torch.position, Vector3(40, 0, 25), Vector3(22, 0, 25)]
	check_eq(fog.get_states(places), PackedByteArray([VISIBLE, VISIBLE, VISIBLE, HIDDEN]))
	scout.queue_free()
	remove_child(torch)
	fog.set_viewers(0, [], [])
	await frames()
	fog.update()
	check_eq(fog.get_states(places), PackedByteArray([EXPLORED, HIDDEN, HIDDEN, HIDDEN]))
	add_child(torch)
	check_eq(next_state(fog, 40, 5), VISIBLE)


func test_flying_and_eye_levels_see_up():
	var fog := add_fog()
	fog.terrain.set_cliff_level(rect(20, 0, 28, 32), 2)
	for case in [
		[{"eye_levels": 1}, HIDDEN], [{"eye_levels": 2}, VISIBLE], [{"flying": true}, VISIBLE]
	]:
		var revealer := add_revealer(16, 9, case[0])
		check_eq(next_state(fog, 22, 9), case[1], str(case[0]))
		revealer.free()
	var places := [Vector3(16, 0, 3), Vector3(16, 0, 16), Vector3(16, 0, 29)]
	fog.set_viewers(1, places, [6, 6, 6], [FogOfWarManager.VIEWER_FLYING, 0, 0], [0, 1, 2])
	check_eq([3, 16, 29].map(func(z): return next_state(fog, 21, z, 1)), [VISIBLE, HIDDEN, VISIBLE])


func test_a_cone_looks_along_minus_z_and_turns_with_its_node_and_the_terrain():
	var fog := add_fog()
	fog.terrain.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(0, 0, 48))
	var guard := add_revealer(16, 16, {"view_angle": 90, "explores": false})
	var round_about := func():
		fog.update()
		return fog.get_states([Vector3(16, 0, 10), Vector3(20, 0, 12), Vector3(22, 0, 16)])
	check_eq(round_about.call(), PackedByteArray([VISIBLE, VISIBLE, HIDDEN]))
	guard.look_at(Vector3(30, 0, 16))
	check_eq(round_about.call(), PackedByteArray([HIDDEN, VISIBLE, VISIBLE]))


func test_hills_block_sight_when_asked():
	var fog := add_fog()
	add_revealer(10, 16, {"radius": 20})
	fog.terrain.raise(circle(18, 16, 1), 3.0, 3.0)
	check_eq(next_state(fog, 26, 16), VISIBLE)
	fog.hills_block_sight = true
	check_eq([next_state(fog, 26, 16), state(fog, 17, 16)], [EXPLORED, VISIBLE])
	fog.eye_height = 3.5
	check_eq(next_state(fog, 26, 16), VISIBLE)
	fog.terrain.raise(circle(18, 16, 1), 1.0)
	check_eq(next_state(fog, 26, 16), EXPLORED)


func test_props_block_sight_as_their_palette_says():
	var fog := add_fog()
	var terrain: TileTerrain = fog.terrain
	terrain.prop_palette = palette_of([{"mesh": BoxMesh.new(), "blocks": TerrainProp.BLOCKS_SIGHT}])
	add_revealer(10, 16, {"explores": false})
	fog.update()
	var tree := terrain.add_prop(0, Vector3(13.2, 0, 15.9))
	check_eq([next_state(fog, 13, 16), state(fog, 16, 16)], [VISIBLE, HIDDEN])
	terrain.prop_palette.props[0].blocks = TerrainProp.BLOCKS_WALKING
	check_eq(next_state(fog, 16, 16), VISIBLE)
	terrain.prop_palette.props[0].blocks = TerrainProp.BLOCKS_SIGHT
	check_eq(next_state(fog, 16, 16), HIDDEN)
	terrain.remove_prop(tree)
	check_eq(next_state(fog, 16, 16), VISIBLE)


func test_sight_blockers_are_stored_in_the_map():
	var terrain := add_terrain()
	var before := terrain.snapshot()
	terrain.set_sight_blocker(rect(4, 4, 0, 9))
	var copy := add_terrain_of(TileTerrainData.from_bytes(terrain.data.to_bytes()))
	check(
		copy.is_sight_blocker(Vector3(4.4, 0, 13)) and not copy.is_sight_blocker(Vector3(5, 0, 5))
	)
	terrain.set_sight_blocker(rect(0, 0, 32, 32), false)
	check_eq(terrain.data.get_content_hash(), before.get_content_hash())


func test_a_coarse_grid():
	var fog := add_fog(add_terrain(Vector2i(129, 67), 0.25))
	fog.cell_stride = 4
	check_eq(fog.get_grid_size(), Vector2i(33, 18))
	check_eq(fog.world_to_cell(Vector3(3.4, 0, 3.6)), Vector2i(3, 4))
	check_eq(fog.cell_to_world(Vector2i(3, 4)), Vector3(3, 0, 4))
	fog.set_viewers(0, [Vector3(16, 0, 8)], [5.0])
	fog.update()
	check_eq(all_states(fog).count(VISIBLE), 81)
	fog.cell_stride = 2
	fog.update()
	check_eq(all_states(fog).count(VISIBLE), 317)


func test_updates_come_every_frame_on_an_interval_or_by_hand():
	var fog := add_fog()
	var updates := []
	fog.updated.connect(func(): updates.append(state(fog, 5, 5)))
	add_revealer(5, 5)
	await frames(3)
	check_eq([updates, state(fog, 5, 5)], [[], HIDDEN])
	fog.auto_update = true
	await frames(3)
	check_eq(updates, [VISIBLE, VISIBLE, VISIBLE])
	fog.update_interval = 0.1
	await frames(24)
	check_eq(updates.size(), 3 + 4)


func test_revealers_find_the_managers_of_their_own_world():
	var early := add_revealer(5, 5)
	var left := add_fog()
	var right := add_fog()
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var other := add_fog()
	other.reparent(viewport)
	add_revealer(40, 25, {"fog": right})
	var seen := func(x, z): return [left, right, other].map(next_state.bind(x, z))
	check_eq(seen.call(5, 5), [VISIBLE, VISIBLE, HIDDEN])
	check_eq(seen.call(40, 25), [HIDDEN, VISIBLE, HIDDEN])
	early.reparent(viewport)
	check_eq(seen.call(5, 5), [EXPLORED, EXPLORED, VISIBLE])
	other.free()
	early.radius = 3
	check_eq(early.fog, null)


func test_a_saved_scene_works_and_keeps_no_trace_of_running():
	var root := Node3D.new()
	add_child(root)
	var fog := add_fog()
	for node in [fog.terrain, fog, add_revealer(5, 5, {"fog": fog, "team": 3})]:
		node.reparent(root)
	fog.auto_update = true
	var scene := scene_of(root)
	for node in scene.get_state().get_node_count():
		check(scene.get_state().get_node_groups(node).is_empty())
	var copy := scene.instantiate()
	add_child(copy)
	await frames(2)
	check_eq(state(copy.get_child(1), 5, 5, 3), VISIBLE)


func test_the_terrain_may_be_moved_rescaled_or_freed():
	var fog := add_fog()
	fog.set_viewers(0, [Vector3(5, 0, 5)], [3.0])
	fog.update()
	fog.terrain.position.x = -20
	check_eq([state(fog, -15, 5), state(fog, 5, 5)], [VISIBLE, HIDDEN])
	check_eq([next_state(fog, -15, 5), state(fog, 5, 5)], [EXPLORED, VISIBLE])
	fog.terrain.data.cell_size = 2.0
	check_eq([next_state(fog, -10, 10), state(fog, 5, 5)], [EXPLORED, VISIBLE])
	fog.terrain.free()
	fog.auto_update = true
	await frames(2)
	check_eq(fog.terrain, null)
	expect_error("FogOfWarManager.update: there is no terrain")
	fog.update()


func test_bad_arguments_give_one_error_and_change_nothing():
	var fog := add_fog()
	var here := Vector3(5, 0, 5)
	var nowhere := Vector3(NAN, 0, 5)
	fog.set_viewers(0, [here], [3.0])
	var calls := {
		"set_viewers: team is 32, but must be from 0 to 31": [32, [here], [1]],
		"set_viewers: a position is (NaN": [0, [here, nowhere], [1, 1]],
		"set_viewers: a radius is -1": [0, [here], [-1]],
		"set_viewers: a radius is NaN": [0, [here], [NAN]],
		"set_viewers: radius is 1000000000, but must be from 0 to 256 m": [0, [here], [1e9]],
		"set_viewers: the number of radii is 1, but must be 2": [0, [here, here], [1]],
		"set_viewers: the number of flags is 2": [0, [here], [1], [0, 0]],
		"set_viewers: a flag is 4": [0, [here], [1], [4]],
		"get_state: at is": [nowhere],
		"get_state: team is -1": [here, -1],
		"get_states: a point is": [[nowhere, here, nowhere]],
		"get_state_block: rect is": [Rect2i(40, 0, 10, 1)],
		"update: delta is NaN": [NAN],
		"reveal: region is null": [null, 1.0],
		"reveal: duration is -1": [circle(30, 5, 3), -1.0],
		"reveal_all: team is 32": [32],
		"reset: team is -2": [-2],
		"set_allied: other_team is 40": [0, 40],
	}
	for message in calls:
		expect_error("FogOfWarManager." + message)
		fog.callv(message.get_slice(":", 0), calls[message])
	var revealer := add_revealer(30, 20)
	for bad in [[fog, "view_team", 32], [fog, "cell_stride", 0], [fog, "terrain", revealer]]:
		refuse(bad[0], bad[1], bad[2])
	for bad in [["radius", -1.0], ["radius", NAN], ["radius", 1e9], ["team", 32]]:
		refuse(revealer, bad[0], bad[1])
	fog.update()
	check_eq(all_states(fog).count(VISIBLE), 29 + 197)


func refuse(node: Node, property: String, value):
	var before = node.get(property)
	expect_error("%s.%s: %s is" % [node.get_class(), property, property])
	node.set(property, value)
	check_eq(node.get(property), before)


func test_a_faulty_revealer_is_reported_once_and_spares_the_rest():
	add_revealer(40, 5, {"radius": 5000, "name": "Tower"})
	var fog := add_fog()
	add_revealer(5, 5)
	var lost := add_revealer(NAN, 5, {"name": "Lost"})
	expect_error("Tower sees nothing: radius is 5000, but must be from 0 to 256 m")
	expect_error("Lost sees nothing: its global position is (NaN")
	check_eq([next_state(fog, 5, 5), next_state(fog, 40, 5)], [VISIBLE, HIDDEN])
	lost.position = Vector3(40, 0, 5)
	check_eq(next_state(fog, 40, 5), VISIBLE)
