extends "stage.gd"
## The colour map and the normal map.

const YELLOW = Color(0.9, 0.7, 0.1)


## Sets each texel's normal to `normal.call(point)`.
func set_normals(terrain: TileTerrain, normal: Callable, as_detail := false) -> void:
	var normals := PackedVector3Array()
	var size := terrain.data.get_paint_size()
	var step := terrain.data.cell_size / terrain.data.paint_resolution
	for z in size.y:
		for x in size.x:
			normals.append(normal.call(Vector3(x, 0, z) * step))
	terrain.data.set_normal_block(Rect2i(Vector2i.ZERO, size), normals, as_detail)


func normal_at(point: Vector3) -> Vector3:
	var color := color_at(point)
	return Vector3(color.r, color.g, color.b) * 2.0 - Vector3.ONE


func test_paint_and_tiles_hide_the_colour_until_they_are_tinted():
	var sheet := layer_of(null, {"tile_sheet": plain(RED)})
	var terrain := add_even_terrain([GREEN, BLUE, sheet], 25)
	terrain.paint_layer(area(6, 2, 3, 6), 1)
	terrain.paint_layer(area(11, 2, 3, 6), 0)
	terrain.paint_tile(area(16, 2, 3, 6), 1)
	terrain.paint_tile(area(21, 2, 3, 6), 2)
	await draw()
	terrain.paint_color(area(0, 0, 24, 10), YELLOW)
	terrain.paint_color(area(0, 14, 24, 4), YELLOW, 0.5)
	for tint in [0.0, 0.5, 1.0]:
		terrain.color_map_tint = tint
		await draw()
		check_near(color_at(Vector3(2, 0, 5)), YELLOW, EXACT, "bare ground")
		for index in 4:
			var expected: Color = [BLUE, GREEN, BLUE, RED][index].lerp(YELLOW, tint)
			var found := color_at(Vector3(7.5 + 5 * index, 0, 5))
			check_near(found, expected, EXACT, "patch %d at %s" % [index, tint])
		check_near(color_at(Vector3(9, 0, 16)), GREEN.lerp(YELLOW, 0.5), EXACT, "half a coat")
		check_near(color_at(Vector3(9, 0, 22)), GREEN, EXACT, "no colour")
	terrain.erase_color(area(0, 0, 24, 24))
	await draw()
	check_near(color_at(Vector3(2, 0, 5)), GREEN, EXACT, "erased")


func test_colour_is_where_the_query_says_across_pages_and_beside_more_planes():
	var terrain := add_even_terrain(range(16).map(func(_layer): return GREY), 130)
	terrain.data.paint_resolution = 2
	look_down(Vector3(64, 0, 64), 8.0)
	terrain.paint_color(TerrainRegion.circle(Vector3(63, 0, 65), 0.5), RED, 1.0, 3.0)
	terrain.paint_color(TerrainRegion.circle(Vector3(66, 0, 63), 0.5), BLUE, 0.8, 2.0)
	for stage in 2:
		await draw()
		var worst := 0.0
		for y in range(0, SIDE, 3):
			for x in SIDE:
				var color := terrain.get_color(point_under(x, y))
				worst = maxf(worst, distance(picture.get_pixel(x, y), GREY.blend(color)))
		check_near(worst, 0.0, EXACT, "stage %d" % stage)
		terrain.paint_layer(area(10, 10, 4, 4), 15)
		terrain.data.set_normal_block(Rect2i(2, 2, 1, 1), [Vector3.ONE])


func test_the_first_layers_grain_shows_close_up_only():
	var stripes := Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
	stripes.fill(Color(0.2, 0.4, 0.1))
	stripes.fill_rect(Rect2i(0, 0, 32, 64), Color(0.3, 0.6, 0.15))
	var terrain := add_even_terrain([ImageTexture.create_from_image(stripes)], 129)
	terrain.paint_color(area(0, 0, 128, 128), GREY)
	await draw()
	check_eq(count_pixels(GREY, EXACT), SIDE * SIDE, "from afar")
	look_down(Vector3(4, 0, 4), 8.0)
	await draw()
	check_near(color_at(Vector3(2, 0, 4)), Color(0.59, 0.59, 0.59), EXACT)
	check_near(color_at(Vector3(6, 0, 4)), Color(0.41, 0.41, 0.41), EXACT)


func test_a_cliff_layer_keeps_its_colour():
	var terrain := add_even_terrain([GREEN, BLUE])
	raise_block(terrain)
	terrain.paint_color(area(0, 0, 16, 16), YELLOW)
	terrain.color_map_tint = 1.0
	look_from(Vector3.BACK, Vector3(8, 4, 8), 16.0)
	await draw()
	check_near(color_at(Vector3(8, 4, 12)), YELLOW, EXACT, "it runs down with the paint")
	terrain.palette.cliff_layer = 1
	await draw()
	check_near(color_at(Vector3(8, 4, 12)), BLUE, EXACT)


func test_the_normal_map_leans_the_ground_and_counts_a_slope_once():
	var terrain := add_terrain([GREY, GREY])
	terrain.material = probe("global_normal * 0.5 + 0.5")
	terrain.paint_layer(area(0, 0, 16, 6), 1)
	var slope := Vector3(-0.5, 1, 0).normalized()
	sculpt(terrain, func(x, _z): return x * 0.5)
	set_normals(terrain, func(_at): return slope)
	await draw()
	check_near(normal_at(Vector3(8, 0, 8)), slope, 2 * EXACT, "baked from the heights")
	set_normals(terrain, func(at): return Vector3(0, 1, -0.6 if at.z < 8 else 0.6), true)
	await draw()
	check_near(normal_at(Vector3(8, 0, 3)), Vector3(-0.5, 1, -0.6).normalized(), 2 * EXACT)
	check_near(normal_at(Vector3(8, 0, 12)), Vector3(-0.5, 1, 0.6).normalized(), 2 * EXACT)


func test_pictures_of_coloured_land():
	var noise := TerrainNoise.new()
	noise.height = 6
	noise.feature_size = 90
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.from_noise(Vector2i(161, 161), noise)
	terrain.data.paint_resolution = 2
	terrain.collision_enabled = false
	viewport.add_child(terrain)
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var crops := [
		YELLOW.darkened(0.2), Color(0.4, 0.3, 0.2), Color(0.25, 0.4, 0.2), Color(0.5, 0.4, 0.6)
	]
	for field in 40:
		var plot := area(field % 8 * 20 + 1, (field >> 3) * 24 + 41, 18, 22)
		terrain.paint_color(plot, crops[random.randi() % 4], 1.0, 0.5)
	set_normals(
		terrain, func(at): return Vector3(sin(at.x * 3) * 0.5 * int(at.z > 112), 1, 0), true
	)
	terrain.paint_layer(area(0, 110, 160, 3), 1, 1.0, 1.5)
	terrain.paint_tile(area(88, 114, 4, 46), 5)
	terrain.set_cliff_level(TerrainRegion.circle(Vector3(72, 0, 100), 6.0), 3)

	viewport.size = Vector2i(640, 360)
	add_sun(Vector3(0.75, -0.65, -0.2))
	environment.ambient_light_color = Color(0.4, 0.45, 0.55)
	environment.background_color = Color(0.6, 0.74, 0.9)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.fov = 50.0
	var target := Vector3(80, terrain.get_height(Vector3(80, 0, 112)), 112)
	var views := {"far": Vector3(0, 42, 58), "close": Vector3(4, 11, 18)}
	for view in views:
		camera.look_at_from_position(target + views[view], target)
		await draw()
		picture.save_png(run_options["screenshots"].path_join("alike_colors_%s.png" % view))
	var road := color_at(target)
	terrain.erase_color(area(0, 0, 160, 160))
	var coloured := picture
	await draw()
	check(difference(coloured, picture) > 0.2)
	check_near(color_at(target), road, EXACT, "the road lies over the fields")
