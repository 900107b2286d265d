extends "stage.gd"
## Land from noise, painted by its shape.


func hills(is_ridged: bool) -> TileTerrainData:
	var noise := TerrainNoise.new()
	noise.ridged = is_ridged
	noise.height = 26 if is_ridged else 20
	noise.seed = 4
	var data := TileTerrainData.from_noise(Vector2i(321, 321), noise)
	data.paint_resolution = 2
	return data


func count_grounds() -> Dictionary:
	var seen := {"grass": 0, "sand": 0, "rock": 0, "snow": 0}
	for y in range(0, picture.get_height(), 4):
		for x in range(0, picture.get_width(), 4):
			var color := picture.get_pixel(x, y)
			if color.s < 0.2:
				seen["snow" if color.v > 0.7 else "rock"] += 1
			elif color.b < color.g:
				seen["sand" if color.r > color.g else "grass"] += 1
	return seen


func test_the_rules_show_where_they_hold():
	var terrain := add_even_terrain([GREEN, GREY, RED, BLUE])
	var ridge := func(x, _z): return clampf(x - 5, 0, 5)
	terrain.data = TileTerrainData.from_function(Vector2i(17, 17), ridge)
	var rules := TerrainPaintRules.new()
	rules.base_layer = 1
	rules.height_layer = 3
	rules.height_from = 3
	rules.height_to = 4
	terrain.paint_auto(rules, area(0, 0, 16, 8))
	await draw()
	var colors := {Vector2(2, 4): GREY, Vector2(7, 4): RED, Vector2(13, 4): BLUE}
	colors[Vector2(7, 12)] = GREEN
	for at in colors:
		check_near(color_at(Vector3(at.x, 0, at.y)), colors[at], EXACT, str(at))


func test_pictures_of_generated_land():
	viewport.size = Vector2i(1200, 600)
	var sun := add_sun(Vector3(0.75, -0.55, -0.2))
	sun.light_color = Color(1, 0.96, 0.88)
	environment.ambient_light_color = Color(0.4, 0.45, 0.55)
	environment.background_color = Color(0.6, 0.74, 0.9)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.fov = 32
	camera.far = 900
	camera.look_at_from_position(Vector3(160, 95, 365), Vector3(160, -4, 170))
	var terrain := TileTerrain.new()
	terrain.collision_enabled = false
	viewport.add_child(terrain)
	for is_ridged in [false, true]:
		terrain.data = hills(is_ridged)
		var heights := terrain.get_height_range()
		var rules := TerrainPaintRules.new()
		rules.height_layer = 4
		rules.height_from = lerpf(heights.x, heights.y, 0.7)
		rules.height_to = lerpf(heights.x, heights.y, 0.85)
		rules.low_layer = 3
		rules.low_from = lerpf(heights.x, heights.y, 0.2)
		rules.low_to = lerpf(heights.x, heights.y, 0.1)
		rules.border_noise = 0.6
		terrain.paint_auto(rules)
		await draw()
		var title := "generated_ridges.png" if is_ridged else "generated_hills.png"
		picture.save_png(run_options["screenshots"].path_join(title))
		var seen := count_grounds()
		check(seen.values().min() > 50, "%s shows %s" % [title, seen])
