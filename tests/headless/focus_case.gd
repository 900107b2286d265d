extends "navigation_case.gd"
## What the tests of focuses and requested areas share.

const LARGEST = Vector2i(32769, 32769)
const FAR = Vector3(30000, 0, 30000)


## A small map that behaves as a large one.
func add_partial(size := Vector2i(513, 513), cell_size := 1.0) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.collision_mode = TileTerrain.COLLISION_AROUND_FOCUS
	terrain.data = TileTerrainData.create(size, cell_size)
	add_child(terrain)
	return terrain


func add_focus(at: Vector3, distance := 0.0, parent: Node = self) -> TerrainFocus:
	var focus := TerrainFocus.new()
	focus.position = at
	focus.distance = distance
	parent.add_child(focus)
	return focus


func is_solid(x: float, z: float) -> bool:
	return not is_nan(collider_height(x + 0.3, z + 0.4))


func until_ready(terrain: TileTerrain, area: Rect2i):
	while not terrain.is_area_ready(area):
		await physics_frames()


## A strip as long as the largest map, none of which is in memory yet.
func hills_from_file() -> TileTerrainData:
	var noise := TerrainNoise.new()
	noise.height = 12
	noise.feature_size = 300
	noise.octaves = 2
	var path := temp_path("hills.terrain")
	check_eq(TileTerrainData.from_noise(Vector2i(LARGEST.x, 193), noise).save_file(path), OK)
	return TileTerrainData.load_file(path)
