extends "timing.gd"
## What the benchmarks that need a terrain share. The peers' projects cannot load it.


func add_hills(side: int, cell_size := 1.0) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(side, side), cell_size)
	var row := PackedFloat32Array()
	row.resize(side)
	for z in side:
		for x in side:
			row[x] = 2.0 * sin(x * 0.05) * cos(z * 0.04)
		terrain.data.set_height_block(Rect2i(0, z, side, 1), row)
	add_with_meshes(terrain)
	return terrain


## Headless, the ground has none unless they are asked for. With them, it does the work of a game.
func add_with_meshes(terrain: TileTerrain):
	terrain._get_meshes()
	root.add_child(terrain)
