extends Node3D
## One player's world. Only the server edits the ground, and the TerrainSynchronizer under the
## terrain brings every other peer up to date, however late it joins.

const Scenery := preload("../shared/scenery.gd")

const MIDDLE := Vector3(48, 0, 48)

@export var title := ""

@onready var terrain: TileTerrain = $Terrain
@onready var synchronizer: TerrainSynchronizer = $Terrain/Synchronizer
@onready var camera: Camera3D = $Camera
@onready var status: Label = $Status


func _process(_delta: float) -> void:
	var state := "catching up"
	if multiplayer.multiplayer_peer is OfflineMultiplayerPeer:
		state = "offline"
	elif synchronizer.is_synchronized():
		state = "map %04x" % (terrain.data.get_content_hash() & 0xffff)
	status.text = "%s: %s" % [title, state]


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not (click and click.pressed and synchronizer.is_synchronized()):
		return
	var hit := terrain.raycast_from_camera(camera, click.position)
	if hit and click.button_index == MOUSE_BUTTON_LEFT:
		dig.rpc_id(MultiplayerPeer.TARGET_PEER_SERVER, hit.position)


## The guest starts with no map at all, and is sent this one.
func create_map() -> void:
	terrain.data = Scenery.create_hills(Vector2(96, 96), 0.5, 1.5)
	terrain.data.paint_resolution = 2
	Scenery.paint_track(terrain, [Vector3(58, 0, 90), Vector3(49, 0, 52), Vector3(36, 0, 6)], 2.2)
	Scenery.plant_round_clearing(terrain, Vector2(10, 13))
	dig(MIDDLE + Vector3(4, 0, -4))


@rpc("any_peer", "call_local", "reliable")
func dig(at: Vector3) -> void:
	# A client can send anything, so the server checks it.
	if not (multiplayer.is_server() and at.is_finite()) or is_nan(terrain.get_height(at)):
		return
	terrain.raise(TerrainRegion.circle(at, 2.4), 0.4, 1.6)
	terrain.raise(TerrainRegion.circle(at, 0.6), -1.5, 2.0)
	terrain.paint_layer(TerrainRegion.circle(at, 2.2), Scenery.Layer.DIRT, 1.0, 2.0)
	terrain.erase_props(TerrainRegion.circle(at, 3.0))
