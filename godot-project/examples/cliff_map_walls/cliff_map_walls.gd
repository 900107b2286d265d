extends Node3D
## A CliffMap in Wall Meshes mode lifts a terrain, and stands a style's walls in front of the steps.

## The order of the map's cliff styles.
enum Look { ROCK, MASONRY }

const CellEditor := preload("../shared/cell_editor.gd")
const CellRows := preload("../shared/cell_rows.gd")
const Scenery := preload("../shared/scenery.gd")

const ROWS: Array[String] = [
	"00111110000033000000000330",
	"01122211100033222222222330",
	"11223322110002111111111200",
	"11223322110002111333111200",
	"11222222111112111333111200",
	"011222b1111111111111111200",
	"01112211111111111111111200",
	"00111111100002111111111200",
	"00011111000033222111222330",
	"00000aa0000033000111000330",
	"00000000000000000aaa000000",
	"01100000000000000000000000",
]
## The fort's cells, among those rows.
const FORT := Rect2i(12, 0, 14, 11)

@onready var terrain: TileTerrain = $Terrain
@onready var map: CliffMap = $CliffMap
@onready var cell_editor: CellEditor = $CellEditor


func _ready() -> void:
	terrain.data = Scenery.create_hills(Vector2(96, 84), 0.75, 0.8)
	map.grid = CliffGrid.create(Vector2i.ONE, 6)
	map.fit_to_terrain()
	map.apply_recommended_resolution()
	var corner := CellRows.load_centered(map.grid, ROWS)
	for z: int in range(FORT.position.y, FORT.end.y):
		for x: int in range(FORT.position.x, FORT.end.x):
			_fortify(corner + Vector2i(x, z))

	var track: PackedVector3Array = []
	for cell: Vector2i in [Vector2i(12, 26), Vector2i(18, 14), Vector2i(18, 10)]:
		track.append(map.cell_to_world(corner + cell))
	Scenery.paint_track(terrain, track, 3.0)
	Scenery.plant_round_clearing(terrain, Vector2(19, 13))


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and key.keycode == KEY_L and cell_editor.visible:
		var is_rock := map.grid.get_look(cell_editor.cell) == Look.ROCK
		map.grid.set_look(cell_editor.cell, Look.MASONRY if is_rock else Look.ROCK)


func _fortify(cell: Vector2i) -> void:
	map.grid.set_look(cell, Look.MASONRY)
	var ground := TerrainRegion.rect(map.get_world_rect(Rect2i(cell, Vector2i.ONE)))
	if map.grid.get_level(cell) > 1:
		terrain.paint_layer(ground, Scenery.Layer.PAVING)
	elif map.grid.get_level(cell) == 1:
		terrain.paint_layer(ground, Scenery.Layer.DIRT, 0.55, 0.5)
