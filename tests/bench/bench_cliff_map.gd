extends "terrain_timing.gd"
## An edit of a CliffMap costs what it touches, alone and over a terrain.

const SIDES := [32, 256]


func _initialize():
	await process_frame
	var names := SIDES.map(func(side): return "%d x %d cells" % [side, side])
	for mode in [-1, CliffMap.TERRAIN_MODE_PAINTED_SLOPES, CliffMap.TERRAIN_MODE_WALL_MESHES]:
		var maps := SIDES.map(add_map.bind(mode))
		var where: String = ["alone", "as painted slopes", "as wall meshes"][mode + 1]
		var times := medians(maps.map(func(it): return raise_cell.bind(it)), 81)
		compare("One cell raised %s, and its commit" % where, names, times)
		for node in root.get_children():
			node.free()
	quit()


## A terrain, if there is one, has cells an eighth as wide.
func add_map(side: int, mode: int) -> CliffMap:
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(side, side))
	if mode >= 0:
		map.terrain_mode = mode
		map.terrain = add_hills(8 * side + 1, 0.125)
	root.add_child(map)
	return map


func raise_cell(turn: int, map: CliffMap):
	map.grid.raise(Vector2i(2 + turn % 9 * 3, 2 + floori(turn / 9.0) * 3))
	map.commit()
