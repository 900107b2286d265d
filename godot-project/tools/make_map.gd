extends SceneTree
## Makes the demo's map again, in place of whatever has been painted on it:
##     cargo xtask demo -- --headless --script res://tools/make_map.gd

enum Layer { GRASS, DIRT, ROCK, SAND, SNOW, PAVING }
## The order of the terrain's cliff styles in main.tscn.
enum Look { ROCK, SANDSTONE, MASONRY }
enum Prop { PINE, SLIM_PINE, OAK, AUTUMN_TREE, BOULDER, ROCKS, BUSH, FLOWERING_BUSH }

const PATH := "res://map.res"
const CELLS := 64
const CELL_SIZE := 2.0
const HALF := CELLS * CELL_SIZE / 2.0

## Shapes are unions of discs, each an x, a z and a radius.
const UPLAND: Array[Vector3] = [
	Vector3(-48, -40, 28),
	Vector3(-24, -34, 19),
	Vector3(-54, -10, 14),
	Vector3(0, -50, 26),
	Vector3(44, -52, 24),
]
const RIDGE: Array[Vector3] = [Vector3(-50, -46, 19), Vector3(-28, -54, 14), Vector3(50, -60, 13)]
const PEAKS: Array[Vector3] = [Vector3(-56, -54, 11), Vector3(-40, -60, 8)]
const MESA: Array[Vector3] = [Vector3(-42, 34, 11), Vector3(-52, 44, 10), Vector3(48, 48, 9)]
const LAKE: Array[Vector3] = [
	Vector3(22, 4, 9), Vector3(34, -2, 11), Vector3(44, 8, 9), Vector3(32, 12, 8)
]
const DEPTHS: Array[Vector3] = [Vector3(34, 2, 6), Vector3(40, 6, 4)]
const TARN: Array[Vector3] = [Vector3(34, -46, 4.5), Vector3(40, -41, 4.5)]
const PINES: Array[Vector3] = [
	Vector3(-54, -12, 9),
	Vector3(-50, -40, 11),
	Vector3(-26, -56, 9),
	Vector3(54, -44, 9),
	Vector3(20, -56, 8),
	Vector3(0, -60, 6),
	Vector3(-20, -35, 3),
	Vector3(56, -18, 6),
	Vector3(-56, 18, 5),
]
const OAKS: Array[Vector3] = [
	Vector3(-20, 0, 5),
	Vector3(-18, 44, 8),
	Vector3(24, 46, 8),
	Vector3(20, -18, 3),
	Vector3(-48, 40, 5),
	Vector3(46, 34, 4),
	Vector3(-34, 10, 5),
	Vector3(13, 19, 1),
]

const UPLAND_FRONT := Rect2(-14, -40, 28, 20)
const RIDGE_FRONT := Rect2(-42, -52, 14, 22)
const FORT := Rect2(-10, -48, 20, 14)
const SQUARE := Rect2(-4, 0, 8, 8)
## Each is a place beside a cliff, and how far the ramp reaches each way.
const RAMPS: Array[Vector3] = [
	Vector3(0, -19, 4),
	Vector3(0, -33, 4),
	Vector3(-35, -29, 3),
	Vector3(-31, 34, 3),
	Vector3(13, 4, 3)
]
const ROADS: Array[PackedVector2Array] = [
	[Vector2(6, 64), Vector2(8, 44), Vector2(0, 26), Vector2(0, 4), Vector2(0, -36)],
	[Vector2(0, 4), Vector2(-10, 14), Vector2(-20, 30), Vector2(-28, 34), Vector2(-40, 34)],
	[Vector2(1, 28), Vector2(20, 28), Vector2(40, 26), Vector2(64, 30)],
	[Vector2(0, -26), Vector2(-14, -27), Vector2(-28, -23), Vector2(-35, -24), Vector2(-35, -40)],
]

var _terrain := TileTerrain.new()
var _noise := FastNoiseLite.new()


func _initialize() -> void:
	_terrain.data = TileTerrainData.create(Vector2i.ONE * (CELLS + 1), CELL_SIZE)
	_terrain.data.paint_resolution = 4
	_terrain.position = Vector3(-HALF, 0, -HALF)
	root.add_child(_terrain)
	await process_frame

	_noise.frequency = 0.03
	var everywhere := TerrainRegion.circle(Vector3.ZERO, 2.0 * HALF)
	_terrain.shape(everywhere, func(at: Vector3) -> float: return _noise.get_noise_2d(at.x, at.z))
	_raise_cliffs()
	_dig_lakes()
	for ramp in RAMPS:
		var at := Vector3(ramp.x, 0, ramp.y)
		if not _terrain.add_ramp(at, ramp.z):
			push_error("No ramp at %s. %s" % [at, _terrain.get_ramp_problem(at, ramp.z)])
	for road in ROADS:
		_lay_road(road)
	_terrain.paint_tile(TerrainRegion.rect(SQUARE), Layer.PAVING)
	_terrain.paint_tile(TerrainRegion.rect(FORT.grow(-2.0)), Layer.PAVING)

	for wood in PINES:
		_scatter(_disc(wood), [Prop.PINE, Prop.PINE, Prop.SLIM_PINE], 12.0, 2.4)
	for wood in OAKS:
		_scatter(_disc(wood), [Prop.OAK, Prop.OAK, Prop.AUTUMN_TREE], 8.0, 3.4)
	var undergrowth := [Prop.BOULDER, Prop.ROCKS, Prop.BUSH, Prop.BUSH, Prop.FLOWERING_BUSH]
	_scatter(everywhere, undergrowth, 0.9, 1.8)
	quit(ResourceSaver.save(_terrain.data, PATH))


func _raise_cliffs() -> void:
	_set_level(UPLAND, 1, Look.ROCK)
	_terrain.set_cliff_level(TerrainRegion.rect(UPLAND_FRONT), 1, Look.ROCK)
	_set_level(RIDGE, 2, Look.ROCK)
	_terrain.set_cliff_level(TerrainRegion.rect(RIDGE_FRONT), 2, Look.ROCK)
	_set_level(PEAKS, 4, Look.ROCK)
	for peak in PEAKS:
		_terrain.paint_tile(_disc(peak, -2.0), Layer.SNOW)
	_set_level(MESA, 1, Look.SANDSTONE)
	_terrain.set_cliff_level(TerrainRegion.rect(Rect2(-40, 28, 8, 12)), 1, Look.SANDSTONE)
	_terrain.set_cliff_level(_disc(MESA[1], -4.0), 3, Look.SANDSTONE)
	_terrain.flatten(TerrainRegion.rect(FORT.grow(2.0)), CELL_SIZE, 4.0)
	_terrain.set_cliff_level(TerrainRegion.rect(FORT), 2, Look.MASONRY)


func _dig_lakes() -> void:
	for disc in LAKE + TARN:
		_terrain.paint_tile(_disc(disc, 3.0), Layer.SAND)
		_terrain.add_water(_disc(disc))
	for disc in DEPTHS:
		_terrain.add_water(_disc(disc), true)


func _set_level(discs: Array[Vector3], level: int, look: Look) -> void:
	for disc in discs:
		_terrain.set_cliff_level(_disc(disc), level, look)


func _lay_road(points: PackedVector2Array) -> void:
	for index in points.size() - 1:
		for step in 32:
			var at := points[index].lerp(points[index + 1], step / 32.0)
			_terrain.paint_tile(_disc(Vector3(at.x, at.y, 2.1)), Layer.DIRT)


## The roads stay clear.
func _scatter(region: TerrainRegion, kinds: Array, density: float, spacing: float) -> void:
	var scatter := TerrainScatter.new()
	scatter.kinds = kinds
	scatter.density = density
	scatter.spacing = spacing
	for id in _terrain.scatter_props(region, scatter, 4.0):
		if _is_by_a_road(_terrain.get_prop_transform(id).origin):
			_terrain.remove_prop(id)


func _is_by_a_road(at: Vector3) -> bool:
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		if _terrain.get_layer(at + side) in [Layer.DIRT, Layer.PAVING]:
			return true
	return false


static func _disc(disc: Vector3, margin: float = 0.0) -> TerrainRegion:
	return TerrainRegion.circle(Vector3(disc.x, 0, disc.y), disc.z + margin)
