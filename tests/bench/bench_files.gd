extends "timing.gd"
## Saving and loading 1024 m of hills, beside the way that Terrain3D stores them: a compressed
## resource of three images for each region of 256 x 256.

const SIDE := 1024
const REGION := 256
const FOLDER := "user://bench_files"


func _initialize():
	var noise := FastNoiseLite.new()
	noise.seed = 1
	noise.frequency = 0.005
	noise.fractal_octaves = 3
	var heights := PackedFloat32Array()
	for index in SIDE * SIDE:
		heights.append(20.0 * noise.get_noise_2d(index % SIDE, index >> 10))
	DirAccess.make_dir_recursive_absolute(FOLDER)

	# Each round saves a map of its own, so that no hash is known beforehand.
	var fresh := range(42).map(func(_turn): return map_of(heights))
	var regions := regions_of(heights)
	var jobs := {
		"exact.terrain": func(turn): fresh[turn].save_file(FOLDER + "/exact.terrain"),
		"small.terrain": save_small.bind(fresh.slice(21)),
		"region": func(_turn): save_regions(regions),
	}
	var names := [".terrain", ".terrain at 16 bits", "Compressed images, as Terrain3D"]
	compare("Saving 1024 m of hills", names, medians(jobs.values(), 21))
	var sizes := jobs.keys().map(megabytes)
	for index in names.size():
		print("  %-44s %7.2f MB  %5.2fx" % [names[index], sizes[index], sizes[index] / sizes[2]])
	var loads := [func(_turn): TileTerrainData.load_file(FOLDER + "/exact.terrain"), load_regions]
	compare("Loading them", [names[0], names[2]], medians(loads, 21))
	quit()


func map_of(heights: PackedFloat32Array) -> TileTerrainData:
	var data := TileTerrainData.create(Vector2i(SIDE, SIDE))
	data.set_height_block(Rect2i(0, 0, SIDE, SIDE), heights)
	return data


func save_small(turn: int, maps: Array):
	maps[turn].file_16_bit = true
	maps[turn].save_file(FOLDER + "/small.terrain")


func regions_of(heights: PackedFloat32Array) -> Array:
	var all := Image.create_from_data(SIDE, SIDE, false, Image.FORMAT_RF, heights.to_byte_array())
	var regions := []
	for index in 16:
		var region := Resource.new()
		region.set_meta(
			"height",
			all.get_region(Rect2i(Vector2i(index % 4, index >> 2) * REGION, Vector2i.ONE * REGION))
		)
		region.set_meta("control", Image.create_empty(REGION, REGION, false, Image.FORMAT_RF))
		region.set_meta("color", Image.create_empty(REGION, REGION, true, Image.FORMAT_RGBA8))
		regions.append(region)
	return regions


func save_regions(regions: Array):
	for index in regions.size():
		ResourceSaver.save(
			regions[index], FOLDER + "/region_%d.res" % index, ResourceSaver.FLAG_COMPRESS
		)


func load_regions(_turn: int):
	for index in 16:
		ResourceLoader.load(FOLDER + "/region_%d.res" % index, "", ResourceLoader.CACHE_MODE_IGNORE)


func megabytes(prefix: String) -> float:
	var bytes := 0
	for file in DirAccess.get_files_at(FOLDER):
		bytes += FileAccess.get_size(FOLDER.path_join(file)) if file.begins_with(prefix) else 0
	return bytes / 1e6
