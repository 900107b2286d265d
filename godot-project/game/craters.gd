class_name Craters
extends TerrainDeformer
## Marks the ground where shells fall. Meshes, paths, fog and the minimap follow by themselves.
## The ball that it presses in, and how deep, are set in the Inspector.

## How far above the ground the ball's centre is.
const BALL_LIFT := 2.0
const RADIUS := 2.6
const RAMP_CLEARANCE := 5.0


func dig(at: Vector3) -> void:
	var height := terrain.get_height(at)
	if is_nan(height):
		return
	# A crater at a ramp would make it too steep, and could close the only way up.
	if not _is_near_a_ramp(at):
		global_position = Vector3(at.x, height + BALL_LIFT, at.z)
		displace()
	terrain.erase_props(TerrainRegion.circle(at, RADIUS + 1.0))
	terrain.paint_layer(TerrainRegion.circle(at, RADIUS), Ground.Layer.DIRT, 0.7, 2.0)
	scorch(at, 0.6 * RADIUS)


func scorch(at: Vector3, radius: float) -> void:
	terrain.paint_layer(TerrainRegion.circle(at, 0.7 * radius), Ground.Layer.SCORCH, 1.0, 2.4)


func _is_near_a_ramp(at: Vector3) -> bool:
	for side in 12:
		var out := Vector3.FORWARD.rotated(Vector3.UP, TAU * side / 12.0) * RAMP_CLEARANCE
		if terrain.is_ramp(at + out) or terrain.is_ramp(at + out / 2.0):
			return true
	return false
