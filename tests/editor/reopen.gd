@tool
extends "editor_case.gd"
## Runs in a second editor, after the first has quit.


func before_each():
	pass


func test_every_saved_scene_reopens_with_its_maps():
	check(EditorInterface.is_plugin_enabled(PLUGIN), "the addon is still enabled")
	var hashes := ConfigFile.new()
	if hashes.load(SAVED_HASHES) != OK:
		skip("no case saved a scene")
		return
	for path in hashes.get_sections():
		await open_scene(path)
		for place in hashes.get_section_keys(path):
			terrain = scene().get_node(place)
			check_eq(content(), hashes.get_value(path, place), "%s of %s" % [place, path])
			check(not terrain._get_meshes().is_empty(), "it is drawn")
