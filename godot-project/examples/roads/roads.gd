extends Node3D
## A TerrainRoad cuts and fills its way over hills. Each house has a TerrainFoundation, which levels
## the ground wherever the house is put.

const Scenery := preload("../shared/scenery.gd")
const HOUSE := preload("house.tscn")

const ROUTE: Array[Vector3] = [
	Vector3(4, 0, 100),
	Vector3(48, 0, 86),
	Vector3(74, 0, 90),
	Vector3(92, 0, 78),
	Vector3(84, 0, 60),
	Vector3(104, 0, 48),
	Vector3(136, 0, 52),
	Vector3(172, 0, 24),
]
const FIRST_HOUSES: Array[Vector3] = [Vector3(76, 0, 77), Vector3(106, 0, 72), Vector3(72, 0, 54)]
## Metres from the middle of the road to that of a house.
const SETBACK := 8.0

## The house that follows the mouse. Its foundation is only a preview.
var _site: Node3D

@onready var terrain: TileTerrain = $Terrain
@onready var road: TerrainRoad = $Road
@onready var camera: Camera3D = $Camera


func _ready() -> void:
	terrain.data = Scenery.create_hills(Vector2(176, 144), 0.5, 7.0)
	terrain.data.paint_resolution = 2
	road.curve = Curve3D.new()
	for index: int in ROUTE.size():
		var handle := (ROUTE[mini(index + 1, ROUTE.size() - 1)] - ROUTE[maxi(index - 1, 0)]) / 5.0
		road.curve.add_point(ROUTE[index], -handle, handle)
	road.drape()

	await road.applied
	Scenery.plant_round_clearing(terrain, Vector2(33, 26))
	for at: Vector3 in FIRST_HOUSES:
		_move_site(Vector3(at.x, terrain.get_height(at), at.z))
		_build_on_site()


func _unhandled_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if not mouse:
		return
	# The map is asked, not the node, whose ground has the site's own preview in it.
	var from := camera.project_ray_origin(mouse.position)
	var hit := terrain.data.raycast(from, camera.project_ray_normal(mouse.position))
	if not (hit and _is_free(hit.position)):
		_give_up_site()
		return
	_move_site(hit.position)
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_build_on_site()


func _is_free(at: Vector3) -> bool:
	var is_off_road := at.distance_to(road.curve.get_closest_point(at)) > SETBACK
	return (
		is_off_road
		and terrain.check_placement(at, Vector2i(8, 8), 0, 60.0) == TileTerrain.PLACEMENT_OK
	)


func _move_site(at: Vector3) -> void:
	if not _site:
		_site = HOUSE.instantiate()
		_foundation_of(_site).preview = true
		add_child(_site)
	var roadside := road.curve.get_closest_point(at)
	_site.look_at_from_position(at, Vector3(roadside.x, at.y, roadside.z), Vector3.UP, true)


func _build_on_site() -> void:
	_foundation_of(_site).preview = false
	terrain.occupy(_site.position, Vector2i(8, 8))
	terrain.erase_props(TerrainRegion.circle(_site.position, 7.0))
	Scenery.paint_track(
		terrain, [_site.position, road.curve.get_closest_point(_site.position)], 1.6
	)
	_site = null


func _give_up_site() -> void:
	if _site:
		_site.queue_free()
		_site = null


func _foundation_of(house: Node3D) -> TerrainFoundation:
	return house.get_node("Foundation")
