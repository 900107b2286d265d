extends "res://runner/test_case.gd"
## Imported Warcraft III maps, for people to look at. None may show sky through its ground.

const WarcraftFile = preload("res://runner/warcraft_file.gd")

const SIZE = Vector2i(1280, 900)
## Where each sample has most to see, in tiles.
const SIGHTS = {
	"maul_96": Vector2(48, 78),
	"translator_v11": Vector2(32, 34),
	"translator_v12": Vector2(36, 33),
	"war3net_flat_64x160": Vector2(32, 80),
	"wc3libs_128": Vector2(58, 56),
}

var viewport := SubViewport.new()
var camera := Camera3D.new()
var terrain := TileTerrain.new()


func before_each():
	viewport.size = SIZE
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.45, 0.5, 0.6)
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.fov = 35
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-48, -52, 0)
	terrain.collision_enabled = false
	for node in [sun, camera, terrain]:
		viewport.add_child(node)
	add_child(viewport)


func test_a_small_map():
	await shoot_from_above(WarcraftFile.write(temp_path("small.w3e")))


func test_every_sample():
	if not samples_dir():
		skip("needs HIGHGROUND_SAMPLES")
		return
	time_limit = 600
	for title in SIGHTS:
		await shoot_from_above(samples_dir().path_join("w3e/%s.w3e" % title))
		var target := Vector3(SIGHTS[title].x, 0, SIGHTS[title].y) * 2.0
		viewport.size = SIZE
		camera.projection = Camera3D.PROJECTION_PERSPECTIVE
		camera.look_at_from_position(target + Vector3(0, 72, 48), target)
		await shoot(title + "_near")


func shoot_from_above(path: String):
	var importer := TerrainImporter.new()
	importer.cell_size = 2
	terrain.data = importer.import_file(path)
	terrain.palette = importer.get_palette()
	var cells := Vector2(terrain.data.get_size() - Vector2i.ONE)
	viewport.size = Vector2(SIZE.y * cells.aspect(), SIZE.y)
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = cells.y * 2.0 - 0.1
	var middle := Vector3(cells.x, 0, cells.y)
	camera.look_at_from_position(middle + Vector3.UP * 100.0, middle, Vector3.FORWARD)
	await shoot(path.get_file().get_basename())


func shoot(title: String):
	await frames(2)
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var picture := viewport.get_texture().get_image()
	check_eq(picture.save_png(run_options["screenshots"].path_join("warcraft_%s.png" % title)), OK)
	picture.convert(Image.FORMAT_RGB8)
	var bytes := picture.get_data()
	var sky := 0
	for at in range(0, bytes.size(), 3):
		sky += int(bytes[at + 1] < 8 and bytes[at] > 240 and bytes[at + 2] > 240)
	check_eq(sky, 0, title)
