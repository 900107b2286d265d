@tool
## Writing a map to its file. A large one shows its progress.

const Maps := preload("maps.gd")
const Waiting := preload("waiting.gd")


## Tells the user why it failed, unless it was cancelled: that is ERR_SKIP.
static func write(map: Resource, path: String, can_cancel: bool = true) -> Error:
	var error: Error
	var cause := ""
	if Maps.is_large(map) and path.get_extension() == "terrain":
		var exporter := TerrainExporter.new()
		var work := exporter.export_map.bind(path, map)
		error = Waiting.run("Saving %s" % path.get_file(), exporter, work, can_cancel)
		cause = exporter.get_error_message()
	else:
		error = ResourceSaver.save(map, path)
		cause = error_string(error)
	if error == OK:
		EditorInterface.get_resource_filesystem().update_file(path)
	elif error != ERR_SKIP:
		var message := "Cannot write %s (%s). Nothing was changed." % [path, cause]
		EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_ERROR)
	return error
