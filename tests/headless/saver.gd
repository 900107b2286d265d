extends SceneTree
## Saves two rough maps in turn over one file. Arguments: path, side and count.


static func rough(side: int, variant: int) -> TileTerrainData:
	var noise := TerrainNoise.new()
	noise.feature_size = 1.7
	noise.octaves = 1
	noise.height = 900
	var data := TileTerrainData.from_noise(Vector2i(side, side), noise)
	data.set_height_block(Rect2i(0, 0, side, 1), range(side).map(func(_x): return variant))
	return data


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	var maps := [1, 2].map(func(variant): return rough(int(arguments[1]), variant))
	for turn in int(arguments[2]):
		print("saved ", maps[turn % 2].save_file(arguments[0]))
	quit()
