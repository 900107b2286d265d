@tool
extends RefCounted
## One stroke, from the press of the button to its step in the undo history.

## The undo histories that hold strokes, by id. Each is freed when its scene is closed.
static var _histories: Dictionary[int, WeakRef] = {}

var _brush: TerrainBrush
var _terrain: TileTerrain
var _data: TileTerrainData
## Says whose history the step belongs in, even when the terrain has been deleted.
var _scene_root: Node
var _title: String
var _last_height: float


## `brush` has begun its stroke at `at`.
func _init(brush: TerrainBrush, terrain: TileTerrain, at: Vector3, title: String) -> void:
	_brush = brush
	_terrain = terrain
	_data = terrain.data
	_scene_root = EditorInterface.get_edited_scene_root()
	_title = title
	_last_height = at.y


## Strokes do not outlive their library. The maps do, and their scenes stay marked as unsaved.
static func clear_histories() -> void:
	for id in _histories:
		if _histories[id].get_ref():
			EditorInterface.get_editor_undo_redo().clear_history(id)
	_histories.clear()


func is_on(terrain: TileTerrain) -> bool:
	return terrain == _terrain and terrain.data == _data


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
	var history := EditorInterface.get_editor_undo_redo()
	var context: Object = _scene_root if is_instance_valid(_scene_root) else _data
	history.create_action(_title, UndoRedo.MERGE_DISABLE, context)
	history.add_do_method(stroke, "redo")
	history.add_undo_method(stroke, "undo")
	var id := history.get_object_history_id(context)
	_histories[id] = weakref(history.get_history_undo_redo(id))
	history.commit_action(false)
