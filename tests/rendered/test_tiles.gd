extends "res://rendered/stage.gd"
## Ground tiles with generated edges, against the queries, and with sheets.

const COBBLES = "res://addons/highground/example_sheet/cobbles.tres"
## In the order of their bits in a piece's number.
const CORNERS = [Vector2i(1, 1), Vector2i(0, 1), Vector2i(1, 0), Vector2i(0, 0)]


## Tiles of layers 0, 5 and 15, and bare samples, in every combination.
func scribble(terrain: TileTerrain, rect: Rect2i) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var tiles := PackedInt32Array()
	for sample in rect.get_area():
		var layers := [0, 5, 15].map(func(layer): return layer if random.randf() < 0.4 else -1)
		tiles.append_array(layers + [-1])
	check_eq(terrain.data.set_tile_block(rect, tiles), OK)


func add_probed_terrain(samples: int, cell_size: float) -> TileTerrain:
	var terrain := add_terrain([GREY], samples, cell_size)
	var weights := [0, 5, 15].map(func(layer): return "highground_layer_weight(%d, at)" % layer)
	terrain.material = probe("0.2 + 0.8 * vec3(%s)" % ", ".join(weights))
	return terrain


func check_weights(terrain: TileTerrain, message: String) -> void:
	await draw()
	var blended := check_probed_weights(terrain, 5, message)
	check(blended > 20, message + ": the view holds edges")


func piece_color(number: int) -> Color:
	return Color(
		0.2 + 0.2 * (number % 4), 0.2 + 0.2 * ((number >> 2) % 4), 0.3 + 0.5 * (number >> 4)
	)


## Each piece covers the quarters of its corners in `color.call(number)`. The rest is clear white.
func sheet(color: Callable, halves := 1, side := 16) -> Image:
	var image := Image.create_empty(4 * side * halves, 4 * side, false, Image.FORMAT_RGBA8)
	image.fill(Color(1, 1, 1, 0))
	for number in 16 * halves:
		var origin := Vector2i(number % 4 + 4 * (number >> 4), (number >> 2) % 4) * side
		for bit in 4:
			if number == 0 or number > 15 or number >> bit & 1:
				var quarter := Rect2i(origin + CORNERS[bit] * side / 2, Vector2i(side, side) / 2)
				image.fill_rect(quarter, color.call(number))
	return image


func sheet_layer(image: Image) -> TileTerrainLayer:
	return layer_of(null, {"tile_sheet": ImageTexture.create_from_image(image)})


func plain_sheet_layer(color: Color) -> TileTerrainLayer:
	return sheet_layer(sheet(func(_number): return color))


func set_tile(terrain: TileTerrain, sample: Vector2i, layer: int, variation := -1) -> void:
	terrain.data.set_tile_block(Rect2i(sample, Vector2i.ONE), [layer, -1, -1, variation])


func test_weights_are_those_of_the_queries_where_four_pages_meet():
	var terrain := add_probed_terrain(100, 0.5)
	terrain.data.paint_resolution = 2
	look_down(Vector3(32, 0, 32), 4.0)
	await draw()
	scribble(terrain, Rect2i(59, 59, 11, 11))
	await check_weights(terrain, "tiles")
	terrain.paint_layer(TerrainRegion.circle(Vector3(32, 0, 32), 0.3), 15, 0.8, 1.5)
	await check_weights(terrain, "soft paint over them")
	terrain.data.cell_size = 0.6
	look_down(Vector3(38, 0, 38), 4.0)
	await check_weights(terrain, "larger cells")


func test_a_tile_on_a_pages_first_sample_reaches_into_the_pages_before():
	var terrain := add_probed_terrain(130, 1.0)
	look_down(Vector3(64, 0, 64), 3.0)
	await draw()
	set_tile(terrain, Vector2i(64, 64), 5)
	await check_weights(terrain, "one sample")


func test_tiles_reach_the_corners_of_the_map():
	for samples in [65, 71]:
		var terrain := add_probed_terrain(samples, 1.0)
		for start in [0, samples - 7]:
			scribble(terrain, Rect2i(start, start, 7, 7))
			look_down(Vector3(start + 3, 0, start + 3), 6.0)
			await check_weights(terrain, "%d of %d samples" % [start, samples])
		terrain.free()


func test_the_default_material_shows_the_queried_layer_until_the_tiles_are_undone():
	var terrain := add_terrain([RED, GREEN, BLUE], 5)
	var bare := terrain.snapshot()
	terrain.paint_tile(area(0.5, 0.5, 3, 2), 2)
	terrain.paint_tile(area(1.5, 1.5, 1, 2), 1)
	await draw()
	var wrong := 0
	for y in SIDE:
		for x in SIDE:
			var shown := nearest(picture.get_pixel(x, y), [RED, GREEN, BLUE])
			var weights := terrain.get_layer_weights(point_under(x, y))
			wrong += int(weights[shown] < 0.3)
	check_eq(wrong, 0)
	var pure := count_pixels(RED, PATCHY) + count_pixels(GREEN, PATCHY) + count_pixels(BLUE, PATCHY)
	check(pure > 0.93 * SIDE * SIDE, "the edges are crisp: %d" % pure)
	terrain.restore(bare)
	await draw()
	check_eq(count_pixels(RED, PATCHY), SIDE * SIDE)


func test_a_custom_shaders_uniforms_may_have_everyday_names():
	var terrain := add_terrain([RED, GREEN])
	terrain.paint_tile(area(4, 4, 8, 8), 1)
	terrain.material = probe("highground_layer_weight(1, at)")
	var names := "uniform int layer; uniform vec4 color; uniform sampler2D noise; varying vec3 at;"
	terrain.material.shader.code = terrain.material.shader.code.replace("varying vec3 at;", names)
	await draw()
	check_near(color_at(Vector3(8, 0, 8)), Color.WHITE, EXACT)
	check_near(color_at(Vector3(1, 0, 8)), Color.BLACK, EXACT)


func test_distant_edges_do_not_flicker_as_the_camera_moves():
	var terrain := add_even_terrain([Color.BLACK, Color.WHITE], 33)
	terrain.paint_tile(TerrainRegion.circle(Vector3(16, 0, 16), 11.0), 1)
	var before := await draw()
	camera.position.x += 0.1 * 32.0 / SIDE
	check_near(difference(await draw(), before), 0.0, 0.35, "a tenth of a pixel")


func test_each_set_of_corners_shows_its_piece_of_a_sheet():
	var compressed := sheet(piece_color)
	compressed.compress(Image.COMPRESS_S3TC)
	var uneven := sheet(piece_color)
	uneven.resize(70, 70, Image.INTERPOLATE_NEAREST)
	for image in [sheet(piece_color), sheet(piece_color, 2, 10), compressed, uneven]:
		var terrain := add_even_terrain([Color.BLACK, sheet_layer(image)], 13)
		for number in range(1, 15):
			for bit in range(4).filter(func(index): return number >> index & 1):
				set_tile(terrain, Vector2i(number % 4, number >> 2) * 3 + CORNERS[bit], 1)
		await draw()
		for number in range(1, 15):
			for bit in 4:
				var at := Vector2(number % 4, number >> 2) * 3 + Vector2(CORNERS[bit]) * 0.6
				var expected := piece_color(number) if number >> bit & 1 else Color.BLACK
				var message := "piece %d of %s" % [number, image.get_size()]
				check_near(color_at(Vector3(at.x + 0.2, 0, at.y + 0.2)), expected, 0.05, message)
		terrain.free()


func test_a_wide_sheet_shows_the_chosen_variation_or_else_early_ones_most():
	var terrain := add_even_terrain([RED, sheet_layer(sheet(piece_color, 2))])
	terrain.paint_tile(area(-1, -1, 18, 18), 1)
	await draw()
	var counts := range(16, 32).map(func(number): return count_pixels(piece_color(number), EXACT))
	check_eq(counts.reduce(func(a, b): return a + b), SIDE * SIDE, "no piece bleeds into the next")
	check(counts[0] > 3 * counts[15] and counts.count(0) < 3, str(counts))
	for variation in 16:
		set_tile(terrain, Vector2i(variation, 5), 1, variation)
	await draw()
	for variation in 16:
		check_near(color_at(Vector3(variation + 0.5, 0, 5.5)), piece_color(16 + variation), EXACT)


func test_a_sheet_has_no_fringe_and_does_not_bleed_at_any_distance():
	# Sheet and ground have one colour, and the pieces that are not used have another.
	var image := sheet(func(number): return RED if number in [6, 9] else GREEN, 1, 32)
	var terrain := add_even_terrain([GREEN, sheet_layer(image)], 257)
	terrain.paint_tile(TerrainRegion.circle(Vector3(128, 0, 128), 9.0), 1)
	for metres in [2.0, 21.0, 70.0, 250.0]:
		look_down(Vector3(128, 0, 128) if metres > 2 else Vector3(134.5, 0, 134.5), metres)
		await draw()
		check_eq(count_pixels(GREEN, EXACT), SIDE * SIDE, "%d m" % metres)


func test_a_sheets_alpha_shows_what_lies_beneath_in_order():
	var glass := plain_sheet_layer(Color(RED, 0.5))
	var terrain := add_even_terrain([GREY, GREEN, glass, BLUE])
	terrain.paint_tile(area(-1, -1, 18, 9.5), 3)
	terrain.paint_tile(area(3.5, -1, 14, 18), 2)
	terrain.paint_tile(area(11.5, -1, 6, 18), 1)
	await draw()
	check_near(color_at(Vector3(3.8, 0, 4)), RED.lerp(BLUE, 0.5), EXACT, "an edge piece")
	check_near(color_at(Vector3(8, 0, 4)), RED.lerp(BLUE, 0.5), EXACT, "over a tile")
	check_near(color_at(Vector3(8, 0, 12)), RED.lerp(GREY, 0.5), EXACT, "over layer 0")
	check_near(color_at(Vector3(11.9, 0, 4)), GREEN, EXACT, "under a tile")
	terrain.paint_layer(area(6, 2, 4, 4), 1)
	await draw()
	check_near(color_at(Vector3(8, 0, 4)), GREEN, EXACT, "under soft paint")


func test_a_sheet_shows_full_pieces_as_layer_0_as_soft_paint_and_on_walls():
	var terrain := add_even_terrain([sheet_layer(sheet(piece_color)), plain_sheet_layer(BLUE)])
	await draw()
	var counts := [0, 15].map(func(number): return count_pixels(piece_color(number), EXACT))
	check(counts.min() > 0 and counts[0] + counts[1] == SIDE * SIDE, str(counts))
	terrain.paint_layer(area(0, 0, 16, 16), 1)
	await draw()
	check_eq(count_pixels(BLUE, EXACT), SIDE * SIDE)
	terrain.palette.layers[1].tile_sheet = plain_sheet_layer(GREEN).tile_sheet
	terrain.paint_tile(area(-1, -1, 18, 18), 1)
	terrain.set_cliff_level(area(-1, -1, 18, 9.5), 2)
	look_from(Vector3.BACK, Vector3(8, 1, 8), 4.0)
	await draw()
	var wall := color_at(Vector3(8, 1, 8))
	check(wall.g > 2.0 * wall.r and wall.g > 2.0 * wall.b, str(wall))


func test_a_sheet_of_another_shape_warns_once_and_the_rest_draws():
	expect_warning("The tile sheet of layer 1 is 48 x 32 pixels")
	var odd := sheet_layer(quarters(Vector2i(48, 32)))
	odd.albedo = plain(GREEN)
	var terrain := add_even_terrain([RED, odd, plain_sheet_layer(BLUE)])
	terrain.paint_tile(area(2, 2, 4, 4), 1)
	await draw()
	terrain.paint_tile(area(10, 2, 4, 4), 2)
	await draw()
	check_near(color_at(Vector3(4, 0, 4)), GREEN, EXACT)
	check_near(color_at(Vector3(12, 0, 4)), BLUE, EXACT)


func test_the_example_sheet_among_the_default_layers():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(41, 41), 2.0)
	terrain.palette = load("res://addons/highground/default_palette/palette.tres").duplicate()
	terrain.palette.layers = terrain.palette.layers.duplicate()
	terrain.palette.layers[2] = load(COBBLES)
	add_child(terrain)
	for dab in [[30, 40, 7, 3], [48, 36, 7, 5], [40, 42, 5, 2], [40, 32, 4, 1], [50, 46, 1, 4]]:
		terrain.paint_tile(TerrainRegion.circle(Vector3(dab[0], 0, dab[1]), dab[2]), dab[3])
	terrain.paint_tile(area(39, 42, 2, 20), 2)
	var eye := Camera3D.new()
	eye.environment = environment
	eye.fov = 40.0
	add_child(eye)
	eye.look_at_from_position(Vector3(40, 26, 60), Vector3(40, 0, 40))
	picture = await screenshot("alike_tiles")
	var road := picture.get_pixelv(Vector2i(eye.unproject_position(Vector3(40, 0, 48))))
	check(road.s < 0.35, "%s is stone" % road)
