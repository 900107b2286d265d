## What the map holds. make_map.gd builds it from this, and the game checks it against this.

const SIZE := 65
const LARGE_SIZE := 2400
const CLIFF_X := 40.0
const CLIFF_LEVEL := 2
const SAND := 3
const SAND_CENTER := Vector3(24, 0, 40)
const SAND_RADIUS := 5.0
const FORT := Rect2(8, 52, 8, 10)
const RAMP := Vector3(7.5, 0, 54.5)
const POND := Vector3(31, 0, 37)
const PINE := Vector3(3, 0, 50)


static func hills(x: float, z: float) -> float:
	return 1.2 * sin(x * 0.25) * cos(z * 0.2)
