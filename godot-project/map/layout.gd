extends RefCounted
## Where things are on one half of the map, in metres from its centre. North is -Z.
## A Vector3 is a patch of ground: an x, a z and a radius.

const TERRACES: Array[Vector3] = [
	Vector3(-18, -46, 17), Vector3(0, -66, 20), Vector3(-57, -12, 15), Vector3(-76, -4, 13)
]
const BASE: Array[Vector3] = [Vector3(-51, -51, 26), Vector3(-30, -70, 17), Vector3(-72, -32, 16)]
const RIDGES: Array[Vector3] = [
	Vector3(-80, -76, 17),
	Vector3(-58, -82, 14),
	Vector3(-36, -85, 12),
	Vector3(-12, -87, 11),
	Vector3(-85, -52, 12),
	Vector3(-87, -28, 11),
]
const PEAKS: Array[Vector3] = [Vector3(-82, -80, 13), Vector3(-60, -87, 10), Vector3(-88, -58, 8)]
const MESAS: Array[Vector3] = [
	Vector3(42, -68, 11), Vector3(54, -78, 13), Vector3(76, -72, 16), Vector3(64, -53, 4)
]
const BUTTES: Array[Vector3] = [Vector3(76, -76, 10), Vector3(50, -79, 7)]

const LAKES: Array[Vector3] = [
	Vector3(30, -21, 11),
	Vector3(40, -26, 7),
	Vector3(61, -28, 7),
	Vector3(74, -31, 13),
	Vector3(3, -63, 7),
]
const DEPTHS: Array[Vector3] = [Vector3(30, -21, 7), Vector3(75, -31, 9)]
const FORD := Rect2(42, -33, 18, 12)

const FORT := Rect2(-10.5, -10.5, 21, 10.5)
const FORT_GATE := Rect2(-6, -12, 12, 1.5)
const BASTIONS: Array[Rect2] = [Rect2(-12, -12, 4.5, 4.5), Rect2(7.5, -12, 4.5, 4.5)]
const YARD := Vector3(-51, -51, 16)

## For each ramp's middle: the way up as an x and a z, and the level at its top.
const RAMPS: Dictionary[Vector2, Vector3i] = {
	Vector2(-26, -48): Vector3i(-1, 0, 2),
	Vector2(-54, -26): Vector3i(0, -1, 2),
	Vector2(-16.5, -29): Vector3i(0, -1, 1),
	Vector2(-42.5, -10.5): Vector3i(-1, 0, 1),
}
## These need no ground squared off for them.
const FORT_AND_FORD_RAMPS: PackedVector2Array = [
	Vector2(0, -11.5), Vector2(51, -34), Vector2(51, -20)
]

const ROADS: Array[PackedVector2Array] = [
	[Vector2(-51, -48), Vector2(-26, -48), Vector2(-17, -43), Vector2(-16.5, -28)],
	[Vector2(-16.5, -28), Vector2(-13, -22), Vector2(-2, -21), Vector2(0, -14.5)],
	[Vector2(-52, -48), Vector2(-54, -27), Vector2(-53, -14), Vector2(-42, -10.5)],
	[Vector2(-42, -10.5), Vector2(-26, -5), Vector2(-17, 11), Vector2(-9, 20), Vector2(2, 21)],
	[Vector2(-4, -21), Vector2(8, -30), Vector2(24, -41), Vector2(46, -43), Vector2(51, -34)],
	[Vector2(51, -34), Vector2(51, -20), Vector2(45, -7), Vector2(32, 7)],
]

const PINES: Array[Vector3] = [
	Vector3(-76, -34, 9),
	Vector3(-30, -72, 8),
	Vector3(-72, -68, 8),
	Vector3(-52, -78, 9),
	Vector3(-80, -50, 8),
	Vector3(-12, -76, 9),
	Vector3(16, -76, 10),
	Vector3(-76, -6, 10),
	Vector3(-8, -48, 3),
	Vector3(22, -54, 5),
	Vector3(-36, -33, 2),
]
const OAKS: Array[Vector3] = [
	Vector3(-32, -20, 5),
	Vector3(8, -42, 3),
	Vector3(70, -10, 7),
	Vector3(33, -4, 3),
	Vector3(16, -26, 1),
	Vector3(-64, -16, 3),
	Vector3(76, -50, 4),
]
