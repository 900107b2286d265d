extends "terrain_timing.gd"
## Time and memory grow with the area, and no faster. Each case has a process of its own.

## The second has ten times the area.
const SIDES := [1025, 3241]
const FOLDER := "user://bench_scaling"
const CASES := {
	"Building every mesh and collider": "build_whole",
	"Building as by default": "build",
	"Saving": "save",
	"Importing a 16-bit PNG": "import",
}


func _initialize():
	await process_frame
	if not FileAccess.file_exists("/proc/self/status"):
		print("Scaling: peak memory is measured only on Linux")
	elif given_arguments():
		report(await run(given_arguments()[0], given_arguments()[1]))
	else:
		measure()
	quit()


func measure():
	DirAccess.make_dir_recursive_absolute(FOLDER)
	for side in SIDES:
		TerrainExporter.new().export_heights(picture_of(side), land(side))
	print("From %d² to %d², with the map's own memory" % SIDES)
	for title in CASES:
		var runs := [[], []]
		for _turn in 3:
			for index in SIDES.size():
				runs[index].append(run_alone([CASES[title], SIDES[index]]))
		runs.map(func(it): it.sort())
		var small: Array = runs[0][1]
		var large: Array = runs[1][1]
		var row := [
			title, small[0], large[0], large[0] / small[0], small[1], large[1], large[1] / small[1]
		]
		print("  %-34s %5d and %5d ms  %5.1fx   %4d and %4d MB  %5.1fx" % row)
	empty_folder(FOLDER)


func run(method: String, side: int) -> Array:
	var before := resident_megabytes()
	var data: TileTerrainData = null if method == "import" else land(side)
	var start := Time.get_ticks_usec()
	await call(method, side if method == "import" else data)
	return [(Time.get_ticks_usec() - start) / 1e3, peak_megabytes() - before]


func land(side: int) -> TileTerrainData:
	return TileTerrainData.from_noise(Vector2i(side, side), TerrainNoise.new())


func picture_of(side: int) -> String:
	return FOLDER.path_join("%d.png" % side)


func build_whole(data: TileTerrainData):
	var terrain := TileTerrain.new()
	terrain.lod_mode = TileTerrain.LOD_OFF
	terrain.collision_mode = TileTerrain.COLLISION_EVERYWHERE
	terrain.data = data
	add_with_meshes(terrain)


func build(data: TileTerrainData):
	root.size = Vector2i(1920, 1080)
	var camera := Camera3D.new()
	camera.position = Vector3(500, 60, 500)
	root.add_child(camera)
	camera.add_child(TerrainFocus.new())
	var terrain := TileTerrain.new()
	terrain.data = data
	add_with_meshes(terrain)
	await process_frame
	await process_frame
	while terrain.is_streaming():
		await process_frame


func save(data: TileTerrainData):
	var path := FOLDER.path_join("map.terrain")
	DirAccess.remove_absolute(path)
	data.save_file(path)


func import(side: int):
	TerrainImporter.new().import_file(picture_of(side))
