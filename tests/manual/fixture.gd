# gdlint: disable=max-public-methods
extends Node3D
## What the manual's snippets assume. A variable that a snippet does not declare, an exported one
## and a parameter each come from the `make_` function of that name, and have its return type.

const Files := preload("fixture_files.gd")
const Loopback := preload("res://headless/network/loopback.gd")

var files := Files.new()

var _taken := {}


func _exit_tree():
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func has(variable: String) -> bool:
	return has_method("make_" + variable)


func type_of(variable: String) -> String:
	var is_maker := func(method): return method["name"] == "make_" + variable
	var result: Dictionary = get_method_list().filter(is_maker)[0]["return"]
	return result["class_name"] if result["class_name"] else type_string(result["type"])


## The same one each time.
func take(variable: String):
	if variable not in _taken:
		_taken[variable] = make(variable)
	return _taken[variable]


## The one that was taken, or else a new one.
func make(variable: String):
	return _taken[variable] if variable in _taken else call("make_" + variable)


## Puts a node in the scene. This node's own children are all in 3D, as a level's are.
func place(node: Node) -> Node:
	(self if node is Node3D else get_parent()).add_child(node)
	return node


## 128 m a side, with a plateau just north of `at`, and a camera over it.
func make_terrain() -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(129, 129))
	terrain.navigation_enabled = true
	place(terrain)
	terrain.raise_cliff(TerrainRegion.rect(Rect2(90, 90, 20, 20)))
	take("camera")
	return terrain


func make_other_terrain() -> TileTerrain:
	var other := TileTerrain.new()
	other.data = take("terrain").data.duplicate()
	return place(other)


func make_data() -> TileTerrainData:
	return TileTerrainData.create(Vector2i(257, 257))


func make_map() -> CliffMap:
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(8, 8))
	map.world_grid = place(WorldGrid.new())
	map.world_grid.cell_size = 4.0
	return place(map)


func make_camera() -> Camera3D:
	var camera: Camera3D = place(Camera3D.new())
	camera.look_at_from_position(Vector3(40, 30, 60), Vector3(40, 0, 40))
	return camera


func make_camera_rig() -> Node3D:
	return place(Node3D.new())


func make_unit() -> Node3D:
	var unit: Node3D = place(Node3D.new())
	unit.position = Vector3(20, 0, 20)
	unit.add_to_group("units")
	return unit


func make_player() -> Node3D:
	return make_unit()


func make_first_base() -> Node3D:
	return make_unit()


func make_agent() -> NavigationAgent3D:
	var agent := NavigationAgent3D.new()
	take("unit").add_child(agent)
	return agent


func make_tank_agent() -> NavigationAgent3D:
	return make_agent()


func make_house() -> MeshInstance3D:
	var house := MeshInstance3D.new()
	house.mesh = BoxMesh.new()
	house.position = Vector3(30, 1, 50)
	return place(house)


func make_foundation() -> TerrainFoundation:
	take("terrain")
	var foundation := TerrainFoundation.new()
	foundation.position = Vector3(30, 1, 50)
	return place(foundation)


func make_wheel() -> VehicleWheel3D:
	take("terrain")
	var wheel := VehicleWheel3D.new()
	place(VehicleBody3D.new()).add_child(wheel)
	return wheel


func make_gate() -> Mesh:
	return BoxMesh.new()


func make_preview() -> FootprintPreview:
	var preview := FootprintPreview.new()
	preview.terrain = take("terrain")
	return place(preview)


func make_fog() -> FogOfWarManager:
	var fog := FogOfWarManager.new()
	fog.terrain = take("terrain")
	return place(fog)


func make_minimap() -> TerrainMinimap:
	var minimap := TerrainMinimap.new()
	minimap.terrain = take("terrain")
	return place(minimap)


func make_synchronizer() -> TerrainSynchronizer:
	var synchronizer := TerrainSynchronizer.new()
	take("terrain").add_child(synchronizer)
	return synchronizer


func make_peer() -> MultiplayerPeer:
	return Loopback.server()


func make_brush() -> TerrainBrush:
	return TerrainBrush.new()


func make_importer() -> TerrainImporter:
	return TerrainImporter.new()


func make_baker() -> TerrainBaker:
	return TerrainBaker.new()


func make_noise() -> TerrainNoise:
	return TerrainNoise.new()


func make_bar() -> ProgressBar:
	return place(ProgressBar.new())


func make_message() -> Label:
	return place(Label.new())


func make_loading_screen() -> Control:
	return place(Control.new())


func make_file() -> FileAccess:
	var path := "user://saved_game"
	var exists := FileAccess.file_exists(path)
	return FileAccess.open(path, FileAccess.READ_WRITE if exists else FileAccess.WRITE_READ)


func make_event() -> InputEvent:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.button_mask = MOUSE_BUTTON_MASK_LEFT
	click.pressed = true
	click.position = get_viewport().get_visible_rect().get_center()
	return click


func make_region() -> TerrainRegion:
	return TerrainRegion.circle(make_impact(), 5.0)


func make_shipped() -> TerrainSnapshot:
	return take("terrain").snapshot()


func make_at() -> Vector3:
	return Vector3(100, 0, 110.75)


func make_impact() -> Vector3:
	return Vector3(30, 0, 30)


func make_site() -> Vector3:
	return Vector3(30, 0, 22)


func make_destination() -> Vector3:
	return Vector3(70, 0, 60)


func make_from() -> Vector3:
	return Vector3(40, 30, 40)


func make_direction() -> Vector3:
	return Vector3.DOWN


func make_positions() -> PackedVector3Array:
	return [make_impact(), make_destination()]


func make_radii() -> PackedFloat32Array:
	return [8.0, 12.0]


func make_flags() -> PackedInt32Array:
	return [FogOfWarManager.VIEWER_FLYING, FogOfWarManager.VIEWER_NOT_EXPLORING]


func make_eye_levels() -> PackedInt32Array:
	return [0, 1]


func make_delta() -> float:
	return 1.0 / 60.0


func make_pressed() -> bool:
	return true


func make_button() -> int:
	return MOUSE_BUTTON_LEFT


func make_pattern() -> String:
	return "1100"


func make_piece() -> String:
	return "cell_wall"


func make_cell() -> Vector2i:
	return Vector2i(8, 8)


func make_facing() -> int:
	return CliffGrid.DIRECTION_SOUTH


func make_level() -> int:
	return 0
