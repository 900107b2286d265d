extends RefCounted
## How `measure.gd` drives one terrain. Whatever begins with `prepare` is not timed.

const METRES := 1024
const CRATER_DEPTH := 2.0

var node: Node3D
## One of those that `cargo xtask bench` tries.
var setting := ""


func prepare(_hills: Image):
	pass


func prepare_crater(_at: Vector2i, _radius: int):
	pass


## How far a crater lowers the sample at `offset` from its middle.
static func bowl(offset: Vector2i, radius: int) -> float:
	return CRATER_DEPTH * maxf(1.0 - float(offset.length_squared()) / radius / radius, 0.0)
