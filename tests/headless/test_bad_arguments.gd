extends "terrain_case.gd"
## Each bad call logs one error that names it, returns its failure value, and changes nothing.

const NOWHERE := Vector3(NAN, 0, 1)


func test_edits():
	var terrain := add_terrain()
	var before := terrain.data.get_content_hash()
	var here := circle(8, 8, 3)
	var calls := {
		"raise: region is null": [null, 1.0],
		"raise: amount is NaN": [here, NAN],
		"raise: falloff is -1": [here, 1.0, -1.0],
		"flatten: height is inf": [here, INF],
		"smooth: strength is 2": [here, 2.0],
		"set_hole: region is null": [null],
		"paint_layer: layer is 16, but must be from 0 to 15": [here, 16],
		"paint_layer: strength is NaN": [here, 1, NAN],
		"erase_paint: strength is -1": [here, -1.0],
		"raise_cliff: region is null": [null],
		"set_cliff_level: level is 99999": [here, 99999],
		"shape: height_at is": [here, Callable()],
		"shape: a returned height is high": [here, func(at): return "high" if at.z > 9 else 1],
		"shape: a returned height is NaN": [here, func(at): return NAN if at.z > 9 else 1.0],
		"restore: snapshot is null": [null],
	}
	for message in calls:
		expect_error("TileTerrain." + message)
		terrain.callv(message.get_slice(":", 0), calls[message])
	check_eq(terrain.data.get_content_hash(), before)


func test_queries():
	var terrain := add_terrain()
	expect_error("TileTerrain.get_height: at is")
	check(is_nan(terrain.get_height(NOWHERE)))
	expect_error("TileTerrain.get_heights: a point is")
	check_eq(terrain.get_heights([NOWHERE, Vector3.ONE, NOWHERE])[1], 0.0)
	expect_error("TileTerrain.get_layer: at is")
	check_eq(terrain.get_layer(NOWHERE), -1)
	expect_error("TileTerrain.raycast: direction is (0, 0, 0)")
	check_eq(terrain.raycast(Vector3.UP, Vector3.ZERO), {})
	expect_error("TileTerrain.raycast: max_distance is -1")
	check_eq(terrain.raycast(Vector3.UP, Vector3.DOWN, -1), {})
	check_eq(terrain.raycast(Vector3.ONE * 1e30, -Vector3.ONE.rotated(Vector3.UP, 0.1)), {})


func test_a_terrain_without_data():
	var terrain := add_terrain_of(null)
	expect_error("TileTerrain.get_height: the terrain has no data")
	check(is_nan(height(terrain, 1, 1)))
	expect_error("TileTerrain.raise: the terrain has no data")
	terrain.raise(circle(1, 1, 1), 1)
	expect_error("TileTerrain.snapshot: the terrain has no data")
	check_eq(terrain.snapshot(), null)
	terrain.commit()


func test_regions():
	expect_error("TerrainRegion.circle: radius is -1")
	check_eq(circle(0, 0, -1), null)
	expect_error("TerrainRegion.rect: the rectangle's width is -2")
	check_eq(rect(0, 0, -2, 1), null)
	expect_error("TerrainRegion.polygon: the number of points is 2")
	check_eq(TerrainRegion.polygon([Vector2.ZERO, Vector2.ONE]), null)


func test_maps_and_blocks():
	expect_error("create: size is (1, 5), but must be from 2 to 32769")
	check_eq(TileTerrainData.create(Vector2i(1, 5)), null)
	expect_error("create: cell_size is 0")
	check_eq(TileTerrainData.create(Vector2i(5, 5), 0), null)
	var data := TileTerrainData.create(Vector2i(5, 5))
	var before := data.get_content_hash()
	expect_error("set_height_block: the array's length is 1, but must be 4")
	check_eq(data.set_height_block(Rect2i(0, 0, 2, 2), [1]), ERR_INVALID_PARAMETER)
	expect_error("set_hole_block: rect is 1 x 1 cells at (4, 0)")
	check_eq(data.set_hole_block(Rect2i(4, 0, 1, 1), [1]), ERR_INVALID_PARAMETER)
	expect_error("get_level_block: rect is -1 x 2 samples")
	check(data.get_level_block(Rect2i(2, 2, -1, 2)).is_empty())
	expect_error("paint_resolution is 3, but must be 1, 2 or 4")
	data.paint_resolution = 3
	expect_error("level_height is NaN")
	data.level_height = NAN
	check_eq(data.get_content_hash(), before)
	expect_error("one call may cover at most")
	TileTerrainData.create(Vector2i(32769, 32769)).get_height_block(Rect2i(0, 0, 32769, 32769))


func test_settings_keep_their_values():
	var terrain := add_terrain()
	var brush := TerrainBrush.new()
	for setting in [
		[terrain, "chunk_size", 0],
		[terrain, "cast_shadow", 4],
		[terrain, "collision_layer", -1],
		[terrain, "sculpt_range", NAN],
		[brush, "tool", 99],
		[brush, "radius", -1.0],
		[brush, "strength", 1.5],
		[brush, "layer", 16],
	]:
		var before = setting[0].get(setting[1])
		expect_error("%s.%s: " % [setting[0].get_class(), setting[1]])
		setting[0].set(setting[1], setting[2])
		check_eq(setting[0].get(setting[1]), before)


func test_untyped_arrays_are_taken_if_their_items_fit():
	for setting in [
		[add_terrain(), "cliff_styles", CliffStyle.new()],
		[TileTerrainPalette.new(), "layers", TileTerrainLayer.new()],
		[TerrainPropPalette.new(), "props", TerrainProp.new()],
		[CliffKit.new(), "scenes", PackedScene.new()],
	]:
		setting[0].set(setting[1], [setting[2], null])
		expect_error("%s: an item is 5" % setting[1])
		setting[0].set(setting[1], [5])
		expect_error("%s: the value is" % setting[1])
		setting[0].set(setting[1], setting[2])
		check(setting[0].get(setting[1]).is_typed())
		check_eq(setting[0].get(setting[1]), [setting[2], null])
