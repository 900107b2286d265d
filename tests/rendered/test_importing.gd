extends "stage.gd"
## Real heightmaps, each as it comes on the left and mended on the right.

const PANEL := Vector2i(640, 400)

var terrain := TileTerrain.new()


func before_each():
	super()
	viewport.size = PANEL
	viewport.add_child(terrain)
	terrain.collision_enabled = false
	add_sun(Vector3(0.75, -0.45, -0.2))
	environment.ambient_light_color = Color(0.35, 0.4, 0.48)
	environment.background_color = Color(0.6, 0.74, 0.9)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.fov = 35


## Returns the two pictures. `mending` holds the settings that only the second has.
func draw_pair(title: String, path: String, settings: Dictionary, mending: Dictionary) -> Array:
	var sheet := Image.create_empty(2 * PANEL.x, PANEL.y, false, Image.FORMAT_RGB8)
	var pictures := []
	var importer := TerrainImporter.new()
	for changes in [settings, mending]:
		for setting in changes:
			importer.set(setting, changes[setting])
		terrain.data = importer.import_file(path)
		if not pictures:
			frame_the_map()
		await draw()
		picture.convert(Image.FORMAT_RGB8)
		sheet.blit_rect(
			picture, Rect2i(Vector2i.ZERO, PANEL), Vector2i(pictures.size() * PANEL.x, 0)
		)
		pictures.append(picture)
	sheet.save_png(run_options["screenshots"].path_join("imported_%s.png" % title))
	return pictures


func sample(title: String) -> String:
	return samples_dir().path_join("heightmaps").path_join(title)


func frame_the_map():
	var extent := terrain.data.get_extent()
	var middle := Vector3(extent.x / 2, terrain.get_height_range().x, extent.y / 2)
	camera.far = 4 * extent.x
	camera.look_at_from_position(middle + Vector3(0, 0.75, 0.95) * extent.x, middle)


## The sum of the steps in brightness between neighbouring pixels of the middle.
func grain(image: Image) -> float:
	var sum := 0.0
	for y in range(120, 320, 2):
		for x in range(170, 470):
			sum += absf(image.get_pixel(x, y).v - image.get_pixel(x + 1, y).v)
	return sum


func sky(image: Image) -> int:
	picture = image
	return count_pixels(image.get_pixel(0, 0), 0.02)


func test_voids_are_filled_or_left_open():
	if not samples_dir():
		skip("HIGHGROUND_SAMPLES is not set")
		return
	var settings := {"height_scale": 0.25, "height_offset": -415}
	var pair := await draw_pair(
		"voids", sample("landlab_hugo_site.asc"), settings, {"voids_as_holes": true}
	)
	check(sky(pair[1]) > sky(pair[0]) + 20000)


func test_terraces_are_smoothed_away():
	if not samples_dir():
		skip("HIGHGROUND_SAMPLES is not set")
		return
	terrain.palette = palette_of([Color(0.7, 0.65, 0.55)])
	var land := TerrainImporter.new().import_file(sample("panda3d_1024_grey16.png"))
	var crop := Array(land.get_height_block(Rect2i(300, 460, 160, 160)))
	var file := temp_path("eight_bits.r8")
	var bytes := PackedByteArray(crop.map(func(height): return roundi(height * 255)))
	FileAccess.open(file, FileAccess.WRITE).store_buffer(bytes)
	var pair := await draw_pair("terraces", file, {"height_scale": 160}, {"smooth_terraces": true})
	check(grain(pair[1]) < 0.8 * grain(pair[0]), "%s of %s" % [grain(pair[1]), grain(pair[0])])


func test_a_canyon_becomes_cliffs():
	if not samples_dir():
		skip("HIGHGROUND_SAMPLES is not set")
		return
	var settings := {"size": Vector2i(81, 81), "height_scale": 0.003, "height_offset": -2}
	var pair := await draw_pair(
		"cliffs", sample("terrarium_256.png"), settings, {"cliff_levels": true}
	)
	check(grain(pair[1]) > 1.2 * grain(pair[0]), "%s of %s" % [grain(pair[1]), grain(pair[0])])
