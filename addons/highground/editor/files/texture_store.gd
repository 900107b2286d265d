@tool
## The folder beside the scene that imported layers' textures are written to.

const NAME := "terrain_textures"


static func folder() -> String:
	var scene := EditorInterface.get_edited_scene_root().scene_file_path
	return (scene.get_base_dir() if scene else "res://").path_join(NAME)


## Makes the folder. Ask each frame until it is true: Godot imports nothing during a scan, or in a
## folder that no scan has found. A folder that cannot be made or found is for the import to report.
static func prepare() -> bool:
	var files := EditorInterface.get_resource_filesystem()
	if not DirAccess.dir_exists_absolute(folder()):
		if files.is_scanning():
			return false
		if DirAccess.make_dir_recursive_absolute(folder()) == OK:
			files.scan()
	return not files.is_scanning()
