@tool
## The folder beside the scene that imported layers' textures are written to.

const NAME := "terrain_textures"

## A scan ends before its result is taken in, and frames pass while that shows its progress.
static var _is_scan_awaited := false


static func folder() -> String:
	var scene := EditorInterface.get_edited_scene_root().scene_file_path
	return (scene.get_base_dir() if scene else "res://").path_join(NAME)


## Makes the folder. Ask each frame until it is true: Godot imports nothing during a scan, or in a
## folder that no scan has found. A folder that cannot be made or found is for the import to report.
static func prepare() -> bool:
	var files := EditorInterface.get_resource_filesystem()
	if files.is_scanning() or _is_scan_awaited:
		return false
	if files.get_filesystem_path(folder()) or FileAccess.file_exists(folder() + "/.gdignore"):
		return true
	if DirAccess.make_dir_recursive_absolute(folder()) != OK:
		return true
	_is_scan_awaited = true
	files.sources_changed.connect(_on_scanned, CONNECT_ONE_SHOT)
	files.scan()
	return false


static func _on_scanned(_has_changes: bool) -> void:
	_is_scan_awaited = false
