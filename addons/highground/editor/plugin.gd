@tool
extends EditorPlugin
## Passes the editor's calls on to the workbench. It names none of the library's classes, and Godot
## does not scan this folder, so a missing library gives one message, not one for every script.

const IconStripper := preload("icon_stripper.gd")
const NO_LIBRARY := (
	"Highground's library could not be loaded for %s on %s. Check that addons/highground/bin has "
	+ "one for this system, or build it with `cargo xtask install`, and restart the editor."
)

var _workbench: Node
var _icon_stripper := IconStripper.new()


func _enter_tree() -> void:
	add_export_plugin(_icon_stripper)
	if not ClassDB.class_exists(&"TileTerrain"):
		push_error(NO_LIBRARY % [OS.get_name(), Engine.get_architecture_name()])
		return
	_workbench = load(get_script().resource_path.get_base_dir().path_join("workbench.gd")).new(self)
	add_child(_workbench)


func _exit_tree() -> void:
	remove_export_plugin(_icon_stripper)
	if _workbench:
		_workbench.close()


func _get_plugin_name() -> String:
	return "Highground"


func _handles(object: Object) -> bool:
	return _workbench and _workbench.handles(object)


func _edit(object: Object) -> void:
	_workbench.edit(object)


func _get_unsaved_status(for_scene: String) -> String:
	return _workbench.get_unsaved_status(for_scene) if _workbench else ""


## Called before a scene is saved or played.
func _apply_changes() -> void:
	if _workbench:
		_workbench.finish_stroke()


## The only call that comes before a change of scene, while a stroke can still join its own history.
func _get_state() -> Dictionary:
	_apply_changes()
	return {}


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	return AFTER_GUI_INPUT_STOP if _workbench.use(camera, event) else AFTER_GUI_INPUT_PASS


func _forward_3d_draw_over_viewport(view: Control) -> void:
	_workbench.draw_over(view)
