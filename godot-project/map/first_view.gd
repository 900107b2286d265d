@tool
extends Node
## The first time that the scene is opened, selects the terrain and frames the map. Godot keeps
## both in a file of its own, outside version control, and reads it just after this runs.

const VIEW := {"position": Vector3.ZERO, "distance": 120.0, "x_rotation": 0.85, "y_rotation": 0.0}

@export var terrain: TileTerrain


func _ready() -> void:
	var scene := owner.scene_file_path
	var path := "res://.godot/editor/%s-editstate-%s.cfg" % [scene.get_file(), scene.md5_text()]
	if Engine.is_editor_hint() and not FileAccess.file_exists(path):
		var state := ConfigFile.new()
		state.set_value("editor_states", "3D", {"viewports": [VIEW]})
		state.set_value("editor_states", "selected_nodes", [terrain.get_path()])
		state.save(path)
