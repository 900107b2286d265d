extends "terrain_timing.gd"
## A minimap costs what changed in its own pixels, whatever the size of the map.

const SIDES := [257, 2049]

var minimaps := {}


func _initialize():
	await process_frame
	for side in SIDES:
		minimaps[side] = add_minimap(add_hills(side))
	var names := SIDES.map(func(side): return "%d x %d" % [side, side])
	var jobs := {
		"A minimap's frame with no change": func(_turn, minimap): minimap.get_texture(),
		"A crater of radius 4 m, and the minimap's texture": crater,
		"All of the minimap's fog, and its texture": recolour,
	}
	for title in jobs:
		compare(title, names, medians(minimaps.values().map(func(it): return jobs[title].bind(it))))
	var wholes := minimaps.values().map(func(it): return redraw.bind(it))
	compare("A whole minimap", names, medians(wholes, 11))
	quit()


func add_minimap(terrain: TileTerrain) -> TerrainMinimap:
	terrain.auto_commit = false
	var minimap := TerrainMinimap.new()
	minimap.fog = FogOfWarManager.new()
	minimap.fog.terrain = terrain
	minimap.add_child(minimap.fog)
	root.add_child(minimap)
	minimap.fog.reveal(TerrainRegion.rect(Rect2(Vector2.ZERO, terrain.get_extent())), 0, 1.0)
	minimap.fog.update()
	return minimap


func crater(turn: int, minimap: TerrainMinimap):
	var at := Vector3(20 + turn * 37 % 200, 0, 20 + turn * 53 % 200)
	minimap.fog.terrain.raise(TerrainRegion.circle(at, 2.0), -0.5, 2.0)
	minimap.get_texture()


func recolour(turn: int, minimap: TerrainMinimap):
	minimap.fog.explored_color.a = 0.4 + turn % 2 * 0.2
	minimap.get_texture()


func redraw(turn: int, minimap: TerrainMinimap):
	minimap.resolution = 255 + turn % 2
	minimap.get_texture()
