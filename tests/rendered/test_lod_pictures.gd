extends "lod_stage.gd"
## Pictures of a large landscape, to be looked at.

const MAP_SIDE = 4097
const LAKE = Vector3(2000, 0, 2300)


func make_landscape() -> void:
	terrain.data = TileTerrainData.from_noise(Vector2i.ONE * MAP_SIDE, noise_of(330, 1900, 9))
	var shore := terrain.get_height(LAKE)
	terrain.flatten(TerrainRegion.circle(LAKE, 420), shore, 380)
	var heights := terrain.get_height_range()
	var rules := TerrainPaintRules.new()
	rules.height_layer = 4
	rules.height_from = lerpf(heights.x, heights.y, 0.72)
	rules.height_to = lerpf(heights.x, heights.y, 0.85)
	rules.border_noise = 0.6
	terrain.paint_auto(rules)
	for bay in [[0, 0, 170], [150, -90, 110], [-140, 90, 80]]:
		var centre := LAKE + Vector3(bay[0], 0, bay[1])
		terrain.add_water(TerrainRegion.circle(centre, bay[2]))
		terrain.add_water(TerrainRegion.circle(centre, bay[2] * 0.7), true)
	for tier in 3:
		var mesa := TerrainRegion.circle(LAKE + Vector3(-220 - 8 * tier, 0, -200), 100 - 28 * tier)
		terrain.set_cliff_level(mesa, 6 * (tier + 1))


func test_pictures_of_a_large_landscape():
	viewport.size = Vector2i(800, 450)
	add_daylight()
	make_landscape()
	var lake := above(LAKE.x, LAKE.z, 0)
	var views := {
		"lod_shore": [lake + Vector3(90, 9, 175), lake + Vector3(-220, 10, -200)],
		"lod_valley": [above(LAKE.x + 250, LAKE.z + 520, 110), lake + Vector3(-100, 0, -300)],
		"lod_whole": [Vector3(2600, 1900, 5200), Vector3(2048, 0, 2400)],
	}
	for title in views:
		camera.near = views[title][0].distance_to(lake) / 400.0
		camera.look_at_from_position(views[title][0], views[title][1])
		await settle()
		save(title)
		var water := color_at(lake)
		check(water.b > water.r * 1.3, "%s shows the lake as %s" % [title, water])


func test_pictures_of_water_30_km_from_the_origin():
	viewport.size = Vector2i(800, 450)
	add_daylight()
	var lake := Vector3(30720, 0, 30720)
	terrain.data = TileTerrainData.create(Vector2i(32769, 32769))
	terrain.add_water(TerrainRegion.circle(lake + Vector3(0, 0, -296), 300))
	terrain.position = -lake
	camera.near = 0.1
	camera.look_at_from_position(Vector3(0.7, 0.5, 3), Vector3(0, -1.4, 0))
	await settle()
	save("lod_far_water")
	check(color_at(Vector3(0, -1, 0)).b > color_at(Vector3(0, -1, 0)).r)
