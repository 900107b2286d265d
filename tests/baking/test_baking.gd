extends "plain/studio.gd"
## Bakes the maps headless, and records what the live ones answer.

const Maps = preload("maps.gd")


func test_the_valley():
	await bake(Maps.add_valley(self), "valley", ["scn", "glb"])


func test_the_fort():
	await bake(Maps.add_fort(self), "fort", ["tscn", "gltf"])


func bake(map: Node3D, title: String, endings: Array):
	await frames(2)
	DirAccess.make_dir_absolute(FOLDER)
	var baker := TerrainBaker.new()
	baker.gltf_texture_size = 1024
	for ending in endings:
		check_eq(baker.bake(map, FOLDER + title + "." + ending), OK)
	var points := []
	for index in 40 * 26:
		var at := Maps.PLACE * Vector3(0.7 + index % 40 * 2.0, 0, 0.6 + index / 40 * 2.0)
		points.append(Vector3(at.x, map.get_height(at), at.z))
	var ends := [Vector3(6, 0, 30), Vector3(22, 0, 16)].map(
		func(it):
			return Maps.PLACE * it * Vector3(1, 0, 1) + Vector3.UP * map.get_height(Maps.PLACE * it)
	)
	var record := {"points": points, "ends": ends, "ramp": Maps.PLACE * Vector3(26, 1, 24)}
	FileAccess.open(FOLDER + title + ".record", FileAccess.WRITE).store_var(record)
