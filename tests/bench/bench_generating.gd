extends "timing.gd"
## Making and painting a whole large map.

const SIZE := Vector2i(4097, 4097)


func _initialize():
	var noise := TerrainNoise.new()
	var engine_noise := TerrainNoise.new()
	engine_noise.source = FastNoiseLite.new()
	var rules := TerrainPaintRules.new()
	rules.height_layer = 4
	rules.low_layer = 3
	rules.border_noise = 0.6
	var terrain := TileTerrain.new()
	var jobs := [
		func(_turn): terrain.data = TileTerrainData.from_noise(SIZE, noise),
		func(_turn): terrain.paint_auto(rules),
		func(_turn): TileTerrainData.from_noise(SIZE, engine_noise),
	]
	var names := ["From TerrainNoise", "Automatic paint, with every rule", "From FastNoiseLite"]
	compare("4097 x 4097 samples", names, medians(jobs, 3))
	terrain.free()
	quit()
