extends "terrain_case.gd"
## Stamps that are rebuilt, placed late, crossed and dug up.


func add_road(points := [Vector3(2, 1, 16), Vector3(62, 1, 16)]) -> TerrainRoad:
	var road := TerrainRoad.new()
	road.curve = Curve3D.new()
	for point in points:
		road.curve.add_point(point)
	add_child(road)
	return road


func add_plot(at := Vector3(16, 1, 16)) -> TerrainFoundation:
	var plot := TerrainFoundation.new()
	plot.position = at
	add_child(plot)
	return plot


func drawn(road: TerrainRoad) -> Mesh:
	return road.get_child(0, true).mesh


func covers(road: TerrainRoad, x: float, z: float) -> bool:
	var faces: PackedVector3Array = road.global_transform * drawn(road).get_faces()
	for at in range(0, faces.size(), 3):
		var from := Vector3(x, 90, z)
		if Geometry3D.ray_intersects_triangle(
			from, Vector3.DOWN, faces[at], faces[at + 1], faces[at + 2]
		):
			return true
	return false


func test_a_plot_is_rebuilt_after_forget_or_with_again():
	var terrain := add_terrain()
	var plot := add_plot()
	await plot.applied
	terrain.raise(circle(16, 16, 3), -3.0)
	plot.apply()
	check_near(height(terrain, 16, 16), -2.05, 0.001)
	check_eq(plot.apply(true), OK)
	check_near(height(terrain, 16, 16), 0.95, 0.001)
	var other := add_plot(Vector3(16, 2, 16))
	await frames(2)
	check_eq(plot.forget(), OK)
	check(not plot.is_applied() and other.is_applied())
	check_near(height(terrain, 16, 16), 1.95, 0.001, "the ground stays")
	other.tree_exiting.connect(other.forget)
	other.free()
	terrain.raise(circle(16, 16, 3), -3.0)
	await add_plot(Vector3(16, 2, 16)).applied
	check_near(height(terrain, 16, 16), 1.95, 0.001)


func test_apply_in_a_handler_of_applied_ends():
	add_terrain()
	var plot := add_plot()
	var calls := []
	var handler := func():
		calls.append(true)
		if calls.size() < 9:
			plot.apply()
			plot.apply(true)
	plot.applied.connect(handler)
	await frames(2)
	plot.apply()
	check_eq(calls.size(), 1)
	plot.apply(true)
	check_eq(calls.size(), 2)


func test_a_ribbon_gives_way_over_a_crater_and_is_the_same_in_a_loaded_game():
	var terrain := add_terrain(Vector2i(129, 65), 0.5)
	var road := add_road()
	await frames(2)
	var whole := terrain.snapshot()
	terrain.raise(circle(9, 16, 2), -0.1)
	await frames(2)
	check_eq(drawn(road), road.get_ribbon(), "a rut is too shallow")
	for x in [18, 40]:
		terrain.raise(circle(x, 17, 1), -2.0, 1.0)
		await frames(2)
	check(not covers(road, 18.1, 17.2) and not covers(road, 41.4, 17.1))
	for at in [Vector2(18.1, 14.6), Vector2(20.3, 17.1), Vector2(2.2, 15), Vector2(61, 17)]:
		check(covers(road, at.x, at.y), str(at))
	var faces := drawn(road).get_faces()
	road.free()
	terrain.data = TileTerrainData.from_bytes(terrain.data.to_bytes())
	road = add_road()
	await frames(2)
	check(drawn(road).get_faces() == faces)
	terrain.restore(whole)
	await frames(2)
	check_eq(drawn(road), road.get_ribbon(), "the ground is back")


func test_no_sliver_sticks_out_of_a_crater_with_a_rim():
	var terrain := add_terrain(Vector2i(65, 33))
	var road := add_road()
	await frames(2)
	terrain.raise(rect(14.5, 10, 11, 12), 1.0)
	terrain.raise(rect(17.5, 10, 5, 12), -2.0)
	await frames(2)
	check(covers(road, 13.2, 16.3) and not covers(road, 17.55, 16.3))


func test_a_bridge_an_overpass_and_a_road_over_a_cliff_stay_whole():
	var terrain := add_terrain(Vector2i(65, 65))
	terrain.raise_cliff(rect(40, 10, 8, 12))
	var bridge := add_road([Vector3(2, 4, 50), Vector3(62, 4, 50)])
	bridge.mode = TileTerrain.CONFORM_CUT
	var roads := [bridge, add_road(), add_road([Vector3(20, 5, 2), Vector3(20, 5, 40)])]
	await frames(3)
	for road in roads:
		check_eq(drawn(road), road.get_ribbon())


func test_a_crossroads_is_not_buried_whether_previewed_or_applied():
	var terrain := add_terrain(Vector2i(65, 65))
	var roads := [
		add_road([Vector3(2, 8, 32), Vector3(62, -6, 32)]),
		add_road([Vector3(32, -6, 2), Vector3(32, 8, 62)]),
	]
	var lane := func(): return range(8, 58).map(func(x): return height(terrain, x, 33.9))
	for road in roads:
		road.preview = true
	await frames(3)
	var shown: Array = lane.call()
	for road in roads:
		road.preview = false
	await frames(3)
	check(roads[0].is_applied() and roads[1].is_applied())
	check_eq(lane.call(), shown)
	check_eq(range(8, 58).filter(func(x): return shown[x - 8] > 8 - (x - 2) * 14 / 60.0), [])
	await add_plot(Vector3(16, 12, 40)).applied
	check_eq(lane.call(), shown, "a later building spares it too")


func test_stamps_wait_in_silence_for_a_map():
	var terrain := add_terrain_of(null)
	var plots := [add_plot(), add_plot(Vector3(26, 2, 26))]
	plots[1].terrain = terrain
	await frames(3)
	terrain.data = TileTerrainData.create(Vector2i(33, 33))
	await frames(3)
	check(plots[0].is_applied() and plots[1].is_applied())


func test_ending_a_preview_places_it_unless_it_is_being_freed():
	var terrain := add_terrain()
	var plots := [add_plot(Vector3(8, 1, 8)), add_plot(Vector3(24, 1, 24))]
	for plot in plots:
		plot.preview = true
	await frames(3)
	for plot in plots:
		plot.preview = false
	plots[1].queue_free()
	await frames(3)
	check(plots[0].is_applied())
	check_near(height(terrain, 8, 8), 0.95, 0.001)
	check_eq(height(terrain, 24, 24), 0.0)


func test_a_stamp_that_failed_is_tried_again_when_it_is_changed():
	add_terrain()
	expect_error("fewer than two points")
	expect_error("no terrain under it")
	var road := add_road([Vector3(2, 1, 4)])
	var plot := add_plot(Vector3(500, 1, 20))
	await frames(2)
	plot.position.x = 400
	await frames(2)
	road.curve.add_point(Vector3(30, 1, 4))
	plot.position.x = 16
	await frames(3)
	check(road.is_applied() and plot.is_applied())


func test_the_manual_s_new_game_lays_the_roads_again():
	var terrain := add_terrain()
	var shipped := terrain.snapshot()
	add_road().add_to_group("stamps")
	add_plot(Vector3(16, 3, 24)).add_to_group("stamps")
	await frames(2)
	var fresh := terrain.data.get_content_hash()
	terrain.raise(circle(16, 16, 3), -3.0)
	terrain.restore(shipped)
	get_tree().call_group("stamps", "apply")
	check_eq(terrain.data.get_content_hash(), fresh)
