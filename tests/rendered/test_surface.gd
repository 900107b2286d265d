extends "res://rendered/stage.gd"
## The drawn triangles, and the node's settings for them.


func hills(x: int, z: int) -> float:
	return 1.5 * sin(x * 0.31) * cos(z * 0.23) + 0.4 * sin(x * 0.9 + z * 0.7)


func test_no_background_shows_through_random_cliffs_and_hills():
	var terrain := add_terrain([GREEN], 81, 0.7)
	terrain.chunk_size = 16
	terrain.rotation.y = 0.4
	sculpt(terrain, hills)
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var levels := PackedInt32Array()
	for sample in 81 * 81:
		levels.append(random.randi_range(-2, 2) if random.randf() < 0.4 else 0)
	terrain.data.set_level_block(Rect2i(0, 0, 81, 81), levels)
	viewport.size = Vector2i(256, 256)
	# Rock would hide the cracks.
	terrain.cliff_styles = [CliffStyle.new()]
	terrain.cliff_styles[0].rock_enabled = false
	for turn in 4:
		terrain.cliff_styles[0].corners = turn % 2
		var side := Vector3(1, 1.2, 0).rotated(Vector3.UP, turn * 1.6 + 0.2)
		look_from(side, terrain.to_global(Vector3(28, 0, 28)), 20.0)
		await draw()
		check_eq(count_pixels(GREEN, PATCHY), 256 * 256, "view %d" % turn)


func test_lighting_does_not_show_where_chunks_meet():
	var terrain := add_terrain([GREY], 49)
	sculpt(terrain, hills)
	terrain.set_cliff_level(TerrainRegion.circle(Vector3(30, 0, 18), 5.0), 2)
	terrain.set_hole(area(12, 31, 4, 3))
	add_sun(Vector3(1, -0.8, 0.6))
	terrain.chunk_size = 64
	var whole := await draw()
	check(count_pixels(color_at(Vector3(24, 0, 24)), EXACT) < SIDE * SIDE / 2.0, "hills are shaded")
	terrain.chunk_size = 16
	check_near(difference(await draw(), whole), 0.0, 0.015)


func test_lighting_follows_an_edit_beside_a_chunks_border():
	var edited := add_terrain([GREY], 33)
	edited.chunk_size = 16
	add_sun(Vector3(1, -0.8, 0.6))
	var flat := await draw()
	edited.raise(area(17, 4, 1, 11), 1.0)
	var after := await draw()
	check(difference(after, flat) > 0.2)
	edited.hide()
	add_terrain([GREY], 33).data = edited.data
	check_near(difference(await draw(), after), 0.0, 0.015)


func test_the_background_shows_through_exactly_the_holes():
	var terrain := add_terrain([GREEN])
	terrain.set_hole(TerrainRegion.circle(Vector3(6, 0, 9), 3.2))
	await draw()
	var wrong := 0
	for y in SIDE:
		for x in SIDE:
			var shows := nearest(picture.get_pixel(x, y), [GREEN, BACKGROUND]) == 1
			wrong += int(shows != is_nan(terrain.get_height(point_under(x, y))))
	check_eq(wrong, 0)
	check_near(color_at(Vector3(6, 0, 9)), BACKGROUND, EXACT)


func test_edits_appear_at_commit_and_not_before():
	var terrain := add_terrain([RED, GREEN])
	terrain.auto_commit = false
	terrain.commit()
	var before := await draw()
	terrain.paint_layer(area(2, 2, 4, 4), 1)
	terrain.set_hole(area(10, 10, 4, 4))
	check_eq(difference(await draw(), before), 0.0)
	terrain.commit()
	await draw()
	check_near(color_at(Vector3(4, 0, 4)), GREEN, PATCHY)
	check_near(color_at(Vector3(12, 0, 12)), BACKGROUND, EXACT)


func test_ground_raised_into_view_is_not_culled():
	var terrain := add_terrain([GREEN])
	look_from(Vector3.BACK, Vector3(8, 30, 8), 8.0)
	await draw()
	check_eq(count_pixels(BACKGROUND, EXACT), SIDE * SIDE)
	terrain.raise(TerrainRegion.circle(Vector3(8, 0, 8), 2.0), 40.0, 4.0)
	await draw()
	check_near(color_at(Vector3(8, 30, 8)), GREEN, PATCHY)


func test_paint_and_textures_go_with_a_moved_and_turned_node():
	var terrain := add_terrain([ImageTexture.create_from_image(quarters()), Color.WHITE])
	terrain.paint_layer(area(2, 3, 4, 2), 1)
	var at_rest := await draw()
	var move := Transform3D(Basis(Vector3.UP, 0.7), Vector3(31, 5, -12))
	terrain.transform = move
	check(difference(await draw(), at_rest) > 0.5)
	camera.transform = move * camera.transform
	check_near(difference(await draw(), at_rest), 0.0, EXACT)


func test_it_is_not_drawn_while_hidden_or_out_of_the_tree():
	var terrain := add_terrain([GREEN])
	var parent := Node3D.new()
	viewport.add_child(parent)
	terrain.reparent(parent)
	for node in [terrain, parent]:
		node.hide()
		terrain.raise(area(4, 4, 4, 4), 0.5)
		await draw()
		check_eq(count_pixels(BACKGROUND, EXACT), SIDE * SIDE, "hidden")
		node.show()
		await draw()
		check_eq(count_pixels(GREEN, PATCHY), SIDE * SIDE, "shown")
	parent.remove_child(terrain)
	await draw()
	check_eq(count_pixels(BACKGROUND, EXACT), SIDE * SIDE, "removed")
	parent.add_child(terrain)
	await draw()
	check_eq(count_pixels(GREEN, PATCHY), SIDE * SIDE, "added again")


func test_a_camera_sees_it_only_on_its_render_layers():
	var terrain := add_terrain([GREEN])
	camera.cull_mask = 4
	await draw()
	check_eq(count_pixels(BACKGROUND, EXACT), SIDE * SIDE)
	terrain.render_layers = 6
	await draw()
	check_eq(count_pixels(GREEN, PATCHY), SIDE * SIDE)


func test_a_cliff_casts_a_shadow_unless_told_not_to():
	var terrain := add_even_terrain([GREY])
	terrain.data.set_level_block(Rect2i(2, 4, 4, 9), range(36).map(func(_sample): return 4))
	var sun := add_sun(Vector3(1, -1, 0))
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	camera.far = 80.0
	await draw()
	var lit := color_at(Vector3(14, 0, 8))
	check(lit.g > 0.3)
	check_near(color_at(Vector3(7.5, 0, 8)), Color.BLACK, EXACT)
	terrain.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	await draw()
	check_near(color_at(Vector3(7.5, 0, 8)), lit, EXACT)
	terrain.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	await draw()
	check_eq(count_pixels(BACKGROUND, EXACT), SIDE * SIDE, "shadows only")
