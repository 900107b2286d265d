@tool
## The dock's choices, which Godot keeps for each project in its .godot folder.

const SECTION := "highground"


## `default` also says which type the value must have.
static func recall(key: String, default: Variant) -> Variant:
	var settings := EditorInterface.get_editor_settings()
	var value: Variant = settings.get_project_metadata(SECTION, "dock", {}).get(key)
	return value if typeof(value) == typeof(default) else default


static func keep(choices: Dictionary) -> void:
	var settings := EditorInterface.get_editor_settings()
	if settings.get_project_metadata(SECTION, "dock", {}) != choices:
		settings.set_project_metadata(SECTION, "dock", choices.duplicate(true))
