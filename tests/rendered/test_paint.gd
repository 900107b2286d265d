extends "res://rendered/stage.gd"
## What is drawn where paint is, against the queries.


func sixteen_colors() -> Array:
	var colors := []
	for index in 16:
		var steps := Vector3(index % 3, floori(index / 3.0) % 3, floori(index / 9.0))
		colors.append(Color(0.1 + 0.35 * steps.x, 0.1 + 0.35 * steps.y, 0.1 + 0.5 * steps.z))
	return colors


func scribble(terrain: TileTerrain, centre: Vector3, reach: float, layers: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 7
	for dab in 60:
		var offset := Vector3(random.randf_range(-1, 1), 0, random.randf_range(-1, 1)) * reach
		var region := TerrainRegion.circle(centre + offset, random.randf_range(0.05, 0.2) * reach)
		terrain.paint_layer(region, dab % layers, random.randf_range(0.5, 1.0), 0.2 * reach)


## The picture must be of a probe of the weights of layers 0, 5 and 15.
func check_weights(terrain: TileTerrain, message: String) -> void:
	var blended := check_probed_weights(terrain, 15, message)
	check(blended > 50, message + ": the view holds blends")


func weights_probe() -> ShaderMaterial:
	var weights := [0, 5, 15].map(func(layer): return "highground_layer_weight(%d, at)" % layer)
	return probe("0.2 + 0.8 * vec3(%s)" % ", ".join(weights))


func paint_across(terrain: TileTerrain, corner: Vector3) -> void:
	terrain.paint_layer(TerrainRegion.circle(corner + Vector3(-1.3, 0, 0.4), 0.5), 5, 1.0, 3.0)
	terrain.paint_layer(TerrainRegion.circle(corner + Vector3(1.1, 0, -0.8), 0.5), 15, 1.0, 2.5)


func test_each_of_sixteen_layers_shows_where_it_is_painted():
	var colors := sixteen_colors()
	var terrain := add_terrain(colors)
	for layer in 16:
		terrain.paint_layer(area(layer % 4 * 4 + 1, (layer >> 2) * 4 + 1, 2, 2), layer)
	await draw()
	for layer in 16:
		var centre := Vector3(layer % 4 * 4 + 2, 0, (layer >> 2) * 4 + 2)
		check_eq(terrain.get_layer(centre), layer)
		check_near(color_at(centre), colors[layer], PATCHY, "layer %d" % layer)


func test_the_layer_that_shows_most_is_the_one_that_get_layer_names():
	# One layer is white at a time, so a pixel's brightness is that layer's share.
	var terrain := add_even_terrain(
		[Color.BLACK, Color.BLACK, Color.BLACK, Color.BLACK, Color.BLACK]
	)
	scribble(terrain, Vector3(8, 0, 8), 8.0, 5)
	var shares := []
	for layer in terrain.palette.layers:
		layer.albedo = plain(Color.WHITE)
		shares.append(await draw())
		layer.albedo = plain(Color.BLACK)
	var wrong := 0
	var worst_total := 0.0
	for y in SIDE:
		for x in SIDE:
			var shown := shares.map(func(image): return image.get_pixel(x, y).g)
			wrong += int(shown[terrain.get_layer(point_under(x, y))] < shown.max() - EXACT)
			worst_total = maxf(worst_total, absf(shown.reduce(func(a, b): return a + b) - 1.0))
	check_eq(wrong, 0)
	check_near(worst_total, 0.0, 0.15, "no dark or bright specks where layers meet")


func test_a_bright_busy_texture_does_not_gain_ground_on_a_dark_plain_one():
	var checks := Image.create_empty(16, 16, false, Image.FORMAT_RGB8)
	checks.fill(Color(1, 0, 0))
	checks.fill_rect(Rect2i(0, 0, 8, 16), Color(0.6, 0, 0))
	var terrain := add_even_terrain([Color(0, 0, 0.4), ImageTexture.create_from_image(checks)])
	var flat := terrain.snapshot()
	for strength in [0.35, 0.65]:
		terrain.restore(flat)
		terrain.paint_layer(area(0, 0, 16, 16), 1, strength)
		await draw()
		var dark_share := 0.0
		for x in SIDE:
			dark_share += picture.get_pixel(x, 64).b / 0.4 / SIDE
		check_eq(int(dark_share < 0.5), terrain.get_layer(Vector3(8, 0, 8)), str(dark_share))


func test_finer_paint_draws_finer_lines():
	for resolution in [1, 2, 4]:
		var terrain := add_terrain([RED, GREEN], 5)
		terrain.data.paint_resolution = resolution
		terrain.paint_layer(area(1.99, 0, 0.02, 4), 1)
		await draw()
		var width := 0.0
		for x in SIDE:
			width += nearest(picture.get_pixel(x, 64), [RED, GREEN]) * 4.0 / SIDE
		check_near(width, 1.0 / resolution, 0.04, "resolution %d" % resolution)
		check_near(color_at(Vector3(2, 0, 2)), GREEN, PATCHY)
		terrain.free()


func test_paint_has_no_seam_where_four_tiles_meet():
	for resolution in [1, 2, 4]:
		var terrain := add_terrain(sixteen_colors(), 100, 0.5)
		terrain.material = weights_probe()
		terrain.data.paint_resolution = resolution
		paint_across(terrain, Vector3(32, 0, 32))
		look_down(Vector3(32, 0, 32), 8.0)
		await draw()
		check_weights(terrain, "resolution %d" % resolution)
		terrain.free()


func test_paint_that_ends_on_a_tiles_border_fades_into_the_unpainted_tile():
	var terrain := add_terrain(sixteen_colors(), 130)
	terrain.material = weights_probe()
	terrain.paint_layer(area(64, 64, 1, 1), 15)
	terrain.paint_layer(area(62, 62, 1, 1), 5)
	look_down(Vector3(64, 0, 64), 6.0)
	await draw()
	check_weights(terrain, "on the border")


func test_paint_reaches_the_far_corner_of_the_map():
	for samples in [65, 66, 71]:
		var terrain := add_terrain(sixteen_colors(), samples)
		terrain.material = weights_probe()
		var corner := Vector3(samples - 1, 0, samples - 1)
		paint_across(terrain, corner - Vector3(2, 0, 1))
		look_down(corner - Vector3(3, 0, 3), 6.0)
		await draw()
		check_weights(terrain, "%d samples" % samples)
		terrain.free()


func test_paint_has_no_seam_on_a_map_longer_than_2049_samples():
	var terrain := add_terrain(sixteen_colors())
	terrain.data = TileTerrainData.create(Vector2i(4200, 20))
	terrain.material = weights_probe()
	for x in [64, 2048, 2112, 4096]:
		paint_across(terrain, Vector3(x, 0, 10))
	for x in [64, 2048, 2112, 4096]:
		look_down(Vector3(x, 0, 10), 8.0)
		await draw()
		check_weights(terrain, "at %d m" % x)


func test_more_than_256_tiles_can_be_painted():
	var terrain := add_terrain([RED, GREEN, BLUE])
	terrain.data = TileTerrainData.create(Vector2i(64 * 300 + 1, 3))
	for tile in 300:
		terrain.paint_layer(area(64 * tile + 30, 0, 4, 2), 1 + int(tile % 7 == 0))
	for tile in [0, 254, 255, 256, 259, 299]:
		var centre := Vector3(64 * tile + 32, 0, 1)
		look_down(centre, 16.0)
		await draw()
		check_near(color_at(centre), BLUE if tile % 7 == 0 else GREEN, PATCHY, "tile %d" % tile)
		check_near(color_at(centre + Vector3(5, 0, 0)), RED, PATCHY, "beside tile %d" % tile)


func test_paint_added_later_keeps_what_was_there_and_restore_removes_it():
	var colors := sixteen_colors()
	var terrain := add_terrain(colors, 129)
	var unpainted := terrain.snapshot()
	var dabs := {1: Vector3(30, 0, 30), 6: Vector3(100, 0, 30), 15: Vector3(30, 0, 100)}
	for layer in dabs:
		terrain.paint_layer(TerrainRegion.circle(dabs[layer], 6.0), layer)
		await draw()
	for layer in dabs:
		check_near(color_at(dabs[layer]), colors[layer], PATCHY)
	terrain.restore(unpainted)
	await draw()
	check_eq(count_pixels(colors[0], PATCHY), SIDE * SIDE)


func test_paint_stays_in_place_when_the_resolution_or_cell_size_changes():
	var terrain := add_even_terrain([RED, GREEN])
	terrain.paint_layer(area(8, 0, 8, 4), 1)
	for setting in [["paint_resolution", 4], ["cell_size", 0.5], ["paint_resolution", 2]]:
		await draw()
		terrain.data.set(setting[0], setting[1])
		await draw()
		var cell := terrain.data.cell_size
		check_near(color_at(Vector3(10, 0, 2) * cell), GREEN, EXACT, str(setting))
		check_near(color_at(Vector3(6, 0, 2) * cell), RED, EXACT, str(setting))
		check_near(color_at(Vector3(10, 0, 6) * cell), RED, EXACT, str(setting))
