@tool
extends EditorNode3DGizmoPlugin
## Lets a click select a road, a foundation or a hole, and outlines the last two with size handles.

const COLOR := Color(1.0, 0.6, 0.35)
const ELLIPSE_SIDES := 48
const HANDLE_AXES: Array[Vector3] = [Vector3.RIGHT, Vector3.BACK]
## Keeps a drag towards the horizon within reason.
const MAX_DRAGGED_SIZE := 1024.0


func _init() -> void:
	create_material("outline", COLOR, false, true)
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Terrain stamps"


func _has_gizmo(node: Node3D) -> bool:
	return node is TerrainRoad or node is TerrainFoundation or node is TerrainHole


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var stamp := gizmo.get_node_3d()
	if stamp is TerrainRoad:
		if stamp.get_ribbon():
			gizmo.add_collision_triangles(stamp.get_ribbon().generate_triangle_mesh())
		return
	var rim := _rim(stamp)
	if rim.is_empty():
		return
	var lines := PackedVector3Array()
	var faces := PackedVector3Array()
	for index in rim.size():
		lines.append_array([rim[index - 1], rim[index]])
		faces.append_array([rim[index - 1], rim[index], Vector3.ZERO])
	var plot := TriangleMesh.new()
	plot.create_from_faces(faces)
	gizmo.add_lines(lines, get_material("outline", gizmo))
	gizmo.add_collision_segments(lines)
	gizmo.add_collision_triangles(plot)
	var handles := HANDLE_AXES.map(func(axis: Vector3) -> Vector3: return axis * _reach(stamp))
	gizmo.add_handles(handles, get_material("handles", gizmo), [])


func _get_handle_name(_gizmo: EditorNode3DGizmo, _id: int, _secondary: bool) -> String:
	return "Size"


func _get_handle_value(gizmo: EditorNode3DGizmo, _id: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().size


func _set_handle(
	gizmo: EditorNode3DGizmo, id: int, _secondary: bool, camera: Camera3D, pixel: Vector2
) -> void:
	var stamp := gizmo.get_node_3d()
	var hit: Variant = (stamp.global_transform * Plane.PLANE_XZ).intersects_ray(
		camera.project_ray_origin(pixel), camera.project_ray_normal(pixel)
	)
	if hit != null:
		var size := snappedf(2.0 * stamp.to_local(hit).dot(HANDLE_AXES[id]), 0.1)
		stamp.size[id] = clampf(size, 0.1, MAX_DRAGGED_SIZE)


func _commit_handle(
	gizmo: EditorNode3DGizmo, _id: int, _secondary: bool, restore: Variant, cancel: bool
) -> void:
	var stamp := gizmo.get_node_3d()
	if cancel or stamp.size == restore:
		stamp.size = restore
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Change Size")
	history.add_do_property(stamp, "size", stamp.size)
	history.add_undo_property(stamp, "size", restore)
	history.commit_action()


func _reach(stamp: Node3D) -> Vector3:
	return Vector3(stamp.size.x, 0.0, stamp.size.y) / 2.0


## A stamp that takes its shape from meshes has none: those can be clicked.
func _rim(stamp: Node3D) -> PackedVector3Array:
	var rim := PackedVector3Array()
	if stamp.shape == TerrainHole.SHAPE_RECTANGLE:
		for side in 4:
			rim.append(Vector3(1, 0, 1).rotated(Vector3.UP, TAU * side / 4) * _reach(stamp))
	elif stamp.shape == TerrainHole.SHAPE_ELLIPSE:
		for side in ELLIPSE_SIDES:
			rim.append(
				Vector3.RIGHT.rotated(Vector3.UP, TAU * side / ELLIPSE_SIDES) * _reach(stamp)
			)
	return rim
