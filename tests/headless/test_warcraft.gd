extends "res://runner/test_case.gd"

const WarcraftFile = preload("res://runner/warcraft_file.gd")

var importer := TerrainImporter.new()


func names() -> Array:
	return importer.get_palette().layers.map(func(layer): return layer.resource_name)


func test_a_map_comes_with_its_ground_and_palette():
	importer.cell_size = 4
	var terrain := TileTerrain.new()
	terrain.data = importer.import_file(WarcraftFile.write(temp_path("war3map.W3E")))
	terrain.palette = importer.get_palette()
	add_child(terrain)
	check_eq(terrain.data.get_size(), WarcraftFile.SIZE)
	check_eq(terrain.data.level_height, 4.0)
	check_eq(
		[8, 20, 40].map(func(z): return terrain.get_height(Vector3(32, 0, z))), [4.0, 2.0, 0.0]
	)
	check_near(terrain.get_water_height(Vector3(52, 0, 36)), -2.8, 0.001)
	check_eq([2, 6].map(func(x): return terrain.is_walkable(Vector3(x, 0, 30))), [false, true])
	check_eq(terrain.get_cliff_look(Vector3(14, 0, 18)), 1)

	check_eq(names(), ["Blight", "Lgrs", "Ldrt", "Cliff"])
	var places := [Vector3(12, 0, 40), Vector3(12, 0, 4), Vector3(32, 0, 40)]
	check_eq(places.map(terrain.get_layer), [0, 1, 2])
	check_eq(terrain.palette.cliff_layer, 3)
	var textures := terrain.palette.layers.map(func(it): return it.albedo.resource_path.get_file())
	check_eq(textures, ["dirt", "grass", "dirt", "rock"].map(func(it): return it + "_albedo.png"))
	var default := load("res://addons/highground/default_palette/palette.tres")
	check_eq(default.layers[1].albedo_color, Color.WHITE, "the default palette is not tinted")
	check(importer.get_report().is_empty())


func test_archives_and_cut_files_are_refused():
	var sound := FileAccess.get_file_as_bytes(WarcraftFile.write(temp_path("war3map.w3e")))
	var files := {
		"map.w3x": [sound, "extract war3map.w3e"],
		"renamed.w3e": ["HM3W".to_ascii_buffer(), "extract war3map.w3e"],
		"cut.w3e": [sound.slice(0, -1), "17 x 13 corners need 1547 bytes"],
	}
	for file in files:
		FileAccess.open(temp_path(file), FileAccess.WRITE).store_buffer(files[file][0])
		expect_error(files[file][1])
		check_eq(importer.import_file(temp_path(file)), null)
		check(file in importer.get_error_message(), importer.get_error_message())
	importer.cell_size = 0
	expect_error("cell_size")
	check_eq(importer.import_file(temp_path("war3map.w3e")), null)


func test_more_ids_than_a_palette_holds_are_reported():
	if not samples_dir():
		skip("needs HIGHGROUND_SAMPLES")
		return
	check(importer.import_file(samples_dir().path_join("w3e/translator_v12.w3e")) != null)
	check_eq(names().size(), 16)
	check(["Ldrt", "Bdrh", "Lgrs", "Arck", "Lgrd"].all(func(id): return id in names()))
	check("the 48 least used" in importer.get_report()[0], str(importer.get_report()))
