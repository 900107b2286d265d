extends "terrain_case.gd"


func test_navigation_reaches_every_plateau():
	var plateaus := TerrainPlateaus.new()
	for number in 4:
		plateaus.seed = number
		plateaus.symmetric = number % 2 == 0
		var terrain := add_terrain_of(
			TileTerrainData.from_plateaus(Vector2i(97, 81), plateaus, 2.0)
		)
		var places := range(300).map(
			func(_it): return random_place(terrain).snappedf(2) + Vector3.ONE
		)
		places = places.filter(terrain.is_walkable)
		var levels := places.map(terrain.get_cliff_level)
		check(0 in levels and 1 in levels and 2 in levels)
		check(places.all(terrain.is_same_island.bind(places[0])), "seed %d" % number)
		terrain.free()


func test_a_seed_gives_the_same_map_in_every_release():
	var data := TileTerrainData.from_plateaus(Vector2i(65, 65), TerrainPlateaus.new(), 2.0)
	check_eq(data.get_content_hash(), 6525362880490977539)


func test_bad_settings_are_refused():
	var plateaus := TerrainPlateaus.new()
	expect_error("TerrainPlateaus.water: water is 0.9")
	plateaus.water = 0.9
	check_eq(plateaus.water, 0.1)
	expect_error("plateaus is null")
	check_eq(TileTerrainData.from_plateaus(Vector2i(9, 9), null), null)
	expect_error("1025 x 1025")
	check_eq(TileTerrainData.from_plateaus(Vector2i(32769, 32769), plateaus), null)
