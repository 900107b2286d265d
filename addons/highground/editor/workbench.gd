@tool
extends Node
## Shows the dock while a TileTerrain or a CliffMap is selected, and hands the 3D view's input to
## the painter.

const HgDock := preload("dock.gd")
const GroundGizmo := preload("ground_gizmo.gd")
const HillClicks := preload("hill_clicks.gd")
const Histories := preload("histories.gd")
const Keys := preload("keys.gd")
const Maps := preload("maps.gd")
const HgPainter := preload("painter.gd")
const RevealerGizmo := preload("revealer_gizmo.gd")
const StampButtons := preload("stamp_buttons.gd")
const StampGizmo := preload("stamp_gizmo.gd")
const UnsavedMaps := preload("unsaved_maps.gd")
const Widgets := preload("widgets.gd")

# Beside the 3D view, so that it hides neither the Inspector nor the scene tree.
const DOCK_PLACE := EditorPlugin.CONTAINER_SPATIAL_EDITOR_SIDE_RIGHT

var _plugin: EditorPlugin
var _dock: HgDock
var _painter: HgPainter
var _gizmos: Array[EditorNode3DGizmoPlugin] = [
	GroundGizmo.new(), RevealerGizmo.new(), StampGizmo.new()
]
var _stamp_buttons := StampButtons.new()
var _unsaved_maps := UnsavedMaps.new()
## The theme's base colour when the dock was built.
var _dock_color: Color


func _init(plugin: EditorPlugin) -> void:
	_plugin = plugin
	GDExtensionManager.extension_unloading.connect(_on_library_unloading)


func _enter_tree() -> void:
	add_child(_unsaved_maps)
	add_child(HillClicks.new())
	Keys.shortcuts()
	EditorInterface.get_base_control().theme_changed.connect(_follow_theme, CONNECT_DEFERRED)
	_plugin.scene_saved.connect(_unsaved_maps.on_scene_saved)
	_plugin.scene_closed.connect(_unsaved_maps.on_scene_closed)
	for gizmo in _gizmos:
		_plugin.add_node_3d_gizmo_plugin(gizmo)
	_plugin.add_inspector_plugin(_stamp_buttons)
	_catch_up.call_deferred()


func close() -> void:
	for gizmo in _gizmos:
		_plugin.remove_node_3d_gizmo_plugin(gizmo)
	_plugin.remove_inspector_plugin(_stamp_buttons)
	if _dock:
		_remove_dock()


func handles(object: Object) -> bool:
	return Maps.is_terrain(object)


func edit(object: Object) -> void:
	if object and not _dock:
		_add_dock()
	if _dock:
		_dock.terrain = object
		_dock.visible = object != null


func get_unsaved_status(for_scene: String) -> String:
	if for_scene and _unsaved_maps.has_changes(for_scene):
		return "A terrain's map in %s has unsaved changes." % for_scene.get_file()
	return ""


func finish_stroke() -> void:
	if _painter:
		_painter.finish_stroke()


## Returns whether the event was used.
func use(camera: Camera3D, event: InputEvent) -> bool:
	return _painter and _painter.handle(camera, event)


func draw_over(view: Control) -> void:
	if _painter:
		_painter.cursor.draw(view)


func _on_library_unloading(library: GDExtension) -> void:
	if library.resource_path.get_file() == "highground.gdextension":
		finish_stroke()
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


## Not done on entering the tree, so that a project with no terrain pays nothing for it.
func _add_dock() -> void:
	_dock = HgDock.new()
	_dock_color = Widgets.base_color()
	_plugin.add_control_to_container(DOCK_PLACE, _dock)
	_plugin.scene_saved.connect(_dock.mark_stale.unbind(1))
	_painter = HgPainter.new(_dock)
	_painter.cursor_changed.connect(_plugin.update_overlays)
	add_child(_painter)


func _remove_dock() -> void:
	_painter.finish_stroke()
	_painter.free()
	_painter = null
	_plugin.remove_control_from_container(DOCK_PLACE, _dock)
	_dock.free()
	_dock = null
	_plugin.update_overlays()


## The dock's buttons hold copies of the theme's styles. A new one remembers its settings.
func _follow_theme() -> void:
	if _dock and Widgets.base_color() != _dock_color:
		var terrain: Object = _dock.terrain if is_instance_valid(_dock.terrain) else null
		_remove_dock()
		edit(terrain)
