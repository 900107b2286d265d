extends "image_case.gd"

const LOSSLESS := ["png", "tga", "dds", "psd"]


func painted() -> TileTerrainData:
	var terrain := TileTerrain.new()
	terrain.data = hills()
	terrain.data.paint_resolution = 2
	add_child(terrain)
	for layer in 7:
		var spot := TerrainRegion.circle(Vector3(20 + 9 * layer, 0, 30 + 3 * layer), 8)
		terrain.paint_layer(spot, layer, 0.7, 14)
	terrain.data.set_hole_block(Rect2i(63, 3, 3, 2), [1, 0, 1, 0, 1, 1])
	terrain.data.set_color_block(Rect2i(5, 6, 2, 1), [Color(0.2, 0.4, 1, 0.4), Color.RED])
	return terrain.data


func test_samples_come_back_with_every_value():
	if lacks_samples():
		return
	importer.height_scale = 437.5
	importer.height_offset = -61
	var raw := sample("gameplay_256.r16")
	exporter.export_heights(temp_path("a.r16"), importer.import_file(raw))
	check(FileAccess.get_file_as_bytes(temp_path("a.r16")) == FileAccess.get_file_as_bytes(raw))
	var png := sample("panda3d_1024_grey16.png")
	exporter.write_range_file = false
	exporter.export_heights(temp_path("a.png"), importer.import_file(png))
	importer = TerrainImporter.new()
	check(heights(importer.import_file(temp_path("a.png"))) == heights(importer.import_file(png)))

	exporter.write_range_file = true
	for title in DirAccess.get_files_at(sample("")):
		var data := importer.import_file(sample(title))
		var is_whole := title.get_extension() in ["hgt", "pgm", "r16"] or "grey" in title
		for extension in ["exr", "r32"] + (["png", "raw"] if is_whole else []):
			var path := temp_path("b." + extension)
			check_eq(exporter.export_heights(path, data), OK)
			check_eq(
				importer.import_file(path).get_content_hash(), data.get_content_hash(), title + path
			)


func test_heights_come_back_by_their_range_file():
	var data := hills()
	data.set_level_block(Rect2i(3, 0, 1, 1), [2])
	for extension in ["png", "raw", "R16", "r32", "exr"]:
		for include_cliffs in [true, false]:
			exporter.include_cliffs = include_cliffs
			var path := temp_path("land." + extension)
			check_eq(exporter.export_heights(path, data), OK)
			var again := importer.import_file(path)
			check_eq([again.get_size(), again.cell_size], [data.get_size(), 2.0])
			var expected := heights(data)
			expected[3] += 4 if include_cliffs else 0
			var found := heights(again)
			var errors := range(found.size()).map(func(at): return absf(found[at] - expected[at]))
			check(errors.max() <= (1e-6 if extension in ["r32", "exr"] else 6.0 / 65535), extension)
	var span := importer.import_file(temp_path("land.png")).get_height_range()
	importer.height_offset = 20
	var lifted := importer.import_file(temp_path("land.png")).get_height_range()
	check_near(lifted, Vector2(20, 20 + span.y - span.x), 1e-4)
	check_noted("gave a `height_scale`")
	check_noted("file's `height_offset`")
	check_not_noted("file's `height_scale`")
	importer.height_offset = 0
	importer.height_scale = 100
	var stretched := importer.import_file(temp_path("land.png")).get_height_range()
	check_near(stretched, Vector2(span.x, span.x + 100), 1e-4)
	check_noted("gave way")
	save_bytes("land.png.range", "height_scale = tall".to_utf8_buffer())
	expect_error('land.png.range": line 1')
	check_eq(importer.import_file(temp_path("land.png")), null)
	importer.use_range_file = false
	check_eq(importer.import_file(temp_path("land.png")).cell_size, 1.0)


func test_holes_paint_and_colour_come_back_exactly():
	var data := painted()
	for extension in LOSSLESS:
		var path := func(title): return temp_path("%s.%s" % [title, extension])
		exporter.export_holes(path.call("holes"), data)
		exporter.export_colors(path.call("colors"), data)
		exporter.export_splat_map(path.call("a"), data)
		exporter.export_splat_map(path.call("b"), data, 4)
		var again := hills()
		again.paint_resolution = 2
		importer.import_holes(path.call("holes"), again)
		importer.import_colors(path.call("colors"), again)
		for layer in 7:
			exporter.export_mask(path.call("mask"), data, layer)
			importer.import_mask(path.call("mask"), again, layer)
		check_eq(again.get_content_hash(), data.get_content_hash(), extension + " masks")
		importer.import_mask(path.call("mask"), again, 11)
		importer.import_splat_maps([path.call("a"), path.call("b")], again)
		check_eq(again.get_content_hash(), data.get_content_hash(), extension + " splats")


func test_godot_reads_what_was_written():
	var data := painted()
	for extension in ["png", "tga", "jpg"]:
		var path := temp_path("image." + extension)
		var tolerance := 0.08 if extension == "jpg" else 0.006
		check_eq(exporter.export_mask(path, data, 2), OK)
		var weight := data.get_paint_block(Rect2i(40, 37, 1, 1), 2)[0]
		check_near(Image.load_from_file(path).get_pixel(40, 37).r, weight, tolerance)
		check_eq(exporter.export_holes(path, data), OK)
		check(Image.load_from_file(path).get_pixel(63, 3).r < 0.5)
		check_eq(exporter.export_colors(path, data), OK)
		for directx in [false, true]:
			exporter.directx_normals = directx
			check_eq(exporter.export_normals(path, data), OK)
			var normal := data.get_smooth_normal(Vector3(10, 0, 10))
			var green := normal.z if directx else -normal.z
			var expected := Color(normal.x, green, normal.y) * 0.5 + Color(0.5, 0.5, 0.5, 0.5)
			check_near(Image.load_from_file(path).get_pixel(10, 10), expected, tolerance)
	exporter.include_tiles = true
	exporter.export_mask(temp_path("shown.png"), data, 0)
	check_eq(Image.load_from_file(temp_path("shown.png")).get_pixel(138, 0).r, 1.0)


func test_masks_and_normal_maps_keep_their_pixels():
	var data := hills(Vector2i(9, 9))
	var dot := func(x, y): return 0 if Vector2i(x, y) in [Vector2i(3, 4), Vector2i(8, 0)] else 255
	var mask: String = save_grey("dots.png", Vector2i(9, 9), dot)
	importer.import_holes(mask, data)
	exporter.holes_by_sample = true
	exporter.export_holes(temp_path("out.png"), data)
	check(pixels(temp_path("out.png")) == pixels(mask))

	var bumps := func(x, y):
		var normal := Vector3(sin(x * 2.0) * 0.5, cos(y * 3.0) * 0.5, 1).normalized() * 127.5
		return Color8(roundi(normal.x + 127.5), roundi(normal.y + 127.5), roundi(normal.z + 127.5))
	var normals: String = save_image("bumps.png", Vector2i(9, 9), bumps)
	data = TileTerrainData.create(Vector2i(9, 9))
	importer.import_normals(normals, data)
	exporter.export_normals(temp_path("out.png"), data)
	var pair := [pixels(temp_path("out.png")), pixels(normals)]
	# Eight bits are never quite of unit length, and only the direction is kept.
	check(range(pair[1].size()).all(func(at): return absi(pair[0][at] - pair[1][at]) <= 1))


func test_heights_go_out_in_every_picture_format_as_finely_as_it_allows():
	var data := hills()
	var span := data.get_height_range().y - data.get_height_range().x
	var steps := {"psd": 1.0 / 65535, "dds": 1.0 / 65535, "tga": 1.0 / 255, "jpg": 8.0 / 255}
	for extension in steps:
		var path := temp_path("land." + extension)
		check_eq(exporter.export_heights(path, data), OK)
		check_eq("256 heights" in "".join(exporter.get_report()), extension in ["tga", "jpg"])
		var pair := [heights(importer.import_file(path)), heights(data)]
		var errors := range(pair[0].size()).map(func(at): return absf(pair[0][at] - pair[1][at]))
		check_near(errors.max(), 0.0, span * steps[extension], extension)


func test_what_is_shown_includes_a_cliff_map_and_leaves_the_map_alone():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(65, 65), 0.25)
	add_child(terrain)
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(16, 16))
	map.terrain = terrain
	add_child(map)
	map.raise_cliff(TerrainRegion.rect(Rect2(4, 4, 6, 6)))
	check_eq(exporter.export_heights(temp_path("land.exr"), terrain.get_shown_data()), OK)
	check_eq(importer.import_file(temp_path("land.exr")).get_height(Vector3(7, 0, 7)), 2.0)
	check_eq(
		TileTerrainData.from_bytes(terrain.get_shown_data().to_bytes()).get_height(
			Vector3(7, 0, 7)
		),
		2.0
	)
	check_eq(terrain.data.get_height(Vector3(7, 0, 7)), 0.0)


func test_four_layers_are_written_at_once_over_old_paint():
	var data := TileTerrainData.create(Vector2i(5, 5))
	var texels := Rect2i(1, 1, 3, 1)
	data.set_paint_block(texels, 3, [1, 0.4, 0])
	data.set_paint_block(texels, 9, [0, 0.6, 1])
	var weights := [Color(0.4, 0.6, 0, 0), Color(0.2, 0, 0, 0), Color(0, 1, 1, 0)]
	check_eq(data.set_splat_block(texels, weights), OK)
	var expected := [weights[0], weights[1], Color(0, 0.5, 0.5, 0)]
	for index in 3:
		check_near(data.get_splat_block(texels)[index], expected[index], 0.005)
		check_near(data.get_splat_block(texels, 8)[index].g, [0.0, 0.6, 0.0][index], 0.005)
	var before := data.get_content_hash()
	expect_error("a weight is NaN")
	data.set_splat_block(texels, [Color.RED, Color.RED, Color(NAN, 0, 0)])
	expect_error("first_layer is 13")
	data.set_splat_block(texels, weights, 13)
	check_eq(data.get_content_hash(), before)


func test_a_failed_export_leaves_the_old_files():
	var data := painted()
	var path := temp_path("land.png")
	exporter.export_heights(path, hills(Vector2i(9, 9)))
	var sums := func(): return [FileAccess.get_md5(path), FileAccess.get_md5(path + ".range")]
	var before: Array = sums.call()
	var calls := {
		"data is null": func(): return exporter.export_heights(path, null),
		"must be written as": func(): return exporter.export_heights(temp_path("a.bmp"), data),
		"must end in": func(): return exporter.export_colors(temp_path("a.bmp"), data),
		"folder does not exist": func(): return exporter.export_heights(temp_path("a/b.png"), data),
		"layer is -1": func(): return exporter.export_mask(path, data, -1),
		"first_layer is 13": func(): return exporter.export_splat_map(path, data, 13),
		"pixels_per_cell is 0": func(): return exporter.export_albedo(path, data, null, 0),
		"no alpha": func(): return exporter.export_splat_map(temp_path("a.jpg"), data),
	}
	for cause in calls:
		expect_error(cause)
		check(calls[cause].call() != OK and cause in exporter.get_error_message())
	exporter.height_scale = 2
	expect_error("enough for heights from")
	check_eq(exporter.export_heights(path, data), ERR_INVALID_PARAMETER)
	exporter.height_scale = 0
	var stop_late := func(ratio):
		if ratio > 0.6:
			exporter.cancel()
	exporter.progressed.connect(stop_late)
	check_eq(exporter.export_heights(path, data), ERR_SKIP)
	check_eq(exporter.export_colors(path, data), ERR_SKIP)
	check_eq(sums.call(), before)
	var folder := DirAccess.open(path.get_base_dir())
	folder.include_hidden = true
	check_eq(folder.get_files(), PackedStringArray(["land.png", "land.png.range"]))


func test_a_thread_exports():
	var thread := Thread.new()
	thread.start(exporter.export_heights.bind(temp_path("land.exr"), hills()))
	check_eq(thread.wait_to_finish(), OK)
	check_eq(exporter.get_progress(), 1.0)
	check(heights(importer.import_file(temp_path("land.exr"))) == heights(hills()))


func pixels(path: String) -> PackedByteArray:
	var image := Image.load_from_file(path)
	image.convert(Image.FORMAT_RGB8)
	return image.get_data()


func test_the_frozen_range_file_is_read():
	var data := importer.import_file("res://headless/frozen/range_v1.raw")
	check_eq([data.get_size(), data.cell_size], [Vector2i(3, 2), 2.0])
	check_eq(Array(heights(data)), [-20.0, 100.0, 220.0, 340.0, 460.0, 580.0])
