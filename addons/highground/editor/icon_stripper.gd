@tool
extends EditorExportPlugin
## Keeps the icons out of exported games. Godot has to import them, so no .gdignore can.


func _get_name() -> String:
	return "Highground"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with("res://addons/highground/icons/"):
		skip()
