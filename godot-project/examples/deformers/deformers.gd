extends Node3D
## TerrainDeformers press shapes into the ground. Their shapes and paint are set in the Inspector.
## The one under the stone ball needs no script: it has Continuous and Auto Operations on.

const Scenery := preload("../shared/scenery.gd")

const MIDDLE := Vector3(56, 0, 48)
const BALL_RADIUS := 1.1

var _untouched: TerrainSnapshot
var _seconds := 0.0

@onready var terrain: TileTerrain = $Terrain
@onready var camera: Camera3D = $Camera
@onready var shell: TerrainDeformer = $Shell
@onready var pad: TerrainDeformer = $Pad
@onready var ball: Node3D = $Ball
@onready var stone: Node3D = $Ball/Stone


func _ready() -> void:
	# A shape needs about eight cells across it to look round.
	terrain.data = Scenery.create_hills(Vector2(112, 96), 0.25, 1.5)
	Scenery.plant_round_clearing(terrain, Vector2(23, 17))
	_untouched = terrain.snapshot()

	for offset: Vector3 in [Vector3(-10, 0, -1), Vector3(-6, 0, 2), Vector3(-1, 0, -11)]:
		blast(MIDDLE + offset)
	lay_pad(MIDDLE + Vector3(10, 0, 0))
	_roll_ball()


func _physics_process(delta: float) -> void:
	_seconds += delta
	_roll_ball()


func _unhandled_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and key.keycode == KEY_R:
		terrain.restore(_untouched)
	var click := event as InputEventMouseButton
	if not (click and click.pressed):
		return
	var hit := terrain.raycast_from_camera(camera, click.position)
	if hit and click.button_index == MOUSE_BUTTON_LEFT:
		blast(hit.position)
	elif hit and click.button_index == MOUSE_BUTTON_RIGHT:
		lay_pad(hit.position)


func blast(at: Vector3) -> void:
	shell.position = Vector3(at.x, terrain.get_height(at) + 1.6, at.z)
	shell.displace()
	shell.paint()
	terrain.erase_props(TerrainRegion.circle(at, 3.5))


func lay_pad(at: Vector3) -> void:
	pad.position = Vector3(at.x, terrain.get_height(at), at.z)
	pad.flatten()
	pad.smooth()
	pad.paint()
	terrain.erase_props(TerrainRegion.circle(at, 4.5))


func _roll_ball() -> void:
	var angle := _seconds * 0.35
	var next := MIDDLE + Vector3(19.0 * cos(angle), 0.0, 8.0 * sin(angle * 2.0))
	var step := (next - ball.position) * Vector3(1, 0, 1)
	if step:
		stone.rotate(Vector3.UP.cross(step).normalized(), step.length() / BALL_RADIUS)
	ball.position = next + Vector3.UP * (terrain.get_height(next) + BALL_RADIUS)
	terrain.erase_props(TerrainRegion.circle(next, BALL_RADIUS))
