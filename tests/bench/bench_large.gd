extends "terrain_timing.gd"
## Opening, flying over and editing the largest map. It needs 8 GB of disk. Each case has a process
## of its own, and all of that process counts, the engine included.

const SIDES := [4097, 32769]
const FOLDER := "user://bench_large"
const FRAME_MICROSECONDS := 16667
const ALTITUDE := 80.0
## Metres a second, seconds, and whether colliders follow too.
const FLIGHTS := {
	"Standing": [0, 3, false],
	"From edge to edge at 360 m/s": [360, 90, false],
	"At 60 m/s with a focus": [60, 30, true],
}
const CRATERS := 20000

var noise := TerrainNoise.new()


func _initialize():
	noise.height = 500
	noise.feature_size = 3000
	noise.octaves = 10
	await process_frame
	if not FileAccess.file_exists("/proc/self/status"):
		print("Large maps: peak memory is measured only on Linux")
	elif given_arguments():
		report(await callv(given_arguments()[0], given_arguments().slice(1)))
	else:
		measure()
	quit()


func measure():
	DirAccess.make_dir_recursive_absolute(FOLDER)
	for side in SIDES:
		var row: Array = [side] + run_alone(["generate", side])
		print(
			"%d²: generated in %.1f s, painted in %.1f s, saved in %.1f s; %d MB, peak %d MB" % row
		)
	var names := SIDES.map(func(side): return "%d x %d" % [side, side])
	var openings := [[], []]
	for _turn in 5:
		for index in SIDES.size():
			openings[index].append(run_alone(["open", SIDES[index]]))
	for stage in 2:
		var times := openings.map(
			func(runs): return rank(runs.map(func(it): return it[stage]), 0.5)
		)
		compare(["Opening, to the first frame", "And to full detail"][stage], names, times)

	print("Whole frames of the main thread at 60 Hz over %s, for 1920 x 1080 pixels" % names[1])
	for title in FLIGHTS:
		var row: Array = [title] + run_alone(["fly"] + FLIGHTS[title])
		print(
			(
				"  %-30s median %4d us  p99 %4d us  worst %5d us  peak %4d MB  then %d ms to full detail"
				% row
			)
		)
	var edits := run_alone(["edit"])
	names = [
		"257 x 257", names[1] + " with %d craters" % CRATERS, "The same, on a page that is on disk"
	]
	compare("A crater with its snapshot, hash and delta", names, edits.slice(0, 3))
	compare("And its commit, under a camera and a focus", names.slice(0, 2), edits.slice(3))
	empty_folder(FOLDER)


func path_of(side: int) -> String:
	return FOLDER.path_join("%d.terrain" % side)


func generate(side: int) -> Array:
	var generator := TerrainGenerator.new()
	var marks := [Time.get_ticks_msec()]
	var data := generator.from_noise(Vector2i(side, side), noise)
	marks.append(Time.get_ticks_msec())
	generator.paint_auto(data, TerrainPaintRules.new())
	marks.append(Time.get_ticks_msec())
	data.save_file(path_of(side))
	marks.append(Time.get_ticks_msec())
	var seconds := range(3).map(func(index): return (marks[index + 1] - marks[index]) / 1e3)
	return seconds + [FileAccess.get_size(path_of(side)) / 1e6, peak_megabytes()]


func open(side: int) -> Array:
	place(add_camera(), Vector2.ONE * 2000)
	var start := Time.get_ticks_usec()
	var terrain := add_land(side)
	while terrain._get_meshes().is_empty():
		await process_frame
	await process_frame
	var first := Time.get_ticks_usec() - start
	await settle(terrain)
	return [first, Time.get_ticks_usec() - start]


func fly(speed: float, seconds: float, has_focus: bool) -> Array:
	var camera := add_camera()
	var at := Vector2(180, 16000)
	place(camera, at)
	if has_focus:
		camera.add_child(TerrainFocus.new())
	var terrain := add_land(SIDES[1])
	await settle(terrain)
	var times := []
	for _frame in int(seconds * 60):
		at.x += speed / 60
		place(camera, at)
		times.append(await timed_frame())
	var start := Time.get_ticks_msec()
	await settle(terrain)
	var ranks := [0.5, 0.99, 1.0].map(func(share): return rank(times, share))
	return ranks + [peak_megabytes(), Time.get_ticks_msec() - start]


func edit() -> Array:
	var small := TileTerrain.new()
	small.data = TileTerrainData.from_noise(Vector2i(257, 257), noise)
	TerrainGenerator.new().paint_auto(small.data, TerrainPaintRules.new())
	add_with_meshes(small)
	var large := add_land(SIDES[1])
	var rng := RandomNumberGenerator.new()
	rng.seed = 1
	var anywhere := func(): return Vector3(rng.randf(), 0, rng.randf()) * (SIDES[1] - 1)
	for _crater in CRATERS:
		large.raise(TerrainRegion.circle(anywhere.call(), 2.0), -0.5, 2.0)
	large.data.get_content_hash()
	var camera := add_camera()
	place(camera, Vector2(120, 120))
	large.add_focus(camera, 160.0)
	await settle(large)

	var near := func(turn): return Vector3(20 + turn * 37 % 200, 0, 20 + turn * 53 % 200)
	var committed := [small, large].map(
		func(it): return func(turn): crater(it, near.call(turn)).commit()
	)
	var with_commit := medians(committed)
	var jobs := [small, large].map(func(it): return func(turn): crater(it, near.call(turn)))
	return medians(jobs + [func(_turn): crater(large, anywhere.call())]) + with_commit


func crater(terrain: TileTerrain, at: Vector3) -> TileTerrain:
	var before := terrain.snapshot()
	terrain.raise(TerrainRegion.circle(at, 2.0), -0.5, 2.0)
	terrain.data.get_content_hash()
	terrain.get_changes_since(before)
	return terrain


func add_land(side: int) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = load(path_of(side))
	add_with_meshes(terrain)
	return terrain


func add_camera() -> Camera3D:
	# The frames are paced here, so that the engine's own sleep is not timed.
	OS.low_processor_usage_mode_sleep_usec = 0
	root.size = Vector2i(1920, 1080)
	var camera := Camera3D.new()
	camera.far = 50000
	camera.rotation_degrees = Vector3(-20, -90, 0)
	root.add_child(camera)
	return camera


func place(camera: Camera3D, at: Vector2):
	camera.position = Vector3(at.x, noise.get_height_at(at.x, at.y) + ALTITUDE, at.y)


func timed_frame() -> int:
	var start := Time.get_ticks_usec()
	await process_frame
	var taken := Time.get_ticks_usec() - start
	OS.delay_usec(maxi(FRAME_MICROSECONDS - taken, 0))
	return taken


func settle(terrain: TileTerrain):
	for _frame in 2:
		await timed_frame()
	while terrain.is_streaming():
		await timed_frame()
