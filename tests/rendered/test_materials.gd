extends "res://rendered/stage.gd"
## Materials and shaders that replace the default one.

const CENTRE = Vector3(8, 0, 8)


func test_a_standard_material_replaces_ours_until_it_is_removed():
	var terrain := add_terrain([RED])
	await draw()
	var material := StandardMaterial3D.new()
	material.albedo_color = BLUE
	terrain.material = material
	terrain.raise(area(4, 4, 4, 4), 0.5)
	await draw()
	check_eq(count_pixels(BLUE, EXACT), SIDE * SIDE)
	terrain.material = null
	await draw()
	check_eq(count_pixels(RED, PATCHY), SIDE * SIDE)


func test_the_shipped_shader_draws_what_the_default_material_does():
	var terrain := add_terrain([GREY, GREEN], 65)
	terrain.paint_layer(TerrainRegion.circle(Vector3(20, 0, 20), 6.0), 1, 1.0, 8.0)
	var default := await draw()
	terrain.material = ShaderMaterial.new()
	terrain.material.shader = load(SHADER)
	check_near(difference(await draw(), default), 0.0, 0.01)
	terrain.material.set_shader_parameter("highground_variation", 0.0)
	var patches := difference(await draw(), default)
	check(patches > EXACT and patches < PATCHY, "patches are there, and slight: %s" % patches)


func test_a_custom_shader_follows_later_paint_and_palette_changes():
	var terrain := add_terrain([RED, layer_of(GREEN, {"roughness": 0.3})])
	terrain.material = probe("ground.roughness")
	await draw()
	check_near(color_at(CENTRE).g, 1.0, 0.02)
	terrain.paint_layer(area(0, 0, 16, 16), 1)
	await draw()
	check_near(color_at(CENTRE).g, 0.3, 0.02)
	terrain.palette.layers[1].roughness = 0.6
	await draw()
	check_near(color_at(CENTRE).g, 0.6, 0.02)


func test_a_custom_shader_can_take_a_layer_that_is_not_painted():
	var terrain := add_terrain([RED, layer_of(GREEN, {"roughness": 0.3})])
	terrain.material = probe("highground_layer_surface(1, at, up).roughness")
	await draw()
	check_near(color_at(CENTRE).g, 0.3, 0.02)


func test_two_terrains_that_share_a_material_keep_their_own_paint_and_palettes():
	var west := add_even_terrain([RED, GREEN])
	var east := add_terrain([BLUE, GREY])
	east.position.x = 16.0
	east.material = west.material
	west.paint_layer(area(0, 0, 16, 8), 1)
	east.paint_layer(area(16, 8, 16, 8), 1)
	look_down(Vector3(16, 0, 8), 32.0)
	await draw()
	check_near(color_at(Vector3(8, 0, 4)), GREEN, EXACT)
	check_near(color_at(Vector3(8, 0, 12)), RED, EXACT)
	check_near(color_at(Vector3(24, 0, 4)), BLUE, EXACT)
	check_near(color_at(Vector3(24, 0, 12)), GREY, EXACT)


func test_the_terrains_textures_are_not_saved_with_a_custom_material():
	var terrain := add_even_terrain([ImageTexture.create_from_image(quarters())])
	terrain.paint_layer(area(0, 0, 4, 4), 0)
	await draw()
	var path := temp_path("material.tres")
	check_eq(ResourceSaver.save(terrain.material, path), OK)
	check(not "Texture" in FileAccess.get_file_as_string(path))


func test_a_standard_materials_texture_is_upright_on_the_ground_and_on_walls():
	var terrain := add_terrain([Color.WHITE])
	raise_block(terrain)
	terrain.material = StandardMaterial3D.new()
	terrain.material.albedo_texture = ImageTexture.create_from_image(quarters())
	terrain.material.uv1_scale = Vector3.ONE * 3.0 / 16.0
	await draw()
	check_quarters(CENTRE, Vector3.RIGHT, Vector3.BACK, "from above")
	for side in SIDES:
		var centre: Vector3 = Vector3(8, 8.0 / 3.0, 8) + side * 3.5
		look_from(side, centre, 8.0)
		await draw()
		check_quarters(centre, camera.basis.x, Vector3.DOWN, "from %s" % side)


func test_a_standard_materials_normal_map_is_lit_as_a_layers_is():
	var layer := leaning_layer()
	var terrain := add_even_terrain([layer])
	raise_block(terrain)
	var ours := terrain.material
	var standard := StandardMaterial3D.new()
	standard.albedo_texture = layer.albedo
	standard.normal_enabled = true
	standard.normal_texture = layer.normal_map
	var sun := add_sun(Vector3.FORWARD)
	for side in [Vector3(1, 1, 1), Vector3(-1, 1, -1)]:
		look_from(side, Vector3(8, 4, 8), 16.0)
		sun.basis = Basis.looking_at(side * Vector3(-0.8, -1, -0.5))
		terrain.material = ours
		var expected := await draw()
		terrain.material = standard
		check_near(difference(await draw(), expected), 0.0, EXACT, "from %s" % side)


func test_a_shader_without_the_include_follows_its_own_parameters_and_code():
	var terrain := add_terrain([RED])
	var code := "shader_type spatial; uniform vec3 %s : source_color; void fragment() { ALBEDO = %s; }"
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	terrain.material = material
	for parameter in ["first", "second"]:
		material.shader.code = code % [parameter, parameter]
		for color in [GREEN, BLUE]:
			material.set_shader_parameter(parameter, color)
			await draw()
			check_near(color_at(CENTRE), color, EXACT, parameter)


func test_a_layers_specular_and_its_map_reach_the_shader():
	var wet := layer_of(GREEN, {"specular": 0.9})
	var terrain := add_terrain([RED, wet])
	terrain.material = probe("ground.specular")
	terrain.paint_layer(area(8, 0, 8, 16), 1)
	var shown := func(): return Vector2(color_at(Vector3(3, 0, 8)).g, color_at(Vector3(13, 0, 8)).g)
	await draw()
	check_near(shown.call(), Vector2(0.5, 0.9), 0.02)
	wet.specular_map = plain(Color(0.4, 1, 1))
	await draw()
	check_near(shown.call(), Vector2(0.5, 0.36), 0.02)


func test_a_cliffs_own_shader_gets_the_palette_and_follows_its_parameters():
	var terrain := add_terrain([RED, GREEN])
	terrain.palette.cliff_layer = 1
	terrain.set_cliff_level(area(0, 0, 8, 16), 2)
	look_from(Vector3.RIGHT, Vector3(8, 1, 8), 1.2)
	var built_in := await draw()
	check(color_at(Vector3(8, 1, 8)).g > 2 * color_at(Vector3(8, 1, 8)).r, "the rock is green")
	var material := ShaderMaterial.new()
	material.shader = load("res://addons/highground/shaders/cliff.gdshader")
	terrain.cliff_styles = [CliffStyle.new()]
	terrain.cliff_styles[0].wall_material = material
	check_near(share_changed(await draw(), built_in, EXACT), 0.0, 0.01)
	material.set_shader_parameter("highground_variation", 8.0)
	check(share_changed(await draw(), built_in, EXACT) > 0.3)
	check_eq(material.get_shader_parameter("highground_albedo"), null, "nothing is stored in it")


func test_ground_and_rock_can_take_no_shadows():
	var terrain := add_terrain([GREY])
	terrain.set_cliff_level(area(0, 0, 4, 16), 2)
	var sun := add_sun(Vector3(-0.5, -1, 0))
	sun.light_energy = 0.5
	var roof := MeshInstance3D.new()
	roof.mesh = BoxMesh.new()
	roof.mesh.size = Vector3(40, 1, 40)
	roof.position = CENTRE + Vector3.UP * 6
	roof.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	viewport.add_child(roof)
	sun.shadow_enabled = true
	for receives in [true, false, true]:
		terrain.receive_shadows = receives
		await draw()
		var dark := count_pixels(Color.BLACK, 0.05)
		check(dark > 0.95 * SIDE * SIDE if receives else dark < 0.01 * SIDE * SIDE, str(dark))


func test_an_exported_albedo_is_what_is_drawn():
	var terrain := add_terrain([layer_of(ImageTexture.create_from_image(quarters())), BLUE], 33)
	terrain.paint_layer(TerrainRegion.circle(Vector3(8, 0, 20), 5.0), 1)
	var path := temp_path("albedo.png")
	check_eq(TerrainExporter.new().export_albedo(path, terrain.data, terrain.palette), OK)
	var exported := Image.load_from_file(path)
	check_eq(exported.get_size(), Vector2i(SIDE, SIDE))
	check_near(share_changed(await draw(), exported, 0.08), 0.0, 0.03)
