@tool
extends EditorPlugin
## Shows the dock while a TileTerrain or a CliffMap is selected, and hands the 3D view's input to
## the painter.

const Dock := preload("dock.gd")
const GroundGizmo := preload("ground_gizmo.gd")
const Histories := preload("histories.gd")
const Maps := preload("maps.gd")
const Painter := preload("painter.gd")
const RevealerGizmo := preload("revealer_gizmo.gd")
const StampButtons := preload("stamp_buttons.gd")
const StampGizmo := preload("stamp_gizmo.gd")
const UnsavedMaps := preload("unsaved_maps.gd")

# Beside the 3D view, so that it hides neither the Inspector nor the scene tree.
const DOCK_PLACE := CONTAINER_SPATIAL_EDITOR_SIDE_RIGHT

var _dock: Dock
var _painter: Painter
var _gizmos: Array[EditorNode3DGizmoPlugin] = [
	GroundGizmo.new(), RevealerGizmo.new(), StampGizmo.new()
]
var _stamp_buttons := StampButtons.new()
var _unsaved_maps := UnsavedMaps.new()


func _init() -> void:
	GDExtensionManager.extension_unloading.connect(_on_library_unloading)


func _enter_tree() -> void:
	add_child(_unsaved_maps)
	scene_saved.connect(_unsaved_maps.on_scene_saved)
	scene_closed.connect(_unsaved_maps.on_scene_closed)
	for gizmo in _gizmos:
		add_node_3d_gizmo_plugin(gizmo)
	add_inspector_plugin(_stamp_buttons)
	_catch_up.call_deferred()


func _exit_tree() -> void:
	for gizmo in _gizmos:
		remove_node_3d_gizmo_plugin(gizmo)
	remove_inspector_plugin(_stamp_buttons)
	if _dock:
		_painter.finish_stroke()
		_painter.free()
		remove_control_from_container(DOCK_PLACE, _dock)
		_dock.free()
		update_overlays()


func _get_plugin_name() -> String:
	return "Highground"


func _handles(object: Object) -> bool:
	return Maps.is_terrain(object)


func _edit(object: Object) -> void:
	if object and not _dock:
		_add_dock()
	if _dock:
		_dock.terrain = object
		_dock.visible = object != null


func _get_unsaved_status(for_scene: String) -> String:
	if for_scene and _unsaved_maps.has_changes(for_scene):
		return "A terrain's map in %s has unsaved changes." % for_scene.get_file()
	return ""


## Called before a scene is saved or played.
func _apply_changes() -> void:
	if _painter:
		_painter.finish_stroke()


## The only call that comes before a change of scene, while a stroke can still join its own history.
func _get_state() -> Dictionary:
	_apply_changes()
	return {}


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	var is_used := _painter and _painter.handle(camera, event)
	return AFTER_GUI_INPUT_STOP if is_used else AFTER_GUI_INPUT_PASS


func _forward_3d_draw_over_viewport(view: Control) -> void:
	if _painter:
		_painter.draw_cursor(view)


func _on_library_unloading(library: GDExtension) -> void:
	if library.resource_path.get_file() == "highground.gdextension":
		_apply_changes()
		Histories.clear()
		if _painter:
			_painter.hide_overlay()


## Godot tells a plugin nothing of the scene that was open, or the node selected, before it.
func _catch_up() -> void:
	var root := EditorInterface.get_edited_scene_root()
	if not root:
		return
	for type: String in ["FogRevealer", "TerrainRoad", "TerrainFoundation", "TerrainHole"]:
		for node: Node3D in root.find_children("*", type):
			node.clear_gizmos()
			node.update_gizmos()
	for terrain in Maps.terrains_in(root):
		terrain.clear_gizmos()
		terrain.update_gizmos()
		if terrain == EditorInterface.get_inspector().get_edited_object():
			EditorInterface.edit_node(terrain)


## Not done on entering the tree, which in a fresh project comes before the icons are imported.
func _add_dock() -> void:
	_dock = Dock.new()
	add_control_to_container(DOCK_PLACE, _dock)
	scene_saved.connect(_dock.mark_stale.unbind(1))
	_painter = Painter.new(_dock)
	_painter.cursor_changed.connect(update_overlays)
	add_child(_painter)
