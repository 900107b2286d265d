extends "terrain_case.gd"
## Blocked cells, footprints and placement, on a terrain, a cliff map and one over the other.

const ONE = Vector2i(1, 1)
const TWO = Vector2i(2, 2)


func test_each_reason_is_given_and_described():
	var terrain := add_terrain(Vector2i(49, 33))
	terrain.prop_palette = palette_of(
		[{"blocks": TerrainProp.BLOCKS_BUILDING}, {"blocks": TerrainProp.BLOCKS_WALKING}]
	)
	terrain.raise_cliff(rect(0, 0, 9, 14))
	terrain.set_ramp(rect(9, 3, 1, 8))
	terrain.add_water(circle(24, 7, 5))
	terrain.raise(circle(8, 25, 1), 2.5, 5)
	terrain.set_hole(circle(17, 17, 1))
	terrain.set_blocked(rect(20, 20, 3, 2))
	terrain.add_prop(0, Vector3(28.5, 0, 28.5))
	terrain.add_prop(1, Vector3(40.5, 0, 28.5))
	check(terrain.occupy(Vector3(40, 0, 10), TWO))
	var sentences := {}
	for row in [
		[4, 6, TileTerrain.PLACEMENT_OK],
		[40, 28, TileTerrain.PLACEMENT_OK],
		[48, 6, TileTerrain.PLACEMENT_OFF_MAP],
		[17, 17, TileTerrain.PLACEMENT_OFF_MAP],
		[4, 14, TileTerrain.PLACEMENT_CLIFF],
		[10, 7, TileTerrain.PLACEMENT_RAMP],
		[24, 7, TileTerrain.PLACEMENT_WATER],
		[11, 25, TileTerrain.PLACEMENT_SLOPE],
		[20, 20, TileTerrain.PLACEMENT_BLOCKED],
		[28, 28, TileTerrain.PLACEMENT_BLOCKED],
		[41, 11, TileTerrain.PLACEMENT_OCCUPIED],
	]:
		check_eq(terrain.check_placement(Vector3(row[0], 0, row[1]), TWO), row[2], str(row))
		sentences[TileTerrain.describe_placement(row[2])] = true
		check_eq(CliffMap.describe_placement(row[2]), TileTerrain.describe_placement(row[2]))
	check_eq(sentences.size(), 8)
	check_eq(terrain.check_placement(Vector3(11, 0, 25), TWO, 0, 45), TileTerrain.PLACEMENT_OK)


func test_snapping_and_cells():
	var terrain := add_terrain()
	terrain.raise(rect(0, 0, 32, 32), 3)
	var at := Vector3(5.3, 9, 7.6)
	check_eq(terrain.snap_footprint(at, Vector2i(3, 2)), Vector3(5.5, 3, 8))
	check_eq(terrain.snap_footprint(at, Vector2i(3, 2), -1), Vector3(5, 3, 7.5))
	check_eq(terrain.snap_footprint(at, Vector2i(3, 2), 2), Vector3(5.5, 3, 8))
	check_eq(terrain.snap_footprint(Vector3(-5.3, 9, 1), TWO), Vector3(-5, 9, 1), "off the map")

	add_grid(2, 2).position = Vector3(0.25, 0, 0)
	check_eq(terrain.snap_footprint(at, TWO), Vector3(5.25, 3, 8))
	var center := Vector3(5.25, 0, 8)
	check_eq(terrain.get_footprint_cells(center, TWO), [Vector2i(2, 3), Vector2i(2, 4)])
	check_eq(
		terrain.get_footprint_build_cells(center, TWO),
		[Vector2i(4, 7), Vector2i(5, 7), Vector2i(4, 8), Vector2i(5, 8)]
	)
	check_eq(terrain.get_footprint_cells(center + Vector3.RIGHT * 0.01, TWO).size(), 4)
	check_eq(terrain.get_footprint_cells(center, Vector2i(4, 1), 1).size(), 2)
	check_eq(terrain.get_footprint_cells(center, Vector2i(4, 1), 1, 2.0).size(), 4)


func test_a_town_on_a_turned_grid_is_saved_and_pulled_down():
	var terrain := add_terrain(Vector2i(65, 65), 0.7)
	terrain.position = Vector3(900, 4, -300)
	terrain.rotation.y = 0.4
	var grid := add_grid(1.5, 3)
	grid.position = Vector3(3.1, 0, 7.7)
	grid.rotation.y = 1.1
	var empty := terrain.snapshot()
	var taken := {}
	var town := []
	for _attempt in 300:
		var size := Vector2i(rng.randi_range(1, 6), rng.randi_range(1, 6))
		var turns := rng.randi_range(-4, 4)
		var near := terrain.to_global(Vector3(rng.randf_range(12, 28), 0, rng.randf_range(12, 28)))
		var center := terrain.snap_footprint(near, size, turns)
		var cells := terrain.get_footprint_build_cells(center, size, turns)
		var is_free := not cells.any(func(cell): return cell in taken)
		check_eq(terrain.check_placement(center, size, turns) == TileTerrain.PLACEMENT_OK, is_free)
		if check_eq(terrain.occupy(center, size, turns), is_free) and is_free:
			town.append([center, size, turns])
			cells.map(func(cell): taken[cell] = true)
	check(town.size() > 30 and town.size() < 250)

	terrain.data = TileTerrainData.from_bytes(terrain.data.to_bytes())
	for cell in taken:
		check(terrain.is_occupied(grid.build_cell_to_world(cell)))
		check(not terrain.is_walkable(grid.build_cell_to_world(cell)))
	for building in town:
		check(terrain.is_occupied(building[0]))
		terrain.callv("vacate", building)
	check_eq(terrain.data.get_content_hash(), empty.get_content_hash())


func test_a_refused_building_changes_nothing():
	var terrain := add_terrain()
	terrain.set_hole(circle(20, 20, 1))
	terrain.occupy(Vector3(5, 0, 5), TWO)
	var before := terrain.data.get_content_hash()
	for at in [Vector3(6, 0, 6), Vector3(0, 0, 9), Vector3(20, 0, 20)]:
		check(not terrain.occupy(at, TWO))
	check_eq(terrain.data.get_content_hash(), before)


func test_on_a_cliff_map():
	var map := add_cliff_map()
	check_eq(map.check_placement(Vector3(9, 0, 13), TWO), CliffMap.PLACEMENT_OK, "at the rim")
	check_cliff_map(map)


func test_on_a_cliff_map_over_a_terrain():
	var terrain := add_terrain(Vector2i(65, 65), 0.25)
	var map := add_cliff_map()
	map.terrain = terrain
	var before := terrain.data.get_content_hash()
	for mode in [CliffMap.TERRAIN_MODE_PAINTED_SLOPES, CliffMap.TERRAIN_MODE_WALL_MESHES]:
		map.terrain_mode = mode
		check_cliff_map(map)
	map.set_blocked(rect(0, 0, 2, 2))
	check_eq(terrain.check_placement(Vector3(1, 0, 1), TWO), TileTerrain.PLACEMENT_BLOCKED)
	check_eq(terrain.data.get_content_hash(), before, "blocked cells are the grid's")
	map.occupy(Vector3(3, 0, 3), TWO)
	check(terrain.is_occupied(Vector3(3, 0, 3)), "buildings are the terrain's")


func test_ground_height_falls_back_from_the_terrain_to_a_ray_to_a_number():
	var terrain := add_terrain()
	terrain.position.y = 2
	terrain.set_hole(circle(20, 20, 3))
	var body := StaticBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = BoxShape3D.new()
	body.position = Vector3(20, -4.5, 20)
	body.collision_layer = 2
	add_child(body)
	await physics_frames(2)

	var ground := GroundHeight.new()
	ground.terrain = terrain
	ground.fallback_height = -9
	ground.collision_mask = 2
	var points := [Vector3(5, 0, 5), Vector3(20, 0, 20), Vector3(-9, 0, 0)]
	check_near(Vector3(2, -4, -9), heights_of(ground, points), 0.001)
	check_near(ground.get_height(points[1]), -4.0, 0.001)
	ground.ray_reach = 3
	check_near(Vector3(2, -9, -9), heights_of(ground, points), 0.001, "out of reach")
	ground.ray_reach = 50
	ground.collision_mask = 1
	ground.terrain = null
	check_near(Vector3(2, -9, -9), heights_of(ground, points), 0.001, "by its collider")
	expect_error("GroundHeight.get_heights: a point is (NaN")
	check_near(
		Vector3(2, -9, 2), heights_of(ground, [points[0], Vector3.ONE * NAN, points[0]]), 0.001
	)
	ground.terrain = add_cliff_map()
	check_eq(ground.get_height(Vector3(12, 0, 12)), 2.0)
	ground.terrain.free()
	ground.world = World3D.new()
	check_eq(ground.get_height(points[0]), -9.0, "in an empty world")


func test_bad_arguments():
	var terrain := add_terrain(Vector2i(9, 9), 16)
	var before := terrain.data.get_content_hash()
	var at := Vector3(40, 0, 40)
	for row in [
		["set_blocked", [null], "region is null", null],
		["is_blocked", [Vector3.INF], "at is (inf", false],
		["is_occupied", [Vector3.INF], "at is (inf", false],
		["snap_footprint", [at, Vector2i(0, 2)], "size is (0, 2)", at],
		["get_footprint_cells", [at, TWO, 0, -1.0], "cell_size is -1", []],
		["get_footprint_build_cells", [at, TWO, 0, 1e5], "it covers", []],
		["is_one_flat_level", [[Vector2.ONE]], "a cell is (1", false],
		["is_any_blocked", [[null]], "a cell is", false],
		["check_placement", [at, TWO, 0, NAN], "max_slope is NaN", TileTerrain.PLACEMENT_OFF_MAP],
		["describe_placement", [8], "placement is 8", ""],
		["occupy", [Vector3.ONE * NAN, TWO], "center is (NaN", false],
		["occupy", [Vector3.ONE * 1e20, TWO], "the footprint is at", false],
		["occupy", [at, ONE], "the footprint's shorter side is 1.000 m", false],
		["vacate", [at, Vector2i(2, 257)], "size is (2, 257)", null],
	]:
		expect_error("TileTerrain.%s: %s" % [row[0], row[2]])
		check_eq(terrain.callv(row[0], row[1]), row[3], row[0])
	check_eq(terrain.data.get_content_hash(), before)
	check(not terrain.is_any_blocked([Vector2i.MAX, Vector2i.MIN]))

	var map := CliffMap.new()
	add_child(map)
	expect_error("CliffMap.occupy: the map has no grid")
	check(not map.occupy(at, TWO))


func check_cliff_map(map: CliffMap):
	check_eq(map.snap_footprint(Vector3(12.2, 0, 12.8), TWO), Vector3(12, 2, 13))
	for row in [
		[12, 12, CliffMap.PLACEMENT_OK],
		[8, 12, CliffMap.PLACEMENT_CLIFF],
		[6.5, 5.5, CliffMap.PLACEMENT_RAMP],
		[16, 12, CliffMap.PLACEMENT_OFF_MAP],
	]:
		check_eq(map.check_placement(Vector3(row[0], 0, row[1]), ONE), row[2], str(row))
	check(map.is_one_flat_level(map.get_footprint_cells(Vector3(12, 0, 12), Vector2i(4, 4))))
	check(map.is_one_flat_level([Vector2i(1, 1), Vector2i(-3, 1)]), "off the map is level 0")
	check(not map.is_one_flat_level([Vector2i(1, 1), Vector2i(6, 1)]))
	check(not map.is_one_flat_level([Vector2i(3, 2)]))

	map.set_blocked(circle(3, 13, 0.1))
	check(map.grid.is_blocked(Vector2i(1, 6)))
	check(map.is_blocked(Vector3(2.1, 0, 13.9)) and not map.is_blocked(Vector3(1.9, 0, 13)))
	check(map.is_any_blocked([Vector2i(0, 0), Vector2i(1, 6)]))
	check(not map.is_any_blocked([Vector2i(0, 6), Vector2i(2, 6), Vector2i(1, 5), Vector2i(1, 7)]))
	check_eq(map.check_placement(Vector3(4, 0, 13), TWO), CliffMap.PLACEMENT_BLOCKED)
	map.set_blocked(circle(3, 13, 0.1), false)
	check_eq(map.check_placement(Vector3(4, 0, 13), TWO), CliffMap.PLACEMENT_OK)

	check(map.occupy(Vector3(12.5, 0, 12.5), ONE) and map.occupy(Vector3(13.5, 0, 12.5), ONE))
	check_eq(map.check_placement(Vector3(12, 0, 12), TWO), CliffMap.PLACEMENT_OCCUPIED)
	map.vacate(Vector3(12.5, 0, 12.5), ONE)
	check(map.is_walkable(Vector3(12.9, 0, 12.5)) and not map.is_walkable(Vector3(13.1, 0, 12.5)))
	map.vacate(Vector3(13.5, 0, 12.5), ONE)


func heights_of(ground: GroundHeight, points: Array) -> Vector3:
	var heights := ground.get_heights(points)
	return Vector3(heights[0], heights[1], heights[2])


func add_grid(cell_size: float, subdivisions: int) -> WorldGrid:
	var grid := WorldGrid.new()
	grid.cell_size = cell_size
	grid.build_subdivisions = subdivisions
	add_child(grid)
	return grid


## Cells of 2 m: a plateau from x = 8, and a ramp up to it from (6, 4) to (8, 8).
func add_cliff_map() -> CliffMap:
	var map := CliffMap.new()
	map.world_grid = add_grid(2, 2)
	map.grid = CliffGrid.create(Vector2i(8, 8))
	for cell in 32:
		map.grid.set_level(Vector2i(4 + cell % 4, cell >> 2), 1)
	map.grid.set_ramp(Vector2i(3, 2), true)
	map.grid.set_ramp(Vector2i(3, 3), true)
	add_child(map)
	return map
