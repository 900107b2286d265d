extends "example_case.gd"
## Draws each example, and other pictures of the manual. With HIGHGROUND_RETAKE_PICTURES set they
## are drawn in full, and replace those in docs/images.

const GalleryMap := preload("res://rendered/gallery_map.gd")
const DAYLIGHT := preload("res://examples/shared/daylight.tscn")

const PICTURE_SIZE := Vector2i(1024, 576)

var is_retaking := OS.has_environment("HIGHGROUND_RETAKE_PICTURES")
var terrain: TileTerrain


func before_each():
	time_limit = 600.0
	set_drawing(false)
	get_window().size = PICTURE_SIZE
	get_window().msaa_3d = Viewport.MSAA_4X if is_retaking else Viewport.MSAA_DISABLED
	get_window().scaling_3d_scale = 1.0 if is_retaking else 0.25
	RenderingServer.directional_shadow_atlas_set_size(4096 if is_retaking else 256, true)
	await frames(2)


## Drawing in software is slow, so only the picture's own frames are drawn. Vulkan draws even with
## the loop off, whenever it has something to free.
func set_drawing(enabled: bool):
	RenderingServer.render_loop_enabled = enabled
	RenderingServer.viewport_set_disable_3d(get_viewport().get_viewport_rid(), not enabled)


func take(picture_name: String):
	await frames(2)
	set_drawing(true)
	await RenderingServer.frame_post_draw
	if is_retaking:
		# Pipelines that were compiled for the first frame are ready by the next.
		await RenderingServer.frame_post_draw
	set_drawing(false)
	var picture := get_viewport().get_texture().get_image()
	check_eq(picture.save_jpg(run_options["screenshots"].path_join(picture_name + ".jpg"), 0.8), OK)
	check(share_of_grass(picture) > 0.1, "%s shows no ground" % picture_name)


func share_of_grass(picture: Image) -> float:
	var small: Image = picture.duplicate()
	small.resize(32, 18)
	var green := 0
	for y in 18:
		for x in 32:
			var color := small.get_pixel(x, y)
			green += int(color.g > color.r and color.g > color.b)
	return green / (32.0 * 18.0)


func show_gallery(target: Vector3, distance: float):
	terrain = TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(97, 81), 2.0)
	terrain.data.paint_resolution = 4
	terrain.collision_enabled = false
	add_child(terrain)
	GalleryMap.paint(terrain)
	look_at_ground(target, distance)


func look_at_ground(target: Vector3, distance: float):
	add_child(DAYLIGHT.instantiate())
	var camera := Camera3D.new()
	camera.fov = 32.0
	camera.rotation_degrees = Vector3(-46, 0, 0)
	camera.position = target + camera.basis.z * distance
	add_child(camera)


func add_marker(at: Vector3, color: Color, radius: float) -> MeshInstance3D:
	var marker := MeshInstance3D.new()
	marker.mesh = CapsuleMesh.new()
	marker.mesh.radius = radius
	marker.mesh.height = radius * 4.0
	marker.mesh.radial_segments = 12
	marker.mesh.rings = 3
	marker.mesh.material = StandardMaterial3D.new()
	marker.mesh.material.albedo_color = color
	marker.position = on_ground(terrain, at) + Vector3.UP * radius * 1.5
	add_child(marker)
	return marker


func test_cliff_maps():
	for mode in ["alone", "slopes", "walls"]:
		await open("cliff_map_" + mode)
		await take("cliff_map_" + mode)
		example.free()


func test_deformers():
	await open("deformers")
	await frames(860 if is_retaking else 10)
	await take("deformer")


func test_roads():
	await open("roads")
	await take("roads")


func test_multiplayer():
	await open("multiplayer")
	await until(example.guest.synchronizer.is_synchronized)
	await take("multiplayer")


func test_landscape():
	await open("landscape")
	await until(func(): return not example.loading_screen.visible)
	await take("large")
	example.camera.distance = 2400.0
	example.camera.pitch_degrees = 27.0
	example.camera.yaw_degrees = -35.0
	await frames(3)
	await until(func(): return not example.terrain.is_streaming())
	await take("far_detail")


func test_water_and_props():
	show_gallery(Vector3(92, 0, 92), 66.0)
	await take("water")
	var camera := get_viewport().get_camera_3d()
	camera.rotation_degrees.x = -39.0
	camera.position = Vector3(64, 6, 56) + camera.basis.z * 52.0
	await take("props")


func test_plateaus():
	var plateaus := TerrainPlateaus.new()
	plateaus.seed = 7
	plateaus.symmetric = true
	terrain = TileTerrain.new()
	terrain.data = TileTerrainData.from_plateaus(Vector2i(97, 97), plateaus, 2.0)
	add_child(terrain)
	look_at_ground(Vector3(96, 0, 102), 138.0)
	await take("plateaus")


func test_building():
	show_gallery(Vector3(104, 0, 72), 58.0)
	var world_grid := WorldGrid.new()
	world_grid.cell_size = 2.0
	add_child(world_grid)
	var overlay := BuildGridOverlay.new()
	overlay.terrain = terrain
	overlay.radius = 24.0
	overlay.position = Vector3(104, 0, 72)
	add_child(overlay)
	for at in [Vector3(103, 0, 75), Vector3(115, 0, 67)]:
		var preview := FootprintPreview.new()
		preview.terrain = terrain
		preview.size = Vector2i(3, 3)
		add_child(preview)
		preview.move_to(at)
	await take("building")


func test_navigation():
	show_gallery(Vector3(100, 0, 72), 86.0)
	terrain.navigation_enabled = true
	terrain.navigation_agent_radius = 1.0
	await until(terrain.is_navigation_current)
	var ends := [Vector3(121, 0, 92), Vector3(97, 0, 47)].map(
		func(at): return on_ground(terrain, at)
	)
	var route := Curve3D.new()
	route.bake_interval = 1.6
	var map := terrain.get_world_3d().navigation_map
	for point in NavigationServer3D.map_get_path(map, ends[0], ends[1], true):
		route.add_point(point)
	check(route.point_count > 2)
	for step in int(route.get_baked_length() / 1.6):
		add_marker(route.sample_baked(step * 1.6), Color.GOLD, 0.25)
	add_marker(ends[0], Color.ROYAL_BLUE, 0.7)
	await take("navigation")


func test_fog():
	show_gallery(Vector3(98, 0, 72), 100.0)
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	add_child(fog)
	var unit := add_marker(Vector3(110, 0, 75), Color.ROYAL_BLUE, 0.7)
	for x in range(58, 110, 4):
		fog.set_viewers(0, [Vector3(x, 0, 134 - x * 0.54)], [22.0])
		fog.update()
	fog.set_viewers(
		0,
		[unit.position, add_marker(Vector3(84, 0, 58), Color.ROYAL_BLUE, 0.7).position],
		[24.0, 16.0]
	)
	fog.update()
	fog.finish_fading()
	await take("fog")
