extends "image_case.gd"
## TerrainGenerator, grids of tiles, and maps that are larger than the memory that they may take.

var generator := TerrainGenerator.new()


func ridges() -> TerrainNoise:
	var noise := TerrainNoise.new()
	noise.height = 200
	noise.feature_size = 900
	noise.ridged = true
	return noise


## Exports the parts of `data`, as tiles. `name_of` takes a column and a row.
func write_tiles(data: TileTerrainData, side: int, overlap: int, name_of: Callable):
	var counts := (data.get_size() - Vector2i.ONE * overlap) / (side - overlap)
	for index in counts.x * counts.y:
		var place := Vector2i(index % counts.x, floori(float(index) / counts.x))
		var tile: TileTerrainData = data.duplicate()
		generator.crop(tile, Rect2i(place * (side - overlap), Vector2i.ONE * side))
		var path := temp_path(name_of.call(place.x, place.y))
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		check_eq(exporter.export_heights(path, tile), OK)


func test_tiles_that_share_their_edges_join_exactly():
	var data := hills(Vector2i(97, 65))
	write_tiles(data, 33, 1, func(x, y): return "land_x%02d_y%02d.exr" % [x + 9, y + 1])
	var joined := importer.import_file(temp_path("land_x{x}_y{y}.exr"))
	check_eq(joined.get_content_hash(), data.get_content_hash())
	check_noted("3 x 2 tiles that share their edges")


func test_tiles_in_folders_may_count_northwards_and_share_nothing():
	var data := hills(Vector2i(64, 96))
	write_tiles(data, 32, 0, func(x, y): return "%d/%d.r32" % [x, -y])
	importer.tiles_from_south = true
	check_eq(heights(importer.import_file(temp_path("{x}/{y}.r32"))), heights(data))


func test_a_missing_tile_is_a_void_and_an_odd_one_is_named():
	var data := hills(Vector2i(97, 97))
	write_tiles(data, 33, 1, func(x, y): return "t_%d_%d.exr" % [x, y])
	DirAccess.remove_absolute(temp_path("t_1_1.exr"))
	importer.voids_as_holes = true
	var pattern := temp_path("t_{x}_{y}.exr")
	var joined := importer.import_file(pattern)
	check_noted("lacks 1 of its tiles, first in column 2 from the west and row 2")
	check_eq(holes(joined).count(1), 32 * 32)
	exporter.export_heights(temp_path("t_1_1.exr"), hills(Vector2i(20, 33)))
	expect_error("t_1_1.exr, it is 20 x 33 pixels, and its place needs 33 x 33")
	check_eq(importer.import_file(pattern), null)
	expect_error("no file has that name")
	check_eq(importer.import_file(temp_path("none/{x}_{y}.png")), null)
	importer.tile_overlap = 33
	expect_error("tile_overlap")
	check_eq(importer.import_file(pattern), null)


func test_tiles_must_agree_on_their_range():
	var data := hills(Vector2i(33, 17))
	var name_of := func(x, y): return "r_%d_%d.png" % [x, y]
	write_tiles(data, 17, 1, name_of)
	expect_error("range files differ")
	check_eq(importer.import_file(temp_path("r_{x}_{y}.png")), null)
	exporter.height_scale = 10
	exporter.height_offset = -5
	write_tiles(data, 17, 1, name_of)
	var joined := importer.import_file(temp_path("r_{x}_{y}.png"))
	check_near(heights(joined)[200], heights(data)[200], 1e-3)
	check_eq(joined.cell_size, 2.0)


func test_a_mask_can_be_tiles():
	for index in 4:
		save_grey(
			"m%d-%d.png" % [index % 2, index >> 1], Vector2i(8, 8), func(_x, _y): return index * 60
		)
	var data := TileTerrainData.create(Vector2i(16, 16))
	check_eq(importer.import_mask(temp_path("m{x}-{y}.png"), data, 2), OK)
	var weights := data.get_paint_block(texels(data), 2)
	check_eq([7, 8, 128, 255].map(func(at): return roundi(weights[at] * 255)), [0, 60, 120, 180])


func test_crop_and_resize_change_the_map_in_place():
	var terrain := TileTerrain.new()
	terrain.data = hills()
	terrain.data.set_meta("author", "me")
	add_child(terrain)
	var at := Vector3(60, 0, 40)
	terrain.set_cliff_level(TerrainRegion.circle(at, 12.0), 1)
	var height := terrain.get_height(at)
	check_eq(generator.crop(terrain.data, Rect2i(10, -5, 41, 61)), OK)
	at -= Vector3(20, 0, -10)
	check_eq([terrain.data.get_size(), terrain.get_height(at)], [Vector2i(41, 61), height])
	check_eq(generator.resize(terrain.data, Vector2i(0, 121), 4), OK)
	var data := terrain.data
	check_eq([data.get_size(), data.cell_size, data.paint_resolution], [Vector2i(81, 121), 1.0, 4])
	check_eq([terrain.get_height(at), terrain.get_cliff_level(at)], [height, 1])
	check_eq(data.get_meta("author"), "me")

	var content := data.get_content_hash()
	expect_error("TerrainGenerator.crop: area is")
	check_eq(generator.crop(data, Rect2i(500, 0, 9, 9)), ERR_INVALID_PARAMETER)
	expect_error("TerrainGenerator.resize: size is (1, 9)")
	check_eq(generator.resize(data, Vector2i(1, 9)), ERR_INVALID_PARAMETER)
	expect_error("data is null")
	check_eq(generator.resize(null, Vector2i(9, 9)), ERR_INVALID_PARAMETER)
	check_eq(data.get_content_hash(), content)


func test_an_edit_in_the_middle_of_a_resize_is_not_lost():
	var data := hills()
	var edit := func(_ratio): data.set_height_block(Rect2i(0, 0, 1, 1), [77.0])
	generator.progressed.connect(edit, CONNECT_ONE_SHOT)
	expect_error("edited meanwhile")
	check(generator.resize(data, Vector2i(30, 30)) != OK)
	check_eq([data.get_size(), heights(data)[0]], [Vector2i(70, 45), 77.0])


func test_cancelled_jobs_change_nothing():
	var data := TileTerrainData.from_noise(Vector2i(1300, 1300), ridges())
	var content := data.get_content_hash()
	for job in [generator, exporter]:
		job.progressed.connect(job.cancel.unbind(1))
	check_eq(generator.from_noise(Vector2i(32769, 32769), ridges()), null)
	check_eq(generator.paint_auto(data, TerrainPaintRules.new()), ERR_SKIP)
	check_eq(generator.crop(data, Rect2i(1, 1, 1200, 1200)), ERR_SKIP)
	check_eq(generator.resize(data, Vector2i(900, 900)), ERR_SKIP)
	check_eq(exporter.export_map(temp_path("map.terrain"), data), ERR_SKIP)
	check_eq(data.get_content_hash(), content)
	check_eq(DirAccess.get_files_at(temp_path("")).size(), 0)


func test_a_map_is_made_painted_saved_and_imported_within_a_small_budget():
	var budget := TileTerrainData.get_memory_budget()
	TileTerrainData.set_memory_budget(16)
	var peak := [0.0]
	for job in [generator, exporter, importer]:
		job.progressed.connect(
			func(_ratio): peak[0] = maxf(peak[0], TileTerrainData.get_memory_used())
		)
	var data := generator.from_noise(Vector2i(3001, 2501), ridges())
	var far := Rect2i(2990, 2400, 1, 1)
	check_near(data.get_height_block(far)[0], ridges().get_height_at(2990, 2400), 1e-4)
	check_eq(exporter.export_heights(temp_path("land.r32"), data), OK)
	check_eq(
		importer.import_file(temp_path("land.r32")).get_content_hash(), data.get_content_hash()
	)

	var rules := TerrainPaintRules.new()
	rules.height_layer = 4
	rules.height_from = 900
	rules.height_to = 900
	rules.slope_layer = -1
	check_eq(generator.paint_auto(data, rules, 1200.0), OK)
	check_eq(data.get_paint_block(far, 4)[0], 1.0)
	check_eq(exporter.export_map(temp_path("land.terrain"), data), OK)
	var saved := TileTerrainData.load_file(temp_path("land.terrain"))
	check_eq(saved.get_content_hash(), data.get_content_hash())
	check(peak[0] > 8.0 and peak[0] < 20.0, "%f MiB at the most" % peak[0])
	TileTerrainData.set_memory_budget(budget)
