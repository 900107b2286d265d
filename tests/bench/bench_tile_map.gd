extends "terrain_timing.gd"
## A cliff dab beside a height dab, and an edit with and without props elsewhere.

const RADIUS := 8.0

var brush := TerrainBrush.new()


func _initialize():
	await process_frame
	for cell_size in [1.0, 2.0]:
		var terrains := [add_hills(257, cell_size), add_hills(257, cell_size)]
		var jobs := [
			dab.bind(terrains[0], TerrainBrush.TOOL_HEIGHT_RAISE),
			dab.bind(terrains[1], TerrainBrush.TOOL_CLIFF_UP)
		]
		var title := "A dab of radius 8 cells of %d m, and its commit" % cell_size
		compare(title, ["Height", "Cliff"], medians(jobs, 121))

	var pair := [add_hills(513), add_hills(513)]
	var scatter := TerrainScatter.new()
	scatter.kinds = range(8)
	scatter.spacing = 0
	scatter.density = 46
	var count: int = (
		pair[1].scatter_props(TerrainRegion.rect(Rect2(260, 0, 252, 512)), scatter).size()
	)
	pair[1].commit()
	var times := medians(
		pair.map(func(it): return dab.bind(it, TerrainBrush.TOOL_HEIGHT_RAISE)), 121
	)
	compare("A height dab, and its commit", ["No props", "%d props elsewhere" % count], times)
	quit()


## Each on fresh ground, so that every cliff dab makes a whole plateau.
func dab(turn: int, terrain: TileTerrain, tool: int):
	var cell := terrain.data.cell_size
	brush.tool = tool
	brush.radius = RADIUS * cell
	brush.begin_stroke(
		terrain, Vector3(14 + turn % 11 * 21, 0, 14 + floori(turn / 11.0) * 21) * cell
	)
	brush.end_stroke()
	terrain.commit()
