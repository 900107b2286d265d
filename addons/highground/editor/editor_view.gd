@tool
## What the plugin does to Godot's 3D views, which have no methods for it.

const Maps := preload("maps.gd")

const VIEW_COUNT := 4
## The render layer of the first view's move gizmo. The other views' follow it.
const GIZMO_LAYER := 27
## One notch of the wheel changes the distance by this share, and stops this many near planes away.
const ZOOM_STEP := 0.08
const NEAREST_ZOOM := 4.0
const FRAMING := Vector3(0.0, 0.8, 0.75)


## The camera of the 3D view that `control` lies over, or null for any other control.
static func camera_of(control: Control) -> Camera3D:
	for index in VIEW_COUNT:
		var view := EditorInterface.get_editor_viewport_3d(index)
		if control and control.get_parent() == view.get_parent().get_parent():
			return view.get_camera_3d()
	return null


## The editor's "Half Resolution" shrinks the camera's viewport, but not the control that shows it.
static func pixel_size(camera: Camera3D) -> float:
	var container := camera.get_viewport().get_parent() as SubViewportContainer
	return container.stretch_shrink if container else 1


## Equal for as long as no view's camera changes.
static func viewpoints() -> Array:
	var found := []
	for index in VIEW_COUNT:
		var camera := EditorInterface.get_editor_viewport_3d(index).get_camera_3d()
		if camera:
			found += [camera.global_transform, camera.projection, camera.size, camera.fov]
	return found


static func show_move_gizmo(is_shown: bool) -> void:
	for index in VIEW_COUNT:
		var camera := EditorInterface.get_editor_viewport_3d(index).get_camera_3d()
		var layer := 1 << (GIZMO_LAYER + index)
		if camera and bool(camera.cull_mask & layer) != is_shown:
			camera.cull_mask ^= layer


## While frozen, the views keep their last pictures and cost nothing to draw.
static func freeze(is_frozen: bool) -> void:
	for index in VIEW_COUNT:
		var view := EditorInterface.get_editor_viewport_3d(index)
		var mode := SubViewport.UPDATE_DISABLED if is_frozen else view.render_target_update_mode
		RenderingServer.viewport_set_update_mode(view.get_viewport_rid(), mode as int)


## Shows the whole map from its south, or as much as the far plane allows.
static func frame(terrain: Node3D) -> void:
	var view := EditorInterface.get_editor_viewport_3d()
	var camera := view.get_camera_3d()
	var extent := Maps.extent(terrain)
	var middle := Maps.corner(terrain) * (Vector3(extent.x, 0.0, extent.y) / 2.0)
	if terrain is TileTerrain:
		# Imported land may lie far above the node.
		var heights: Vector2 = terrain.get_height_range()
		middle.y = (heights.x + heights.y) / 2.0
	var narrowness := maxf(1.0, float(view.size.y) / view.size.x)
	var offset := Maps.corner(terrain).basis * FRAMING * maxf(extent.x * narrowness, extent.y)
	offset = offset.limit_length(camera.far / 2.0)
	# The editor adopts a camera that has been moved, but keeps its own distance to the point that it
	# orbits. Only the wheel sets that: all the way in, and then out.
	_turn_wheel(view, MOUSE_BUTTON_WHEEL_UP, 1e9)
	var ratio := offset.length() / (camera.near * NEAREST_ZOOM)
	_turn_wheel(view, MOUSE_BUTTON_WHEEL_DOWN, (ratio - 1.0) / ZOOM_STEP)
	camera.look_at_from_position(middle + offset, middle)


static func _turn_wheel(view: SubViewport, way: MouseButton, notches: float) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = way
	event.factor = notches
	event.pressed = true
	for surface in view.get_parent().get_parent().get_children():
		if surface is Control:
			surface.gui_input.emit(event)
