## Hills and woods for the examples to stand in, from the default palettes.

enum Layer { GRASS, DIRT, ROCK, SAND, SNOW, PAVING }
enum Prop { PINE, SLIM_PINE, OAK, AUTUMN_TREE, BOULDER, ROCKS, BUSH, FLOWERING_BUSH }

const WOODS_IN_A_RING := 22


static func create_hills(metres: Vector2, cell_size: float, height: float) -> TileTerrainData:
	var noise := TerrainNoise.new()
	noise.height = height
	noise.feature_size = 45.0
	noise.octaves = 3
	noise.roughness = 0.35
	return TileTerrainData.from_noise(Vector2i(metres / cell_size) + Vector2i.ONE, noise, cell_size)


## Strews stones and bushes over the map, and rings a clearing of these radii with woods.
static func plant_round_clearing(terrain: TileTerrain, radii: Vector2) -> void:
	var extent := terrain.get_extent()
	for index: int in WOODS_IN_A_RING:
		var reach := radii + Vector2.ONE * (9.0 + index * 5 % 7)
		var at := extent / 2.0 + Vector2.from_angle(TAU * index / WOODS_IN_A_RING) * reach
		var wood := TerrainRegion.circle(Vector3(at.x, 0.0, at.y), 7.0)
		if index % 4 == 0:
			scatter(terrain, wood, [Prop.OAK, Prop.OAK, Prop.AUTUMN_TREE], 3.0)
		else:
			scatter(terrain, wood, [Prop.PINE, Prop.PINE, Prop.SLIM_PINE], 6.0)
	var everywhere := TerrainRegion.rect(Rect2(Vector2.ZERO, extent))
	scatter(terrain, everywhere, [Prop.ROCKS, Prop.BUSH, Prop.BUSH, Prop.FLOWERING_BUSH], 0.6)


## `density` is in props to 100 square metres.
static func scatter(
	terrain: TileTerrain, region: TerrainRegion, kinds: PackedInt32Array, density: float
) -> void:
	var props := TerrainScatter.new()
	props.kinds = kinds
	props.density = density
	props.spacing = 2.0
	props.avoid_layers = [Layer.DIRT, Layer.ROCK, Layer.SAND, Layer.PAVING]
	terrain.scatter_props(region, props, 4.0)


## Wears a dirt track through these points.
static func paint_track(terrain: TileTerrain, points: PackedVector3Array, width: float) -> void:
	terrain.paint_layer(TerrainRegion.path(points, width / 2.0), Layer.DIRT, 0.9, width / 1.5)
