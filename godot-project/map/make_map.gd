extends SceneTree
## Makes the demo's map again from layout.gd, in place of whatever has been painted on it:
##     cargo xtask demo -- --headless --script res://map/make_map.gd

const Layout := preload("layout.gd")
const Meadows := preload("meadows.gd")

const PATH := "res://map/skirmish.terrain"
const CELLS := 112
const CELL_SIZE := 1.5
const LEVEL_HEIGHT := 2.25
const HALF := CELLS * CELL_SIZE / 2.0
const RAMP_REACH := 4.5

var _terrain := TileTerrain.new()
var _noise := FastNoiseLite.new()
var _everywhere := TerrainRegion.circle(Vector3.ZERO, 2.0 * HALF)
## 1 or -1. Each step runs again turned half round, so that both teams get the same ground.
var _side := 1.0


func _initialize() -> void:
	_terrain.data = TileTerrainData.create(Vector2i.ONE * (CELLS + 1), CELL_SIZE)
	_terrain.data.level_height = LEVEL_HEIGHT
	_terrain.data.paint_resolution = 4
	_terrain.position = Vector3(-HALF, 0, -HALF)
	root.add_child(_terrain)
	await process_frame

	_noise.frequency = 0.035
	_noise.fractal_octaves = 2
	_terrain.shape(_everywhere, _get_rolling_height)
	_on_both_sides([_raise_cliffs, _dig_lakes, _add_ramps])
	Meadows.paint(_terrain)
	Meadows.wear_brinks(_terrain)
	_on_both_sides([_plant, _lay_roads])
	quit(_terrain.data.save_file(PATH))


func _on_both_sides(steps: Array[Callable]) -> void:
	for step in steps:
		for side: float in [1.0, -1.0]:
			_side = side
			step.call()


func _get_rolling_height(at: Vector3) -> float:
	var swell := _noise.get_noise_2d(at.x, at.z) + _noise.get_noise_2d(-at.x, -at.z)
	return 0.7 * swell * smoothstep(14.0, 30.0, at.length())


func _raise_cliffs() -> void:
	_set_level(Layout.TERRACES, 1, Ground.Look.ROCK)
	_set_level(Layout.BASE, 2, Ground.Look.ROCK)
	_set_level(Layout.RIDGES, 4, Ground.Look.ROCK)
	_set_level(Layout.PEAKS, 6, Ground.Look.ROCK)
	_set_level(Layout.MESAS, 2, Ground.Look.SANDSTONE)
	_set_level(Layout.BUTTES, 4, Ground.Look.SANDSTONE)
	for peak in Layout.PEAKS:
		_terrain.paint_layer(_patch(peak, -2.5), Ground.Layer.SNOW, 1.0, 3.0)
	for mesa in Layout.MESAS:
		_terrain.paint_layer(_patch(mesa, 1.0), Ground.Layer.SAND, 1.0, 7.0)
		_terrain.paint_layer(_patch(mesa, -0.8 * mesa.z), Ground.Layer.DIRT, 0.55, 0.5 * mesa.z)
	_terrain.flatten(_patch(Layout.YARD, -4.0), 2.0 * LEVEL_HEIGHT, 5.0)

	var fort := _rect(Layout.FORT)
	_terrain.set_cliff_level(fort, 1, Ground.Look.MASONRY)
	_terrain.paint_tile(fort, Ground.Layer.PAVING)
	for bastion in Layout.BASTIONS:
		_terrain.set_cliff_level(_rect(bastion), 2, Ground.Look.MASONRY)
		_terrain.paint_tile(_rect(bastion), Ground.Layer.PAVING)


func _dig_lakes() -> void:
	for lake in Layout.LAKES:
		_terrain.paint_layer(_patch(lake), Ground.Layer.SAND, 1.0, 4.5)
		_terrain.add_water(_patch(lake))
	_terrain.paint_layer(_rect(Layout.FORD.grow(1.0)), Ground.Layer.SAND, 1.0, 3.5)
	_terrain.add_water(_rect(Layout.FORD))
	for depth in Layout.DEPTHS:
		_terrain.add_water(_patch(depth), true)


func _add_ramps() -> void:
	for middle in Layout.RAMPS:
		# A straight stretch of cliff, one level high, takes the widest ramp.
		var ramp := Layout.RAMPS[middle]
		var up := Vector2(ramp.x, ramp.y)
		var edge := Rect2(middle, Vector2.ZERO).expand(middle + up.orthogonal() * 6.5)
		edge = edge.expand(middle - up.orthogonal() * 6.5)
		_terrain.set_cliff_level(_rect(edge.expand(middle - up * 5.0)), ramp.z - 1)
		_terrain.set_cliff_level(_rect(edge.expand(middle + up * 5.0)), ramp.z)
	for middle: Vector2 in Layout.RAMPS.keys() + Array(Layout.FORT_AND_FORD_RAMPS):
		var at := _place(middle)
		if not _terrain.add_ramp(at, RAMP_REACH):
			push_error("No ramp at %s. %s" % [at, _terrain.get_ramp_problem(at, RAMP_REACH)])


func _plant() -> void:
	for wood in Layout.PINES:
		_plant_wood(wood, Ground.PINES, 2.1)
	for wood in Layout.OAKS:
		_plant_wood(wood, Ground.OAKS, 3.0)
	var half := _rect(Rect2(-HALF, -HALF, 2.0 * HALF, HALF))
	_scatter(half, Ground.UNDERGROWTH, 1.8, 1.6)
	for mesa in Layout.MESAS:
		_scatter(_patch(mesa, 2.0), Ground.STONES, 2.5, 1.5)


func _lay_roads() -> void:
	for road in Layout.ROADS:
		for at in _make_curve(road).get_baked_points():
			_terrain.paint_layer(TerrainRegion.circle(at, 1.1), Ground.Layer.DIRT, 0.6, 1.8)
			_terrain.erase_props(TerrainRegion.circle(at, 4.0))
	_terrain.paint_tile(_rect(Layout.FORT_GATE), Ground.Layer.PAVING)
	_terrain.erase_props(_rect(Layout.FORT_GATE.grow(2.0)))
	_terrain.erase_props(_patch(Layout.YARD))
	_terrain.paint_layer(_patch(Layout.YARD, -9.5), Ground.Layer.DIRT, 1.0, 4.0)


func _plant_wood(wood: Vector3, kinds: PackedInt32Array, spacing: float) -> void:
	_terrain.paint_color(_patch(wood), Meadows.SHADE, 0.7, 6.0)
	_scatter(_patch(wood), kinds, 20.0, spacing)


func _scatter(
	region: TerrainRegion, kinds: PackedInt32Array, density: float, spacing: float
) -> void:
	var scatter := TerrainScatter.new()
	scatter.kinds = kinds
	scatter.density = density
	scatter.spacing = spacing
	scatter.avoid_layers = [Ground.Layer.PAVING]
	if kinds != Ground.STONES:
		scatter.avoid_layers = [Ground.Layer.PAVING, Ground.Layer.SAND, Ground.Layer.DIRT]
	_terrain.scatter_props(region, scatter, 3.0)


func _set_level(patches: Array[Vector3], level: int, look: Ground.Look) -> void:
	for patch in patches:
		_terrain.set_cliff_level(_patch(patch), level, look)


func _make_curve(points: PackedVector2Array) -> Curve3D:
	var curve := Curve3D.new()
	curve.bake_interval = 0.7
	for index in points.size():
		var span := points[mini(index + 1, points.size() - 1)] - points[maxi(index - 1, 0)]
		var handle := _place(span) / 6.0
		curve.add_point(_place(points[index]), -handle, handle)
	return curve


## A disc with a wandering edge.
func _patch(patch: Vector3, margin: float = 0.0) -> TerrainRegion:
	var center := Vector2(patch.x, patch.y)
	var outline := PackedVector2Array()
	for index in 32:
		var out := Vector2.from_angle(TAU * index / 32.0)
		var wander := 0.25 * _noise.get_noise_2dv(center * 7.0 + out * 18.0)
		outline.append((center + out * (patch.z * (1.0 + wander) + margin)) * _side)
	return TerrainRegion.polygon(outline)


func _rect(area: Rect2) -> TerrainRegion:
	return TerrainRegion.rect(Rect2(area.position * _side, area.size * _side).abs())


func _place(point: Vector2) -> Vector3:
	return Vector3(point.x, 0, point.y) * _side
