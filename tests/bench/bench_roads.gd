extends "terrain_timing.gd"
## A road costs its own area, and a footprint about the logarithm of its triangles.


func _initialize():
	await process_frame
	var terrain := add_hills(1025)
	terrain.auto_commit = false
	var ends := [Vector3(1010, 1, 10), Vector3(717, 1, 717)]
	var roads := medians(ends.map(func(end): return lay_road.bind(terrain, end)), 11)
	compare("conform_path, 1 km by 6 m", ["along X", "diagonal"], roads)

	var mesh := SphereMesh.new()
	mesh.radius = 20.0
	mesh.radial_segments = 224
	mesh.rings = 111
	var dome := MeshInstance3D.new()
	dome.mesh = mesh
	dome.position = Vector3(500, 0, 200)
	root.add_child(dome)
	var region := TerrainRegion.footprint(dome)
	var jobs := [
		func(_turn): TerrainRegion.footprint(dome),
		func(_turn): terrain.raise(region, 0.1, 4.0),
		func(_turn): terrain.conform(dome),
	]
	var names := ["footprint", "raise, in that footprint", "conform"]
	compare("A mesh of 50,000 triangles, 40 m across", names, medians(jobs, 11))
	quit()


func lay_road(_turn: int, terrain: TileTerrain, end: Vector3):
	terrain.conform_path([Vector3(10, 0, 10), end], 6.0)
