extends "stage.gd"


func add_plateau(style: CliffStyle) -> TileTerrain:
	var terrain := add_terrain([GREEN, RED, BLUE], 9, 2.0)
	terrain.palette.cliff_layer = 1
	terrain.cliff_styles = [style]
	terrain.set_cliff_level(area(4, 4, 8, 8), 2)
	return terrain


func shown_at(point: Vector3) -> int:
	var color := color_at(point)
	return [color.g, color.r, color.b].find(maxf(color.r, maxf(color.g, color.b)))


func test_rock_shows_the_cliff_layer_or_its_own_and_follows_the_palette():
	var style := CliffStyle.new()
	var terrain := add_plateau(style)
	look_from(Vector3.BACK, Vector3(8, 2, 8), 8.0)
	await draw()
	check_eq(shown_at(Vector3(8, 2, 13)), 1)
	style.layer = 2
	await draw()
	check_eq(shown_at(Vector3(8, 2, 13)), 2)
	terrain.palette.layers[2].albedo = plain(GREEN)
	await draw()
	check_eq(shown_at(Vector3(8, 2, 13)), 0)


func test_the_rim_outlines_a_plateau_from_above():
	add_plateau(CliffStyle.new())
	await draw()
	for side in SIDES:
		check_eq(shown_at(Vector3(8, 0, 8) + side * 4), 0)
		var across := range(8).map(
			func(step): return shown_at(Vector3(8, 0, 8) + side * (4.8 + step * 0.1))
		)
		check(1 in across, str(side))


func test_own_materials_cover_the_face_and_the_rim():
	var style := CliffStyle.new()
	style.wall_material = StandardMaterial3D.new()
	style.wall_material.albedo_texture = plain(BLUE)
	style.ground_material = StandardMaterial3D.new()
	style.ground_material.albedo_color = GREY
	add_plateau(style)
	look_from(Vector3(0, 1, 1), Vector3(8, 3, 13), 6.0)
	await draw()
	check_near(color_at(Vector3(8, 2, 13.2)), BLUE, EXACT)
	check_near(color_at(Vector3(8, 4.1, 13)), GREY, EXACT)
	check_eq(count_pixels(RED, PATCHY), 0, "no plain wall shows")
