extends "terrain_timing.gd"
## A delta costs what changed, whatever the size of the map.

const SIDES := [257, 2049]


func _initialize():
	await process_frame
	var terrains := SIDES.map(add_hills.bind(0.5))
	var names := SIDES.map(func(side): return "%d x %d" % [side, side])
	var times := medians(terrains.map(func(it): return send_crater.bind(it)))
	compare("A painted crater of radius 4 m, its delta, and applying that", names, times)
	quit()


func send_crater(turn: int, terrain: TileTerrain):
	var before := terrain.snapshot()
	var crater := TerrainRegion.circle(Vector3(9 + turn * 37 % 100, 0, 9 + turn * 53 % 100), 2.0)
	terrain.raise(crater, -0.5, 2.0)
	terrain.paint_layer(crater, 1, 0.8, 2.0)
	terrain.restore_with_changes(before, terrain.get_changes_since(before))
