extends "terrain_case.gd"
## Dabs, height stamps, new land and automatic paint, on a terrain that is moved and turned.

const MIDDLE := Vector3(16, 0, 16)


func add_moved(data := TileTerrainData.create(Vector2i(33, 33))) -> TileTerrain:
	var terrain := add_terrain_of(data)
	terrain.position = Vector3(-40, 7, 25)
	terrain.rotation.y = 0.7
	return terrain


func local_height(terrain: TileTerrain, x: float, z: float) -> float:
	return terrain.data.get_height(Vector3(x, 0, z))


func heights_of(data: TileTerrainData) -> PackedFloat32Array:
	return data.get_height_block(Rect2i(Vector2i.ZERO, data.get_size()))


func image_of(values: Array, width: int) -> Image:
	var bytes := PackedFloat32Array(values).to_byte_array()
	var rows := roundi(values.size() / float(width))
	return Image.create_from_data(width, rows, false, Image.FORMAT_RF, bytes)


## Checks that a stamp with a pixel to a sample gives just what `expected` holds.
func check_stamp_of(image: Image, expected: Image):
	var size := image.get_size()
	var terrain := add_terrain(size)
	var span := Vector2(size - Vector2i.ONE)
	var before := [image.get_format(), image.has_mipmaps(), image.get_data()]
	terrain.stamp_heights(image, Vector3(span.x, 0, span.y) / 2, span)
	var worst := 0.0
	for index in size.x * size.y:
		var at := Vector2i(index % size.x, floori(index / float(size.x)))
		var pixel := expected.get_pixelv(at)
		var wanted := pixel.r * clampf(pixel.a, 0, 1)
		worst = maxf(worst, absf(height(terrain, at.x, at.y) - wanted) / maxf(wanted, 1))
	check_near(worst, 0.0, 1e-6, "format %d" % image.get_format())
	check(terrain.get_height_range().y > 0.2, "format %d has heights" % image.get_format())
	check_eq([image.get_format(), image.has_mipmaps(), image.get_data()], before)


func test_dabs():
	var terrain := add_moved()
	var at := terrain.to_global(MIDDLE)
	terrain.sculpt_range = 1
	terrain.sculpt(at, 8, TileTerrain.SCULPT_RAISE, 6, 0.5)
	check_near(terrain.get_height(at), 13.0, 1e-4)
	check_near(local_height(terrain, 22, 16), 3.0, 1e-4)
	terrain.sculpt(at, 8, TileTerrain.SCULPT_LOWER)
	check_near(terrain.get_height(at), 12.0, 1e-4)
	terrain.sculpt(at, 12, TileTerrain.SCULPT_FLATTEN, INF, 1)
	check_near(local_height(terrain, 27, 16), 5.0, 1e-4, "to the ground at its centre")
	terrain.sculpt(at, 12, TileTerrain.SCULPT_FLATTEN, INF, 1, 16)
	check_near(terrain.get_height(at), 16.0, 1e-4, "to a global height")
	var rim := local_height(terrain, 27, 20)
	terrain.sculpt(terrain.to_global(Vector3(27, 0, 20)), 3, TileTerrain.SCULPT_SMOOTH, 0.25)
	check_near(local_height(terrain, 27, 20), rim - 0.25, 1e-4)


func test_a_stamp_turns_as_a_node_does():
	var terrain := add_moved()
	var place := Transform3D(Basis(Vector3.UP, 2.0), terrain.to_global(MIDDLE) + Vector3.UP * 3)
	var slope := image_of([0, 1, 2, 3], 2)
	terrain.stamp_heights(slope, place.origin, Vector2(20, 10), 4, 2.0, TileTerrain.BLEND_REPLACE)
	for own in [Vector3.ZERO, Vector3(8, 0, 3), Vector3(-7, 0, 2)]:
		var expected: float = 10 + 4 * (1.5 + own.x / 20 + own.z / 5)
		check_near(terrain.get_height(place * own), expected, 1e-3)
	check_near(terrain.get_height(place * Vector3(0, 0, 7)), 7.0, 1e-4, "outside it")


func test_blends_and_the_edge_fade():
	var expected := {
		TileTerrain.BLEND_ADD: [-1.0, 2.0],
		TileTerrain.BLEND_REPLACE: [-0.5, 3.0],
		TileTerrain.BLEND_HIGHEST: [0.0, 3.0],
		TileTerrain.BLEND_LOWEST: [-0.5, 0.0],
	}
	for blend in expected:
		var terrain := add_moved()
		var center := terrain.to_global(MIDDLE + Vector3.UP)
		terrain.stamp_heights(image_of([-4, 4], 2), center, Vector2(16, 16), 1, 0.7, blend, 4)
		check_near(local_height(terrain, 12, 10), expected[blend][0], 1e-4, "half faded")
		check_near(local_height(terrain, 20, 16), expected[blend][1], 1e-4)


func test_every_plain_format_keeps_its_precision():
	for format in Image.FORMAT_MAX:
		if format >= Image.FORMAT_DXT1 and format <= Image.FORMAT_ASTC_8x8_HDR:
			continue
		var image := Image.create_empty(5, 70, false, format)
		# The last four of Godot 4.6 hold whole numbers.
		var top := 60000.0 if format > Image.FORMAT_ASTC_8x8_HDR + 4 else 1.0
		for index in 350:
			var color := Color(rng.randf() * top, rng.randf(), rng.randf(), rng.randf() * top)
			image.set_pixel(index % 5, floori(index / 5.0), color)
		check_stamp_of(image, image)


func test_compressed_and_mipmapped_images():
	var plain := FastNoiseLite.new().get_image(16, 16)
	plain.convert(Image.FORMAT_RGB8)
	plain.generate_mipmaps()
	check_stamp_of(plain, plain)
	for mode in [Image.COMPRESS_S3TC, Image.COMPRESS_ETC2, Image.COMPRESS_BPTC]:
		var image: Image = plain.duplicate()
		image.compress(mode)
		check(image.is_compressed())
		var expected: Image = image.duplicate()
		expected.decompress()
		check_stamp_of(image, expected)


func test_a_map_from_a_function():
	var data := TileTerrainData.from_function(Vector2i(70, 3), func(x, z): return x + 100 * z, 0.5)
	check_eq([data.get_size(), data.cell_size], [Vector2i(70, 3), 0.5])
	check_eq(data.get_height(Vector3(33, 0, 1)), 133.0)
	data = TileTerrainData.from_function(Vector2i(2, 2), func(_x, _z): return 4)
	check_eq(data.get_height_range(), Vector2(4, 4))


func test_noise_is_the_same_by_every_way():
	var noise := TerrainNoise.new()
	noise.feature_size = 30
	noise.offset = Vector2(5, -70)
	for source in [null, FastNoiseLite.new()]:
		noise.source = source
		var size := Vector2i(70, 33)
		var made := heights_of(TileTerrainData.from_noise(size, noise, 2))
		check(Array(made).max() - Array(made).min() > 5.0, "there are hills")
		check_eq(heights_of(TileTerrainData.from_function(size, noise.get_height_at, 2)), made)
		var terrain := add_moved(TileTerrainData.create(size, 2))
		terrain.add_noise(TerrainRegion.circle(terrain.to_global(MIDDLE), 4), noise, 8)
		check_near(local_height(terrain, 16, 16), noise.get_height_at(16, 16), 1e-4)
		check_near(local_height(terrain, 24, 16), noise.get_height_at(24, 16) / 2, 1e-4)
		check_eq(local_height(terrain, 30, 16), 0.0)
	check_near(noise.get_height_at(1, 2), 20 * noise.source.get_noise_2d(6, -68), 1e-5)


func test_each_setting_of_the_noise_counts_and_is_saved():
	var noise := TerrainNoise.new()
	var settings := {
		"height": 3.0,
		"feature_size": 9.0,
		"octaves": 2,
		"roughness": 0.8,
		"ridged": true,
		"seed": -5,
		"offset": Vector2.ONE,
	}
	for setting in settings:
		var before := noise.get_height_at(3, 4)
		noise.set(setting, settings[setting])
		check(noise.get_height_at(3, 4) != before, setting)
	ResourceSaver.save(noise, temp_path("noise.tres"))
	check_eq(load(temp_path("noise.tres")).get_height_at(3, 4), noise.get_height_at(3, 4))


func test_automatic_paint():
	var valley := func(x, _z): return maxf(x - 16, 0) + minf(x, 4) / 4
	var terrain := add_moved(TileTerrainData.from_function(Vector2i(33, 33), valley))
	terrain.data.paint_resolution = 4
	terrain.data.set_level_block(Rect2i(9, 0, 3, 3), range(9).map(func(_it): return 9))
	var layer_at := func(x, z): return terrain.get_layer(terrain.to_global(Vector3(x, 0, z)))
	var rules := TerrainPaintRules.new()
	rules.base_layer = 1
	rules.low_layer = 3
	rules.low_from = 7.6
	rules.low_to = 7.4
	rules.height_layer = 4
	rules.height_from = 12
	rules.height_to = 13
	terrain.paint_auto(rules, TerrainRegion.circle(terrain.to_global(Vector3(24, 0, 8)), 3), 4)
	check_eq([layer_at.call(24, 8), layer_at.call(24, 20)], [2, 0])
	check_near(terrain.data.get_layer_weights(Vector3(24, 0, 13))[2], 0.5, 0.01)
	terrain.paint_auto(rules)
	check_eq([1.75, 2.25, 8, 9, 24].map(layer_at.bind(1)), [3, 1, 1, 4, 2])
	var before := terrain.data.get_content_hash()
	terrain.paint_auto(rules, null)
	check_eq(terrain.data.get_content_hash(), before)
	for setting in [["border_noise", 1.0], ["border_size", 2.0], ["border_seed", 1]]:
		rules.set(setting[0], setting[1])
		terrain.paint_auto(rules)
		check(terrain.data.get_content_hash() != before, setting[0])
		before = terrain.data.get_content_hash()


func test_bad_edits_change_nothing():
	var terrain := add_terrain()
	var before := terrain.data.get_content_hash()
	var dot := image_of([1], 1)
	var wide := Vector2(4, 4)
	var calls := {
		"sculpt: at is": [Vector3(NAN, 0, 0), 3, 0],
		"sculpt: radius is -1": [MIDDLE, -1, 0],
		"sculpt: mode is 4, but must be from 0 to 3": [MIDDLE, 3, 4],
		"sculpt: amount is inf": [MIDDLE, 3, TileTerrain.SCULPT_LOWER, INF],
		"sculpt: amount is -1": [MIDDLE, 3, TileTerrain.SCULPT_SMOOTH, -1],
		"sculpt: amount is NaN": [MIDDLE, 3, TileTerrain.SCULPT_FLATTEN, NAN],
		"sculpt: hardness is 2": [MIDDLE, 3, 0, 1, 2],
		"sculpt: target_height is inf": [MIDDLE, 3, TileTerrain.SCULPT_FLATTEN, 1, 1, INF],
		"stamp_heights: image is null": [null, MIDDLE, wide],
		"stamp_heights: image is 0 x 0 pixels": [Image.new(), MIDDLE, wide],
		"stamp_heights: a pixel is NaN at (1, 0)": [image_of([1, NAN], 2), MIDDLE, wide],
		"stamp_heights: center is": [dot, Vector3.INF, wide],
		"stamp_heights: size is (4, 0)": [dot, MIDDLE, Vector2(4, 0)],
		"stamp_heights: height_scale is NaN": [dot, MIDDLE, wide, NAN],
		"stamp_heights: turn is inf": [dot, MIDDLE, wide, 1, INF],
		"stamp_heights: blend is -1": [dot, MIDDLE, wide, 1, 0, -1],
		"stamp_heights: edge_fade is -1": [dot, MIDDLE, wide, 1, 0, 0, -1],
		"add_noise: region is null": [null, TerrainNoise.new()],
		"add_noise: noise is null": [circle(8, 8, 3), null],
		"paint_auto: rules is null": [null],
		"paint_auto: falloff is -1": [TerrainPaintRules.new(), null, -1],
	}
	for message in calls:
		expect_error("TileTerrain." + message)
		terrain.callv(message.get_slice(":", 0), calls[message])
	check_eq(terrain.data.get_content_hash(), before)
	var huge := TileTerrain.new()
	huge.data = TileTerrainData.create(Vector2i(32769, 32769))
	expect_error("TileTerrain.paint_auto: it covers 1073807361 texels")
	huge.paint_auto(TerrainPaintRules.new(), TerrainRegion.circle(Vector3.ZERO, 1e5))
	huge.free()


func test_bad_maps_are_null():
	var size := Vector2i(9, 9)
	var functions := {
		"height_at is": Callable(),
		"a returned height is high at (3, 0)": func(x, _z): return "high" if x > 2 else 1,
		"a returned height is NaN": func(_x, _z): return NAN,
		"a returned height is <null> at (0, 0)": func(_at): return 1.0,
	}
	for message in functions:
		expect_error("TileTerrainData.from_function: " + message)
		check_eq(TileTerrainData.from_function(size, functions[message]), null)
	expect_error("TileTerrainData.from_noise: noise is null")
	check_eq(TileTerrainData.from_noise(size, null), null)
	expect_error("TileTerrainData.from_noise: cell_size is 0")
	check_eq(TileTerrainData.from_noise(size, TerrainNoise.new(), 0), null)
	expect_error("TileTerrainData.from_noise: size is (32770, 9)")
	check_eq(TileTerrainData.from_noise(Vector2i(32770, 9), TerrainNoise.new()), null)
	expect_error("TerrainNoise.get_height_at: z is NaN")
	check(is_nan(TerrainNoise.new().get_height_at(0, NAN)))


func test_bad_settings_keep_their_values():
	var noise := TerrainNoise.new()
	var rules := TerrainPaintRules.new()
	for setting in [
		[noise, "height", INF],
		[noise, "feature_size", 0.0],
		[noise, "octaves", 13],
		[noise, "roughness", -0.1],
		[noise, "offset", Vector2(0, NAN)],
		[rules, "base_layer", -2],
		[rules, "low_layer", 16],
		[rules, "slope_to", 91.0],
		[rules, "height_from", NAN],
		[rules, "border_noise", 2.0],
		[rules, "border_size", 0.0],
	]:
		var before = setting[0].get(setting[1])
		expect_error("%s.%s: %s" % [setting[0].get_class(), setting[1], setting[1]])
		setting[0].set(setting[1], setting[2])
		check_eq(setting[0].get(setting[1]), before)
