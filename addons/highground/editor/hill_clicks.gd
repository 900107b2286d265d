@tool
extends Node
## Selects a terrain whose ground is clicked where it stands above the horizon or over the map's
## edge. Such a click misses the floor of ground_gizmo.gd, and leaves nothing selected.

const EditorView := preload("editor_view.gd")
const Maps := preload("maps.gd")

## A longer way between press and release is a box selection.
const CLICK_PIXELS := 8.0

var _pressed_at := Vector2.INF


func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or click.button_index != MOUSE_BUTTON_LEFT:
		return
	if click.pressed:
		_pressed_at = Vector2.INF if click.alt_pressed else click.position
		return
	var view := get_viewport().gui_get_hovered_control()
	var camera := EditorView.camera_of(view)
	if camera and click.position.distance_to(_pressed_at) <= CLICK_PIXELS:
		var pointer := (click.position - view.global_position) / EditorView.pixel_size(camera)
		_select.call_deferred(
			camera.project_ray_origin(pointer), camera.project_ray_normal(pointer)
		)


func _select(from: Vector3, direction: Vector3) -> void:
	var root := EditorInterface.get_edited_scene_root()
	if not root or EditorInterface.get_selection().get_selected_nodes():
		return
	var nearest: Node
	var reach := INF
	for terrain: Node3D in Maps.terrains_in(root).filter(_has_ground_of_its_own):
		var hit: Dictionary = terrain.raycast(from, direction, reach)
		if hit:
			nearest = terrain
			reach = hit.distance
	while nearest and nearest != root and nearest.owner != root:
		nearest = nearest.get_parent()
	if nearest and not nearest.has_meta(&"_edit_lock_"):
		EditorInterface.get_selection().add_node(nearest)
		EditorInterface.edit_node(nearest)


func _has_ground_of_its_own(terrain: Node3D) -> bool:
	return terrain.is_visible_in_tree() and Maps.has_ground(terrain) and not Maps.under(terrain)
