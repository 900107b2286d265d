extends "focus_case.gd"
## Queries and edits on the largest maps, with no camera and no focus.


func test_a_long_ray_over_a_file_loads_only_what_it_might_hit():
	var terrain := add_terrain_of(hills_from_file())
	terrain.flatten(circle(32000, 100, 9), 40)
	var used := TileTerrainData.get_memory_used()
	var hit := terrain.data.raycast(Vector3(0, 30, 100.5), Vector3.RIGHT)
	check_near(hit.position.x, 31991, 1)
	check_near(height(terrain, hit.position.x, 100.5), 30, 0.1)
	# The pages under it hold 8 MiB.
	check(TileTerrainData.get_memory_used() - used < 1)


func test_every_tool_does_far_out_what_it_does_at_the_origin():
	var results := []
	for start in [0, 29952]:
		var terrain := add_terrain(LARGEST if start else Vector2i(129, 129))
		terrain.position = Vector3(-start, 0, -start)
		terrain.conform_path([Vector3(5, 1, 8), Vector3(100, 3, 70)], 4)
		var deformer := TerrainDeformer.new()
		deformer.terrain = terrain
		deformer.shape = SphereShape3D.new()
		deformer.shape.radius = 4
		deformer.position = Vector3(20, 0, 64)
		add_child(deformer)
		deformer.subtract()
		var plot := TerrainFoundation.new()
		plot.terrain = terrain
		plot.position = Vector3(90, 2, 20)
		add_child(plot)
		var cliffs := CliffMap.new()
		cliffs.terrain = terrain
		cliffs.grid = CliffGrid.create(Vector2i(100, 120))
		for cell in 64:
			cliffs.grid.set_level(Vector2i(60 + cell % 8, 100 + (cell >> 3)), 1)
		add_child(cliffs)
		await frames(2)
		var found := [terrain.occupy(Vector3(30, 0, 100), Vector2i(3, 3))]
		for index in 120 * 120:
			var at := Vector3(index % 120 + 0.25, 0, floorf(index / 120.0) + 0.5)
			found.append([snappedf(terrain.get_height(at), 0.001), terrain.is_walkable(at)])
		results.append(found)
		var heights := [[20, 64], [90, 20], [64, 104]].map(
			func(at): return height(terrain, at[0], at[1])
		)
		check_near(Vector3(heights[0], heights[1], heights[2]), Vector3(-4, 2, 2), 0.1)
		for node in [cliffs, plot, deformer, terrain]:
			node.free()
	check(results[0] == results[1] and results[0][0])


func test_what_would_go_through_all_of_it_is_refused():
	var terrain := add_terrain(LARGEST)
	expect_error("TileTerrain.get_faces")
	check(terrain.get_faces().is_empty())
	expect_error("TileTerrain.get_walkable_grid")
	check(terrain.get_walkable_grid().is_empty())
	expect_error("TileTerrain.get_props")
	terrain.get_props(circle(0, 0, 1e5))
	expect_error("TileTerrain.erase_props")
	terrain.erase_props(circle(0, 0, 1e5))
	expect_error("TerrainGenerator.paint_auto")
	terrain.paint_auto(TerrainPaintRules.new())
	check_eq(terrain.get_nearest_prop(FAR, 1e9), -1)


func test_a_cliff_map_is_left_off_while_it_is_too_large():
	var terrain := add_terrain(LARGEST)
	var world_grid := WorldGrid.new()
	world_grid.cell_size = 8
	add_child(world_grid)
	var cliffs := CliffMap.new()
	cliffs.grid = CliffGrid.create(Vector2i(4096, 4096))
	cliffs.terrain = terrain
	add_child(cliffs)
	cliffs.grid.set_level(Vector2i(3750, 3750), 1)
	await frames()
	check_eq(height(terrain, 30004, 30004), 2.0)
	var few := cliffs.grid
	var many := CliffGrid.from_bytes(few.to_bytes())
	for page in 400:
		many.set_level(Vector2i(page % 20, floori(page / 20.0)) * 64, 1)
	expect_error("Laying a CliffMap over its terrain")
	cliffs.grid = many
	await frames(3)
	check_eq(height(terrain, 30004, 30004), 0.0)
	cliffs.grid = few
	await frames()
	check_eq(height(terrain, 30004, 30004), 2.0)
