extends "stage.gd"
## The build grid and the footprint preview, and pictures of them for people to look at.


func test_the_preview_is_green_or_red_by_the_cell():
	var terrain := add_even_terrain([GREY])
	terrain.set_blocked(area(9, 6, 1, 1))
	var preview := add_preview(terrain, Vector3(8.2, 0, 7.9), Vector2i(4, 4))
	preview.valid_color = GREEN
	preview.invalid_color = RED
	await draw()
	check_near(color_at(Vector3(7.5, 0, 7.5)), GREEN.lerp(GREY, 0.5), 0.08)
	check_near(color_at(Vector3(9.5, 0, 6.5)), RED, EXACT)
	check_near(color_at(Vector3(6.1, 0, 8.5)), RED, EXACT, "the outline")
	check_near(color_at(Vector3(5.5, 0, 7.5)), GREY, EXACT)
	terrain.set_blocked(area(9, 6, 1, 1), false)
	await draw()
	check_eq(count_pixels(RED, 0.3), 0)
	check_near(color_at(Vector3(9.5, 0, 6.5)), GREEN, EXACT)
	preview.hide()
	await draw()
	check_eq(count_pixels(GREY, EXACT), SIDE * SIDE)


func test_the_ground_never_shows_through_and_walls_stay_bare():
	var terrain := add_even_terrain([GREY], 17, 2.0)
	terrain.position = Vector3(500, 30, -700)
	terrain.rotation.y = 0.5
	sculpt(terrain, func(x, z): return sin(x * 0.9) * cos(z * 0.7))
	var overlay := add_overlay(terrain, Vector3.ZERO, 0)
	overlay.max_slope = 0
	overlay.unbuildable_color = RED
	overlay.line_color = RED
	var middle := terrain.to_global(Vector3(16, 0, 16))
	camera.far = 4000
	look_from(Vector3(1, 1, 1), middle, 30)
	for metres in [0, 20, 300, 1500]:
		if metres > 0:
			camera.set_perspective(rad_to_deg(30.0 / metres), 0.05, 4000)
			camera.look_at_from_position(middle + Vector3.ONE.normalized() * metres, middle)
		await draw()
		check(count_pixels(RED, EXACT) > 3000, "from %d m" % metres)
		check(
			count_pixels(GREY, PATCHY) < 12, "%d from %d m" % [count_pixels(GREY, PATCHY), metres]
		)

	raise_block(terrain)
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	look_from(terrain.basis * Vector3(0, 0.5, 1), middle + Vector3.UP * 8, 30)
	await draw()
	check_near(color_at(terrain.to_global(Vector3(16, 16, 16))), RED, EXACT, "the top")
	check(distance(color_at(terrain.to_global(Vector3(16, 8, 23))), RED) > 0.2, "the wall")


func test_the_grid_fades_round_its_node_30_km_out():
	var terrain := add_even_terrain([GREY])
	terrain.data = TileTerrainData.create(Vector2i(32769, 17))
	terrain.position.x = -30000
	terrain.set_blocked(area(0, 0, 16, 16))
	var overlay := add_overlay(terrain, Vector3(8, 0, 8), 6)
	overlay.unbuildable_color = RED
	await draw()
	check_near(color_at(Vector3(7.5, 0, 7.5)), RED, EXACT)
	check_near(color_at(Vector3(10.5, 0, 8.5)), RED, EXACT)
	check(distance(color_at(Vector3(14.5, 0, 8.5)), RED) > 0.3)


func test_the_overlay_can_be_put_under_the_fog():
	var terrain := add_even_terrain([GREY])
	terrain.set_blocked(area(0, 0, 16, 16))
	var overlay := add_overlay(terrain, Vector3.ZERO, 0)
	overlay.unbuildable_color = RED
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	fog.hidden_color = BLUE
	viewport.add_child(fog)
	await draw()
	check_near(color_at(Vector3(7.5, 0, 7.5)), RED, EXACT)
	fog.add_material(overlay.get_material())
	await draw()
	check_near(color_at(Vector3(7.5, 0, 7.5)), BLUE, EXACT)


func test_on_a_terrain():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(41, 33), 2.0)
	terrain.raise_cliff(TerrainRegion.circle(Vector3(24, 0, 22), 13))
	terrain.set_ramp(area(18, 33, 12, 6))
	terrain.add_water(TerrainRegion.circle(Vector3(56, 0, 24), 8))
	terrain.raise(TerrainRegion.circle(Vector3(52, 0, 44), 1), 2.4, 8)
	terrain.add_prop(0, Vector3(39, 0, 39))
	viewport.add_child(terrain)
	add_grid()
	terrain.occupy(Vector3(32, 0, 46), Vector2i(4, 4))
	add_overlay(terrain, Vector3(40, 0, 34), 28)
	add_preview(terrain, Vector3(40, 0, 45), Vector2i(4, 3))
	add_preview(terrain, Vector3(35, 0, 29), Vector2i(6, 5))
	add_preview(terrain, Vector3(49, 0, 30), Vector2i(6, 6))
	add_preview(terrain, Vector3(24, 0, 39), Vector2i(4, 5))
	await shoot("building_terrain", Vector3(40, 0, 35), 52)


func test_on_a_cliff_map():
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(20, 16))
	for cell in 42:
		@warning_ignore("integer_division")
		map.grid.set_level(Vector2i(5 + cell % 7, 2 + cell / 7), 1 + int(cell < 14))
	for x in [6, 7, 10]:
		map.grid.set_ramp(Vector2i(x, 8), true)
	map.grid.set_blocked(Vector2i(14, 6), true)
	add_grid()
	viewport.add_child(map)
	add_overlay(map, Vector3(20, 0, 16), 16)
	add_preview(map, Vector3(23, 0, 12), Vector2i(4, 3))
	add_preview(map, Vector3(15, 0, 19), Vector2i(3, 4))
	add_preview(map, Vector3(26, 0, 19), Vector2i(3, 3))
	var minimap := TerrainMinimap.new()
	minimap.terrain = map
	minimap.size = Vector2(256, 256)
	viewport.add_child(minimap)
	await shoot("building_cliff_map", Vector3(18, 0, 15), 30)

	map.terrain = TileTerrain.new()
	map.terrain.data = TileTerrainData.create(Vector2i(161, 129), 0.25)
	viewport.add_child(map.terrain)
	await shoot("building_painted_slopes", Vector3(18, 0, 15), 30)
	map.terrain_mode = CliffMap.TERRAIN_MODE_WALL_MESHES
	await shoot("building_wall_meshes", Vector3(18, 0, 15), 30)


func add_grid():
	var grid := WorldGrid.new()
	grid.cell_size = 2
	grid.build_subdivisions = 2
	viewport.add_child(grid)


func add_overlay(terrain: Node3D, at: Vector3, radius: float) -> BuildGridOverlay:
	var overlay := BuildGridOverlay.new()
	overlay.terrain = terrain
	overlay.position = at
	overlay.radius = radius
	viewport.add_child(overlay)
	return overlay


func add_preview(terrain: Node3D, at: Vector3, size: Vector2i) -> FootprintPreview:
	var preview := FootprintPreview.new()
	preview.terrain = terrain
	preview.position = at
	preview.size = size
	viewport.add_child(preview)
	return preview


func shoot(title: String, target: Vector3, metres: float):
	var sun := add_sun(Vector3(0.5, -0.8, -0.4))
	environment.ambient_light_color = Color(0.5, 0.55, 0.65)
	environment.background_color = Color(0.13, 0.14, 0.16)
	viewport.size = Vector2i(1100, 640)
	camera.set_perspective(38, 0.05, 400)
	camera.look_at_from_position(target + Vector3(0.15, 0.75, 0.65) * metres, target)
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await frames(2)
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	picture = viewport.get_texture().get_image()
	check_eq(picture.save_png(run_options["screenshots"].path_join(title + ".png")), OK)
	sun.free()
