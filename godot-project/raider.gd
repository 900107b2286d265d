extends Node3D
## Paces the road. Its FogVisibility child hides it while the walker cannot see it.

const FROM := Vector3(0, 0.6, 12)
const TO := Vector3(0, 0.6, -36)
const SECONDS := 14.0

@export var terrain: TileTerrain

var _time := 0.0


func _process(delta: float) -> void:
	_time += delta
	var at := TO.lerp(FROM, pingpong(_time / SECONDS, 1.0))
	var ground := terrain.get_height(at)
	if not is_nan(ground):
		global_position = at + Vector3.UP * ground
