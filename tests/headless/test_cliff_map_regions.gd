extends "cliff_map_case.gd"
## A CliffMap takes a terrain's cliff verbs, and either can be found from any node.


func test_regions_change_the_cells_whose_centres_they_hold():
	add_world_grid(2.0, Vector3(10, 0, -6))
	var map := add_map()
	var expected := CliffGrid.create(map.grid.size, 15)
	for _edit in 30:
		var centre := map.cell_to_world(random_cell(map.grid))
		var radius := rng.randi_range(1, 8) + 0.1
		var region := TerrainRegion.circle(centre, radius)
		var here := map.get_cliff_level(centre)
		var level: int = [here + 1, here - 1, rng.randi_range(-1, 17)][_edit % 3]
		[map.raise_cliff, map.lower_cliff, map.set_cliff_level.bind(level)][_edit % 3].call(region)
		for index in 256:
			var cell := Vector2i(index % 16, index >> 4)
			if ((map.cell_to_world(cell) - centre) * Vector3(1, 0, 1)).length() < radius:
				expected.set_level(cell, clampi(level, 0, 15))
		check_eq(map.grid.get_levels(), expected.get_levels())
	check_eq(map.get_extent(), Vector2(32, 32))


func test_ramps_and_looks():
	var map := add_map()
	var told := []
	map.grid.cells_changed.connect(told.append)
	map.raise_cliff(rect(4, 4, 6, 6), 2)
	check_eq(told, [Rect2i(4, 4, 6, 6)])
	check_eq(
		[map.get_cliff_look(Vector3(4.5, 0, 5.5)), map.get_cliff_look(Vector3(3.5, 0, 5.5))], [2, 0]
	)
	map.set_cliff_look(circle(3.5, 5.5, 0.2), 5)
	check_eq([map.grid.get_look(Vector2i(4, 5)), map.grid.get_look(Vector2i(4, 6))], [5, 2])

	check("top of the cliff" in map.get_ramp_problem(Vector3(4.5, 0, 6.5)))
	check(not map.add_ramp(Vector3(14, 0, 14)) and not map.add_ramp(Vector3(-9, 0, 0)))
	check_eq(map.get_ramp_problem(Vector3(3.2, 0, 6.9)), "")
	check(map.add_ramp(Vector3(3.2, 0, 6.9), 1.0))
	var is_ramp := func(z): return map.grid.is_ramp(Vector2i(3, z))
	check_eq(range(16).filter(is_ramp), [5, 6, 7])
	map.set_ramp(rect(0, 0, 16, 6), false)
	check_eq(range(16).filter(is_ramp), [6, 7])
	map.set_cliff_level(rect(0, 0, 16, 16), 3)
	check_eq(map.get_height_range(), Vector2(6, 6))

	expect_error("CliffMap.set_cliff_look: look is 32")
	map.set_cliff_look(circle(3, 5, 2), 32)
	expect_error("CliffMap.raise_cliff: region is null")
	map.raise_cliff(null)


func test_a_unit_finds_the_ground_under_it_and_its_fog():
	var unit := Node3D.new()
	check(not TileTerrain.find(unit) and not FogOfWarManager.find(unit))
	add_child(unit)
	var map := add_map()
	check(CliffMap.find(unit) == map and not TileTerrain.find(unit))
	check(not FogOfWarManager.find(unit))
	var terrains := [add_terrain(), add_terrain()]
	terrains[1].position.x = 100
	var manager := FogOfWarManager.new()
	add_child(manager)
	check_eq(FogOfWarManager.find(unit), manager)
	for place in [[5, 0], [110, 1], [60, 0]]:
		unit.position = Vector3(place[0], 3, 5)
		check_eq(TileTerrain.find(unit), terrains[place[1]])
	expect_error("TileTerrain.find: node is null")
	check_eq(TileTerrain.find(null), null)
