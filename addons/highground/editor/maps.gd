@tool
## What the plugin's two kinds of node have in common. A TileTerrain's map is its data, and a
## CliffMap's is its grid.

## A map with more cells than this is read from its file as it is used.
const MOST_HELD_CELLS := 2048 * 2048


## A CliffMap shows its grid with a hidden TileTerrain, which is none of the plugin's business.
static func is_terrain(object: Object) -> bool:
	if object is TileTerrain:
		return not (object.get_parent() is CliffMap and object.name == &"_Floor")
	return object is CliffMap


static func terrains_in(root: Node) -> Array[Node3D]:
	var terrains: Array[Node3D] = []
	for type: String in ["TileTerrain", "CliffMap"]:
		terrains.append_array(root.find_children("*", type, true, false).filter(is_terrain))
	if is_terrain(root):
		terrains.append(root)
	return terrains


static func property(terrain: Node3D) -> String:
	return "grid" if terrain is CliffMap else "data"


static func of(terrain: Node3D) -> Resource:
	return terrain.get(property(terrain))


static func are_many(count: Vector2i) -> bool:
	return count.x * count.y > MOST_HELD_CELLS


## Whether it is too large to be copied, embedded or saved in the time of a frame.
static func is_large(map: Resource) -> bool:
	return map is TileTerrainData and are_many(map.get_size() - Vector2i.ONE)


## Whether a save of it writes only what has changed, and can be watched.
static func is_streamed(map: Resource) -> bool:
	return (
		is_large(map) and not map.is_built_in() and map.resource_path.get_extension() == "terrain"
	)


## What the dock calls the map.
static func noun(terrain: Node3D) -> String:
	return "grid" if terrain is CliffMap else "map"


## The TileTerrain that a CliffMap lies over, if there is one and it has a map.
static func under(terrain: Node3D) -> TileTerrain:
	var has_one: bool = terrain is CliffMap and terrain.terrain and terrain.terrain.data
	return terrain.terrain if has_one else null


## A CliffMap over a TileTerrain with no map has none.
static func has_ground(terrain: Node3D) -> bool:
	var is_afloat: bool = terrain is CliffMap and terrain.terrain and not under(terrain)
	return of(terrain) and not is_afloat


static func cells(terrain: Node3D) -> Vector2i:
	if not of(terrain):
		return Vector2i.ZERO
	return terrain.grid.size if terrain is CliffMap else terrain.data.get_size() - Vector2i.ONE


static func extent(terrain: Node3D) -> Vector2:
	if not of(terrain):
		return Vector2.ZERO
	var cell_size: float = (terrain if terrain is CliffMap else terrain.data).get_cell_size()
	return cells(terrain) * cell_size


## Where the map's north-west corner stands.
static func corner(terrain: Node3D) -> Transform3D:
	return terrain.get_grid_transform() if terrain is CliffMap else terrain.global_transform
