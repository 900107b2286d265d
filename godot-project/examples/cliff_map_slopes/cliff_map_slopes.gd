extends Node3D
## A CliffMap in Painted Slopes mode lifts a terrain's hills, and paints the steps with rock.

const CellRows := preload("../shared/cell_rows.gd")
const Scenery := preload("../shared/scenery.gd")

const ROWS: Array[String] = [
	"0011111100000111100",
	"0112222110001122110",
	"1122332211111222210",
	"1122332211111222211",
	"11222c2211111122211",
	"01222222b1111111b10",
	"0112222110011111110",
	"0011111100001111100",
	"000111a000000aa0000",
	"0000000000000000000",
	"0000000001100000000",
]

@onready var terrain: TileTerrain = $Terrain
@onready var map: CliffMap = $CliffMap


func _ready() -> void:
	terrain.data = Scenery.create_hills(Vector2(141, 123), 1.0, 1.5)
	terrain.data.paint_resolution = 2
	map.grid = CliffGrid.create(Vector2i.ONE, 5)
	map.fit_to_terrain()
	map.apply_recommended_resolution()
	var corner := CellRows.load_centered(map.grid, ROWS)

	# The cliffs are not written into the terrain, so its own paint and props lie under them.
	var track: PackedVector3Array = []
	for cell: Vector2i in [Vector2i(16, 20), Vector2i(13, 10), Vector2i(13, 5), Vector2i(5, 5)]:
		track.append(map.cell_to_world(corner + cell))
	Scenery.paint_track(terrain, track, 2.2)
	Scenery.plant_round_clearing(terrain, Vector2(29, 21))
