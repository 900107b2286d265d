@tool
extends "res://editor_case.gd"
## "Don't Save" discards a map's edits, and every kind of save keeps them.

var path: String
var map_path: String
var saved: int


func start(embed := false):
	await add_terrain(embed)
	await save()
	path = scene().scene_file_path
	map_path = terrain.data.resource_path
	saved = content()
	await choose("Cliff Up")
	await stroke()


func edit_by_script():
	terrain.raise(around_the_middle(5.0), 1.0)


func check_reopens_as_saved():
	await open_scene(path)
	terrain = scene().get_node("Terrain")
	check_eq(content(), saved)
	await save()


func test_closing_without_saving_discards_the_strokes():
	await start()
	var kept_in_the_cache := terrain.data
	await close_without_saving()
	await check_reopens_as_saved()
	check_eq(terrain.data, kept_in_the_cache)


func test_closing_without_saving_discards_an_embedded_maps_strokes():
	await start(true)
	await close_without_saving()
	await check_reopens_as_saved()


func test_saving_another_scene_and_then_reloading_discards_the_strokes():
	await start()
	await open_new_scene("unrelated")
	await save()
	check_eq(content_on_disk(map_path), saved)
	await open_scene(path)
	EditorInterface.reload_scene_from_path(path)
	await frames(3)
	await check_reopens_as_saved()


func test_a_map_that_another_open_scene_uses_loses_nothing():
	await start()
	var data := terrain.data
	var painted := content()
	await open_new_scene("sharer")
	await add_empty_terrain()
	terrain.data = data
	await open_scene(path)
	await close_without_saving()
	await open_scene("res://sharer.tscn")
	check_eq(content(), painted)
	EditorInterface.save_all_scenes()
	check_eq(content_on_disk(map_path), painted)
	await open_scene(path)
	await save()


func test_save_all_and_running_write_a_scripts_edit():
	await start()
	await save()
	edit_by_script()
	await open_new_scene("in_front")
	EditorInterface.save_all_scenes()
	check_eq(content_on_disk(map_path), content(), "after Save All")
	await open_scene(path)
	edit_by_script()
	EditorInterface.play_custom_scene("res://empty.tscn")
	EditorInterface.stop_playing_scene()
	check_eq(content_on_disk(map_path), content(), "after running")
	await save()


func test_strokes_are_saved_after_the_plugin_is_disabled():
	await start()
	EditorInterface.set_plugin_enabled(PLUGIN, false)
	await save()


## It runs last, and reopen.gd finds what the file then holds.
func test_quitting_without_saving():
	await start()
	await key("ctrl+q")
	if await until(dont_save_button, "the question whether to save"):
		var button := dont_save_button()
		await move_mouse(place_in(button, button.size / 2.0))
		check_eq(content_on_disk(map_path), saved)
		plugin.way_to_quit = OS.execute.bind("xdotool", ["click", "1"])


func after_each():
	if not plugin.way_to_quit:
		await super()
