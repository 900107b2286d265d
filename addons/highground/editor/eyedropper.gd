@tool
## Reads a setting's value from the ground.

## How far from the pointer a prop is looked for, in metres.
const PROP_REACH := 4.0


## `property` is a key of ALL in settings.gd. It returns null where there is nothing to pick.
static func read(property: String, terrain: Node3D, at: Vector3) -> Variant:
	var picked: Variant = null
	match property:
		"target_height":
			picked = at.y
		"target_level":
			picked = terrain.get_cliff_level(at)
		"layer":
			picked = _index(terrain.get_layer(at))
		"color":
			var color: Color = terrain.get_color(at)
			if color.a > 0.0:
				picked = Color(color, 1.0)
		"scatter:kinds":
			var prop: int = terrain.get_nearest_prop(at, PROP_REACH)
			if terrain.has_prop(prop):
				picked = [terrain.get_prop_kind(prop)]
	return picked


static func _index(index: int) -> Variant:
	if index < 0:
		return null
	return index
