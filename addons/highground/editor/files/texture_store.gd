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
	if files.is_scanning():
		return false
	# A scan ends a little before its result is taken in.
	if files.get_filesystem_path(folder()) or FileAccess.file_exists(folder() + "/.gdignore"):
		return true
	if DirAccess.make_dir_recursive_absolute(folder()) != OK:
		return true
	files.scan()
	return false
