## A small finished map of 96 x 80 cells of 2 m, made with the region edits.

const DIRT = 1
const SAND = 3
const PAVING = 5


static func paint(terrain: TileTerrain):
	var noise := FastNoiseLite.new()
	noise.frequency = 0.03
	terrain.shape(circle(0, 0, 999), func(at): return 0.9 * noise.get_noise_2d(at.x, at.z))
	var sandstone := CliffStyle.new()
	sandstone.color = Color(1.0, 0.8, 0.6)
	sandstone.strata = 1.0
	var masonry := load("res://addons/highground/example_kit/masonry_style.tres")
	terrain.cliff_styles = [CliffStyle.new(), sandstone, masonry]

	for blob in [[56, 52, 24], [84, 44, 22], [108, 52, 16], [140, 46, 22], [48, 76, 11]]:
		terrain.set_cliff_level(circle(blob[0], blob[1], blob[2]), 1)
	for blob in [[52, 46, 13], [70, 38, 11], [146, 40, 12]]:
		terrain.set_cliff_level(circle(blob[0], blob[1], blob[2]), 3)
	terrain.set_cliff_level(circle(68, 55, 8), 2)
	terrain.set_cliff_level(circle(106, 18, 20), 3)
	terrain.set_cliff_level(TerrainRegion.rect(Rect2(88, 42, 18, 12)), 2, 2)
	for blob in [[142, 92, 11], [134, 104, 7]]:
		terrain.set_cliff_level(circle(blob[0], blob[1], blob[2]), 2, 1)

	for blob in [[84, 92, 10], [98, 96, 11], [110, 86, 8], [72, 100, 7]]:
		terrain.paint_tile(circle(blob[0], blob[1], blob[2] + 4), SAND)
	for blob in [[84, 92, 9], [98, 96, 10], [110, 86, 7], [72, 100, 6]]:
		terrain.add_water(circle(blob[0], blob[1], blob[2]))
	for blob in [[98, 96, 6], [88, 94, 4]]:
		terrain.add_water(circle(blob[0], blob[1], blob[2]), true)
	terrain.add_water(circle(132, 56, 5))

	for ramp in [[96, 55, 3], [93, 65, 3], [62, 74, 3]]:
		terrain.add_ramp(Vector3(ramp[0], 0, ramp[1]), ramp[2])
	terrain.paint_tile(TerrainRegion.rect(Rect2(90, 44, 14, 8)), PAVING)
	var roads := [
		[97, 52, 97, 58, 93, 62, 93, 72, 112, 73, 122, 80, 124, 96, 116, 130],
		[93, 72, 70, 82, 56, 96, 30, 104]
	]
	for road in roads:
		for leg in range(0, road.size() - 2, 2):
			for step in 20:
				var from := Vector2(road[leg], road[leg + 1])
				var at := from.lerp(Vector2(road[leg + 2], road[leg + 3]), step / 20.0)
				terrain.paint_tile(circle(at.x, at.y, 1.9), DIRT)

	for wood in [
		[50, 44, 10],
		[44, 68, 9],
		[74, 36, 9],
		[122, 36, 7],
		[100, 22, 13],
		[152, 62, 9],
		[148, 38, 8]
	]:
		scatter(terrain, circle(wood[0], wood[1], wood[2]), [0, 0, 1], 14, 2.0)
	for wood in [[46, 88, 5], [76, 56, 4], [142, 92, 5], [56, 110, 5], [156, 78, 5], [112, 60, 2]]:
		scatter(terrain, circle(wood[0], wood[1], wood[2]), [2, 2, 3], 8, 3.0)
	scatter(terrain, circle(96, 80, 90), [4, 5, 5, 6, 6, 7], 0.7, 1.5)


static func scatter(terrain: TileTerrain, region, kinds: Array, density: float, spacing: float):
	var settings := TerrainScatter.new()
	settings.kinds = kinds
	settings.density = density
	settings.spacing = spacing
	settings.avoid_layers = [DIRT, PAVING]
	terrain.scatter_props(region, settings, 4.0)


static func circle(x: float, z: float, radius: float) -> TerrainRegion:
	return TerrainRegion.circle(Vector3(x, 0, z), radius)
