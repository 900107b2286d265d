@tool
## Copies of a map that a thread may work on. They go through snapshots, which cost nothing.


static func of(terrain: TileTerrain) -> TileTerrainData:
	var copy := TileTerrainData.new()
	make_like(copy, terrain.data)
	return copy


## Gives `data` the map and the settings of `model`.
static func make_like(data: TileTerrainData, model: TileTerrainData) -> void:
	give_map(data, model)
	for property: String in ["resource_name", "file_16_bit", "_layers"]:
		data.set(property, model.get(property))
	for key in data.get_meta_list() + model.get_meta_list():
		data.set_meta(key, model.get_meta(key) if model.has_meta(key) else null)


static func give_map(data: TileTerrainData, model: TileTerrainData) -> void:
	var holder := holding(data)
	holder.restore(snapshot(model))
	holder.free()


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
