@tool
extends EditorNode3DGizmoPlugin
## Lets a click on the ground select its terrain. What is clicked is a flat floor under the whole
## map, which costs nothing to keep up and never takes a click from something on the ground.

const FLOOR_DEPTH := 0.01


func _get_gizmo_name() -> String:
	return "TileTerrain"


func _has_gizmo(node: Node3D) -> bool:
	return node is TileTerrain


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var terrain: TileTerrain = gizmo.get_node_3d()
	var update := terrain.update_gizmos.unbind(1)
	if not terrain.committed.is_connected(update):
		terrain.committed.connect(update)
	if not terrain.data:
		return
	var extent := terrain.data.get_extent()
	var origin := Vector3.UP * (terrain.data.get_height_range().x - FLOOR_DEPTH)
	var east := origin + Vector3.RIGHT * extent.x
	var south := Vector3.BACK * extent.y
	var triangles := TriangleMesh.new()
	triangles.create_from_faces([origin, east, origin + south, east, east + south, origin + south])
	gizmo.add_collision_triangles(triangles)
