extends "image_case.gd"

const SAMPLES := {
	"panda3d_1024_grey16.png": [Vector2i(1024, 1024), 6312 / 65535.0, 63555 / 65535.0],
	"raylib_128_rgb_as_grey.png": [Vector2i(128, 128), 0, 1],
	"gameplay_256.r16": [Vector2i(256, 256), 4500 / 65535.0, 48308 / 65535.0],
	"gz_200x125_f32.tif": [Vector2i(200, 125), -4.7325, 921.4481],
	"landlab_hugo_site.asc": [Vector2i(76, 55), 1660, 1711],
	"terrarium_256.png": [Vector2i(256, 256), 715.168, 2488.953],
	"N44W072.hgt": [Vector2i(1201, 1201), 115, 1908],
	"cccollection_512_ascii.pgm": [Vector2i(512, 512), 0, 210 / 255.0],
}


func ramp(size := Vector2i(5, 3)) -> String:
	return save_grey("ramp.png", size, func(x, y): return x + 10 * y)


func test_every_sample_has_its_size_and_range():
	if lacks_samples():
		return
	for title in SAMPLES:
		var data := importer.import_file(sample(title))
		var expected := Vector2(SAMPLES[title][1], SAMPLES[title][2])
		check_eq(data.get_size(), SAMPLES[title][0], title)
		check_near(data.get_height_range(), expected, expected.y * 1e-6, title)
		var found := importer.inspect(sample(title))
		check_near(Vector2(found.lowest, found.highest), expected, expected.y * 1e-6, title)
		check_eq(found.voids, 2028 if title.ends_with(".asc") else 0, title)
		var is_tile: bool = title.begins_with("terrarium")
		check_eq(found.encoding, importer.ENCODING_TERRARIUM if is_tile else importer.ENCODING_GREY)
	var brush := importer.import_file(sample("terrain3d_brush_512.exr"))
	check_near(brush.get_height_range(), Vector2(0, 1), 0.05)
	check_eq(importer.get_report().size(), 1)
	check_noted("between 0 and 1 m")


func test_the_png_suite_has_its_pixels():
	if lacks_samples():
		return
	importer.height_scale = 255
	importer.detect_voids = false
	var folder := samples_dir().path_join("pngsuite")
	expect_error("`encoding`")
	check_eq(importer.import_file(folder.path_join("basn2c16.png")), null)
	importer.encoding = importer.ENCODING_GREY
	for title in ["basn0g01", "basn0g04", "basn0g08", "basn0g16", "basn2c16", "basn4a16"]:
		var path := folder.path_join(title)
		var pixels: Array = JSON.parse_string(FileAccess.get_file_as_string(path + ".json"))
		var found := heights(importer.import_file(path + ".png"))
		var scale := 257.0 if pixels.max() > 255 else 1.0
		var errors := range(1024).map(func(at): return absf(found[at] * scale - pixels[4 * at]))
		check(errors.max() <= 0.51, "%s is off by %s" % [title, errors.max()])


func test_real_ground_takes_its_own_cell_size():
	if lacks_samples():
		return
	check_eq(importer.import_file(sample("landlab_hugo_site.asc")).cell_size, 1.0)
	check_noted("10.00 x 10.00 m")
	importer.use_file_cell_size = true
	check_eq(importer.import_file(sample("landlab_hugo_site.asc")).cell_size, 10.0)
	importer.size = Vector2i(257, 0)
	# A degree each way, at 44.5 degrees north.
	check_near(
		importer.import_file(sample("N44W072.hgt")).get_extent(), Vector2(79500, 111100), 400
	)


func test_the_top_row_is_north_unless_it_is_flipped():
	importer.height_scale = 510
	importer.height_offset = -3
	importer.cell_size = 2
	var data := importer.import_file(ramp())
	check_eq(data.get_size(), Vector2i(5, 3))
	check_near(data.get_height(Vector3(8, 0, 0)), 5.0, 1e-5)
	check_near(data.get_height(Vector3(0, 0, 4)), 37.0, 1e-5)
	check_eq(importer.get_palette(), null)
	importer.flip_x = true
	check_near(heights(importer.import_file(ramp()))[0], 5.0, 1e-5)
	importer.flip_y = true
	importer.size = Vector2i(9, 0)
	data = importer.import_file(ramp())
	check_eq(data.get_size(), Vector2i(9, 5))
	check_near(heights(data)[1], 44.0, 1e-5)


func test_raw_files_are_worked_out_or_told():
	var stream := StreamPeerBuffer.new()
	stream.big_endian = true
	for at in 96 * 96:
		stream.put_16(roundi(3000 + 2000 * sin(at % 96 / 9.0) * cos(floor(at / 96.0) / 11)))
	var path := save_bytes("land.raw", stream.data_array)
	var found := importer.inspect(path, 32)
	check_eq([found.format, found.size, found.white], ["RAW", Vector2i(96, 96), 65535])
	check_eq([found.raw_format, found.byte_order], [importer.RAW_UINT16, importer.BYTE_ORDER_BIG])
	check_eq(found.preview.get_size(), Vector2i(32, 32))
	importer.raw_format = importer.RAW_INT16
	importer.raw_size = Vector2i(192, 48)
	var data := importer.import_file(path)
	check_eq([data.get_size(), heights(data)[0]], [Vector2i(192, 48), 3000.0])
	importer.byte_order = importer.BYTE_ORDER_LITTLE
	check_eq(heights(importer.import_file(path))[0], -18421.0)


func test_terraces_become_slopes_or_cliffs():
	var path: String = save_grey("stairs.png", Vector2i(80, 4), func(x, _y): return x >> 3)
	importer.height_scale = 255
	importer.smooth_terraces = true
	check_near(heights(importer.import_file(path))[41], (41 - 3.5) / 8, 0.02)
	importer.smooth_terraces = false
	importer.cliff_levels = true
	importer.level_height = 3
	var data := importer.import_file(path)
	check_eq([data.get_level_block(Rect2i(41, 0, 1, 1))[0], heights(data)[41]], [2, 0.0])
	importer.keep_remainder = true
	check_near(heights(importer.import_file(path))[41], -1.0, 1e-5)
	importer.level_height = 0.2
	importer.import_file(path)
	check_noted("were raised")


func test_a_heightmap_goes_into_part_of_a_map():
	var data := hills()
	var expected := heights(data)
	var changes := []
	data.changed.connect(func(): changes.append(1))
	importer.height_scale = 255
	check_eq(importer.import_heights(ramp(), data, Rect2i(62, 7, 5, 3)), OK)
	for at in 15:
		expected[(7 + floori(at / 5.0)) * 70 + 62 + at % 5] = at % 5 + 10 * floori(at / 5.0)
	check(heights(data) == expected and changes.size() == 1)


func test_a_black_pixel_opens_the_cells_that_touch_it():
	var data := TileTerrainData.create(Vector2i(5, 5))
	var dot := func(x, y): return 0 if Vector2i(x, y) == Vector2i(3, 1) else 255
	check_eq(importer.import_holes(save_grey("samples.png", Vector2i(5, 5), dot), data), OK)
	check_eq(holes(data), PackedByteArray([0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]))
	var inked := func(x, y): return Color(0, 0, 0, 1 - dot.call(x, y) / 255.0)
	importer.import_holes(save_image("cells.png", Vector2i(4, 4), inked), data)
	check_eq([holes(data).count(1), holes(data)[7]], [1, 1])


func test_masks_splats_colours_and_normals_are_stretched_over_the_map():
	var data := TileTerrainData.create(Vector2i(33, 17))
	data.paint_resolution = 2
	var fade: String = save_grey("fade.png", Vector2i(2, 1), func(x, _y): return 255 * x)
	check_eq(importer.import_mask(fade, data, 5), OK)
	check_near(data.get_layer_weights(Vector3(8, 0, 9))[5], 0.25, 0.005)

	var first = save_image("a.png", Vector2i(7, 7), func(_x, _y): return Color(0.2, 0, 0, 0))
	var second = save_image("b.png", Vector2i(3, 90), func(_x, _y): return Color(0, 0, 0, 0.8))
	check_eq(importer.import_splat_maps([first, second], data, Rect2i(0, 0, 17, 17)), OK)
	check_near(data.get_layer_weights(Vector3(8, 0, 9))[7], 0.8, 0.005)
	check_near(data.get_layer_weights(Vector3(24, 0, 9))[5], 0.75, 0.005)
	importer.max_layers = 1
	importer.import_splat_maps([first, second], data)
	check_eq(importer.get_splat_layers(), PackedInt32Array([-1, -1, -1, -1, -1, -1, -1, 0]))
	check_noted("red of a.png, which covers 20.00%, was left out")

	var fading := func(x, _y): return Color(0, 1, 0, 0) if x else Color.RED
	importer.import_colors(save_image("colors.png", Vector2i(2, 2), fading), data)
	check_near(data.get_color_block(Rect2i(32, 4, 1, 1))[0], Color(1, 0, 0, 0.5), 0.005)

	var lean = save_image("lean.png", Vector2i(3, 3), func(_x, _y): return Color(0.5, 0.8, 0.9))
	for directx in [false, true]:
		importer.directx_normals = directx
		importer.import_normals(lean, data)
		var normal := data.get_normal_block(Rect2i(9, 9, 1, 1))[0]
		check_near(normal, Vector3(0, 0.8, 0.6 if directx else -0.6), 0.01)


func test_a_colour_map_that_is_hidden_says_so():
	var data := TileTerrainData.create(Vector2i(33, 17))
	var white: String = save_grey("white.png", Vector2i(2, 2), func(_x, _y): return 255)
	importer.import_mask(white, data, 0, Rect2i(0, 0, 9, 17))
	importer.import_colors(white, data)
	check_eq(importer.get_report(), PackedStringArray())
	importer.import_colors(white, data, Rect2i(0, 0, 9, 17))
	check_noted("cover 100%")
	importer.import_splat_maps([white], data)
	importer.import_colors(white, data)
	check_noted("`color_map_tint`")


func test_an_image_finer_than_the_paint_says_so():
	var data := TileTerrainData.create(Vector2i(5, 5))
	var calls := [
		importer.import_mask.bind(data, 1),
		func(path): return importer.import_splat_maps([path], data),
		importer.import_colors.bind(data),
		importer.import_normals.bind(data),
	]
	for lay in calls:
		data.paint_resolution = 1
		lay.call(ramp(Vector2i(9, 9)))
		check_noted("9 x 9 pixels, and lost detail on 5 x 5")
		check_noted("`paint_resolution`")
		data.paint_resolution = 2
		lay.call(ramp(Vector2i(9, 9)))
		check_not_noted("lost detail")
		data.paint_resolution = 4
		lay.call(ramp(Vector2i(18, 9)))
		check_noted("lost detail")
		check_not_noted("`paint_resolution`")


func test_floats_from_0_to_1_ask_for_a_scale():
	importer.raw_size = Vector2i(2, 2)
	var path := save_bytes("low.r32", PackedFloat32Array([0, 0.3, 0.6, 1]).to_byte_array())
	importer.import_file(path)
	check_noted("Set `height_scale`")
	importer.import_file(save_bytes("m.r32", PackedFloat32Array([0, 0.3, 0.6, 7]).to_byte_array()))
	check_not_noted("`height_scale`")
	importer.height_scale = 50
	importer.import_file(path)
	check_not_noted("`height_scale`")


func test_an_unsigned_geotiff_gives_the_scale_for_metres():
	var tiff := StreamPeerBuffer.new()
	# The header, then four heights at 8, the geographic keys at 16 and the pixel scale at 32.
	for short in [0x4949, 42, 56, 0, 700, 710, 720, 730, 1, 1, 0, 1, 1024, 0, 1, 1]:
		tiff.put_u16(short)
	tiff.put_data(PackedFloat64Array([30, 30, 0]).to_byte_array())
	var shorts := {256: 2, 257: 2, 258: 16, 259: 1, 262: 1, 273: 8, 277: 1, 278: 2, 279: 8}
	var entries := shorts.keys().map(func(tag): return [tag, 3, 1, shorts[tag]])
	entries += [[33550, 12, 3, 32], [34735, 3, 8, 16]]
	tiff.put_u16(entries.size())
	for entry in entries:
		tiff.put_data(
			PackedInt32Array([entry[0] | entry[1] << 16, entry[2], entry[3]]).to_byte_array()
		)
	tiff.put_u32(0)
	var path := save_bytes("survey.tif", tiff.data_array)
	importer.import_file(path)
	check_noted("probably metres. A `height_scale` of 65535")
	importer.height_scale = 65535
	check_near(importer.import_file(path).get_height_range(), Vector2(700, 730), 1e-3)
	check_not_noted("`height_scale`")


func test_bad_files_are_named_and_change_nothing():
	var data := hills()
	var before := data.get_content_hash()
	var speckle := func(x, y): return hash(Vector2i(x, y)) % 256
	var whole := FileAccess.get_file_as_bytes(save_grey("whole.png", Vector2i(200, 200), speckle))
	var causes := {
		temp_path("absent.png"): "no such file",
		save_bytes("empty.png", []): "empty",
		save_bytes("cut.png", whole.slice(0, whole.size() - 3000)): "cut short",
		save_bytes("notes.txt", "some words".to_utf8_buffer()): "known type",
	}
	for path in causes:
		var calls := [
			func(): return importer.import_file(path) == null,
			func(): return importer.import_heights(path, data) != OK,
			func(): return importer.import_holes(path, data) != OK,
			func(): return importer.import_mask(path, data, 1) != OK,
			func(): return importer.import_splat_maps([ramp(), path], data) != OK,
			func(): return importer.import_colors(path, data) != OK,
			func(): return importer.import_normals(path, data) != OK,
		]
		for refused in calls:
			expect_error(path)
			check(refused.call())
			check(causes[path] in importer.get_error_message(), importer.get_error_message())
		check_eq(importer.inspect(path), {})
		check(path in importer.get_error_message())
	check_eq(data.get_content_hash(), before)
	importer.import_file(ramp())
	check_eq(importer.get_error_message(), "")


func test_bad_settings_and_arguments_are_named():
	var settings := [
		["encoding", 6],
		["cell_size", 0.0],
		["height_scale", NAN],
		["height_offset", INF],
		["size", Vector2i(1, 5)],
		["raw_size", Vector2i(-1, 5)],
		["raw_format", -1],
		["byte_order", 3],
		["level_height", -1.0],
	]
	for setting in settings:
		var other := TerrainImporter.new()
		other.set(setting[0], setting[1])
		expect_error(setting[0] + " is")
		check_eq(other.import_file(ramp()), null)
	var data := hills()
	var calls := {
		"data is null": func(): return importer.import_holes(ramp(), null),
		"area is 9 x 9": func(): return importer.import_heights(ramp(), data, Rect2i(65, 0, 9, 9)),
		"falloff is": func(): return importer.import_heights(ramp(), data, Rect2i(), NAN),
		"layer is 16": func(): return importer.import_mask(ramp(), data, 16),
		"paths is 0": func(): return importer.import_splat_maps([], data),
	}
	for cause in calls:
		expect_error(cause)
		check_eq(calls[cause].call(), ERR_INVALID_PARAMETER)
	check_eq(data.get_content_hash(), hills().get_content_hash())
	expect_error("needs 2 x 2")
	check_eq(importer.import_file(ramp(Vector2i(1, 9))), null)


func test_a_handler_may_cancel_or_edit_the_map():
	var data := hills()
	var path := ramp(Vector2i(20, 20))
	importer.progressed.connect(importer.cancel.unbind(1), CONNECT_ONE_SHOT)
	check_eq(importer.import_heights(path, data), ERR_SKIP)
	check_eq(data.get_content_hash(), hills().get_content_hash())
	var pierce := func(_ratio): data.set_hole_block(Rect2i(0, 0, 1, 1), [1])
	importer.progressed.connect(pierce, CONNECT_ONE_SHOT)
	check_eq(importer.import_heights(path, data), OK)
	check_eq([holes(data)[0], data.get_height_range().x], [1, 0.0])


func test_a_thread_imports_into_a_terrain_that_is_in_use():
	var terrain := TileTerrain.new()
	terrain.data = hills(Vector2i(129, 129))
	add_child(terrain)
	await frames(2)
	var ratios := []
	var is_main := func(): return OS.get_thread_caller_id() == OS.get_main_thread_id()
	importer.progressed.connect(func(ratio): ratios.append(ratio if is_main.call() else -1.0))
	var commits := []
	terrain.committed.connect(func(_area): commits.append(1))
	importer.height_offset = 50
	var thread := Thread.new()
	thread.start(importer.import_heights.bind(ramp(Vector2i(20, 20)), terrain.data))
	while thread.is_alive():
		importer.get_progress()
		terrain.get_height(Vector3.ONE)
		await frames()
	check_eq(thread.wait_to_finish(), OK)
	await frames(3)
	var sorted := ratios.duplicate()
	sorted.sort()
	check(
		ratios == sorted and ratios.size() > 10 and ratios[0] > 0 and ratios[-1] == 1, str(ratios)
	)
	check_eq([terrain.get_height(Vector3.ZERO), commits.size()], [50.0, 1])
	thread.start(importer.import_file.bind(ramp()))
	check_eq(thread.wait_to_finish().get_size(), Vector2i(5, 3))
