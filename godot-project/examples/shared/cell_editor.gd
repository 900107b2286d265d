extends MeshInstance3D
## Marks the cell under the mouse. A click raises it, a right click lowers it, and a click with
## Shift makes it a ramp. This is the same in every mode of a CliffMap.

@export var map: CliffMap

## The cell under the mouse, while this node is visible.
var cell := Vector2i.ZERO


func _unhandled_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if not mouse:
		return
	_point_at(mouse.position)
	var click := event as InputEventMouseButton
	if not (visible and click and click.pressed):
		return
	if click.button_index == MOUSE_BUTTON_LEFT and click.shift_pressed:
		map.grid.set_ramp(cell, not map.grid.is_ramp_flagged(cell))
	elif click.button_index == MOUSE_BUTTON_LEFT:
		map.grid.raise(cell)
	elif click.button_index == MOUSE_BUTTON_RIGHT:
		map.grid.lower(cell)


func _process(_delta: float) -> void:
	if visible:
		var center := map.cell_to_world(cell)
		global_position = Vector3(center.x, map.get_height(center), center.z)
		scale = Vector3.ONE * map.get_cell_size()


func _point_at(pixel: Vector2) -> void:
	var hit := map.raycast_from_camera(get_viewport().get_camera_3d(), pixel)
	if hit:
		# A wall stands between two cells, and belongs to the one behind it.
		cell = map.world_to_cell(hit.position - hit.normal * 0.05)
	visible = not hit.is_empty() and map.grid.has_cell(cell)
