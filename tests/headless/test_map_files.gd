extends "terrain_case.gd"

const Saver := preload("saver.gd")
const EXTENSIONS := ["terrain", "ron"]

var child := {}


func _exit_tree():
	if child and OS.is_process_running(child.pid):
		OS.kill(child.pid)


func rich_map() -> TileTerrainData:
	var terrain := add_terrain(Vector2i(90, 70), 0.5)
	add_hills(terrain.data)
	terrain.scatter_props(circle(20, 20, 15), TerrainScatter.new())
	for step in 40:
		edit_at_random(terrain)
	return terrain.data


func write(path: String, bytes: PackedByteArray):
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)


func saver_arguments(path: String, side: int, count: int) -> Array:
	var project := ProjectSettings.globalize_path("res://")
	var script := "res://headless/saver.gd"
	return [
		"--headless",
		"--no-header",
		"--path",
		project,
		"-s",
		script,
		"--",
		path,
		str(side),
		str(count)
	]


func test_a_map_comes_back_whole_by_every_route():
	var data := rich_map()
	data.resource_name = "Two Rivers"
	data.set_meta("starts", [Vector3(1, 2.5, 3), {"gold": 1 << 60, "share": 0.1}])
	for extension in EXTENSIONS:
		var paths := [temp_path("a." + extension), temp_path("b." + extension.to_upper())]
		check_eq(data.save_file(paths[0]), OK)
		check_eq(ResourceSaver.save(data, paths[1]), OK)
		check_eq(FileAccess.get_file_as_bytes(paths[0]), FileAccess.get_file_as_bytes(paths[1]))
		ResourceLoader.load_threaded_request(paths[1])
		var copies := [
			TileTerrainData.load_file(paths[0]),
			load(paths[0]),
			ResourceLoader.load_threaded_get(paths[1])
		]
		for copy in copies:
			check_eq(copy.get_content_hash(), data.get_content_hash())
			check_eq(
				[copy.resource_name, copy.get_meta("starts")],
				["Two Rivers", data.get_meta("starts")]
			)
		check_eq([copies[0].resource_path, copies[1].resource_path], ["", paths[0]])


## Never regenerate these: they stand for the maps that people have saved.
func test_the_frozen_files_open_with_their_metadata():
	for extension in EXTENSIONS:
		var data := TileTerrainData.load_file("res://headless/frozen/titled_v1." + extension)
		check_eq([data.resource_name, data.get_meta("_starts")], ["Ford", [Vector3(1, 2.5, 3), 7]])
		check_eq(data.get_height(Vector3(1, 0, 1)), 0.25)


func test_metadata_may_be_written_by_hand():
	var text := FileAccess.get_file_as_string("res://headless/frozen/titled_v1.ron")
	text = RegEx.create_from_string("metadata: .*").sub(text, "metadata: PLAIN,")
	text = text.replace("PLAIN", JSON.stringify('{"type": "duel", "players": 2, "props": "few"}'))
	write(temp_path("map.ron"), text.to_utf8_buffer())
	var data := TileTerrainData.load_file(temp_path("map.ron"))
	check_eq([data.get_meta("type"), data.get_meta("players")], ["duel", 2.0])
	check_eq(data.get_meta("props"), "few")


func test_a_scene_refers_to_the_file_and_a_reload_reads_it_again():
	var path := temp_path("map.terrain")
	var data := rich_map()
	data.save_file(path)
	var terrain := TileTerrain.new()
	terrain.data = load(path)
	ResourceSaver.save(scene_of(terrain), temp_path("level.tscn"))
	check(FileAccess.get_file_as_bytes(temp_path("level.tscn")).size() < 600)
	terrain = load(temp_path("level.tscn")).instantiate()
	add_child(terrain)
	terrain.raise(circle(5, 5, 3), 1)
	ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
	check_eq(terrain.data.get_content_hash(), data.get_content_hash())


func test_16_bits_are_an_option_that_the_file_remembers():
	var data := TileTerrainData.from_noise(Vector2i(129, 129), TerrainNoise.new())
	var exact := data.get_content_hash()
	data.save_file(temp_path("exact.terrain"))
	data.file_16_bit = true
	data.save_file(temp_path("small.terrain"))
	var sizes := ["exact", "small"].map(
		func(it): return FileAccess.get_size(temp_path(it + ".terrain"))
	)
	check(sizes[1] * 3 < sizes[0] * 2, str(sizes))
	check_eq(data.get_content_hash(), exact)
	var small := TileTerrainData.load_file(temp_path("small.terrain"))
	check(small.file_16_bit and small.get_content_hash() != exact)
	check_near(small.get_height(Vector3(40, 0, 50)), data.get_height(Vector3(40, 0, 50)), 0.0005)


func test_the_layers_numbers_travel_with_the_map_if_asked():
	var palette := TileTerrainPalette.new()
	palette.layers = [TileTerrainLayer.new(), TileTerrainLayer.new()]
	var settings := {
		"resource_name": "Moss",
		"tiling": 2.5,
		"roughness": 0.25,
		"normal_strength": 2.0,
		"triplanar": true,
		"albedo_color": Color.TEAL
	}
	for setting in settings:
		palette.layers[1].set(setting, settings[setting])
	var data := TileTerrainData.create(Vector2i(9, 9))
	check(not data.has_layer_settings())
	data.store_layer_settings(palette)
	for extension in EXTENSIONS + ["res", "tres"]:
		ResourceSaver.save(data, temp_path("map." + extension))
		var own := TileTerrainPalette.new()
		own.layers = [TileTerrainLayer.new()]
		own.layers[0].albedo = GradientTexture2D.new()
		own.layers[0].tiling = 1
		load(temp_path("map." + extension)).apply_layer_settings(own)
		check(own.layers[0].albedo != null and own.layers[0].tiling == 8, extension)
		check_eq(settings.keys().map(own.layers[1].get), settings.values(), extension)
	var importer := TerrainImporter.new()
	check_eq(importer.import_file(temp_path("map.ron")).get_content_hash(), data.get_content_hash())
	check_eq(importer.get_palette().layers[1].tiling, 2.5)
	data.store_layer_settings(null)
	check(not data.has_layer_settings())


func test_a_players_map_runs_no_script():
	var source := "extends Resource\nstatic func _static_init():\n\tEngine.set_meta('ran', true)\n"
	var script_path := temp_path("trap.gd")
	write(script_path, source.to_utf8_buffer())
	var resource := (
		'[gd_resource type="TileTerrainData" format=3]\n'
		+ '[ext_resource type="Script" path="%s" id="1"]\n' % script_path
		+ '[resource]\nscript = ExtResource("1")\n'
	)
	for file in ["trap.terrain", "trap.ron", "trap.tres"]:
		write(temp_path(file), resource.to_utf8_buffer())
		expect_error('%s": the bytes are not a Highground map' % file)
		check_eq(TileTerrainData.load_file(temp_path(file)), null)

	var head := (
		"highground_map(version: 1, size: (3, 3), cell_size: 1, level_height: 1, "
		+ "paint_resolution: 1, metadata: %s)"
	)
	var traps := [
		{"type": "Resource", "props": ["script", "s:" + script_path]},
		{"type": "Array", "elem_type": "Resource", "elem_script": script_path, "args": []},
	]
	for trap in traps:
		var json := JSON.stringify({"type": "Dictionary", "args": ["s:trap", trap]})
		write(temp_path("meta.ron"), (head % JSON.stringify(json)).to_utf8_buffer())
		expect_error("its metadata is damaged")
		check_eq(TileTerrainData.load_file(temp_path("meta.ron")), null)
	check(not Engine.has_meta("ran"))
	load(script_path)
	check(Engine.has_meta("ran"), "the trap does work")
	Engine.remove_meta("ran")


func test_a_bad_file_is_named_with_its_cause():
	var path := temp_path("map.terrain")
	rich_map().save_file(path)
	var sound := FileAccess.get_file_as_bytes(path)
	var newer := sound.duplicate()
	newer[4] = 9
	var flipped := sound.duplicate()
	flipped[-1] ^= 1
	var cases := {
		"was saved by a newer version": newer,
		"is damaged or cut short: its checksum does not match": flipped,
		"is damaged: it is cut short": sound.slice(0, 2000),
	}
	for cause in cases:
		write(path, cases[cause])
		expect_error('TileTerrainData.load_file: "%s": the map %s' % [path, cause])
		check_eq(TileTerrainData.load_file(path), null)
	expect_error("there is no such file")
	TileTerrainData.load_file(temp_path("none.terrain"))
	Saver.rough(600, 1).save_file(path)
	expect_error("more than the limit of 1 MiB")
	check_eq(TileTerrainData.load_file(path, 1), null)


func test_a_save_that_cannot_be_done_says_why_and_writes_nothing():
	var data := TileTerrainData.create(Vector2i(9, 9))
	expect_error("its name must end in .terrain or .ron")
	check_eq(data.save_file(temp_path("map.png")), ERR_FILE_UNRECOGNIZED)
	expect_error("its folder does not exist")
	check_eq(data.save_file(temp_path("none/map.terrain")), ERR_FILE_BAD_PATH)
	expect_error("the number of cells of a map in text")
	TileTerrainData.create(Vector2i(9000, 9000)).save_file(temp_path("map.ron"))
	data.set_meta("icons", [{"a": Resource.new()}])
	expect_error('the metadata is an object under "icons"')
	data.save_file(temp_path("map.terrain"))
	check_eq(DirAccess.get_files_at(temp_path("")), PackedStringArray())


func test_a_kill_in_the_middle_of_saving_leaves_a_whole_map():
	# One is written afresh each time, and the other is large enough to be appended to.
	for side in [700, 2400]:
		var path := temp_path("map_%d.terrain" % side)
		var hashes := [1, 2].map(
			func(variant): return Saver.rough(side, variant).get_content_hash()
		)
		for turn in 3:
			child = OS.execute_with_pipe(
				OS.get_executable_path(), saver_arguments(path, side, 100000)
			)
			check_eq([child.stdio.get_line(), child.stdio.get_line()], ["saved 0", "saved 0"])
			OS.delay_msec(3 + turn * 11)
			OS.kill(child.pid)
			child = {}
			check(TileTerrainData.load_file(path).get_content_hash() in hashes)
		check_eq(FileAccess.get_size(path) > 16 << 20, side > 1000)


func test_a_full_disk_leaves_the_old_file():
	if OS.get_name() == "Windows":
		skip("it needs a shell that can limit a file's size")
		return
	for extension in EXTENSIONS:
		var path := temp_path("map." + extension)
		rich_map().save_file(path)
		var old := FileAccess.get_file_as_bytes(path)
		var limited := temp_path("limited.sh")
		write(limited, 'trap "" XFSZ; ulimit -f 1000; exec "$@"'.to_utf8_buffer())
		var output := []
		OS.execute(
			"sh", [limited, OS.get_executable_path()] + saver_arguments(path, 700, 1), output, true
		)
		check(
			"it cannot be written" in output[0] and "saved %d" % ERR_FILE_CANT_WRITE in output[0],
			output[0]
		)
		check_eq(FileAccess.get_file_as_bytes(path), old)
	var folder := DirAccess.open(temp_path(""))
	folder.include_hidden = true
	check_eq(folder.get_files(), PackedStringArray(["limited.sh", "map.ron", "map.terrain"]))
