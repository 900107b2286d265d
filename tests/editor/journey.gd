## Where test_journey.gd paints, and so what game.gd must find. The first three lie on one line.

const SCENE := "res://journey.tscn"
const START := Vector3(44, 0, 64)
const HILL := Vector3(60, 0, 64)
const PLATEAU := Vector3(82, 0, 64)
const HOLE := Vector3(57, 0, 49)
const SAND := 3
const RAMP := Vector3(77, 0, 56)
const MASONRY := Vector3(77, 0, 71)
const LAKE := Vector3(56, 0, 76)
const ROAD := Vector3(66, 0, 77)
const TREE := Vector3(68, 0, 44)
const WOOD := Vector3(44, 0, 48)

## Each is a tool, and where its drag starts and ends.
const TILE_STEPS := [
	["Cliff Look", MASONRY, MASONRY],
	["Ramp Add", RAMP, RAMP],
	["Water Shallow", LAKE, LAKE + Vector3(2, 0, 0)],
	["Tile Paint", ROAD, ROAD + Vector3(4, 0, 0)],
	["Prop Place", TREE, TREE],
	["Prop Scatter", WOOD, WOOD + Vector3(0, 0, 6)],
]
