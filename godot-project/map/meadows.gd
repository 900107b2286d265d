extends RefCounted
## Colours a map's grass so that its levels can be told apart from above: lush in the valleys,
## drier on each plateau, and dark at the foot of a cliff.

const LUSH := Color(0.21, 0.4, 0.18)
const DRY := Color(0.55, 0.57, 0.27)
const SHADE := Color(0.14, 0.24, 0.14)
const SHADE_REACHES: Array[float] = [1.0, 2.0, 3.2]
const SIDES: Array[Vector3] = [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]


static func paint(terrain: TileTerrain) -> void:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.04
	noise.fractal_octaves = 3
	var size := terrain.data.get_paint_size()
	var texel := terrain.data.cell_size / terrain.data.paint_resolution
	var colors := PackedColorArray()
	for z in size.y:
		for x in size.x:
			var at := terrain.to_global(Vector3(x + 0.5, 0, z + 0.5) * texel)
			var height := terrain.get_height(at)
			var dryness := 0.28 + 0.085 * minf(height, 5.0) + 0.55 * noise.get_noise_2d(at.x, at.z)
			# Few shades keep the file small.
			var color := LUSH.lerp(DRY, snappedf(clampf(dryness, 0.0, 1.0), 0.05))
			colors.append(color.lerp(SHADE, _get_shade(terrain, at, height)))
	terrain.data.set_color_block(Rect2i(Vector2i.ZERO, size), colors)


## Bares the rock along the top of each cliff, which shows those that face away from the camera.
static func wear_brinks(terrain: TileTerrain) -> void:
	var size := terrain.data.get_size()
	var cell := terrain.data.cell_size
	for z in range(1, size.y - 1):
		for x in range(1, size.x - 1):
			var at := terrain.to_global(Vector3(x, 0, z) * cell)
			if terrain.get_layer(at) not in [Ground.Layer.GRASS, Ground.Layer.ROCK]:
				continue
			for side in SIDES:
				var drop := terrain.get_height(at) - terrain.get_height(at + side * cell)
				if drop > 0.75 * terrain.data.level_height:
					var brink := TerrainRegion.circle(at + side * cell * 0.3, 0.3)
					terrain.paint_layer(brink, Ground.Layer.ROCK, 0.75, 1.5)


static func _get_shade(terrain: TileTerrain, at: Vector3, height: float) -> float:
	var shade := 0.0
	for reach in SHADE_REACHES:
		for side in SIDES:
			if terrain.get_height(at + side * reach) > height + 0.9 * terrain.data.level_height:
				shade += 0.13
	return minf(shade, 0.7)
