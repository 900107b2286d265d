extends Node3D
## A map too large to build whole. It is read from its file as the camera comes near, and collides
## only round each TerrainFocus, of which every boulder has one.

const LandMaker := preload("land_maker.gd")
const BOULDER := preload("boulder.tscn")

const MAP_PATH := "user://example_landscape.terrain"
const MOST_BOULDERS := 12

@onready var terrain: TileTerrain = $Terrain
@onready var camera: Camera3D = $Camera
@onready var maker: LandMaker = $LandMaker
@onready var boulders: Node3D = $Boulders
@onready var loading_screen: Control = %LoadingScreen
@onready var note: Label = %Note


func _ready() -> void:
	maker.progressed.connect(_show_progress)
	if not FileAccess.file_exists(MAP_PATH):
		maker.make(MAP_PATH)
		await maker.finished
	terrain.data = TileTerrainData.load_file(MAP_PATH)
	if not terrain.data:
		note.text = "%s could not be opened." % ProjectSettings.globalize_path(MAP_PATH)
		return

	note.text = "Loading"
	await get_tree().process_frame
	await get_tree().process_frame
	while terrain.is_streaming():
		await get_tree().process_frame
	loading_screen.hide()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not (click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT):
		return
	# Unlike a physics ray, this needs no colliders, so it finds ground at any distance.
	var from := camera.project_ray_origin(click.position)
	var hit := terrain.raycast(from, camera.project_ray_normal(click.position))
	if hit:
		drop_boulder(hit.position + Vector3.UP * 30.0)


func drop_boulder(at: Vector3) -> void:
	if boulders.get_child_count() >= MOST_BOULDERS:
		boulders.get_child(0).free()
	var boulder: RigidBody3D = BOULDER.instantiate()
	boulder.position = at
	boulders.add_child(boulder)


func _show_progress(step: String, ratio: float) -> void:
	note.text = "Making the land, this once\n%s: %d%%" % [step, ratio * 100.0]
