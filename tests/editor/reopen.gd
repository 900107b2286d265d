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
			var node := scene().get_node(place)
			var found: int = Maps.of(node).get_content_hash()
			check_eq(found, hashes.get_value(path, place), "%s of %s" % [place, path])
			if node is CliffMap:
				node = node.terrain if node.terrain else node._get_floor()
			check(not node._get_meshes().is_empty(), "it is drawn")


func test_the_dock_remembers_its_last_settings():
	if not FileAccess.file_exists(LAST_CHOICES):
		skip("no case opened the dock")
		return
	var last: Dictionary = FileAccess.open(LAST_CHOICES, FileAccess.READ).get_var()
	await open_new_scene("remembered")
	await add_empty_terrain()
	check_eq(dock().toolbox.choices(), last)
