extends "res://runner/test_case.gd"
## What the control puts on the screen, and pictures for people to look at.

const BACKGROUND = Color(0.13, 0.14, 0.16)
const DOTS = """
extends TerrainMinimap
func _draw():
	draw_circle(world_to_minimap(Vector3(24, 0, 8)), 4.0, Color.RED)
"""

var viewport := SubViewport.new()
var world := SubViewport.new()
var terrain := TileTerrain.new()


func before_each():
	viewport.disable_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var backdrop := ColorRect.new()
	backdrop.color = BACKGROUND
	backdrop.size = Vector2(2000, 2000)
	viewport.add_child(backdrop)
	add_child(viewport)
	world.size = Vector2i(160, 90)
	world.own_world_3d = true
	world.render_target_update_mode = SubViewport.UPDATE_DISABLED
	terrain.collision_enabled = false
	world.add_child(terrain)
	add_child(world)


func test_it_is_fitted_with_holes_and_a_scripts_dots():
	viewport.size = Vector2i(128, 128)
	lay_plain_ground(Color.BLUE)
	terrain.set_hole(TerrainRegion.circle(Vector3(8, 0, 8), 3))
	var script := GDScript.new()
	script.source_code = DOTS
	script.reload()
	var minimap := add_minimap(Rect2(0, 0, 128, 128), script.new())
	var picture := await draw()
	for row in [[30, BACKGROUND], [33, Color.BLUE], [94, Color.BLUE], [97, BACKGROUND]]:
		check_near(picture.get_pixel(64, row[0]), row[1], 0.02, "row %d" % row[0])
	check_near(picture.get_pixel(32, 64), BACKGROUND, 0.02, "the hole")
	check_near(picture.get_pixel(96, 64), Color.RED, 0.02, "the dot")

	minimap.terrain = null
	minimap.set_script(null)
	check_near((await draw()).get_pixel(64, 64), BACKGROUND, 0.02, "with no terrain")


func test_the_texture_keeps_up_while_the_control_is_hidden():
	viewport.size = Vector2i(128, 64)
	lay_plain_ground(Color.BLUE)
	var minimap := add_minimap(Rect2())
	minimap.hide()
	var display := TextureRect.new()
	display.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	display.texture = minimap.get_texture()
	display.size = viewport.size
	viewport.add_child(display)
	check_near((await draw()).get_pixel(32, 32), Color.BLUE, 0.02)
	var layer: TileTerrainLayer = terrain.palette.layers[0]
	var image := Image.create_empty(2, 2, false, Image.FORMAT_RGBA8)
	image.fill(Color.GREEN)
	layer.albedo_color = Color.YELLOW
	layer.albedo = ImageTexture.create_from_image(image)
	check_near((await draw()).get_pixel(32, 32), Color.GREEN, 0.02, "a new albedo")
	image.fill(Color.RED)
	layer.albedo.update(image)
	check_near((await draw()).get_pixel(32, 32), Color.RED, 0.02, "new pixels in it")
	minimap.resolution = 64
	terrain.set_hole(TerrainRegion.circle(Vector3(8, 0, 8), 3))
	check_near((await draw()).get_pixel(32, 32), BACKGROUND, 0.02, "a new size and a hole")


func test_the_outline_follows_the_camera():
	viewport.size = Vector2i(128, 64)
	lay_plain_ground(Color.BLUE)
	var minimap := add_minimap(Rect2(0, 0, 128, 64))
	minimap.camera = add_camera()
	minimap.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	minimap.camera.size = 9
	minimap.camera_color = Color.RED
	for x in [12, 20]:
		var target := Vector3(x + 0.125, 0, 8)
		minimap.camera.look_at_from_position(target + Vector3.UP * 20, target, Vector3.FORWARD)
		var picture := await draw()
		check(picture.get_pixel(4 * (x - 8), 32).r > 0.7, "its left side")
		check_near(picture.get_pixel(4 * x - 28, 32), Color.BLUE, 0.02, "inside it")


func test_a_finished_map():
	viewport.size = Vector2i(808, 462)
	terrain.data = TileTerrainData.create(Vector2i(97, 81), 2.0)
	preload("gallery_map.gd").paint(terrain)
	var large := add_minimap(Rect2(12, 12, 516, 438))
	large.resolution = 512
	add_minimap(Rect2(540, 12, 256, 213))
	var fogged := add_minimap(Rect2(540, 237, 256, 213))
	fogged.fog = add_scouted_fog()
	fogged.camera = add_camera()
	fogged.camera.fov = 35
	fogged.camera.look_at_from_position(Vector3(100, 44, 122), Vector3(100, 0, 84))
	var picture := await draw()
	check_eq(picture.save_png(run_options["screenshots"].path_join("minimap.png")), OK)
	var lake := picture.get_pixelv(large.position + large.world_to_minimap(Vector3(98, 0, 96)))
	check(lake.b > lake.g and lake.g > lake.r, "the lake is blue")
	var brightness := []
	for at in [Vector3(170, 0, 140), Vector3(30, 0, 116), Vector3(128, 0, 124)]:
		brightness.append(picture.get_pixelv(fogged.position + fogged.world_to_minimap(at)).v)
	check(brightness[0] + 0.1 < brightness[1] and brightness[1] + 0.1 < brightness[2], "the fog")


func add_scouted_fog() -> FogOfWarManager:
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	world.add_child(fog)
	for step in 20:
		var scout := Vector3(24, 0, 112).lerp(Vector3(93, 0, 72), step / 19.0)
		fog.set_viewers(0, [scout, Vector3(97, 0, 48), Vector3(120, 0, 118)], [24, 34, 22])
		fog.update()
	fog.finish_fading()
	return fog


func lay_plain_ground(color: Color):
	var layer := TileTerrainLayer.new()
	layer.albedo_color = color
	terrain.palette = TileTerrainPalette.new()
	terrain.palette.layers = [layer]
	terrain.data = TileTerrainData.create(Vector2i(33, 17))


func add_minimap(rect: Rect2, minimap := TerrainMinimap.new()) -> TerrainMinimap:
	minimap.terrain = terrain
	minimap.position = rect.position
	minimap.size = rect.size
	viewport.add_child(minimap)
	return minimap


func add_camera() -> Camera3D:
	var camera := Camera3D.new()
	world.add_child(camera)
	return camera


func draw() -> Image:
	await frames(2)
	await RenderingServer.frame_post_draw
	return viewport.get_texture().get_image()
