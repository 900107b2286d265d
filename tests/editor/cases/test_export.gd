@tool
extends "res://files_case.gd"
## The export and bake dialogs.


func add_land():
	await add_terrain()
	terrain.raise(around_the_middle(6), 5.0, 30.0)
	terrain.raise_cliff(TerrainRegion.rect(Rect2(10, 10, 30, 20)))
	terrain.add_water(TerrainRegion.circle(Vector3(104, 0, 104), 12.0))
	terrain.paint_layer(around_the_middle(12), 4)
	terrain.set_hole(TerrainRegion.rect(Rect2(100, 10, 10, 10)))


func path() -> String:
	return control("File").path


func test_heights_go_out_and_come_back():
	await add_land()
	await open_dialog("Export")
	check_report("65 × 65 pixels")
	check_report("white is 5 m")
	check(picture().get_pixel(32, 32).r > 0.9, "the hill is white in the preview")
	check_eq(["Holes as voids", "Height scale", "Layer"].filter(shows), [])
	await screenshot("editor_export_heights")
	await pick("Format", "Float EXR")
	check(shows("Holes as voids") and path().ends_with("_heights.exr"), path())
	await set_text("File", "user://out.bmp")
	await confirm()
	check_report("must end in")
	await set_text("File", "user://out.r16")
	check_eq(control("Format").text, "16-bit R16")
	await confirm()
	check_report("Wrote user://out.r16")
	check_eq(dialog().ok_button_text, "Replace")
	await screenshot("editor_exported")
	await close_dialog()

	await open_dialog("Import")
	await set_text("From", "user://out.r16")
	check_eq(["Use its range file", "Height scale"].filter(shows), ["Use its range file"])
	await import_in_one_step()
	check_near(terrain.get_height(MIDDLE), 5.0, 0.001)
	check_near(terrain.get_height(Vector3(24, 0, 20)), 2.0, 0.001)


func test_the_ground_goes_out_as_it_is_shown():
	await add_land()
	var hole := TerrainHole.new()
	hole.position = MIDDLE
	terrain.add_child(hole)
	await open_dialog("Export")
	await pick("Export", "Hole mask")
	check_eq(picture().get_pixel(32, 32), Color.BLACK)
	await pick("Export", "Ground as painted")
	check_report("256 × 256 pixels")
	check(
		picture().get_pixel(142, 128).b > 0.7 and picture().get_pixel(10, 240).b < 0.4,
		"snow on grass"
	)
	await screenshot("editor_export_albedo")
	await close_dialog()
	hole.free()


func test_each_kind_of_image_is_written():
	await add_land()
	terrain.data.set_color_block(Rect2i(128, 128, 1, 1), [Color.RED])
	await open_dialog("Export")
	var expected := {
		"Hole mask": Color.WHITE,
		"Layer mask": Color.WHITE,
		"Splat map": Color(1, 0, 0, 0),
		"Colour map": Color.RED,
		"Normal map": Color(0.5, 0.5, 1),
	}
	for kind in expected:
		await pick("Export", kind)
		if kind == "Layer mask":
			await pick("Layer", "Snow")
		if kind == "Splat map":
			await pick("Layers", "Snow, Paving")
		await screenshot("editor_export_" + kind.to_snake_case())
		await confirm()
		var image := Image.load_from_file(ProjectSettings.globalize_path(path()))
		check_near(image.get_pixelv(image.get_size() / 2), expected[kind], 0.01, kind)
	var last := path()
	await close_dialog()
	await until(func(): return ResourceLoader.exists(last), "the editor to find the file")


func test_a_map_file_goes_out_and_comes_back_with_its_layers():
	await add_land()
	terrain.palette.layers[1].tiling = 3.5
	var exported := content()
	await open_dialog("Export")
	await pick("Export", "Map file")
	await set_text("File", "user://map.ron")
	check(not shows("16-bit heights"))
	await confirm()
	await pick("Format", "Compressed (.terrain)")
	await toggle("16-bit heights")
	await screenshot("editor_export_map")
	await confirm()
	var rounded := TileTerrainData.load_file("user://map.terrain")
	check(rounded.file_16_bit and not terrain.data.file_16_bit, "only the file is rounded")
	await close_dialog()

	terrain.palette.layers[1].tiling = 9
	terrain.raise(around_the_middle(9), 1.0)
	await open_dialog("Import")
	await set_text("From", "user://map.ron")
	await import_in_one_step()
	check_eq(content(), exported)
	check_eq(terrain.palette.layers[1].tiling, 3.5)
	check(terrain.palette.layers[1].albedo != null, "the textures are kept")
	await save()


func test_a_terrain_is_baked_to_a_scene_and_to_gltf():
	await add_land()
	await open_dialog("Bake")
	check(not shows("Texture size") and picture() != null)
	await screenshot("editor_bake")
	await set_text("File", scene().scene_file_path)
	await confirm()
	check_report("is open in the editor")
	await set_text("File", "user://baked.scn")
	await toggle("Navigation")
	await confirm()
	check_report("Wrote user://baked.scn")
	var baked: Node = load("user://baked.scn").instantiate()
	var types := ["MeshInstance3D", "StaticBody3D", "NavigationRegion3D"]
	check_eq(
		types.map(func(type): return baked.find_children("*", type).is_empty()),
		[false, false, true]
	)
	baked.free()

	# Enough chunks for the bake to outlast a click.
	terrain.data = TileTerrainData.create(Vector2i(513, 513))
	await pick("Format", "glTF (.glb)")
	check_eq(["Colliders", "Texture size"].filter(shows), ["Texture size"])
	await click(dialog().get_ok_button())
	await click(control("Cancel"))
	await settle()
	check_report("Cancelled")
	check(not FileAccess.file_exists("user://baked.glb"))
	terrain.data = TileTerrainData.create(Vector2i(17, 17))
	await set_number("Texture size", 128)
	await confirm()
	check_eq(FileAccess.get_file_as_bytes("user://baked.glb").slice(0, 4), "glTF".to_ascii_buffer())


func test_a_cliff_map_can_only_be_baked():
	cliff_map = CliffMap.new()
	cliff_map.grid = CliffGrid.create(Vector2i(8, 8))
	scene().add_child(cliff_map)
	cliff_map.owner = scene()
	await select(cliff_map)
	var menu: PopupMenu = control("Map").get_popup()
	check_eq([4, 5, 6].map(menu.is_item_disabled), [true, true, false])
	await open_dialog("Bake")
	check(not shows("Water"))
	await set_text("File", "user://grid.tscn")
	await confirm()
	check("MeshInstance3D" in FileAccess.get_file_as_string("user://grid.tscn"))
