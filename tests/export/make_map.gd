extends SceneTree
## Saves the map that the game's scene refers to. It runs in the editor's binary, before the export.

const Landscape := preload("landscape.gd")


func _initialize():
	var size := Vector2i.ONE * Landscape.SIZE
	var heights := PackedFloat32Array()
	for z in size.y:
		for x in size.x:
			heights.append(Landscape.hills(x, z))
	var data := TileTerrainData.create(size)
	data.set_height_block(Rect2i(Vector2i.ZERO, size), heights)

	var terrain := TileTerrain.new()
	terrain.data = data
	root.add_child(terrain)
	await process_frame
	var plateau := TerrainRegion.rect(Rect2(Landscape.CLIFF_X, 8, 16, 48))
	terrain.set_cliff_level(plateau, Landscape.CLIFF_LEVEL)
	var beach := TerrainRegion.circle(Landscape.SAND_CENTER, Landscape.SAND_RADIUS)
	terrain.paint_layer(beach, Landscape.SAND, 1.0, 2.0)

	terrain.flatten(TerrainRegion.rect(Rect2(0, 48, 20, 16)), 0.0)
	terrain.raise_cliff(TerrainRegion.rect(Landscape.FORT), 1)
	terrain.add_ramp(Landscape.RAMP)
	terrain.add_water(TerrainRegion.circle(Landscape.POND, 3.0))
	data.set_meta("pine", terrain.add_prop(0, Landscape.PINE))

	var grid := CliffGrid.create(Vector2i(8, 8))
	grid.set_level(Vector2i(4, 4), 1)
	grid.set_ramp(Vector2i(3, 4), true)
	data.set_meta("grid", grid)

	data.set_meta("hash_when_saved", data.get_content_hash())
	var plain := TileTerrainData.from_bytes(data.to_bytes())
	plain.save_file("res://map.terrain")
	plain.save_file("res://map.ron")
	var large := TileTerrainData.from_noise(Vector2i.ONE * Landscape.LARGE_SIZE, TerrainNoise.new())
	large.save_file("res://large.terrain")
	quit(ResourceSaver.save(data, "res://map.res"))
