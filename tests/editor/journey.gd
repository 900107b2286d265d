## Where test_journey.gd paints, and so what game.gd must find. All but the hole lie on one line.

const SCENE := "res://journey.tscn"
const START := Vector3(44, 0, 64)
const HILL := Vector3(60, 0, 64)
const PLATEAU := Vector3(82, 0, 64)
const HOLE := Vector3(57, 0, 49)
const SAND := 3
