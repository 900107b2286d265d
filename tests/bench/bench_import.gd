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
	elif OS.get_cmdline_user_args():
		import_alone(CASES.values()[int(OS.get_cmdline_user_args()[0])])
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
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--path", project, "-s", get_script().resource_path, "--"]
	for index in CASES.size():
		var output := []
		OS.execute(OS.get_executable_path(), arguments + [str(index)], output)
		var figures: PackedFloat64Array = output[0].get_slice("figures ", 1).split_floats(" ")
		var ratio := figures[0] / MAP_MEGABYTES
		var row := [CASES.keys()[index], figures[2], figures[0], ratio, figures[1]]
		print("  %-36s %5.1f s  peak %4d MB  %4.2fx  (%d MB before)" % row)
		if not (ratio > 1 and ratio < 2):
			push_error("the peak must be between one and two maps")
	for title in DirAccess.get_files_at(FOLDER):
		DirAccess.remove_absolute(FOLDER.path_join(title))


func import_alone(entry: Array):
	var importer := TerrainImporter.new()
	for setting in entry[1]:
		importer.set(setting, entry[1][setting])
	var before := resident_megabytes()
	var start := Time.get_ticks_msec()
	importer.import_file(FOLDER.path_join(entry[0]))
	print("figures %f %f %f" % [peak_megabytes(), before, (Time.get_ticks_msec() - start) / 1e3])


func peak_megabytes() -> float:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	var line := status.get_line()
	while not line.begins_with("VmHWM"):
		line = status.get_line()
	return line.to_int() * 1024 / 1e6
