@tool
## Tells when a terrain's Sculpt Range is what stops a height brush.

const MESSAGE := "Sculpt Range stops the brush here. Raise it in the Inspector, or use a cliff."
## A brush only ever nears the limit.
const NEARLY := 0.98


## Returns a sentence for the user, or "".
static func explain(brush: TerrainBrush, terrain: TileTerrain, at: Vector3) -> String:
	var height := terrain.get_height(at)
	if terrain.sculpt_range <= 0.0 or is_nan(height):
		return ""
	var direction := 0.0
	match brush.tool:
		TerrainBrush.TOOL_HEIGHT_RAISE:
			direction = 1.0
		TerrainBrush.TOOL_HEIGHT_LOWER:
			direction = -1.0
		TerrainBrush.TOOL_HEIGHT_TARGET:
			var gap := brush.target_height - height
			direction = signf(gap) if absf(gap) > terrain.sculpt_range * (1.0 - NEARLY) else 0.0
	var place := terrain.to_local(at) / terrain.data.cell_size
	var sample := Vector2i(roundi(place.x), roundi(place.z))
	sample = sample.clamp(Vector2i.ZERO, terrain.data.get_size() - Vector2i.ONE)
	var sculpted := terrain.data.get_height_block(Rect2i(sample, Vector2i.ONE))[0]
	return MESSAGE if sculpted * direction >= terrain.sculpt_range * NEARLY else ""
