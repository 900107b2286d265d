@tool
## Copies of a map that a thread may work on. They go through snapshots, which cost nothing.


static func of(terrain: TileTerrain) -> TileTerrainData:
	var copy := TileTerrainData.new()
	var holder := holding(copy)
	holder.restore(terrain.snapshot())
	holder.free()
	copy.resource_name = terrain.data.resource_name
	for key in terrain.data.get_meta_list():
		copy.set_meta(key, terrain.data.get_meta(key))
	return copy


static func snapshot(data: TileTerrainData) -> TerrainSnapshot:
	var holder := holding(data)
	var taken := holder.snapshot()
	holder.free()
	return taken


## A node outside the tree, which builds nothing. The caller frees it.
static func holding(data: TileTerrainData) -> TileTerrain:
	var holder := TileTerrain.new()
	holder.data = data
	return holder
