extends Node
## Makes the landscape, without stopping the frames. A real game would ship the result.

signal progressed(step: String, ratio: float)
signal finished(land: TileTerrainData)

const Scenery := preload("../shared/scenery.gd")

const SAMPLES := 2305
const CELL_SIZE := 4.0
const WATER_LEVEL := -212.0
const TREE_LINE := 40.0
## Samples along the side of the squares that are flooded one by one.
const FLOOD_SIDE := 64
## Metres from one clump of trees to the next.
const CLUMP_SPACING := 140

var _generator := TerrainGenerator.new()
var _thread := Thread.new()
var _step := "Raising mountains"
## Only a node scatters props. This one is never shown.
var _planter: TileTerrain
var _planted_to := 0


func _process(_delta: float) -> void:
	if _thread.is_alive():
		progressed.emit(_step, _generator.get_progress())
	elif _thread.is_started():
		_add_planter(_thread.wait_to_finish())
	elif _planter and _planted_to < _planter.get_extent().y:
		_plant_row(_planter, _planted_to)
		_planted_to += CLUMP_SPACING
		progressed.emit("Planting woods", minf(_planted_to / _planter.get_extent().y, 1.0))
	elif _planter:
		finished.emit(_planter.data)
		_planter.queue_free()
		_planter = null


func _exit_tree() -> void:
	if _thread.is_started():
		_generator.cancel()
		_thread.wait_to_finish()


func start() -> void:
	_thread.start(_create_land)


## Runs on the thread. Returns null if it is cancelled.
func _create_land() -> TileTerrainData:
	var land := _generator.from_noise(Vector2i(SAMPLES, SAMPLES), _mountains(), CELL_SIZE)
	set_deferred("_step", "Painting")
	if not land or _generator.paint_auto(land, _paint_rules()) != OK:
		return null
	_flood(land)
	return land


func _mountains() -> TerrainNoise:
	var noise := TerrainNoise.new()
	noise.height = 620.0
	noise.feature_size = 2600.0
	noise.octaves = 9
	noise.roughness = 0.46
	noise.ridged = true
	return noise


func _paint_rules() -> TerrainPaintRules:
	var rules := TerrainPaintRules.new()
	rules.low_layer = Scenery.Layer.SAND
	rules.low_from = WATER_LEVEL + 2.5
	rules.low_to = WATER_LEVEL
	rules.height_layer = Scenery.Layer.SNOW
	rules.height_from = 50.0
	rules.height_to = 200.0
	rules.slope_from = 37.0
	rules.slope_to = 50.0
	rules.border_noise = 0.6
	rules.border_size = 60.0
	return rules


## Water shows only where the ground is below it, so one level gives every valley its own shore.
func _flood(land: TileTerrainData) -> void:
	var surface := PackedFloat32Array()
	surface.resize((FLOOD_SIDE + 1) ** 2)
	surface.fill(WATER_LEVEL)
	for z: int in range(0, SAMPLES - 1, FLOOD_SIDE):
		for x: int in range(0, SAMPLES - 1, FLOOD_SIDE):
			var square := Rect2i(x, z, FLOOD_SIDE + 1, FLOOD_SIDE + 1)
			if Array(land.get_height_block(square)).min() < WATER_LEVEL:
				land.set_water_block(square, surface)


func _add_planter(land: TileTerrainData) -> void:
	_planter = TileTerrain.new()
	_planter.visible = false
	_planter.auto_commit = false
	_planter.collision_enabled = false
	_planter.data = land
	add_child(_planter)


func _plant_row(terrain: TileTerrain, z: int) -> void:
	var trees := TerrainScatter.new()
	trees.kinds = [Scenery.Prop.PINE, Scenery.Prop.PINE, Scenery.Prop.SLIM_PINE]
	trees.density = 0.5
	trees.spacing = 7.0
	trees.min_scale = 1.8
	trees.max_scale = 3.2
	trees.max_slope = 38.0
	trees.avoid_layers = [Scenery.Layer.ROCK, Scenery.Layer.SAND]
	var woodland := FastNoiseLite.new()
	woodland.frequency = 0.002
	for x: int in range(0, int(terrain.get_extent().x), CLUMP_SPACING):
		var at := Vector3(x, 0, z)
		if woodland.get_noise_2d(x, z) > -0.1 and terrain.get_height(at) < TREE_LINE:
			terrain.scatter_props(TerrainRegion.circle(at, 60.0), trees, 50.0)
