extends "res://runner/test_case.gd"
## Pictures for people to look at. Each also checks that no sky shows through the ground.

const GalleryMap = preload("gallery_map.gd")

const SIZE = Vector2i(1600, 900)

var viewport := SubViewport.new()
var camera := Camera3D.new()


func before_each():
	viewport.size = SIZE
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.62, 0.7, 0.85)
	camera.environment.ambient_light_energy = 0.7
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.fov = 35
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-48, -52, 0)
	sun.light_color = Color(1, 0.96, 0.88)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 170
	# Compatibility adds a shadowed light in sRGB, which is much brighter.
	var is_gl := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	sun.light_energy = 0.45 if is_gl else 1.15
	viewport.add_child(sun)
	viewport.add_child(camera)
	add_child(viewport)


func test_every_pattern_in_rock():
	await shoot_patterns("patterns_rock", CliffStyle.new())


func test_every_pattern_with_square_corners():
	var style := CliffStyle.new()
	style.corners = CliffStyle.CORNERS_SQUARE
	style.color = Color(1, 0.75, 0.55)
	style.strata = 1
	await shoot_patterns("patterns_square", style)


func test_every_pattern_in_the_example_kit():
	await shoot_patterns(
		"patterns_kit", load("res://addons/highground/example_kit/masonry_style.tres")
	)


func test_every_ramp():
	var terrain := add_terrain(Vector2i(100, 80))
	terrain.raise_cliff(TerrainRegion.rect(Rect2(62, 66, 30, 26)))
	terrain.raise_cliff(circle(116, 80, 11))
	for ramp in [[80, 65, 3], [61, 78, 0], [93, 76, 3], [76, 93, 5], [93, 93, 0], [108, 88, 4]]:
		check(terrain.add_ramp(Vector3(ramp[0], 0, ramp[1]), ramp[2]))
	terrain.raise_cliff(TerrainRegion.rect(Rect2(114, 74, 6, 6)))
	check(terrain.add_ramp(Vector3(117, 0, 81), 3))
	for cell in 50 * 30:
		var at := Vector3(41 + cell % 50 * 2, 0, 51 + floori(cell / 50.0) * 2)
		if terrain.is_ramp(at):
			terrain.paint_layer(circle(at.x, at.z, 0.8), 1, 0.9, 1.2)
	await shoot("ramps", Vector3(95, 0, 82), 76, 48)
	await shoot("ramps_close", Vector3(84, 0, 88), 26, 36)


func test_a_finished_map():
	var terrain := add_terrain(Vector2i(97, 81))
	GalleryMap.paint(terrain)
	await shoot("map", Vector3(96, 0, 77), 96, 40)
	await shoot("map_close", Vector3(100, 0, 78), 36, 38)


func test_a_finished_map_under_fog():
	var terrain := add_terrain(Vector2i(97, 81))
	GalleryMap.paint(terrain)
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	viewport.add_child(fog)
	# Each walks from the first place to the second.
	for walk in [[50, 104, 84, 78], [122, 112, 116, 76], [97, 70, 97, 49]]:
		var scout := FogRevealer.new()
		scout.radius = 16.0
		viewport.add_child(scout)
		for step in 11:
			var at := Vector2(walk[0], walk[1]).lerp(Vector2(walk[2], walk[3]), step / 10.0)
			scout.position = Vector3(at.x, 0, at.y)
			fog.update()
	await frames(1)
	fog.finish_fading()
	viewport.msaa_3d = Viewport.MSAA_4X
	await shoot("fog", Vector3(96, 0, 77), 96, 40)


## Each of the 64 in the middle of an island of its own, on rolling ground.
func shoot_patterns(picture_name: String, style: CliffStyle):
	var terrain := add_terrain(Vector2i(110, 90))
	terrain.cliff_styles = [style]
	terrain.shape(circle(0, 0, 999), func(at): return 0.5 * sin(at.x * 0.3) * cos(at.z * 0.25))
	var count := 0
	for number in 81:
		var levels := [27, 9, 3, 1].map(func(place): return floori(float(number) / place) % 3)
		if levels.min() == 0 and levels.max() > 0:
			var cell := Vector2i(38 + count % 11 * 3, 34 + floori(count / 11.0) * 4)
			var rows := [levels[0], levels[1], levels[3], levels[2]]
			terrain.data.set_level_block(Rect2i(cell, Vector2i(2, 2)), rows)
			var centre := Vector3(cell.x * 2 + 1, 0, cell.y * 2 + 1)
			check_eq(terrain.get_cliff_pattern(centre), "%d%d%d%d" % levels)
			count += 1
	check_eq(count, 64)
	await shoot(picture_name, Vector3(106, 0, 91), 76, 50)


func add_terrain(size: Vector2i) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(size, 2.0)
	terrain.data.paint_resolution = 4
	terrain.collision_enabled = false
	viewport.add_child(terrain)
	return terrain


func circle(x: float, z: float, radius: float) -> TerrainRegion:
	return TerrainRegion.circle(Vector3(x, 0, z), radius)


func shoot(picture_name: String, target: Vector3, distance: float, pitch: float):
	var way := Vector3.BACK.rotated(Vector3.LEFT, deg_to_rad(pitch))
	camera.look_at_from_position(target + way * distance, target)
	await frames(2)
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var picture := viewport.get_texture().get_image()
	check_eq(picture.save_png(run_options["screenshots"].path_join(picture_name + ".png")), OK)
	picture.convert(Image.FORMAT_RGB8)
	var bytes := picture.get_data()
	var sky := 0
	for at in range(0, bytes.size(), 3):
		sky += int(bytes[at + 1] < 8 and bytes[at] > 240 and bytes[at + 2] > 240)
	check_eq(sky, 0, picture_name)
