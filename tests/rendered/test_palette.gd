extends "res://rendered/stage.gd"
## What a palette does with the textures it is given, and when it changes.

const CENTRE = Vector3(8, 0, 8)


class Unreadable:
	extends Texture2D

	func _get_width():
		return 4

	func _get_height():
		return 4


## Paints each layer as a band 8 m wide, and looks at them all.
func add_bands(layers: Array) -> TileTerrain:
	var terrain := add_even_terrain(layers, 8 * layers.size() + 1)
	for layer in layers.size():
		terrain.paint_layer(area(8 * layer, 0, 8, 8), layer)
	return terrain


func in_format(format: Image.Format, size: Vector2i) -> ImageTexture:
	var image := quarters(size)
	image.convert(format)
	return ImageTexture.create_from_image(image)


## Floating-point images hold linear colour.
func linear(format: Image.Format, size: Vector2i) -> ImageTexture:
	var image := quarters(size)
	image.convert(format)
	for y in size.y:
		for x in size.x:
			image.set_pixel(x, y, image.get_pixel(x, y).srgb_to_linear())
	return ImageTexture.create_from_image(image)


func test_the_tint_and_a_layers_color_multiply_its_albedo():
	var terrain := add_bands([Color(0.8, 0.8, 0.8), layer_of(null, {"albedo_color": GREEN})])
	terrain.palette.layers[0].albedo_color = Color(1, 0.5, 1)
	terrain.palette.tint = Color(1, 1, 0.5)
	await draw()
	check_near(color_at(Vector3(4, 0, 4)), Color(0.8, 0.4, 0.4), EXACT)
	check_near(color_at(Vector3(12, 0, 4)), Color(0.2, 0.8, 0.1), EXACT, "no texture")


func test_sizes_and_formats_mix():
	var mipmapped := quarters(Vector2i(128, 128))
	mipmapped.generate_mipmaps()
	var compressed := quarters(Vector2i(64, 64))
	check_eq(compressed.compress(Image.COMPRESS_S3TC), OK)
	var layers := [
		in_format(Image.FORMAT_RGB8, Vector2i(16, 16)),
		linear(Image.FORMAT_RGBAF, Vector2i(100, 36)),
		linear(Image.FORMAT_RGBAH, Vector2i(16, 200)),
		ImageTexture.create_from_image(mipmapped),
		ImageTexture.create_from_image(compressed),
		in_format(Image.FORMAT_L8, Vector2i(32, 32)),
	]
	add_bands(layers)
	viewport.size = Vector2i(256, 256)
	await draw()
	for layer in layers.size():
		for index in 4:
			var expected: Color = [RED, GREEN, BLUE, GREY][index]
			if layer == 5:
				expected = layers[5].get_image().get_pixel(index % 2 * 16, (index >> 1) * 16)
			var point := Vector3(8 * layer + 2 + index % 2 * 4, 0, 2 + (index >> 1) * 4)
			check_near(color_at(point), expected, EXACT, "layer %d" % layer)
	check_eq(layers[4].get_format(), Image.FORMAT_DXT1, "the user's texture is left alone")


func test_a_dark_floating_point_texture_keeps_its_shades():
	var dark := Color.from_rgba8(36, 27, 20)
	var image := Image.create_empty(4, 4, false, Image.FORMAT_RGBH)
	image.fill(dark.srgb_to_linear())
	var terrain := add_terrain([ImageTexture.create_from_image(image), dark])
	terrain.material = probe("min(ground.albedo * (OUTPUT_IS_SRGB ? 5.0 : 40.0), 1.0)")
	terrain.paint_layer(area(8, 0, 8, 16), 1)
	terrain.material.set_shader_parameter("highground_variation", 0.0)
	await draw()
	check_near(color_at(Vector3(4, 0, 8)), color_at(Vector3(12, 0, 8)), 0.04)


func test_photographs_are_drawn_as_they_are():
	if not samples_dir():
		skip("HIGHGROUND_SAMPLES is not set")
		return
	var files := ["ground037_alb_ht.png", "rock023_alb_ht.png", "rock023_nrm_rgh.png"]
	var images := files.map(
		func(file): return Image.load_from_file(samples_dir().path_join("textures/" + file))
	)
	var textures := images.map(ImageTexture.create_from_image)
	var packed := TileTerrainLayer.ROUGHNESS_SOURCE_NORMAL_ALPHA
	var rock := layer_of(textures[1], {"normal_map": textures[2], "roughness_source": packed})
	var terrain := add_even_terrain([textures[0], rock], 25)
	terrain.paint_layer(area(12, 0, 12, 24), 1)
	for index in 3:
		if index == 2:
			terrain.material = probe("ground.roughness")
		look_down(Vector3(20 if index else 4, 0, 4), 8.0)
		await draw()
		for halving in 3:
			images[index].shrink_x2()
		var total := 0.0
		for y in SIDE:
			for x in SIDE:
				var texel: Color = images[index].get_pixel(x, y)
				var expected := Color(texel.a, texel.a, texel.a) if index == 2 else texel
				total += distance(picture.get_pixel(x, y), expected)
		check_near(total / (SIDE * SIDE), 0.0, 0.02, files[index])


func test_texture_size_sets_how_much_detail_is_kept():
	var stripes := Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	for x in range(0, 64, 4):
		stripes.fill_rect(Rect2i(x, 0, 2, 64), Color.WHITE)
	var terrain := add_even_terrain([ImageTexture.create_from_image(stripes), RED])
	look_down(Vector3(4, 0, 4), 4.0)
	await draw()
	check(count_pixels(Color.WHITE, 0.1) > 0.2 * SIDE * SIDE, "0 takes the largest texture's size")
	terrain.palette.texture_size = 8
	await draw()
	check_eq(count_pixels(GREY, 0.1), SIDE * SIDE, "stripes too fine to keep are averaged")


func test_an_enlarged_texture_repeats_without_a_line():
	var terrain := add_even_terrain([ImageTexture.create_from_image(quarters(Vector2i(6, 6)))])
	look_down(CENTRE, 4.0)
	var as_it_is := await draw()
	terrain.palette.texture_size = 256
	check_near(difference(await draw(), as_it_is), 0.0, 0.1)


func test_an_unreadable_texture_warns_and_the_rest_draw():
	expect_warning("albedo texture of layer 1")
	var broken := layer_of(Unreadable.new(), {"albedo_color": BLUE})
	add_bands([RED, broken, GREEN])
	await draw()
	for layer in 3:
		check_near(color_at(Vector3(8 * layer + 4, 0, 4)), [RED, BLUE, GREEN][layer], EXACT)


func test_a_missing_layer_or_texture_warns_and_is_grey_and_the_rest_draw():
	expect_warning("Layer 1 of the palette is empty")
	expect_warning("Layer 3 of the palette has no albedo")
	var terrain := add_bands([RED, BLUE, GREEN, BLUE])
	terrain.palette.layers[3].albedo = null
	var layers := terrain.palette.layers.duplicate()
	layers[1] = null
	terrain.palette.layers = layers
	await draw()
	for layer in 4:
		check_near(color_at(Vector3(8 * layer + 4, 0, 4)), [RED, GREY, GREEN, GREY][layer], EXACT)


func test_unreadable_normal_and_roughness_maps_warn_and_the_albedo_draws():
	expect_warning("normal texture of layer 0")
	expect_warning("roughness texture of layer 0")
	var maps := {"normal_map": PlaceholderTexture2D.new(), "roughness_map": Unreadable.new()}
	add_even_terrain([layer_of(GREEN, maps)])
	await draw()
	check_near(color_at(CENTRE), GREEN, EXACT)


func test_paint_beyond_the_palettes_last_layer_is_grey():
	var terrain := add_even_terrain([RED])
	terrain.paint_layer(area(8, 0, 8, 16), 9)
	await draw()
	check_near(color_at(Vector3(4, 0, 8)), RED, EXACT)
	check_near(color_at(Vector3(12, 0, 8)), GREY, EXACT)


func test_changes_to_a_palette_show_at_once():
	var terrain := add_even_terrain([RED])
	await draw()
	terrain.palette.layers[0].albedo = plain(GREEN)
	await draw()
	check_near(color_at(CENTRE), GREEN, EXACT, "another texture")
	terrain.palette.layers[0].albedo.set_image(plain(BLUE).get_image())
	await draw()
	check_near(color_at(CENTRE), BLUE, EXACT, "another image in the texture")
	terrain.palette.layers = [layer_of(GREY)]
	await draw()
	check_near(color_at(CENTRE), GREY, EXACT, "another layer")
	terrain.palette = palette_of([RED])
	await draw()
	check_near(color_at(CENTRE), RED, EXACT, "another palette")


func test_a_layer_appended_in_place_shows():
	var terrain := add_even_terrain([RED])
	await draw()
	terrain.palette.layers.append(layer_of(GREEN))
	terrain.paint_layer(area(0, 0, 16, 16), 1)
	await draw()
	check_near(color_at(CENTRE), GREEN, EXACT)


func test_a_noise_texture_shows_when_it_has_been_generated():
	var texture := NoiseTexture2D.new()
	texture.noise = FastNoiseLite.new()
	texture.color_ramp = Gradient.new()
	texture.color_ramp.colors = [GREEN, GREEN]
	add_even_terrain([texture]).commit()
	check_eq(texture.get_image(), null, "it is not ready yet")
	await texture.changed
	await draw()
	check_near(color_at(CENTRE), GREEN, EXACT)
	texture.color_ramp.colors = [BLUE, BLUE]
	await texture.changed
	await draw()
	check_near(color_at(CENTRE), BLUE, EXACT, "generated again on a thread")


func test_without_a_palette_the_six_default_textures_are_drawn():
	var terrain := add_bands([RED, RED, RED, RED, RED, RED])
	terrain.palette = null
	var names := ["grass", "dirt", "rock", "sand", "snow", "paving"]
	for layer in 6:
		look_down(Vector3(8 * layer + 4, 0, 4), 5.0)
		await draw()
		var path := "res://addons/highground/default_palette/%s_albedo.png" % names[layer]
		var source: Image = load(path).get_image()
		for image in [source, picture]:
			while image.get_width() > 1:
				image.shrink_x2()
		check_near(picture.get_pixel(0, 0), source.get_pixel(0, 0), EXACT, names[layer])
