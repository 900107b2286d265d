extends "lod_stage.gd"
## Cracks, outlines and popping between levels of detail.

## A corner of the blocks that meshes are placed from, on a map of metre cells.
const FAR = Vector3(30720, 0, 30720)


## Crags, mesas and pits within 500 m of `centre`.
func roughen(centre: Vector3) -> void:
	terrain.add_noise(TerrainRegion.circle(centre, 420), noise_of(40, 160, 7), 80.0)
	var random := RandomNumberGenerator.new()
	random.seed = 2
	for _mesa in 60:
		var at := centre + Vector3(random.randf_range(-400, 400), 0, random.randf_range(-400, 400))
		var region := TerrainRegion.circle(at, random.randf_range(1, 40))
		terrain.set_cliff_level(region, random.randi_range(-3, 4))


func make_rough_map(side: int, centre: Vector3) -> void:
	terrain.data = TileTerrainData.create(Vector2i(side, side))
	make_plain()
	roughen(centre)


## From all round, with nothing but ground in view.
func search_for_cracks(centre: Vector3) -> void:
	for turn in 6:
		var side := Vector3(110, 0, 0).rotated(Vector3.UP, turn * 1.1 + 0.2)
		var eye := above(centre.x + side.x, centre.z + side.z, 0)
		eye.y = maxf(eye.y + 25, 70)
		camera.look_at_from_position(eye, eye - side + Vector3.DOWN * 75)
		for frame in 3:
			check_eq(count_gaps(await draw_once()), 0, "view %d, frame %d" % [turn, frame])
		check_eq(count_gaps(await settle()), 0, "view %d" % turn)


func test_no_crack_shows_while_streaming_or_after():
	make_rough_map(4097, Vector3(2048, 0, 2048))
	await settle()
	for error in [2, 16]:
		terrain.lod_pixel_error = error
		await search_for_cracks(Vector3(2048, 0, 2048))


func test_no_crack_shows_30_km_from_the_origin():
	make_rough_map(32769, FAR)
	terrain.lod_pixel_error = 8
	await settle()
	await search_for_cracks(FAR)
	camera.near = 0.05
	for turn in 8:
		var corner := above(FAR.x, FAR.z, 0)
		var side := Vector3(0.6, 2.5, 0).rotated(Vector3.UP, turn * 0.8 + 0.1)
		camera.look_at_from_position(corner + side, corner)
		check_eq(count_gaps(await settle()), 0, "close view %d" % turn)


func test_shifting_the_origin_gives_the_picture_that_the_maps_corner_has():
	var pictures := []
	for corner in [Vector3.ZERO, FAR]:
		terrain.data = TileTerrainData.create(Vector2i(32769, 32769))
		terrain.position = Vector3.ZERO
		make_plain()
		terrain.material.shading_mode = BaseMaterial3D.SHADING_MODE_PER_PIXEL
		terrain.set_cliff_level(TerrainRegion.circle(corner + Vector3(1024, 0, 1020), 2.5), 1)
		terrain.position = -corner - Vector3(1024, 0, 1024)
		add_daylight().light_energy = 1.0 if pictures.is_empty() else 0.0
		camera.near = 0.05
		camera.look_at_from_position(Vector3(1.3, 3.0, 0.8), Vector3(0, 0, -2.5))
		pictures.append(await settle())
	check(share_changed(pictures[0], pictures[1], 0.02) < 0.0005)
	check(distance(color_at(Vector3(0, 1, -3)), picture.get_pixel(300, 150)) > 0.1, "a wall shows")


func test_the_skyline_is_within_the_pixel_error_of_the_true_one():
	make_rough_map(1025, Vector3(512, 0, 512))
	terrain.add_noise(area(0, 0, 1024, 1024), noise_of(160, 900, 1))
	for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.projection = projection
		camera.size = 1000
		camera.look_at_from_position(Vector3(400, 260, 1500), Vector3(512, 20, 512))
		terrain.lod_mode = LOD_OFF
		var truth := skyline(await settle())
		check(truth.max() - truth.min() > 8)
		terrain.lod_mode = LOD_ON
		check(skyline_distance(skyline(await settle()), truth) <= terrain.lod_pixel_error)
		check(terrain._get_meshes().size() < 128)


func test_each_half_of_a_split_screen_has_its_detail():
	terrain.data = TileTerrainData.create(Vector2i(8193, 8193))
	make_plain()
	var other := SubViewport.new()
	other.size = viewport.size
	other.world_3d = viewport.find_world_3d()
	other.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	other.add_child(camera.duplicate())
	add_child(other)
	var places := {camera: Vector3(301.5, 0, 701.5), other.get_child(0): Vector3(7901.5, 0, 5003.5)}
	for eye in places:
		terrain.set_hole(area(places[eye].x - 0.4, places[eye].z - 0.4, 0.8, 0.8))
		eye.look_at_from_position(places[eye] + Vector3.UP * 10, places[eye], Vector3.FORWARD)
	await settle()
	var hole := pow(150 / tan(deg_to_rad(30)) / 10, 2)
	check_near(count_gaps(picture), hole, 0.1 * hole)
	check_near(count_gaps(other.get_texture().get_image()), hole, 0.1 * hole)


func test_a_change_of_level_hardly_changes_the_picture():
	terrain.data = TileTerrainData.from_noise(Vector2i(2049, 2049), noise_of(160, 900, 8))
	var rules := TerrainPaintRules.new()
	terrain.paint_auto(rules)
	add_daylight()
	camera.look_at_from_position(above(1000, 1900, 40), above(1000, 1000, 40))
	await settle()
	var worst := 0.0
	var switches := 0
	for _step in 12:
		var meshes := terrain._get_meshes()
		terrain.process_mode = Node.PROCESS_MODE_DISABLED
		camera.position = above(1000, camera.position.z - 30, 40)
		var before := await draw_once()
		terrain.process_mode = Node.PROCESS_MODE_INHERIT
		var changed := share_changed(before, await settle(), 0.1)
		switches += int(terrain._get_meshes() != meshes)
		if changed > worst:
			worst = changed
			before.save_png(run_options["screenshots"].path_join("lod_before.png"))
			save("lod_after")
	check(switches >= 6)
	check_near(worst, 0.0, 0.005)


## Debian's Godot uses the system's Embree, whose AVX-512 code needs rays aligned more strictly than
## Godot gives them. It can crash with any occluder, with or without Highground.
func is_occlusion_broken() -> bool:
	if "debian" not in Engine.get_version_info().build:
		return false
	var cpu := FileAccess.open("/proc/cpuinfo", FileAccess.READ)
	while not cpu.eof_reached():
		if "avx512f" in cpu.get_line():
			return true
	return false


func test_occluders_cull_what_a_hill_hides_and_nothing_else():
	if is_occlusion_broken():
		skip("Debian's Godot crashes in occlusion culling on a processor with AVX-512")
		return
	terrain.data = TileTerrainData.create(Vector2i(1025, 1025))
	make_plain()
	terrain.raise(area(0, 480, 1024, 40), 60.0, 40.0)
	viewport.use_occlusion_culling = true
	camera.look_at_from_position(Vector3(512, 4, 700), Vector3(512, 20, 0))
	for mode in [LOD_ON, LOD_OFF]:
		terrain.lod_mode = mode
		var counts := []
		var pictures := []
		for is_enabled in [false, true]:
			terrain.occluders_enabled = is_enabled
			await settle()
			# The engine builds its own tree of them on a thread.
			for _frame in 10:
				OS.delay_msec(30)
				await draw_once()
			pictures.append(picture)
			var visible := Viewport.RENDER_INFO_TYPE_VISIBLE
			counts.append(viewport.get_render_info(visible, Viewport.RENDER_INFO_OBJECTS_IN_FRAME))
		check(counts[1] < counts[0], str(counts))
		check_eq(share_changed(pictures[0], pictures[1], 0.01), 0.0)
