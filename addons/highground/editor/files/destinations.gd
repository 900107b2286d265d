@tool
## Where the export and bake dialogs may write.

const HgFields := preload("fields.gd")
const Maps := preload("../maps.gd")


static func full(path: String) -> String:
	var absolute := path if path.is_absolute_path() else "res://" + path
	return ProjectSettings.localize_path(absolute.simplify_path())


## Why `path` may not be written, or "".
static func problem(terrain: Node3D, path: String, extensions: Array) -> String:
	if path.get_extension().to_lower() not in extensions:
		return "The file's name must end in .%s." % ", .".join(extensions)
	if not DirAccess.dir_exists_absolute(path.get_base_dir()):
		return "There is no folder %s." % path.get_base_dir()
	if path in EditorInterface.get_open_scenes():
		return "%s is open in the editor. Choose another file, or close it." % path.get_file()
	if path == terrain.scene_file_path:
		return "%s holds this terrain. Choose another file." % path.get_file()
	for root: Node in EditorInterface.get_open_scene_roots().filter(is_instance_valid):
		for other in Maps.terrains_in(root):
			if Maps.of(other) and Maps.of(other).resource_path.get_slice("::", 0) == path:
				return (
					"%s holds the map of %s. Choose another file." % [path.get_file(), other.name]
				)
	return ""


static func notes(path: String) -> Array:
	return ["%s will be replaced." % path.get_file()] if FileAccess.file_exists(path) else []


## Makes the options "format", a choice of `extensions`, and "path" agree after `key` has changed.
static func match_format(fields: HgFields, key: String, extensions: Array) -> void:
	var path: String = fields.value("path")
	var typed := extensions.find(path.get_extension().to_lower())
	if key == "path" and typed >= 0:
		fields.set_value("format", typed)
	var extension: String = extensions[fields.value("format")]
	if key == "format":
		fields.set_value("path", "%s.%s" % [path.get_basename(), extension])
	fields.control("path").filters = ["*.%s;%s" % [extension, extension.to_upper()]]
