extends "terrain_timing.gd"
## Highground's share of each frame of a busy game: 256 x 256 cells with cliffs, water and 20,000
## props, 2,000 moving revealers, navigation, and a crater and a building in every frame. It runs
## in a window, so that uploads are real, but draws nothing.

const SIDE := 256
const PROPS := 20000
const REVEALERS := 2000
const FRAMES := 960
const FRAME_MICROSECONDS := 16667

var rng := RandomNumberGenerator.new()
var terrain := TileTerrain.new()
var units: Array[Node3D] = []
var steps: Array[Vector3] = []
var spent := {}
var mark := 0


## Calls back before or after every other node, in both kinds of frame.
class Marker:
	extends Node

	signal reached(is_physics: bool)

	func _process(_delta):
		reached.emit(false)

	func _physics_process(_delta):
		reached.emit(true)


func _initialize():
	await process_frame
	rng.seed = 5
	OS.low_processor_usage_mode_sleep_usec = 0
	RenderingServer.render_loop_enabled = false
	# Between each pair, the terrain hears of new paths, or hands Godot its new polygons.
	NavigationServer3D.map_changed.connect(begin.unbind(1))
	physics_frame.connect(begin)
	build_map()
	physics_frame.connect(end.bind("Later in the frame"))
	NavigationServer3D.map_changed.connect(end.bind("Later in the frame").unbind(1))
	add_units()
	add_marker(-1000).connect(begin.unbind(1))
	# Deferred, so that the terrain's own deferred calls count too.
	add_marker(1000).connect(
		func(is_physics): end.call_deferred("Later in the frame" if is_physics else "Fog")
	)
	var frames := []
	for _frame in FRAMES:
		frames.append(await play_frame())
	print("%d props, %d navigation polygons" % [count_props(), count_polygons()])
	for title in [
		"Crater and building",
		"Commit",
		"Fog",
		"Later in the frame",
		"All of Highground",
		"Godot's own"
	]:
		var times := frames.slice(60).map(func(frame): return frame.get(title, 0))
		var ranks := [0.5, 0.99, 1.0].map(func(share): return rank(times, share))
		print("  %-22s median %5d us  p99 %5d us  worst %5d us" % ([title] + ranks))
	print("Godot's own is mostly its navigation sync and the transforms of 2,000 nodes.")
	quit()


func build_map():
	var noise := TerrainNoise.new()
	noise.height = 3
	noise.octaves = 3
	terrain.data = TileTerrainData.from_noise(Vector2i.ONE * (SIDE + 1), noise, 2.0)
	terrain.navigation_enabled = true
	add_with_meshes(terrain)
	for _plateau in 14:
		var at := anywhere()
		terrain.set_cliff_level(TerrainRegion.circle(at, 30.0), 1)
		terrain.add_ramp(at + Vector3(0, 0, 30), 4.0)
	for _lake in 5:
		terrain.add_water(TerrainRegion.circle(anywhere(), 24.0))
	var wood := TerrainScatter.new()
	wood.kinds = [0, 1, 2, 4, 6]
	wood.density = 30.0
	while count_props() < PROPS:
		terrain.scatter_props(TerrainRegion.circle(anywhere(), 25.0), wood)
	terrain.commit()


func add_units():
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	root.add_child(fog)
	# A headless run would otherwise keep no mask.
	fog.get_mask_texture()
	for index in REVEALERS:
		var unit := FogRevealer.new()
		unit.fog = fog
		unit.team = index % 2
		unit.radius = 24.0
		unit.position = anywhere()
		root.add_child(unit)
		units.append(unit)
		steps.append(Vector3(4.0 / 60, 0, 0).rotated(Vector3.UP, rng.randf() * TAU))


func add_marker(priority: int) -> Signal:
	var marker := Marker.new()
	marker.process_priority = priority
	marker.process_physics_priority = priority
	root.add_child(marker)
	return marker.reached


func play_frame() -> Dictionary:
	for index in REVEALERS:
		units[index].position += steps[index]
	var crater := anywhere()
	var building := anywhere()
	var start := Time.get_ticks_usec()
	spent = {}
	begin()
	terrain.raise(TerrainRegion.circle(crater, 0.5), -0.5, 3.5)
	terrain.occupy(building, Vector2i(4, 4))
	end("Crater and building")
	terrain.commit()
	end("Commit")
	await process_frame
	var whole := Time.get_ticks_usec() - start
	var own: int = spent.values().reduce(func(sum, time): return sum + time)
	OS.delay_usec(maxi(FRAME_MICROSECONDS - whole, 0))
	return spent.merged({"All of Highground": own, "Godot's own": whole - own})


func begin():
	mark = Time.get_ticks_usec()


func end(title: String):
	spent[title] = spent.get(title, 0) + Time.get_ticks_usec() - mark
	begin()


func anywhere() -> Vector3:
	return Vector3(rng.randf_range(10, 2 * SIDE - 10), 0, rng.randf_range(10, 2 * SIDE - 10))


func count_polygons() -> int:
	return terrain.get_navigation_meshes().reduce(
		func(sum, mesh): return sum + mesh.get_polygon_count(), 0
	)


func count_props() -> int:
	return terrain.get_props(TerrainRegion.rect(Rect2(0, 0, 2 * SIDE, 2 * SIDE))).size()
