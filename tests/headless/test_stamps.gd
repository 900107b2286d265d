extends "terrain_case.gd"
## TerrainRoad, TerrainFoundation and TerrainHole in a running game.

const ALL := Rect2i(0, 0, 33, 33)


func new_road(points := [Vector3(2, 1, 8), Vector3(30, 1, 8)]) -> TerrainRoad:
	var road := TerrainRoad.new()
	road.curve = Curve3D.new()
	for point in points:
		road.curve.add_point(point)
	return road


func new_plot(at: Vector3) -> TerrainFoundation:
	var plot := TerrainFoundation.new()
	plot.position = at
	return plot


## Its stamps come before its terrain, and its house is CSG.
func new_village(data: TileTerrainData) -> Node3D:
	var village := Node3D.new()
	var road := new_road()
	road.paint_layer = 5
	var plot := new_plot(Vector3.ZERO)
	plot.shape = TerrainFoundation.SHAPE_PARENT
	var house := CSGBox3D.new()
	house.size = Vector3(6, 4, 6)
	house.position = Vector3(20, 4, 22)
	house.add_child(plot, true)
	var hole := TerrainHole.new()
	hole.position = Vector3(6, 0, 26)
	var terrain := TileTerrain.new()
	terrain.data = data
	for node in [road, house, hole, terrain]:
		village.add_child(node, true)
	return village


func stamps_in(root: Node) -> Array:
	return root.find_children("Terrain*", "", true, false)


## The height and the layer all over the map, in a form in which NaN equals itself.
func survey(terrain: TileTerrain) -> Array:
	var found := []
	for index in 1024:
		var at := Vector3(index % 32 + 0.4, 0, (index >> 5) + 0.3)
		var ground := terrain.get_height(at)
		found.append([-99.0 if is_nan(ground) else ground, terrain.get_layer_weights(at)])
	return found


func test_a_scene_is_stamped_and_committed_before_its_first_frame():
	var village := new_village(TileTerrainData.create(ALL.size))
	add_child(village)
	var terrain: TileTerrain = village.get_node("TileTerrain")
	var frame := Engine.get_process_frames()
	await terrain.committed
	check_eq(Engine.get_process_frames(), frame)
	check_near(height(terrain, 16, 8), 0.95, 0.001)
	check_eq(terrain.get_layer(Vector3(16, 0, 8)), 5)
	check_near(height(terrain, 22, 24), 1.95, 0.001)
	check(is_nan(height(terrain, 4.1, 27.9)) and not is_nan(height(terrain, 3.9, 26)))
	await physics_frames(2)
	check_near(collider_height(16.2, 8.3), 0.95, 0.01)
	check_eq(stamps_in(village).map(func(it): return it.is_applied()), [true, true, true])


func test_a_crater_stays_on_a_road_in_a_reloaded_scene_and_a_saved_game():
	var data := TileTerrainData.create(ALL.size)
	var village := new_village(data)
	add_child(village)
	await frames(2)
	village.get_node("TileTerrain").raise(circle(16, 8, 2), -2.0)
	var cratered := data.get_content_hash()
	village.free()
	for map in [data, TileTerrainData.from_bytes(data.to_bytes())]:
		village = new_village(map)
		village.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(1234.567, 3.3, -987.1))
		add_child(village)
		await village.get_node("TerrainHole").applied
		check_eq(map.get_content_hash(), cratered)
		await frames()
		village.free()


func test_a_peer_that_has_the_changes_does_not_stamp_again():
	var server := add_terrain()
	var start := server.snapshot()
	add_child(new_road())
	await frames(2)
	server.raise(circle(16, 8, 2), -2.0)
	var client := add_terrain()
	check_eq(client.apply_changes(server.get_changes_since(start)), OK)
	var road := new_road()
	road.terrain = client
	add_child(road)
	await road.applied
	check_eq(client.data.get_content_hash(), server.data.get_content_hash())


func test_stamps_apply_in_tree_order_and_a_late_one_where_it_is_put():
	var terrain := add_terrain()
	var first := new_plot(Vector3(8, 1, 8))
	first.add_child(new_plot(Vector3.UP))
	add_child(first)
	await frames(2)
	check_near(height(terrain, 8, 8), 1.95, 0.001, "the child comes last")
	var late := TerrainFoundation.new()
	add_child(late)
	late.position = Vector3(24, 3, 24)
	await frames(2)
	check_near(height(terrain, 24, 24), 2.95, 0.001)
	check_eq(height(terrain, 0, 0), 0.0)
	var stamped := terrain.data.get_content_hash()
	late.position.y = 5
	remove_child(late)
	add_child(late)
	await frames(2)
	check_eq(terrain.data.get_content_hash(), stamped, "it is applied only once")


func test_a_stamp_that_is_not_automatic_waits_for_apply():
	var terrain := add_terrain()
	var hole := TerrainHole.new()
	hole.auto_apply = false
	hole.shape = TerrainHole.SHAPE_ELLIPSE
	hole.size = Vector2(12, 6)
	hole.position = Vector3(16, 0, 16)
	add_child(hole)
	await frames(2)
	check(not hole.is_applied() and height(terrain, 16, 16) == 0.0)
	check_eq(hole.apply(), OK)
	check(is_nan(height(terrain, 21.5, 16.5)) and height(terrain, 21.5, 18.5) == 0.0)


func test_a_road_crosses_two_terrains_that_adjoin():
	var west := add_terrain()
	var east := add_terrain()
	east.position.x = 32
	var road := new_road([Vector3(10, 1, 8), Vector3(50, 5, 8)])
	add_child(road)
	await road.applied
	check_eq(road.get_terrains(), [west, east])
	check_near(height(west, 30, 8), 2.95, 0.001)
	check_near(height(east, 40, 8), 3.95, 0.001)


func test_a_preview_shows_what_applying_gives_even_over_a_cliff_map():
	var data := TileTerrainData.create(ALL.size)
	add_hills(data)
	var village := new_village(data)
	var terrain: TileTerrain = village.get_node("TileTerrain")
	var cliffs := CliffMap.new()
	cliffs.grid = CliffGrid.create(Vector2i(32, 32))
	for index in 200:
		cliffs.grid.set_level(Vector2i(12 + index % 10, 4 + floori(index / 10.0)), 1)
	cliffs.terrain = terrain
	village.add_child(cliffs)
	for stamp in stamps_in(village):
		stamp.preview = true
	var before := data.get_content_hash()
	add_child(village)
	await frames(3)
	var shown := survey(terrain)
	check_near(height(terrain, 16, 8), 0.95, 0.001)
	check_eq(data.get_content_hash(), before, "a preview leaves the map alone")
	for stamp in stamps_in(village):
		stamp.apply()
	await frames(2)
	var got := survey(terrain)
	var differs := func(at):
		return absf(got[at][0] - shown[at][0]) > 0.0001 or got[at][1] != shown[at][1]
	check_eq(range(1024).filter(differs), [])


func test_a_preview_follows_its_mesh_and_its_order_and_goes_with_its_node():
	var terrain := add_terrain()
	var plots := [new_plot(Vector3(16, 1, 16)), new_plot(Vector3(16, 4, 16))]
	var house := MeshInstance3D.new()
	house.mesh = BoxMesh.new()
	plots[1].shape = TerrainFoundation.SHAPE_CHILDREN
	plots[1].add_child(house)
	for plot in plots:
		plot.preview = true
		plot.auto_apply = false
		add_child(plot)
	for step in [
		[func(): pass, 3.45],
		[func(): house.mesh.size.y = 2, 2.95],
		[func(): house.position.y = 1, 3.95],
		[func(): move_child(plots[1], 0), 0.95],
		[func(): plots[0].free(), 3.95],
		[func(): plots[1].preview = false, 0.0],
	]:
		step[0].call()
		await frames(3)
		check_near(height(terrain, 16, 16), step[1], 0.001)


func test_a_road_is_draped_and_draws_its_curve():
	var terrain := add_terrain()
	add_hills(terrain.data)
	var road := new_road([Vector3(2, 9, 4), Vector3(14, 9, 12), Vector3(40, 9, 8)])
	road.auto_apply = false
	road.position = Vector3(1, 2, 1)
	road.curve.set_point_out(1, Vector3(4, 0, 0))
	add_child(road)
	check_eq(road.drape(), OK)
	check_near(road.curve.get_point_position(1).y + 2, height(terrain, 15, 13) + 0.05, 0.001)
	check_eq(road.curve.get_point_position(2).y, 9.0, "it is over no ground")
	await frames(2)
	var surface: MeshInstance3D = road.get_child(0, true)
	check_eq(surface.mesh, road.get_ribbon())
	var region := TerrainRegion.footprint(road)
	terrain.flatten(region, 50.0)
	check_eq(terrain.get_height(road.to_global(road.curve.sample(1, 0.3))), 50.0)
	road.ribbon_visible = false
	await frames(2)
	check(surface.mesh == null and road.get_child_count() == 0)


func test_a_stamp_that_can_do_nothing_says_why():
	var plot := new_plot(Vector3(500, 0, 0))
	expect_error("TerrainFoundation.apply: there is no terrain under it")
	add_child(plot)
	await frames(2)
	var terrain := add_terrain()
	var before := terrain.data.get_content_hash()
	plot.transform = Transform3D(Basis.from_scale(Vector3(1, 0, 1)), Vector3.ZERO)
	expect_error("a scale of zero")
	check(plot.apply() != OK)
	plot.shape = TerrainFoundation.SHAPE_CHILDREN
	expect_error("finds no triangles")
	plot.apply()
	expect_error("TerrainFoundation.size")
	plot.size = Vector2(0, 1)
	expect_error("fewer than two points")
	add_child(new_road([Vector3.ONE]))
	await frames(2)
	check_eq(terrain.data.get_content_hash(), before)
