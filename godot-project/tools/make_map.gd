extends SceneTree
## Makes the demo's map again, in place of whatever has been painted on it:
##     cargo xtask demo -- --headless --script res://tools/make_map.gd

enum Layer { GRASS, DIRT, ROCK, SAND, SNOW, PAVING }

const PATH := "res://map.res"
const CELLS := 64
const CELL_SIZE := 2.0
const HALF := CELLS * CELL_SIZE / 2.0

## Each is x, z, radius and height.
const HILLS: Array[Vector4] = [
	Vector4(-38, -36, 30, 17),
	Vector4(-14, -52, 22, 9),
	Vector4(-52, -6, 20, 6),
	Vector4(46, 40, 24, 6),
	Vector4(-26, 22, 17, -2.5),
]
const MAIN_ROAD: Array[Vector2] = [
	Vector2(8, 66),
	Vector2(12, 42),
	Vector2(1, 22),
	Vector2(0, 4),
	Vector2(-7, -12),
	Vector2(-18, -22)
]
const EAST_ROAD: Array[Vector2] = [Vector2(0, 4), Vector2(18, 10), Vector2(42, 8), Vector2(66, 17)]

var _terrain := TileTerrain.new()
var _noise := FastNoiseLite.new()


func _initialize() -> void:
	_terrain.data = TileTerrainData.create(Vector2i.ONE * (CELLS + 1), CELL_SIZE)
	_terrain.data.paint_resolution = 4
	_terrain.position = Vector3(-HALF, 0, -HALF)
	root.add_child(_terrain)
	await process_frame

	_noise.frequency = 0.03
	_terrain.shape(TerrainRegion.rect(Rect2(-HALF, -HALF, 2 * HALF, 2 * HALF)), _height_at)
	_raise_plateau()
	for layer: Layer in [Layer.DIRT, Layer.SAND, Layer.ROCK, Layer.SNOW]:
		_cover(layer)
	_lay_road(MAIN_ROAD)
	_lay_road(EAST_ROAD)
	_pave(Vector3(0, 0, 4), 4.5)
	_pave(Vector3(32, 0, -26), 4.0)
	quit(ResourceSaver.save(_terrain.data, PATH))


func _height_at(at: Vector3) -> float:
	var roughness := _noise.get_noise_2d(at.x, at.z)
	var height := 1.4 * roughness
	for hill in HILLS:
		var distance := Vector2(at.x - hill.x, at.z - hill.y).length()
		height += hill.w * smoothstep(hill.z, 0.0, distance) * (1.0 + 0.5 * roughness)
	return height


func _raise_plateau() -> void:
	_terrain.set_cliff_level(TerrainRegion.circle(Vector3(30, 0, -24), 21.0), 1)
	_terrain.set_cliff_level(TerrainRegion.circle(Vector3(14, 0, -12), 9.0), 1)
	_terrain.set_cliff_level(TerrainRegion.circle(Vector3(44, 0, -42), 15.0), 1)
	_terrain.set_cliff_level(TerrainRegion.circle(Vector3(32, 0, -26), 11.0), 2)
	_terrain.set_cliff_level(TerrainRegion.circle(Vector3(42, 0, -38), 9.0), 2)


func _cover(layer: Layer) -> void:
	var size := _terrain.data.get_paint_size()
	var weights := PackedFloat32Array()
	for z in size.y:
		for x in size.x:
			var place := (Vector2(x, z) + Vector2(0.5, 0.5)) / Vector2(size) * 2.0 * HALF
			weights.append(_weight(layer, Vector3(place.x - HALF, 0, place.y - HALF)))
	_terrain.data.set_paint_block(Rect2i(Vector2i.ZERO, size), layer, weights)


func _weight(layer: Layer, at: Vector3) -> float:
	var patchiness := _noise.get_noise_2d(at.x * 3.0 + 500.0, at.z * 3.0)
	var height := _height_at(at)
	match layer:
		Layer.SAND:
			return smoothstep(-0.9, -1.6, height + 0.5 * patchiness)
		Layer.ROCK:
			return smoothstep(5.5, 8.5, height + 4.0 * patchiness)
		Layer.SNOW:
			return smoothstep(12.0, 14.0, height + 4.0 * patchiness)
	return _nearness_to_cliff(at) * (1.0 + patchiness) * 0.6


## From 0 on open ground to 1 at a wall.
func _nearness_to_cliff(at: Vector3) -> float:
	var level := _terrain.get_cliff_level(at)
	var across_a_wall := 0
	for step in 16:
		var beside := at + Vector3(1.0 + step % 2, 0, 0).rotated(Vector3.UP, step * TAU / 16.0)
		if not is_nan(_terrain.get_height(beside)) and _terrain.get_cliff_level(beside) != level:
			across_a_wall += 1
	return minf(across_a_wall / 4.0, 1.0)


func _lay_road(points: Array[Vector2]) -> void:
	for index in points.size() - 1:
		var before := points[maxi(index - 1, 0)]
		var after := points[mini(index + 2, points.size() - 1)]
		for step in 24:
			var at := points[index].cubic_interpolate(points[index + 1], before, after, step / 24.0)
			var width := 1.1 + _noise.get_noise_2dv(at * 5.0)
			var patch := TerrainRegion.circle(Vector3(at.x, 0, at.y), width)
			_terrain.paint_layer(patch, Layer.DIRT, 0.6, 1.4)


func _pave(at: Vector3, radius: float) -> void:
	var square := TerrainRegion.circle(at, radius)
	_terrain.flatten(square, _terrain.get_height(at), 4.0)
	_terrain.paint_layer(square, Layer.DIRT, 1.0, 2.5)
	_terrain.paint_layer(square, Layer.PAVING, 1.0, 0.7)
