extends "terrain_case.gd"
## What the fog's tests share.

const HIDDEN := FogOfWarManager.STATE_HIDDEN
const EXPLORED := FogOfWarManager.STATE_EXPLORED
const VISIBLE := FogOfWarManager.STATE_VISIBLE


## A manager that is updated by hand.
func add_fog(terrain: Node3D = add_terrain(Vector2i(49, 33))) -> FogOfWarManager:
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	fog.auto_update = false
	add_child(fog)
	return fog


func add_revealer(x: float, z: float, settings := {}) -> FogRevealer:
	var revealer := FogRevealer.new()
	revealer.position = Vector3(x, 0, z)
	for setting in settings:
		assert(setting in revealer)
		revealer.set(setting, settings[setting])
	add_child(revealer)
	return revealer


func state(fog: FogOfWarManager, x: float, z: float, team := 0) -> int:
	return fog.get_state(Vector3(x, 0, z), team)


## After an update.
func next_state(fog: FogOfWarManager, x: float, z: float, team := 0) -> int:
	fog.update(0)
	return state(fog, x, z, team)


func all_states(fog: FogOfWarManager, team := 0) -> PackedByteArray:
	return fog.get_state_block(Rect2i(Vector2i.ZERO, fog.get_grid_size()), team)
