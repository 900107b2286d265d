extends "terrain_timing.gd"
## A deformer's operations, and whether a long bombardment grows dearer.

const FRAMES := 10000


func _initialize():
	await process_frame
	var sphere := SphereShape3D.new()
	sphere.radius = 4
	var mesh := SphereMesh.new()
	mesh.radius = 4
	mesh.height = 8
	var cases := {
		"raise, for comparison": raise.bind(add_hills(513, 0.5)),
		"subtract a sphere": crater.bind(add_deformer({"shape": sphere}), "subtract"),
		"subtract a mesh of 4,224 triangles": crater.bind(add_deformer({"mesh": mesh}), "subtract"),
		"displace a sphere": crater.bind(add_deformer({"shape": sphere}), "displace"),
	}
	compare(
		"A crater of radius 4 m on 0.5 m cells, committed", cases.keys(), medians(cases.values())
	)
	for child in root.get_children():
		child.free()
	compare_deferring(sphere)
	await bombard(sphere)
	quit()


func compare_deferring(sphere: Shape3D):
	var jobs := [0.0, 1.0].map(
		func(seconds):
			var deformer := add_deformer({"shape": sphere, "defer_time": seconds})
			deformer.terrain.navigation_enabled = true
			deformer.terrain.commit()
			return func(turn):
				crater(turn, deformer, "subtract")
				# Waits for the worker that meshes it.
				deformer.terrain.get_navigation_meshes()
	)
	compare("The same with navigation", ["at once", "deferred"], medians(jobs))
	for child in root.get_children():
		child.free()


func bombard(sphere: Shape3D):
	var deformers := [0, 1, 2].map(func(_it): return add_deformer({"shape": sphere}))
	var memory := []
	for frame in FRAMES:
		crater(frame, deformers[1], "subtract")
		await process_frame
		if frame in [1000, FRAMES - 1]:
			memory.append(resident_megabytes())
	# A new node with the same ground tells the cost of its shape from that of its history.
	deformers[2].terrain.data = TileTerrainData.from_bytes(deformers[1].terrain.data.to_bytes())
	deformers[2].terrain.commit()
	var names := [
		"on smooth hills", "after %d frames of craters" % FRAMES, "on that ground, newly loaded"
	]
	for operation in ["subtract", "displace"]:
		var times := medians(deformers.map(func(it): return crater.bind(it, operation)))
		compare(operation, names, times)
	print("  Memory after 1,000 frames and at the end: %.1f and %.1f MB" % memory)


func add_deformer(settings: Dictionary) -> TerrainDeformer:
	var deformer := TerrainDeformer.new()
	deformer.terrain = add_hills(513, 0.5)
	deformer.commit_immediately = true
	for setting in settings:
		deformer.set(setting, settings[setting])
	root.add_child(deformer)
	return deformer


func place(turn: int) -> Vector3:
	return Vector3(20 + turn * 37 % 211, 0, 20 + turn * 53 % 199)


func raise(turn: int, terrain: TileTerrain):
	terrain.raise(TerrainRegion.circle(place(turn), 4.0), -0.5)
	terrain.commit()


func crater(turn: int, deformer: TerrainDeformer, operation: String):
	deformer.position = place(turn) + Vector3.UP * (deformer.terrain.get_height(place(turn)) + 1)
	deformer.call(operation)
