extends "terrain_timing.gd"
## Navigation for 256 x 256 m against Godot's own bake of the same ground, and a building on it.

const ROUNDS := 15


func _initialize():
	await process_frame
	for trees in [0, 2000]:
		var terrain := add_hills(257)
		var rng := RandomNumberGenerator.new()
		rng.seed = 1
		for _tree in trees:
			terrain.add_prop(0, Vector3(rng.randf() * 256, 0, rng.randf() * 256))
		terrain.commit()
		await measure(terrain, "256 x 256 m of hills with %d trees" % trees)
		terrain.free()
	quit()


func measure(terrain: TileTerrain, title: String):
	var builds := []
	for _round in ROUNDS:
		terrain.navigation_enabled = false
		terrain.commit()
		await physics_frame
		builds.append(await time_change(terrain, terrain.set.bind("navigation_enabled", true)))
	var buildings := []
	for turn in 4 * ROUNDS:
		var at := Vector3(20.5 + turn * 37 % 200, 0, 20.5 + turn * 53 % 200)
		buildings.append(await time_change(terrain, terrain.occupy.bind(at, Vector2i(3, 3))))
	var polygons := 0
	for mesh in terrain.get_navigation_meshes():
		polygons += mesh.get_polygon_count()

	var bake: int = medians([bake_with_godot.bind(terrain)], 3)[0]
	print("%s, %d polygons" % [title, polygons])
	print("  %-44s %7d us" % ["Godot's bake at 1 m cells", bake])
	tell("All navigation", builds, bake)
	tell("A building of 3 x 3, and its commit", buildings, bake)

	var map := root.world_3d.navigation_map
	var ends := [Vector3(1, 0, 1), Vector3(255, 0, 255)]
	var path := func(_turn): NavigationServer3D.map_get_path(map, ends[0], ends[1], true)
	var island := func(_turn): terrain.is_same_island(ends[0], ends[1])
	var names := ["is_same_island", "Godot's path"]
	compare("  From corner to corner", names, medians([island, path], 21))


## The microseconds of a change and its commit, and those of Godot's sync of it. That is mostly on a
## thread, so it is timed as the frames until paths reflect it, run back to back.
func time_change(terrain: TileTerrain, change: Callable) -> Array:
	OS.low_processor_usage_mode_sleep_usec = 0
	var start := Time.get_ticks_usec()
	change.call()
	terrain.commit()
	var committed := Time.get_ticks_usec()
	await terrain.navigation_updated
	var times := [committed - start, Time.get_ticks_usec() - committed]
	await process_frame
	return times


func tell(title: String, times: Array, bake: int):
	var middles := []
	for part in 2:
		var series := times.map(func(pair): return pair[part])
		series.sort()
		middles.append(series[series.size() >> 1])
	var ratio: float = float(bake) / middles[0]
	print("  %-44s %7d us  %5.0f times as fast" % [title, middles[0], ratio])
	print("  %-44s %7d us" % ["  then Godot's sync, until paths have it", middles[1]])


func bake_with_godot(_turn: int, terrain: TileTerrain):
	var mesh := NavigationMesh.new()
	mesh.cell_size = 1.0
	mesh.agent_radius = 1.0
	mesh.agent_max_climb = 1.0
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, terrain)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	assert(mesh.get_polygon_count() > 0)
