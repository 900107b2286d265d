@tool
extends EditorNode3DGizmoPlugin
## Lets a click on the ground select its terrain. What is clicked is a flat floor under the whole
## map, which costs nothing to keep up and never takes a click from something on the ground.

const Maps := preload("maps.gd")

const FLOOR_DEPTH := 0.01


func _get_gizmo_name() -> String:
	return "TileTerrain"


func _has_gizmo(node: Node3D) -> bool:
	return Maps.is_terrain(node)


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var terrain: Node3D = gizmo.get_node_3d()
	var update := terrain.update_gizmos.unbind(1)
	if not terrain.committed.is_connected(update):
		terrain.committed.connect(update)
		if terrain is CliffMap:
			# Its grid may be moved, or stay where it is when the node is.
			var history := EditorInterface.get_editor_undo_redo()
			history.history_changed.connect(terrain.update_gizmos)
			history.version_changed.connect(terrain.update_gizmos)
	# Over a terrain, the ground is that terrain's.
	if not Maps.of(terrain) or terrain is CliffMap and terrain.terrain:
		return
	var extent := Maps.extent(terrain)
	var lowest: float = 0.0 if terrain is CliffMap else terrain.data.get_height_range().x
	var corner := terrain.global_transform.affine_inverse() * Maps.corner(terrain)
	var origin := corner * (Vector3.UP * (lowest - FLOOR_DEPTH))
	var east := origin + corner.basis.x * extent.x
	var south := corner.basis.z * extent.y
	var triangles := TriangleMesh.new()
	triangles.create_from_faces([origin, east, origin + south, east, east + south, origin + south])
	gizmo.add_collision_triangles(triangles)
