extends "timing.gd"
## The peak memory of importing a large heightmap. Each import has a process of its own, and all of
## that process counts, the engine included.

const SIDE := 8193
## Pages of 64 x 64 floats.
const MAP_MEGABYTES := 129 * 129 * 64 * 64 * 4 / 1e6
const FOLDER := "user://bench_import"
const CASES := {
	"16-bit PNG": ["land.png", {}],
	"16-bit RAW": ["land.r16", {}],
	"EXR, flipped, a sixth of it void": ["land.exr", {"flip_y": true}],
	"PNG with terraces smoothed": ["land.png", {"smooth_terraces": true}],
}


func _initialize():
	if not FileAccess.file_exists("/proc/self/status"):
		print("Importing: peak memory is measured only on Linux")
	elif given_arguments():
		import_alone(given_arguments())
	else:
		write_files()
		measure()
	quit()


func write_files():
	DirAccess.make_dir_recursive_absolute(FOLDER)
	var data := TileTerrainData.from_noise(Vector2i(SIDE, SIDE), TerrainNoise.new())
	var holes := PackedByteArray()
	holes.resize(4096 * 2730)
	holes.fill(1)
	data.set_hole_block(Rect2i(1000, 1000, 4096, 2730), holes)
	var exporter := TerrainExporter.new()
	exporter.holes_as_voids = true
	for title in ["land.png", "land.r16", "land.exr"]:
		exporter.export_heights(FOLDER.path_join(title), data)


func measure():
	print("Importing %d x %d heights, into a map of %d MB" % [SIDE, SIDE, MAP_MEGABYTES])
	for title in CASES:
		var figures := run_alone(CASES[title])
		var ratio: float = figures[0] / MAP_MEGABYTES
		var row := [title, figures[2], figures[0], ratio, figures[1]]
		print("  %-36s %5.1f s  peak %4d MB  %4.2fx  (%d MB before)" % row)
		if not (ratio > 1 and ratio < 2):
			push_error("the peak must be between one and two maps")
	empty_folder(FOLDER)


func import_alone(entry: Array):
	var importer := TerrainImporter.new()
	for setting in entry[1]:
		importer.set(setting, entry[1][setting])
	var before := resident_megabytes()
	var start := Time.get_ticks_msec()
	importer.import_file(FOLDER.path_join(entry[0]))
	report([peak_megabytes(), before, (Time.get_ticks_msec() - start) / 1e3])
