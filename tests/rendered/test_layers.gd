extends "res://rendered/stage.gd"
## A layer's settings: tiling, projection, normals and roughness.


func quartered_layer(settings: Dictionary) -> TileTerrainLayer:
	return layer_of(ImageTexture.create_from_image(quarters()), settings)


func normal_at(point: Vector3) -> Vector3:
	var color := color_at(point)
	return Vector3(color.r, color.g, color.b) * 2.0 - Vector3.ONE


func test_tiling_is_in_metres_whatever_the_cell_size():
	for cell_size in [0.5, 4.0]:
		var terrain := add_even_terrain([quartered_layer({})], 33, cell_size)
		look_down(Vector3(8, 0, 8), 16.0)
		for tiling in [3.0, 8.0]:
			terrain.palette.layers[0].tiling = tiling
			await draw()
			var centre: Vector3 = Vector3(1.5, 0, 0.5) * tiling
			var message := "%s m on cells of %s m" % [tiling, cell_size]
			check_quarters(centre, Vector3.RIGHT * tiling / 4, Vector3.BACK * tiling / 4, message)
		terrain.free()


func test_walls_show_the_cliff_layer_upright_and_unmirrored():
	var terrain := add_even_terrain([Color.WHITE, quartered_layer({"tiling": 16.0 / 3.0})])
	terrain.palette.cliff_layer = 1
	raise_block(terrain)
	for side in SIDES:
		var centre: Vector3 = Vector3(8, 8.0 / 3.0, 8) + side * 3.5
		look_from(side, centre, 8.0)
		await draw()
		check_quarters(centre, camera.basis.x, Vector3.DOWN, "from %s" % side)
	look_down(Vector3(8, 0, 8), 16.0)
	await draw()
	check_eq(count_pixels(Color.WHITE, EXACT), SIDE * SIDE, "the ground keeps its paint")


func test_without_a_cliff_layer_paint_runs_down_the_wall():
	var terrain := add_even_terrain([RED, GREEN])
	raise_block(terrain)
	terrain.paint_layer(area(8, 0, 8, 16), 1)
	look_from(Vector3.BACK, Vector3(8, 4, 11.5), 8.0)
	await draw()
	check_near(color_at(Vector3(6, 3, 11.5)), RED, EXACT)
	check_near(color_at(Vector3(10, 3, 11.5)), GREEN, EXACT)


func test_only_a_triplanar_layer_is_laid_sideways_on_a_steep_slope():
	var terrain := add_even_terrain([quartered_layer({"tiling": 8.0})])
	sculpt(terrain, func(_x, z): return 4.0 * (8 - z))
	look_from(Vector3.BACK, Vector3(4, 4, 7), 8.0)
	await draw()
	# From above, this stretch lies wholly in the image's lower half.
	check_near(color_at(Vector3(2, 6, 6.5)), BLUE, EXACT)
	check_near(color_at(Vector3(2, 2, 7.5)), BLUE, EXACT)
	terrain.palette.layers[0].triplanar = true
	await draw()
	check_quarters(Vector3(4, 4, 7), Vector3.RIGHT * 2, Vector3.DOWN * 2, "triplanar")


func test_lighting_equals_a_standard_materials_with_the_same_maps():
	var layer := leaning_layer({"roughness": 0.5})
	add_even_terrain([layer])
	var standard := StandardMaterial3D.new()
	standard.albedo_texture = layer.albedo
	standard.normal_enabled = true
	standard.normal_texture = layer.normal_map
	standard.roughness = layer.roughness
	var sample := MeshInstance3D.new()
	sample.mesh = PlaneMesh.new()
	sample.material_override = standard
	sample.position = Vector3(4, 0.01, 4)
	sample.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	viewport.add_child(sample)
	var sun := add_sun(Vector3.FORWARD)
	var brightness := []
	for side in SIDES:
		# Compatibility lights in another way when there are shadows.
		sun.shadow_enabled = side.x != 0
		sun.basis = Basis.looking_at(Vector3.DOWN - side)
		await draw()
		check_near(color_at(Vector3(12, 0, 12)), color_at(sample.position), 0.02, str(side))
		brightness.append(color_at(sample.position).g)
	check(brightness.max() - brightness.min() > 0.2, "the map matters")


func test_normal_strength_scales_the_slope():
	var terrain := add_terrain([leaning_layer()])
	terrain.material = probe("global_normal * 0.5 + 0.5")
	for strength in [0.0, 0.5, 1.0, 2.0]:
		terrain.palette.layers[0].normal_strength = strength
		await draw()
		var expected := Vector3(LEAN.x * strength, LEAN.z, -LEAN.y * strength).normalized()
		check_near(normal_at(Vector3(8, 0, 8)), expected, 0.05, "strength %s" % strength)


func test_a_layer_without_a_normal_map_is_flat_beside_one_with():
	var terrain := add_terrain([leaning_layer(), GREY])
	terrain.material = probe("global_normal * 0.5 + 0.5")
	terrain.paint_layer(area(8, 0, 8, 16), 1)
	await draw()
	check_near(normal_at(Vector3(4, 0, 8)), Vector3(LEAN.x, LEAN.z, -LEAN.y), 0.05)
	check_near(normal_at(Vector3(12, 0, 8)), Vector3.UP, 0.03)


func test_normal_maps_lean_the_same_way_on_every_wall_of_a_turned_node():
	var terrain := add_terrain([leaning_layer()])
	terrain.material = probe("global_normal * 0.5 + 0.5")
	raise_block(terrain)
	terrain.rotation.y = 0.9
	for side in SIDES:
		var centre := terrain.to_global(Vector3(8, 4, 8) + side * 3.5)
		look_from(terrain.basis * side, centre, 4.0)
		await draw()
		check_near(normal_at(centre), camera.basis * LEAN, 0.06, "from %s" % side)


func test_a_normal_map_on_a_slope_is_that_of_bumps_pushed_out_of_it():
	var terrain := add_terrain([leaning_layer()])
	terrain.material = probe("global_normal * 0.5 + 0.5")
	sculpt(terrain, func(x, z): return 0.6 * x - 0.3 * z)
	await draw()
	# The map is the normal of a height that falls by this much a metre east and south.
	var fall := Vector2(LEAN.x, -LEAN.y) / LEAN.z
	var slope := Vector3(-0.6, 1, 0.3).normalized()
	var east := Vector3(1, 0.6, 0) - slope * fall.x
	var south := Vector3(0, -0.3, 1) - slope * fall.y
	check_near(normal_at(Vector3(8, 0, 8)), south.cross(east).normalized(), 0.05)


func test_roughness_is_the_factor_times_the_chosen_source():
	var layer := layer_of(Color(0.5, 0.5, 0.5, 0.8))
	layer.normal_map = plain(Color(0.5, 0.5, 1.0, 0.95))
	add_terrain([layer]).material = probe("ground.roughness")
	layer.roughness = 0.6
	await draw()
	check_near(color_at(Vector3(8, 0, 8)).g, 0.6, 0.02, "no map")
	layer.roughness_map = plain(Color(0.3, 0.42, 0.55, 0.67))
	var sources := {
		TileTerrainLayer.ROUGHNESS_SOURCE_RED: 0.3,
		TileTerrainLayer.ROUGHNESS_SOURCE_GREEN: 0.42,
		TileTerrainLayer.ROUGHNESS_SOURCE_BLUE: 0.55,
		TileTerrainLayer.ROUGHNESS_SOURCE_ALPHA: 0.67,
		TileTerrainLayer.ROUGHNESS_SOURCE_ALBEDO_ALPHA: 0.8,
		TileTerrainLayer.ROUGHNESS_SOURCE_NORMAL_ALPHA: 0.95,
	}
	for source in sources:
		layer.roughness_source = source
		await draw()
		check_near(color_at(Vector3(8, 0, 8)).g, 0.6 * sources[source], 0.02, "source %d" % source)


func test_a_layers_maps_may_differ_in_size_and_format():
	var normals := leaning_layer().normal_map.get_image()
	normals.resize(64, 32)
	check_eq(normals.compress(Image.COMPRESS_S3TC, Image.COMPRESS_SOURCE_NORMAL), OK)
	# Roughness is data, so a floating-point map is not given the sRGB curve.
	var roughness := Image.create_empty(7, 3, false, Image.FORMAT_RF)
	roughness.fill(Color(0.4, 0, 0))
	var layer := layer_of(GREY)
	layer.normal_map = ImageTexture.create_from_image(normals)
	layer.roughness_map = ImageTexture.create_from_image(roughness)
	var terrain := add_terrain([layer])
	terrain.material = probe("global_normal.xz * 0.5 + 0.5, ground.roughness")
	await draw()
	check_near(color_at(Vector3(8, 0, 8)), Color(0.5 + LEAN.x / 2, 0.5 - LEAN.y / 2, 0.4), EXACT)
