extends "fog_case.gd"


func test_allies_share_vision_and_keep_what_they_explored():
	var fog := add_fog()
	add_revealer(5, 5, {"team": 31})
	add_revealer(40, 5, {"team": 2})
	fog.set_allied(0, 31)
	fog.set_vision_shared(2, 31)
	fog.update()
	var seen := func(team): return [state(fog, 5, 5, team), state(fog, 40, 5, team)]
	check_eq([0, 2, 31].map(seen), [[VISIBLE, HIDDEN], [HIDDEN, VISIBLE], [VISIBLE, VISIBLE]])
	check(fog.is_vision_shared(2, 31) and not fog.is_vision_shared(31, 2))
	fog.set_allied(31, 0, false)
	fog.update()
	check_eq(seen.call(0), [EXPLORED, HIDDEN])
	fog.share_explored(2, 0)
	check_eq(seen.call(0), [EXPLORED, EXPLORED])


func test_a_timed_reveal_runs_on_the_game_s_time_or_on_turns():
	var fog := add_fog()
	fog.terrain.raise_cliff(circle(20, 20, 6))
	fog.reveal(circle(20, 20, 3), 0.5, 1)
	fog.update()
	await frames(20)
	fog.update()
	check_eq([state(fog, 20, 20, 1), state(fog, 20, 20, 0)], [VISIBLE, HIDDEN])
	await frames(20)
	fog.update(0.1)
	check_eq(state(fog, 20, 20, 1), VISIBLE)
	fog.auto_update = true
	await frames(6)
	check_eq(state(fog, 20, 20, 1), EXPLORED)

	var id := fog.reveal(rect(0, 0, 2, 2), INF, 0, false)
	fog.update(1e6)
	check_eq(all_states(fog).count(VISIBLE), 9)
	check(fog.cancel_reveal(id))
	check_eq(next_state(fog, 1, 1), HIDDEN)


func test_reveal_all_explore_all_and_reset():
	var fog := add_fog()
	add_revealer(5, 5)
	fog.reveal_all(1)
	fog.explore_all(2)
	check_eq(range(3).map(func(team): return state(fog, 40, 30, team)), [HIDDEN, VISIBLE, EXPLORED])
	fog.cancel_reveal_all(1)
	check_eq(state(fog, 40, 30, 1), HIDDEN)
	fog.reveal_all()
	fog.reveal(circle(40, 30, 2), INF)
	fog.update()
	fog.reset()
	fog.update()
	check_eq(range(3).map(func(team): return state(fog, 40, 30, team)), [HIDDEN, HIDDEN, HIDDEN])
	get_child(-1).free()
	check_eq(next_state(fog, 5, 5), EXPLORED, "a viewer that stood still explored again")


func test_explored_ground_is_saved_and_hashed():
	var fog := add_fog()
	var blank := fog.get_explored_hash()
	fog.set_viewers(0, [Vector3(5, 0, 5)], [4])
	fog.set_viewers(7, [Vector3(40, 0, 25)], [9])
	fog.update()
	var bytes := fog.save_explored()
	var loaded := add_fog()
	loaded.explore_all()
	check_eq(loaded.load_explored(bytes), OK)
	check(
		loaded.get_explored_hash() == fog.get_explored_hash() and blank != fog.get_explored_hash()
	)
	check_eq(all_states(loaded, 7).count(EXPLORED), all_states(fog, 7).count(VISIBLE))

	expect_error("load_explored: the saved fog is damaged")
	check_eq(loaded.load_explored(bytes.slice(0, -1)), ERR_FILE_CORRUPT)
	expect_error("load_explored: the bytes are not a Highground saved fog")
	loaded.load_explored(fog.terrain.data.to_bytes())
	expect_error("the saved fog's size is 33 x 33, but must be this one's 49 x 33 fog cells")
	loaded.load_explored(add_fog(add_terrain()).save_explored())
	check_eq(loaded.get_explored_hash(), fog.get_explored_hash())


func test_the_picture_never_changes_the_state():
	var fogs := [add_fog(), add_fog()]
	fogs[1].get_mask_texture()
	fogs[1].rise_rate = 0.01
	var scout := add_revealer(0, 9)
	for step in 20:
		scout.position.x += 2
		fogs[1].view_team = step % 2
		for fog in fogs:
			fog.update()
		await frames()
	check_eq(all_states(fogs[0]), all_states(fogs[1]))
	check_eq(fogs[0].save_explored(), fogs[1].save_explored())


## A unit with a FogVisibility, which notes its signals in its meta "signals".
func add_enemy(x: float, z: float, settings := {}) -> FogVisibility:
	var unit := Node3D.new()
	unit.position = Vector3(x, 0, z)
	var visibility := FogVisibility.new()
	var signals := []
	visibility.set_meta("signals", signals)
	for event in ["vision_entered", "vision_exited", "discovered"]:
		visibility.connect(event, signals.append.bind(event))
	for setting in settings:
		visibility.set(setting, settings[setting])
	unit.add_child(visibility)
	add_child(unit)
	return visibility


func shown(visibilities: Array) -> Array:
	return visibilities.map(func(it): return it.is_visible_in_tree())


func test_units_hide_outside_vision_and_buildings_stay():
	var fog := add_fog()
	var all := [
		add_enemy(40, 5),
		add_enemy(40, 5, {"mode": FogVisibility.MODE_KEEP_ONCE_SEEN}),
		add_enemy(40, 5, {"mode": FogVisibility.MODE_SIGNALS_ONLY}),
		add_enemy(40, 5, {"team": 0}),
	]
	check_eq(shown(all), [false, false, true, true], "before any update")
	var scout := add_revealer(35, 5)
	fog.update()
	check_eq(shown(all), [true, true, true, true])
	for x in [5, 35, 5]:
		scout.position.x = x
		fog.update()
	check_eq(shown(all), [false, true, true, true])
	for it in all.slice(0, 3):
		var twice := [
			"vision_entered", "discovered", "vision_exited", "vision_entered", "vision_exited"
		]
		check_eq(it.get_meta("signals"), twice)
		check(it.is_discovered() and not it.is_in_vision())
	fog.reset()
	check_eq(shown(all), [false, false, true, true])
	fog.free()
	check_eq(shown(all), [true, true, true, true], "with no fog")


func test_each_team_remembers_its_own_buildings():
	var fog := add_fog()
	var keep := add_enemy(40, 5, {"mode": FogVisibility.MODE_KEEP_ONCE_SEEN, "radius": 3})
	var ally := add_enemy(5, 30, {"team": 4})
	fog.set_allied(2, 4)
	fog.set_viewers(1, [Vector3(30, 0, 5)], [7])
	fog.set_viewers(2, [Vector3(30, 0, 5)], [6])
	fog.update()
	fog.set_viewers(1, [], [])
	fog.update()
	check_eq(keep.seen_by, 1 << 1)
	for case in [[0, [false, false]], [1, [true, false]], [2, [false, true]]]:
		fog.view_team = case[0]
		check_eq(shown([keep, ally]), case[1], "team %d" % case[0])
	keep.seen_by = 1 << 2
	check_eq(shown([keep]), [true])


func test_a_spectator_discovers_nothing():
	var fog := add_fog()
	var keep := add_enemy(40, 5, {"mode": FogVisibility.MODE_KEEP_ONCE_SEEN})
	fog.reveal_all()
	fog.update()
	check_eq(shown([keep]), [true])
	fog.cancel_reveal_all()
	check_eq([shown([keep]), keep.seen_by], [[false], 0])


func test_an_enemy_spawned_in_sight_shows_before_the_next_turn():
	var fog := add_fog()
	add_revealer(20, 20)
	fog.update()
	var all := [add_enemy(20, 21), add_enemy(20, 21)]
	all[1].get_parent().position.x = 45
	await frames(2)
	check_eq(shown(all), [true, false])


func test_the_vision_hash_tells_places_on_explored_ground_apart():
	var fog := add_fog()
	fog.explore_all()
	var hash_at := func(x):
		fog.set_viewers(0, [Vector3(x, 0, 9)], [4])
		fog.update()
		return fog.get_vision_hash()
	var hashes := [5, 6, 5].map(hash_at)
	check(hashes[0] != hashes[1] and hashes[0] == hashes[2])


func test_the_smallest_reveal_shows_a_cell():
	var fog := add_fog()
	fog.reveal(circle(4.4, 8.4, 0.1), 0)
	check_eq([next_state(fog, 4, 8), next_state(fog, 4, 8)], [VISIBLE, EXPLORED])


func test_handlers_may_call_back_and_free():
	var fog := add_fog()
	var all := [add_enemy(5, 5), add_enemy(6, 5), add_enemy(7, 5)]
	var states := []
	var spring_trap := func():
		states.append(state(fog, 5, 5))
		all[1].get_parent().free()
		all[0].radius = 1
		add_revealer(40, 25)
		fog.update()
	all[0].vision_entered.connect(spring_trap, CONNECT_ONE_SHOT)
	add_revealer(5, 5)
	fog.update()
	check_eq([states, state(fog, 40, 25)], [[VISIBLE], VISIBLE])
	check_eq(all[2].get_meta("signals"), ["vision_entered", "discovered"])
	fog.view_team = 1
	all[2].vision_entered.connect(func(): fog.view_team = 2)
	fog.view_team = 0
	check_eq([fog.view_team, shown([all[2]])], [2, [false]])
