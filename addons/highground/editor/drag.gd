@tool
extends RefCounted
## One stroke, from the press of the button to its step in the undo history.

const Histories := preload("histories.gd")
const Maps := preload("maps.gd")

## Where it began.
var origin: Vector3

var _brush: TerrainBrush
var _terrain: Node3D
var _data: Resource
## Says whose history the step belongs in, even when the terrain has been deleted.
var _scene_root: Node
var _title: String
var _last_height: float


## `brush` has begun its stroke at `at`.
func _init(brush: TerrainBrush, terrain: Node3D, at: Vector3, title: String) -> void:
	origin = at
	_brush = brush
	_terrain = terrain
	_data = Maps.of(terrain)
	_scene_root = EditorInterface.get_edited_scene_root()
	_title = title
	_last_height = at.y


func is_on(terrain: Node3D) -> bool:
	return terrain == _terrain and Maps.of(terrain) == _data


## Moves the brush to where a ray points, and returns that place, or null for the sky.
func follow(from: Vector3, direction: Vector3, delta: float) -> Variant:
	var hit := _brush.pick(_terrain, from, direction)
	# Past the map's edge the brush slides on level, so it comes back in where the pointer does.
	var beyond: Variant = Plane(Vector3.UP, _last_height).intersects_ray(from, direction)
	var at: Variant = hit.get("position", beyond)
	if at != null:
		_last_height = at.y
		_brush.continue_stroke(at, delta)
	return at


func cancel() -> void:
	_brush.cancel_stroke()


func finish() -> void:
	var stroke := _brush.end_stroke()
	if not stroke:
		return
	var context: Object = _scene_root if is_instance_valid(_scene_root) else _data
	var history := Histories.begin(_title, context)
	history.add_do_method(stroke, "redo")
	history.add_undo_method(stroke, "undo")
	history.commit_action(false)
