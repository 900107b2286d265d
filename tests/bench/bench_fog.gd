extends "timing.gd"
## The fog of war beside the best that plain GDScript does, on 256 x 256 cells with radius 12.

const PlainFog := preload("plain_fog.gd")
const SIDE := PlainFog.SIDE
const RADIUS := PlainFog.RADIUS
const FRAME := 1.0 / 60
const ROUNDS := 61

var rng := RandomNumberGenerator.new()
var terrain := TileTerrain.new()


func _initialize():
	await process_frame
	rng.seed = 7
	var plain := PlainFog.new()
	terrain.data = TileTerrainData.create(Vector2i(SIDE, SIDE))
	terrain.data.set_level_block(Rect2i(0, 0, SIDE, SIDE), PackedInt32Array(Array(plain.levels)))
	root.add_child(terrain)

	var crowds := range(ROUNDS).map(func(_round): return scattered(500))
	var march := marching(10000)
	var idle := add_fog()
	idle.set_viewers(0, march[0], radii(10000))
	var jobs := {
		"500 viewers on new cells": frame_with.bind(add_fog(), crowds, radii(500)),
		"The same in plain GDScript": func(turn): plain.update(crowds[turn]),
		"10,000 marching at 4 m/s": frame_with.bind(add_fog(), march, radii(10000)),
		"10,000 standing, given again": frame_with.bind(add_fog(), [march[0]], radii(10000)),
		"10,000 standing": func(_turn): idle._end_frame(FRAME),
	}
	compare("A frame: update, fade and mask upload", jobs.keys(), medians(jobs.values(), ROUNDS))
	# Taking turns, each finds the caches as the others left them. Back to back, each finds its own.
	var alone := jobs.values().slice(0, 3).map(func(job): return medians([job], ROUNDS)[0])
	compare("The same, each back to back", jobs.keys().slice(0, 3), alone)

	var fog := add_fog()
	for at in march[0]:
		var revealer := FogRevealer.new()
		revealer.fog = fog
		revealer.radius = RADIUS
		revealer.position = at
		root.add_child(revealer)
	jobs = {
		"10,000 standing FogRevealers": func(_turn): fog._end_frame(FRAME),
		"get_states for 10,000 points": func(_turn): fog.get_states(march[1]),
		"get_state for 10,000 points": ask_each.bind(fog, march[1]),
	}
	compare("Nodes and queries", jobs.keys(), medians(jobs.values(), ROUNDS))
	quit()


func add_fog() -> FogOfWarManager:
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	root.add_child(fog)
	# A headless run would otherwise keep no mask.
	fog.get_mask_texture()
	return fog


func frame_with(turn: int, fog: FogOfWarManager, places: Array, reaches: PackedFloat32Array):
	fog.set_viewers(0, places[turn % places.size()], reaches)
	fog._end_frame(FRAME)


func ask_each(_turn: int, fog: FogOfWarManager, points: PackedVector3Array):
	for at in points:
		fog.get_state(at)


func scattered(count: int) -> PackedVector3Array:
	var places := PackedVector3Array()
	for _viewer in count:
		places.append(Vector3(rng.randf(), 0, rng.randf()) * (SIDE - 1))
	return places


## The places of an army in each frame, every unit going its own way.
func marching(count: int) -> Array:
	var frames := [scattered(count)]
	var step := Vector3(4 * FRAME, 0, 0)
	var steps := range(count).map(func(_unit): return step.rotated(Vector3.UP, rng.randf() * TAU))
	for _frame in ROUNDS:
		var places: PackedVector3Array = frames[-1].duplicate()
		for unit in count:
			places[unit] += steps[unit]
		frames.append(places)
	return frames


func radii(count: int) -> PackedFloat32Array:
	var all := PackedFloat32Array()
	all.resize(count)
	all.fill(RADIUS)
	return all
