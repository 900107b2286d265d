extends Node3D
## Walks on the scene that the editor painted, in the exported build. A failed check is an error in
## the log, which xtask reads.

const Journey := preload("journey.gd")

const SPEED := 6.0
const FOOT_TOLERANCE := 0.1

var terrain: TileTerrain

@onready var walker: CharacterBody3D = $Walker


func _ready():
	check(OS.has_feature("template"), "this is no export")
	var level: Node = load(Journey.SCENE).instantiate()
	add_child(level)
	terrain = level.get_node("TileTerrain")
	var hashes := ConfigFile.new()
	hashes.load("user://saved_hashes.cfg")
	var saved: int = hashes.get_value(Journey.SCENE, "TileTerrain")
	check(terrain.data.get_content_hash() == saved, "the map is not the one that was saved")

	await walk_over_the_hill_to_the_cliff()
	await walk_up_the_ramp()
	await look_round()
	await drop_at(Journey.HOLE)
	check(walker.position.y < -2.0, "the walker did not fall through the hole")
	print("the game played to its end")
	get_tree().quit()


func walk_over_the_hill_to_the_cliff():
	await drop_at(Journey.START)
	var highest := 0.0
	for _frame in 420:
		await step(SPEED)
		var at := walker.position
		highest = maxf(highest, at.y)
		check(absf(at.y - terrain.get_height(at)) < FOOT_TOLERANCE, "off the ground at %s" % at)
		check(terrain.get_layer(at) == Journey.SAND, "off the painted path at %s" % at)
	check(highest > 1.2, "the walker climbed only %s" % highest)
	check(walker.is_on_wall(), "no wall stopped the walker, who is at %s" % walker.position)
	check(terrain.get_cliff_level(walker.position + Vector3.RIGHT) == 1, "the wall is no cliff")


func walk_up_the_ramp():
	await drop_at(Journey.RAMP + 5 * Vector3.LEFT + Vector3.UP)
	for _frame in 100:
		await step(SPEED)
	check(terrain.get_cliff_level(walker.position) == 1, "the ramp led to %s" % walker.position)


func look_round():
	check(terrain.get_water_depth(Journey.LAKE) > 0.1, "there is no lake")
	check(Journey.SAND in terrain.get_tiles(Journey.ROAD), "there is no road")
	var style := terrain.cliff_styles[terrain.get_cliff_look(Journey.MASONRY)]
	check(style.kit and style.kit.scenes[0].can_instantiate(), "there is no masonry")
	check(not terrain.get_props(TerrainRegion.circle(Journey.WOOD, 9.0)).is_empty(), "no wood")
	await drop_at(Journey.TREE + 3 * Vector3.LEFT)
	for _frame in 30:
		await step(SPEED)
	check(walker.position.x < Journey.TREE.x - 0.3, "no tree was in the way")


func drop_at(place: Vector3):
	walker.position = place + Vector3.UP
	for _frame in 90:
		await step(0.0)


func step(speed: float):
	await get_tree().physics_frame
	var fall := walker.velocity.y - 9.8 * get_physics_process_delta_time()
	walker.velocity = Vector3(speed, 0.0 if walker.is_on_floor() else fall, 0.0)
	walker.move_and_slide()


func check(condition: bool, problem: String):
	if not condition:
		push_error(problem)
