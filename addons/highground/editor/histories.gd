@tool
## Undo steps that hold strokes or snapshots, which do not outlive their library.

## The undo histories that have such steps, by id. Each is freed when its scene is closed.
static var _histories: Dictionary[int, WeakRef] = {}


## Starts a step for something that has been done already. End it with `commit_action(false)`.
static func begin(title: String, context: Object) -> EditorUndoRedoManager:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(title, UndoRedo.MERGE_DISABLE, context)
	var id := history.get_object_history_id(context)
	_histories[id] = weakref(history.get_history_undo_redo(id))
	return history


## The maps do outlive the library, and their scenes stay marked as unsaved.
static func clear() -> void:
	for id in _histories:
		if _histories[id].get_ref():
			EditorInterface.get_editor_undo_redo().clear_history(id)
	_histories.clear()
