class_name MapEditor
extends MeshInstance3D
## The editor's own brush in a running game, with undo. This node's mesh is its cursor.

signal noticed(text: String)

const CURSOR_WIDTH := 0.2

@export var terrain: TileTerrain
@export var camera: StrategyCamera

var brush := TerrainBrush.new()
var history := UndoRedo.new()

var _cursor := ImmediateMesh.new()


func _ready() -> void:
	mesh = _cursor
	brush.radius = 4.0
	brush.scatter.kinds = Ground.PINES + Ground.OAKS
	brush.scatter.density = 20.0
	brush.scatter.spacing = 2.4


func _notification(what: int) -> void:
	if what == NOTIFICATION_DISABLED:
		_end_stroke()
		_cursor.clear_surfaces()
	elif what == NOTIFICATION_PREDELETE:
		history.free()


func _process(delta: float) -> void:
	_cursor.clear_surfaces()
	var hit := _pick()
	if hit and brush.is_stroking():
		brush.continue_stroke(hit.position, delta)
	if hit and not get_viewport().gui_get_hovered_control():
		_draw_cursor(hit.position)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var hit := _pick()
	if hit and brush.is_stroking():
		brush.continue_stroke(hit.position)
	_end_stroke()
	if hit and click.pressed:
		noticed.emit(brush.get_problem(terrain, hit.position))
		brush.begin_stroke(terrain, hit.position)


func undo() -> void:
	_end_stroke()
	history.undo()


func redo() -> void:
	_end_stroke()
	history.redo()


## For when the map has been replaced.
func forget_history() -> void:
	_end_stroke()
	history.clear_history()


func _end_stroke() -> void:
	var stroke := brush.end_stroke() if brush.is_stroking() else null
	if stroke:
		history.create_action("Stroke")
		history.add_do_method(stroke.redo)
		history.add_undo_method(stroke.undo)
		history.commit_action(false)


func _pick() -> Dictionary:
	var from := camera.project_ray_origin(camera.pointer)
	return brush.pick(terrain, from, camera.project_ray_normal(camera.pointer))


func _draw_cursor(at: Vector3) -> void:
	var color := Color.TOMATO if brush.get_problem(terrain, at) else Color.WHITE
	var loop := brush.get_outline(terrain, at)
	_cursor.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	_cursor.surface_set_color(color)
	for index in range(-1, loop.size()):
		_cursor.surface_add_vertex(loop[index])
		_cursor.surface_add_vertex(loop[index].move_toward(at, CURSOR_WIDTH))
	_cursor.surface_end()

	var ramp := brush.get_preview(terrain, at)
	if ramp:
		_cursor.surface_begin(Mesh.PRIMITIVE_LINES)
		_cursor.surface_set_color(Color.GOLD)
		for point in ramp:
			_cursor.surface_add_vertex(point)
		_cursor.surface_end()
