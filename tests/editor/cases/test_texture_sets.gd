@tool
extends "res://editor_case.gd"
## Dropping folders of textures on the dock.

const GLOSSY := Color(0.8, 0.2, 0.2, 0.0)


func write_set(folder: String, title: String):
	DirAccess.make_dir_recursive_absolute(folder)
	var image := Image.create_empty(8, 8, false, Image.FORMAT_RGB8)
	image.fill(GLOSSY)
	image.fill_rect(Rect2i(4, 0, 4, 8), Color.GOLD)
	image.save_png(folder.path_join(title + "_Color.png"))
	image.fill(Color(0.5, 0.5, 1))
	image.save_png(folder.path_join(title + "_NormalGL.png"))
	image.fill(Color.BLACK)
	image.fill_rect(Rect2i(4, 0, 4, 8), Color.WHITE)
	image.save_png(folder.path_join(title + "_Roughness.png"))


func until_there_are_layers(count: int) -> bool:
	var is_done := func():
		return list_of("Layers").item_count == count and not control("Importing textures").visible
	return await until(is_done, "%d layers" % count)


func test_a_folder_from_the_file_system_dock_is_one_undo_step():
	write_set("res://sets/clay", "Clay")
	write_set("res://sets/lava", "Lava")
	FileAccess.open("res://sets/.gdignore", FileAccess.WRITE).close()
	await add_terrain()
	await choose("Texture Paint")
	await move_mouse(place_in(control("Tip"), Vector2(4, 4)))
	await press()
	dock().force_drag({"type": "files_and_dirs", "files": PackedStringArray(["res://sets/"])}, null)
	await move_mouse(place_in(list_of("Layers"), Vector2(20, 20)))
	await release()
	if not await until_there_are_layers(8):
		return
	var layer := terrain.palette.layers[7]
	check_eq(layer.resource_name, "Lava")
	check(layer.albedo.resource_path.ends_with("terrain_textures/lava_albedo_roughness.png"))
	check(layer.normal_map is CompressedTexture2D)
	check_near(
		layer.albedo.get_image().get_pixel(3, 3), GLOSSY, 0.01, "smooth parts keep their colour"
	)
	await undo()
	check_eq(list_of("Layers").item_count, 6)
	await redo()
	await choose_item("Layers", "Clay")
	await stroke()
	check_eq(terrain.get_layer(MIDDLE), 6)
	await screenshot("editor_texture_sets")
	await save()
	check("ImageTexture" not in FileAccess.get_file_as_string(scene().scene_file_path))


func test_a_folder_from_the_system_counts_only_over_the_list():
	var folder := OS.get_user_data_dir().path_join("downloads")
	write_set(folder, "Peat")
	await add_terrain()
	await choose("Tile Paint")
	await move_mouse(place_in(control("Tip"), Vector2(4, 4)))
	get_window().files_dropped.emit(PackedStringArray([folder]))
	check(not control("Importing textures").visible)
	for count in [7, 8]:
		await move_mouse(place_in(list_of("Layers"), Vector2(20, 20)))
		get_window().files_dropped.emit(PackedStringArray([folder]))
		if not await until_there_are_layers(count):
			return
	var layers := terrain.palette.layers
	check_eq(layers[6].resource_name, "Peat")
	check_eq(layers[7].albedo, layers[6].albedo, "the same pixels are stored once")
