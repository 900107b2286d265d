extends CanvasLayer
## Finds the example scenes. Added to the tree's root, it opens one and stays as the way back.

const FOLDER := "res://examples/"

var _scene: String


## Each examples/NAME/NAME.tscn. An export renames scenes' files, which ResourceLoader sees through.
static func find() -> PackedStringArray:
	var scenes := PackedStringArray()
	if DirAccess.dir_exists_absolute(FOLDER):
		for folder in DirAccess.get_directories_at(FOLDER):
			var scene := "%s%s/%s.tscn" % [FOLDER, folder, folder]
			if ResourceLoader.exists(scene):
				scenes.append(scene)
	return scenes


func _init(scene: String) -> void:
	_scene = scene
	layer = 100
	process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	var page := Control.new()
	page.theme = preload("theme.tres")
	Widgets.add_page(self, page)
	var back := Widgets.add_button(page, "Back to the menu", _go_back, KEY_ESCAPE)
	Widgets.pin(back, Control.PRESET_TOP_RIGHT)
	get_tree().change_scene_to_file.call_deferred(_scene)


func _go_back() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	get_tree().change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	queue_free()
