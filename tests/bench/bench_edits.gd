extends "terrain_timing.gd"
## An edit costs what it touches, whatever the size of the map.

const SIDES := [257, 2049]


func _initialize():
	await process_frame
	var terrains := SIDES.map(add_hills)
	for terrain in terrains:
		# With levels of detail and no camera, the larger would have no meshes to mend.
		terrain.lod_mode = TileTerrain.LOD_OFF
		terrain.commit()
	var names := SIDES.map(func(side): return "%d x %d" % [side, side])
	var craters := medians(terrains.map(func(it): return crater.bind(it)))
	compare("A crater of radius 4 m, and its commit", names, craters)
	var undone := medians(terrains.map(func(it): return crater_undone.bind(it)))
	compare("Snapshot, crater, commit, restore and commit", names, undone)
	quit()


func crater(turn: int, terrain: TileTerrain):
	var at := Vector3(20 + turn * 37 % 200, 0, 20 + turn * 53 % 200)
	terrain.raise(TerrainRegion.circle(at, 2.0), -0.5, 2.0)
	terrain.commit()


func crater_undone(turn: int, terrain: TileTerrain):
	var snapshot := terrain.snapshot()
	crater(turn, terrain)
	terrain.restore(snapshot)
	terrain.commit()
