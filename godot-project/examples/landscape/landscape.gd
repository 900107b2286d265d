extends Node3D
## A map too large to build whole. It is read from its file as the camera comes near, and collides
## only round each TerrainFocus, of which every boulder has one.

const LandMaker := preload("land_maker.gd")
const BOULDER := preload("boulder.tscn")

const MAP_PATH := "user://example_landscape.terrain"
const MOST_BOULDERS := 12

var _frames_loading := 0

@onready var terrain: TileTerrain = $Terrain
@onready var camera: Camera3D = $Camera
@onready var maker: LandMaker = $LandMaker
@onready var boulders: Node3D = $Boulders
@onready var loading_screen: Control = %LoadingScreen
@onready var note: Label = %Note


func _ready() -> void:
	if FileAccess.file_exists(MAP_PATH):
		_open_map()
	else:
		maker.progressed.connect(_show_progress)
		maker.finished.connect(_save_map)
		maker.start()


func _process(_delta: float) -> void:
	if terrain.data and loading_screen.visible:
		# The terrain takes two frames to see where the camera is.
		_frames_loading += 1
		loading_screen.visible = _frames_loading <= 2 or terrain.is_streaming()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not (click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT):
		return
	# Unlike a physics ray, this needs no colliders, so it finds ground at any distance.
	var hit := terrain.raycast_from_camera(camera, click.position)
	if hit:
		drop_boulder(hit.position + Vector3.UP * 30.0)


func drop_boulder(at: Vector3) -> void:
	if boulders.get_child_count() >= MOST_BOULDERS:
		boulders.get_child(0).free()
	var boulder: RigidBody3D = BOULDER.instantiate()
	boulder.position = at
	boulders.add_child(boulder)


func _save_map(land: TileTerrainData) -> void:
	land.file_16_bit = true
	land.save_file(MAP_PATH)
	_open_map()


func _open_map() -> void:
	terrain.data = TileTerrainData.load_file(MAP_PATH)
	note.text = "Loading" if terrain.data else "%s could not be opened." % MAP_PATH


func _show_progress(step: String, ratio: float) -> void:
	note.text = "Making the land, this once\n%s: %d%%" % [step, ratio * 100.0]
