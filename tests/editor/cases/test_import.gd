@tool
extends "res://files_case.gd"
## The import dialog.

const WarcraftFile := preload("res://runner/warcraft_file.gd")


## A white peak in the north-west, and black in the south-east.
func peak() -> String:
	var grey := func(at):
		return Color.WHITE * maxf(0.0, 1.0 - at.distance_to(Vector2(0.25, 0.25)) * 2)
	return png("peak", 65, grey, Image.FORMAT_L8)


func west(title: String, inside: Color, outside: Color) -> String:
	return png(title, 32, func(at): return inside if at.x < 0.5 else outside)


func open_import(kind: String, path: String):
	await open_dialog("Import")
	if control("Import").text != kind:
		await pick("Import", kind)
	await set_text("From", path)


func test_a_heightmap_gives_an_empty_terrain_its_map():
	await add_empty_terrain()
	await click(control("Import a file*"))
	await settle()
	check(dialog().get_ok_button().disabled, "nothing to import yet")
	check(control("Import").is_item_disabled(3), "a mask needs a map")
	await screenshot("editor_import_empty")
	await set_text("From", peak())
	check_report("64 × 64 cells")
	check_eq(control("Height scale").value, 8.0, "a scale is suggested")
	check_eq(["Raw size", "Encoding", "Level height", "From cell"].filter(shows), [])
	var unflipped := picture().get_data()
	await toggle("Flip west and east")
	check(picture().get_data() != unflipped, "the preview follows")
	await set_number("Cell size", 2)
	await set_number("Height scale", 20)
	await set_number("Height offset", -5)
	check_report("between -5.0 and 15.0 m")
	await toggle("Smooth terraces")
	await screenshot("editor_import_heightmap")
	await import_in_one_step()
	check_near(terrain.get_height(Vector3(96, 0, 32)), 15.0, 0.05)
	check_near(terrain.get_height(Vector3(8, 0, 120)), -5.0, 0.05)
	check(terrain.palette != null and not terrain.data.is_built_in(), "it has a palette and a file")
	await screenshot("editor_imported_heightmap")
	await save()


func test_heights_go_into_part_of_a_map_as_cliffs():
	await add_terrain()
	var data := terrain.data
	await open_import("Heightmap", peak())
	await pick("Into", "Part of this map")
	check_eq(["Cell size", "Resample to", "Embed in the scene"].filter(shows), [])
	await set_number("From cell", 32)
	await set_number("Height scale", 6)
	await toggle("Make cliff levels")
	await screenshot("editor_import_part")
	check_eq(data.get_height_range(), Vector2.ZERO, "a preview changes nothing")
	await import_in_one_step()
	check_eq(terrain.data, data)
	check_eq([80, 48].map(func(x): return terrain.get_cliff_level(Vector3(x, 0, 48))), [3, 0])
	await save()


func test_an_unclear_raw_file_names_the_option_that_decides():
	await add_terrain()
	var file := FileAccess.open("user://strip.r16", FileAccess.WRITE)
	for index in 7 * 3:
		file.store_16(1000)
	file.close()
	await open_import("Heightmap", "user://nothing.png")
	check_report("does not exist")
	DirAccess.copy_absolute("user://strip.r16", "user://strip.dat")
	await set_text("From", "user://strip.dat")
	check(shows("Raw format"), report())
	await set_text("From", "user://strip.r16")
	check_report('"Raw size"')
	check(not shows("Encoding"))
	check_eq(picture(), null)
	await screenshot("editor_import_error")
	await set_number("Raw size", 7)
	await set_number("Raw size", 3, 1)
	await pick("Byte order", "Little-endian (Windows)")
	await set_text("Void value", "many")
	check_report("must be a number")
	var before := content()
	await confirm()
	check_report("must be a number")
	check_eq(content(), before)
	await set_text("Void value", "5")
	await set_number("Height offset", 2000)
	await import_in_one_step()
	check(camera().global_position.y > 2000.0, "the view is not under the new ground")
	check_eq(terrain.data.get_size(), Vector2i(7, 3))


func test_a_warcraft_map_loses_neither_the_old_map_nor_its_palette():
	await add_terrain(true)
	terrain.raise(around_the_middle(9), 3.0)
	terrain.palette.layers[0].resource_name = "Mine"
	var old := content()
	await open_import("Heightmap", WarcraftFile.write("user://war3map.w3e"))
	check_eq(control("Import").text, "Warcraft III map")
	check_eq(["Height scale", "Into", "Use its layers"].filter(shows), ["Use its layers"])
	await set_number("Cell size", 4)
	check_report("_replaced.res")
	await screenshot("editor_import_warcraft")
	await import_in_one_step()
	check_eq(terrain.get_height(Vector3(32, 0, 8)), 4.0)
	check_eq(terrain.palette.layers[1].resource_name, "Lgrs")
	await save()
	var stem := scene().scene_file_path.get_basename() + "_terrain_replaced"
	check_eq(content_on_disk(stem + ".res"), old)
	check_eq(load(stem + "_palette.res").layers[0].resource_name, "Mine")


func test_masks_splats_colour_and_normals_go_into_the_map():
	await add_terrain()
	var places := [Vector3(20, 0, 64), Vector3(108, 0, 64)]
	await open_import("Splat maps", west("splat", Color(0, 1, 0, 0), Color(0, 0, 1, 0)))
	await screenshot("editor_import_splat")
	await import_in_one_step()
	check_eq(places.map(terrain.get_layer), [1, 2])

	var mask := west("mask", Color.BLACK, Color.WHITE)
	await open_import("Layer mask", mask)
	await pick("Layer", "Snow")
	await import_in_one_step()
	check_eq(places.map(terrain.get_layer), [1, 4])

	await open_import("Colour map", west("colour", Color.RED, Color.BLUE))
	await import_in_one_step()
	check_eq(terrain.data.get_color_block(Rect2i(4, 4, 1, 1))[0], Color.RED)

	await open_import("Normal map", west("normal", Color(0.8, 0.5, 0.9), Color(0.5, 0.5, 1)))
	check(shows("DirectX normals"))
	await import_in_one_step()

	await open_import("Hole mask", mask)
	await import_in_one_step()
	check_eq(places.map(func(at): return is_nan(terrain.get_height(at))), [true, false])
	await save()


func test_cancel_and_close_stop_a_long_import():
	await add_terrain()
	var data := terrain.data
	await open_import("Heightmap", peak())
	await set_number("Resample to", 16000)
	check_report("15999 × 15999 cells")
	await move_mouse(place_in(dialog().get_ok_button(), Vector2(8, 8)))
	await press()
	await release()
	await until(func(): return control("Progress").value > 0.0, "progress")
	await screenshot("editor_import_progress")
	await click(control("Cancel"))
	await settle()
	check_report("Cancelled")
	await click(dialog().get_ok_button())
	await until(func(): return control("Progress").value > 0.0, "progress")
	await key("Escape")
	check_eq(dialog(), null)
	await frames(10)
	check_eq(terrain.data, data)


func test_a_file_is_chosen_by_browsing():
	await add_terrain()
	await open_dialog("Import")
	var window := dialog()
	await click(control("Browse"))
	await until(func(): return dialog() != window, "the browser")
	var browser := dialog()
	browser.current_dir = ProjectSettings.globalize_path(peak()).get_base_dir()
	await click(browser.get_line_edit())
	await type("peak.png")
	await screenshot("editor_import_browse")
	await key("Return")
	await until(func(): return dialog() == window, "the browser to close")
	await settle()
	check_report("PNG, 65 × 65 pixels")


func write_set(folder: String, title: String, color: Color):
	DirAccess.make_dir_recursive_absolute("user://" + folder)
	var speckled := func(at): return color.darkened(0.3 * absf(sin(at.x * 9.0) * sin(at.y * 9.0)))
	png("%s/%s_albedo" % [folder, title], 32, speckled, Image.FORMAT_RGB8)


func names() -> Array:
	return terrain.palette.layers.map(func(layer): return layer.resource_name)


func test_texture_sets_are_added_or_replace_the_palette():
	write_set("sets", "clay", Color.CORAL)
	write_set("sets", "moss", Color.OLIVE_DRAB)
	await add_terrain()
	await open_import("Texture sets", "user://sets")
	check_report("Layers: Clay, Moss.")
	await screenshot("editor_import_textures")
	await import_in_one_step()
	check_eq(names().slice(5), ["Paving", "Clay", "Moss"])
	await open_dialog("Import")
	await toggle("Replace the palette")
	await import_in_one_step()
	check_eq(names(), ["Clay", "Moss"])
	await save()
	check("ImageTexture" not in FileAccess.get_file_as_string(scene().scene_file_path))


func test_a_unity_folder_gives_a_map_and_its_layers():
	write_set("unity", "ash", Color.GRAY)
	write_set("unity", "heath", Color.OLIVE)
	west("unity/SplatMap_0", Color(1, 0, 0, 0), Color(0, 1, 0, 0))
	var file := FileAccess.open("user://unity/terrain.raw", FileAccess.WRITE)
	for index in 33 * 33:
		file.store_16(index % 33 * 2000)
	file.close()
	await add_empty_terrain()
	await click(control("Import a file*"))
	await pick("Import", "Unity terrain")
	await set_text("From", "user://unity")
	for axis in 3:
		await set_number("Unity size", [64, 10, 64][axis], axis)
	await set_text("Layer order", "heath, ash")
	await screenshot("editor_import_unity")
	await import_in_one_step()
	check_near(terrain.get_height(Vector3(32, 0, 32)), 10.0 * 32000 / 65535, 0.001)
	check_eq(names(), ["Heath", "Ash"])
	check_eq([8, 56].map(func(x): return terrain.get_layer(Vector3(x, 0, 32))), [0, 1])
	await save()
	check("ImageTexture" not in FileAccess.get_file_as_string(scene().scene_file_path))
