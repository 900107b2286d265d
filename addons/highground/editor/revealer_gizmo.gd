@tool
extends EditorNode3DGizmoPlugin
## Outlines a FogRevealer's sight, with a handle for its radius and one for the width of its cone.

enum Handle { RADIUS, VIEW_ANGLE }

const PROPERTIES: Array[StringName] = [&"radius", &"view_angle"]
const COLOR := Color(1.0, 0.85, 0.4)
const SEGMENTS := 96
## Keeps a drag towards the horizon within reason.
const MAX_DRAGGED_RADIUS := 256.0


func _init() -> void:
	create_material("outline", COLOR, false, true)
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "FogRevealer"


func _has_gizmo(node: Node3D) -> bool:
	return node is FogRevealer


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var revealer: FogRevealer = gizmo.get_node_3d()
	if not revealer.is_inside_tree() or is_zero_approx(revealer.global_basis.determinant()):
		return
	var half := deg_to_rad(revealer.view_angle) / 2.0
	var lines := PackedVector3Array()
	for segment in SEGMENTS:
		for end: int in [segment, segment + 1]:
			lines.append(_on_rim(revealer, lerpf(-half, half, float(end) / SEGMENTS)))
	var handles := PackedVector3Array([_on_rim(revealer, 0.0)])
	if revealer.view_angle < 360.0:
		lines.append_array([Vector3.ZERO, lines[0], Vector3.ZERO, lines[-1]])
	handles.append(_on_rim(revealer, half))
	gizmo.add_lines(lines, get_material("outline", gizmo))
	gizmo.add_handles(handles, get_material("handles", gizmo), [])


func _get_handle_name(_gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return PROPERTIES[id].capitalize()


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(PROPERTIES[id])


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, pixel: Vector2
) -> void:
	var revealer: FogRevealer = gizmo.get_node_3d()
	var level := Plane(Vector3.UP, revealer.global_position)
	var hit: Variant = level.intersects_ray(
		camera.project_ray_origin(pixel), camera.project_ray_normal(pixel)
	)
	if hit == null:
		return
	var offset: Vector3 = hit - revealer.global_position
	if id == Handle.RADIUS:
		revealer.radius = minf(snappedf(offset.length(), 0.1), MAX_DRAGGED_RADIUS)
	else:
		var degrees := 2.0 * rad_to_deg(_heading(revealer).angle_to(offset))
		# The last few degrees snap, so that a cone can be dragged back into a circle.
		revealer.view_angle = 360.0 if degrees > 350.0 else maxf(roundf(degrees), 1.0)


func _commit_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, restore: Variant, cancel: bool
) -> void:
	var revealer := gizmo.get_node_3d()
	var property := PROPERTIES[id]
	if cancel or revealer.get(property) == restore:
		revealer.set(property, restore)
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Change %s" % property.capitalize())
	history.add_do_property(revealer, property, revealer.get(property))
	history.add_undo_property(revealer, property, restore)
	history.commit_action()


## Sight is level and in global metres, however the node is tilted or scaled.
func _on_rim(revealer: FogRevealer, angle: float) -> Vector3:
	var offset := _heading(revealer).rotated(Vector3.UP, angle) * revealer.radius
	return revealer.global_basis.inverse() * offset


func _heading(revealer: FogRevealer) -> Vector3:
	var heading := -revealer.global_basis.z.slide(Vector3.UP)
	return Vector3.FORWARD if heading.is_zero_approx() else heading.normalized()
