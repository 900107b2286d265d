extends "res://rendered/fog_stage.gd"
## The pass that fogs everything opaque.

const CENTRE = Vector3(16, 0, 16)


func test_three_states_on_the_ground_and_on_any_opaque_object():
	light_bands()
	var box := BoxMesh.new()
	box.size = Vector3(30, 6, 4)
	add_mesh(box, Vector3(16, 3, 6), matte(Color(0.6, 0.5, 0.3)))
	await draw()
	check_bands(GREY, "ground")
	check_bands(Color(0.6, 0.5, 0.3), "box", Vector3(0, 6, -10), 0.05)
	save_picture("alike_fog_states")
	fog.hidden_color = Color(0, 0, 0, 0.6)
	fog.explored_color = Color.TRANSPARENT
	await draw()
	check_near(color_at(UNSEEN), GREY.darkened(0.6), EXACT)
	check_near(color_at(REMEMBERED), GREY, EXACT)


func test_it_follows_a_moved_and_turned_terrain_in_both_projections():
	light_bands()
	terrain.transform = Transform3D(Basis(Vector3.UP, 2.0), Vector3(3000, -40, 900))
	var centre := terrain.to_global(CENTRE)
	look_from(Vector3(1, 1, 0.4), centre, 40.0)
	await draw()
	check_bands(GREY, "orthographic")
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.fov = 40.0
	await draw()
	check_bands(GREY, "perspective")
	save_picture("alike_fog_turned")


func test_the_environment_s_fog_does_not_lighten_it():
	light_bands()
	environment.fog_enabled = true
	environment.fog_light_color = Color.WHITE
	await draw()
	check(color_at(IN_SIGHT).v > 0.6, "there is haze")
	check_near(color_at(UNSEEN), HIDDEN, EXACT)


func test_shadowed_lights_do_not_draw_it_twice():
	light_bands()
	add_sun(Vector3(0.3, -1, 0.2)).shadow_enabled = true
	add_sun(Vector3(-0.3, -1, 0.2)).shadow_enabled = true
	terrain.palette.layers[0].albedo = plain(Color(0.3, 0.3, 0.3))
	await draw()
	check(color_at(IN_SIGHT).v > 0.3, "it casts no shadow")
	check_bands(color_at(IN_SIGHT))


func test_past_the_edge_things_fade_to_hidden_but_the_sky_stays():
	light_bands()
	var apron := PlaneMesh.new()
	apron.size = Vector2(48, 48)
	add_mesh(apron, CENTRE + Vector3.DOWN, matte(GREY))
	look_down(CENTRE, 64.0)
	var expected := {
		FogOfWarManager.BEYOND_EDGE_HIDDEN: HIDDEN,
		FogOfWarManager.BEYOND_EDGE_EXPLORED: veiled(GREY),
		FogOfWarManager.BEYOND_EDGE_CLEAR: GREY,
	}
	for choice in expected:
		fog.beyond_edge = choice
		await draw()
		check_near(color_at(Vector3(0.2, 0, 0.2)), GREY, EXACT, "the map is lit to its corner")
		check_near(color_at(Vector3(31.8, 0, 31.8)), HIDDEN, EXACT)
		for side in SIDES:
			check_near(color_at(CENTRE + side * 20.0), expected[choice], EXACT, str(choice))
			check_near(color_at(CENTRE + side * 28.0), BACKGROUND, EXACT, "the sky")


func test_two_maps_side_by_side_have_a_fog_each():
	var other := add_even_terrain([GREY], 33)
	other.position.x = 32.0
	var other_fog := add_fog(other)
	for each in [fog, other_fog]:
		each.beyond_edge = FogOfWarManager.BEYOND_EDGE_CLEAR
		each.cell_stride = 3
	look_down(Vector3(32, 0, 16), 8.0)
	await draw()
	check_eq(count_pixels(HIDDEN, EXACT), SIDE * SIDE, "no light between them")
	other_fog.reveal_all()
	await draw()
	check_near(color_at(Vector3(31.9, 0, 16)), HIDDEN, EXACT)
	check_near(color_at(Vector3(32.1, 0, 16)), GREY, EXACT)


func test_msaa_draws_no_outline_round_what_is_hidden():
	fog.hidden_color = Color.BLACK
	environment.background_color = Color.BLACK
	# Behind the ball lie lit air, then hidden ground and the sky.
	fog.reveal(area(-1, 12, 34, 10), INF)
	terrain.set_hole(area(-1, 9, 34, 16))
	add_mesh(SphereMesh.new(), Vector3(16, 3, 29), matte(Color.WHITE)).scale *= 3.0
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.fov = 40.0
	camera.look_at_from_position(Vector3(16, 4, 38), Vector3(16, 3, 29))
	viewport.msaa_3d = Viewport.MSAA_4X
	await draw()
	check_eq(count_pixels(Color.BLACK, EXACT), SIDE * SIDE)
	fog.visible = false
	await draw()
	check(count_pixels(Color.WHITE, EXACT) > 1000, "the ball was there")


func test_a_disc_is_round_and_its_edge_is_gradual():
	fog.hidden_color = Color.BLACK
	add_revealer(CENTRE, 10.5)
	viewport.size *= 4
	var widths := []
	for blur in [0.0, 1.0, 4.0]:
		fog.blur = blur
		await draw()
		var radii := []
		var partly_lit := 0
		for degrees in range(0, 360, 3):
			var way := Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(degrees))
			var ray := range(96, 240).map(func(px): return color_at(CENTRE + way * px / 16.0).g)
			radii.append(6.0 + ray.filter(func(value): return value > 0.25).size() / 16.0)
			partly_lit += ray.filter(func(value): return value > 0.05 and value < 0.45).size()
		widths.append(partly_lit / 120.0 / 16.0)
		if blur > 0.0:
			# The lit cells' own outline strays by more than a whole cell.
			check(radii.max() - radii.min() < 0.5, "%s to %s" % [radii.min(), radii.max()])
			var steps := range(120).map(func(at): return absf(radii[at] - radii[at - 1]))
			check(steps.max() < 0.2, "a stair of %s" % steps.max())
			check_near(radii.max(), 10.3, 0.4)
			save_picture("alike_fog_disc_%d" % blur)
	check(widths[0] > 0.4 and widths[1] > widths[0] and widths[2] > 1.5 * widths[1], str(widths))


func test_from_its_foot_a_cliff_s_face_is_lit_and_its_top_is_not():
	fog.hidden_color = Color.BLACK
	terrain.set_cliff_level(area(-1, -1, 34, 13.5), 2)
	add_revealer(CENTRE, 10.0)
	look_from(Vector3(0, 1, 1), Vector3(16, 1, 12.5), 8.0)
	var face := Vector3(16, 0.5 * terrain.get_height(Vector3(16, 0, 10)), 12.6)
	var top := Vector3(16, 2.0 * face.y, 12)
	fog.visible = false
	await draw()
	var unfogged := color_at(face).v
	fog.visible = true
	await draw()
	check(color_at(face).v > 0.45 * unfogged, "%s of %s" % [color_at(face).v, unfogged])
	check_near(color_at(top), Color.BLACK, 0.02)
	check_near(color_at(Vector3(16, 0, 14)), GREY, EXACT)


func test_switching_teams_hiding_and_leaving():
	add_revealer(IN_SIGHT, 4.0, 0)
	add_revealer(UNSEEN, 4.0, 1)
	for team in 2:
		fog.view_team = team
		await draw()
		check_near(color_at(IN_SIGHT), [GREY, HIDDEN][team], EXACT)
		check_near(color_at(UNSEEN), [HIDDEN, GREY][team], EXACT)
	get_tree().paused = true
	fog.visible = false
	await draw()
	get_tree().paused = false
	check_near(color_at(IN_SIGHT), GREY, EXACT, "hidden while paused")
	fog.visible = true
	viewport.remove_child(fog)
	await draw()
	check_near(color_at(IN_SIGHT), GREY, EXACT, "out of the tree")
	viewport.add_child(fog)
	await draw()
	check_near(color_at(IN_SIGHT), HIDDEN, EXACT, "back again")
	check_near(color_at(UNSEEN), GREY, EXACT, "back again")


func test_a_place_fades_through_every_shade():
	fog.hidden_color = Color.BLACK
	fog.explored_color = Color.BLACK
	fog.fall_rate = 1.0
	var revealer := add_revealer(CENTRE, 8.0)
	await draw()
	revealer.enabled = false
	var shades := [color_at(CENTRE).g]
	for _frame in 65:
		await RenderingServer.frame_post_draw
		picture = viewport.get_texture().get_image()
		shades.append(color_at(CENTRE).g)
		var fall: float = shades[-2] - shades[-1]
		check(fall >= 0.0 and fall < 0.04, "a step of %s" % fall)
	check_near(shades[0], GREY.g, EXACT)
	check_near(shades[-1], 0.0, 0.01)


func test_explore_all_and_reveal_all():
	fog.explore_all()
	await draw()
	check_eq(count_pixels(veiled(GREY), EXACT), SIDE * SIDE)
	fog.reveal_all()
	await draw()
	check_eq(count_pixels(GREY, EXACT), SIDE * SIDE)


func test_pages_meet_with_no_seam():
	# Three pages each way, which meet at cells 200 and 400 along X, and 177 and 354 along Z.
	terrain.data = TileTerrainData.create(Vector2i(600, 530))
	terrain.chunk_size = 128
	fog.blur = 4.0
	var revealer := add_revealer(Vector3.ZERO, 7.5)
	revealer.explores = false
	var pictures := []
	for at in [Vector3(100, 0, 100), Vector3(203, 0, 170), Vector3(393, 0, 357)]:
		revealer.position = at
		look_down(at, 32.0)
		pictures.append(await draw())
		check_near(color_at(at), GREY, EXACT)
		check_near(difference(picture, pictures[0]), 0.0, 0.02, str(at))
	revealer.position = Vector3(599, 0, 529)
	look_down(revealer.position, 32.0)
	await draw()
	check_near(color_at(revealer.position - Vector3.ONE), GREY, EXACT, "the last corner")


func test_the_largest_map_is_fogged_near_the_camera_and_far_from_it():
	# A plane stands in for the ground, which would be slow to build and is not what is tried.
	viewport.remove_child(terrain)
	terrain.data = TileTerrainData.create(Vector2i(32769, 32769))
	terrain.position = Vector3(-30069, 0, -30069)
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * 12000
	add_mesh(plane, Vector3.ZERO, matte(GREY))
	# Four pages meet under it.
	var revealer := add_revealer(Vector3(-8, 0, 0), 7.5)
	fog.update()
	revealer.position.x = 4
	look_down(Vector3.ZERO, 40.0)
	await draw()
	check_near(color_at(Vector3(4, 0, 0)), GREY, EXACT)
	check_near(color_at(Vector3(-10, 0, 0)), veiled(GREY), EXACT)
	check_near(color_at(Vector3(0, 0, 14)), HIDDEN, EXACT)
	save_picture("fog_largest_near")

	# More pages than there are layers.
	for spot in 169:
		var at := Vector3(spot % 13 - 8, 0, floorf(spot / 13.0) - 8) * 514 + Vector3(128, 0, 128)
		fog.reveal(TerrainRegion.circle(at, 100), INF)
	look_down(Vector3(-900, 0, -900), 7000.0)
	await frames(16)
	await draw()
	for at in [Vector3(-900, 0, -900), Vector3(-3984, 0, -3984), Vector3(2184, 0, 2184)]:
		check_near(color_at(at), GREY, EXACT, str(at))
		check_near(color_at(at + Vector3(190, 0, 0)), HIDDEN, EXACT, str(at))
	save_picture("fog_largest_far")
	terrain.free()
