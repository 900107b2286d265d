@tool
extends "hands.gd"
## Opening and closing scenes, and selecting their nodes.


func open_new_scene(title: String):
	var path := "res://%s.tscn" % title
	DirAccess.copy_absolute("res://empty.tscn", path)
	EditorInterface.get_resource_filesystem().update_file(path)
	await open_scene(path)


func open_scene(path: String):
	EditorInterface.open_scene_from_path(path)
	await until(func(): return scene() and scene().scene_file_path == path, path)
	EditorInterface.set_main_screen_editor("3D")
	await frames(2)


func scene() -> Node:
	return EditorInterface.get_edited_scene_root()


func select(node: Node):
	EditorInterface.get_selection().clear()
	if node:
		EditorInterface.get_selection().add_node(node)
		EditorInterface.edit_node(node)
	await frames(3)


func dont_save_button() -> Button:
	var dialog := get_window().get_last_exclusive_window()
	for button: Button in dialog.find_children("*", "Button", true, false):
		if dialog != get_window() and button.text == "Don't Save" and button.is_visible_in_tree():
			return button
	return null


func close_without_saving():
	var closing := scene().scene_file_path
	await key("ctrl+shift+w")
	if await until(dont_save_button, "the question whether to save"):
		await click(dont_save_button())
		await until(func(): return closing not in EditorInterface.get_open_scenes(), "it to close")


## The tooltips of the selected node's buttons in the scene tree, its warnings among them.
func tips_beside(node: Node) -> Array:
	var tips := []
	for tree: Tree in get_tree().root.find_children("*", "Tree", true, false):
		var item := tree.get_selected()
		if item and item.get_text(0) == node.name:
			for button in item.get_button_count(0):
				tips.append(" ".join(item.get_button_tooltip_text(0, button).split("\n")))
	return tips


func write(resource: Resource, path: String):
	ResourceSaver.save(resource, path)
	EditorInterface.get_resource_filesystem().update_file(path)
