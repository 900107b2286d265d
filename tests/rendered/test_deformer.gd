extends "stage.gd"


func add_deformer(shape: Shape3D, at: Vector3) -> TerrainDeformer:
	var deformer := TerrainDeformer.new()
	deformer.shape = shape
	deformer.position = at
	viewport.add_child(deformer)
	return deformer


func ball(radius: float) -> SphereShape3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return shape


func photograph(title: String, target: Vector3):
	add_sun(Vector3(0.65, -0.65, -0.4))
	environment.ambient_light_color = Color.WHITE
	environment.ambient_light_energy = 0.4
	environment.background_color = Color(0.55, 0.7, 0.85)
	viewport.size = Vector2i(1100, 500)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.fov = 26
	camera.look_at_from_position(target + Vector3(0, 34, 39), target)
	await draw()
	check_eq(picture.save_png(run_options["screenshots"].path_join(title + ".png")), OK)


func test_the_debug_view_marks_samples_and_texels():
	add_even_terrain([Color.BLACK], 9)
	var deformer := add_deformer(ball(2.1), Vector3(4, 1.9, 4))
	deformer.debug_samples = true
	await draw()
	check_near(color_at(Vector3(4.5, 0, 4.5)), Color.BLACK, EXACT)
	check_near(color_at(Vector3(5, 0, 5)), Color(1.0, 0.8, 0.1), PATCHY)
	check_near(color_at(Vector3(6, 0, 6)), Color(0.8, 0.8, 0.8), PATCHY)
	deformer.position.y = 1
	await draw()
	check_near(color_at(Vector3(5, 0, 5)), Color(1.0, 0.15, 0.1), PATCHY)
	deformer.debug_samples = false
	deformer.debug_texels = true
	await draw()
	check(color_at(Vector3(5, 0, 5)).b > 0.5)
	check_near(color_at(Vector3(6, 0, 6)), Color.BLACK, EXACT)
	deformer.debug_texels = false
	await draw()
	check_near(color_at(Vector3(5, 0, 5)), Color.BLACK, EXACT)


func test_a_field_of_deformations():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(193, 129), 0.25)
	viewport.add_child(terrain)
	var shell := add_deformer(ball(3.5), Vector3(9, 1.5, 10))
	shell.paint_padding = 0.5
	shell.paint_falloff = 2.5
	shell.displace()
	shell.paint()

	var egg := add_deformer(ball(2), Vector3(24, 3.5, 8))
	egg.rim_width = 5
	egg.embrace()
	var pad := add_deformer(BoxShape3D.new(), Vector3(38, 0, 9))
	pad.basis = Basis(Vector3.UP, 0.5).scaled_local(Vector3(8, 2, 5))
	pad.paint_layer = 5
	for operation in ["add", "smooth", "smooth", "paint"]:
		pad.call(operation)

	var wheel := add_deformer(ball(1), Vector3.ZERO)
	wheel.paint_falloff = 0.6
	wheel.continuous = true
	for step in 16:
		wheel.position = Vector3(3 + 2 * step, 0.5, 24 + 3 * sin(step * 0.4))
		wheel.displace()
		wheel.paint()
	var probe_ball := add_deformer(ball(2), Vector3(41, 1.4, 23))
	probe_ball.debug_samples = true
	probe_ball.debug_texels = true

	await photograph("deformer", Vector3(24, 0, 17))
	var crater := color_at(Vector3(9, -2, 10))
	var grass := color_at(Vector3(22, 0, 17))
	check(crater.r > crater.g and grass.g > grass.r, "%s and %s" % [crater, grass])


func test_a_barrage_leaves_a_field_and_no_towers():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(129, 129), 0.5)
	terrain.data.paint_resolution = 2
	viewport.add_child(terrain)
	var shell := add_deformer(ball(3), Vector3.ZERO)
	shell.paint_padding = 1
	shell.paint_falloff = 2
	for turn in 30:
		var at := Vector3(17 + turn * 37 % 31, 0, 20 + turn * turn * 7 % 23)
		shell.position = at + Vector3.UP * (terrain.get_height(at) + 1)
		shell.displace()
		shell.paint()
	check(terrain.get_height_range().y < 3)
	await photograph("barrage", Vector3(32, 0, 32))
