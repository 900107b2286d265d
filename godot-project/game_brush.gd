extends MeshInstance3D
## The editor's brush in a running game, with undo. This node's mesh is its cursor.

const TOOLS: Dictionary[String, int] = {
	"Raise": TerrainBrush.TOOL_HEIGHT_RAISE,
	"Lower": TerrainBrush.TOOL_HEIGHT_LOWER,
	"Cliff up": TerrainBrush.TOOL_CLIFF_UP,
	"Cliff down": TerrainBrush.TOOL_CLIFF_DOWN,
	"Ramp": TerrainBrush.TOOL_RAMP_ADD,
	"Water": TerrainBrush.TOOL_WATER_SHALLOW,
	"Road": TerrainBrush.TOOL_TILE_PAINT,
	"Trees": TerrainBrush.TOOL_PROP_SCATTER,
	"Fell": TerrainBrush.TOOL_PROP_ERASE,
}
const HELP := "WASD walk · Space jump · Drag: %s · 1-9 tool · Wheel size · Z undo · Y redo · F fog"
const DIRT := 1
const TREES: PackedInt32Array = [0, 1, 2]
const CURSOR_WIDTH := 0.15

@export var terrain: TileTerrain
@export var help: Label

var _brush := TerrainBrush.new()
var _keys: String
var _history := UndoRedo.new()
var _cursor := ImmediateMesh.new()


func _ready() -> void:
	mesh = _cursor
	_brush.radius = 3.0
	_brush.layer = DIRT
	_brush.scatter.kinds = TREES
	_brush.scatter.density = 30.0
	_brush.scatter.spacing = 2.5
	_choose_tool(0)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_history.free()


func _process(delta: float) -> void:
	_cursor.clear_surfaces()
	help.text = _keys
	var hit := _pick(get_viewport().get_mouse_position())
	if hit:
		if _brush.is_stroking():
			_brush.continue_stroke(hit.position, delta)
		elif _brush.get_problem(terrain, hit.position):
			help.text = _brush.get_problem(terrain, hit.position) + "\n" + _keys
		_draw_cursor(hit.position)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_on_button(event)
	elif event is InputEventKey and event.is_pressed():
		_on_key(event)


func _on_button(click: InputEventMouseButton) -> void:
	match click.button_index:
		MOUSE_BUTTON_LEFT:
			_end_stroke()
			var hit := _pick(click.position)
			if click.pressed and hit:
				_brush.begin_stroke(terrain, hit.position)
		MOUSE_BUTTON_WHEEL_UP:
			_brush.radius = minf(_brush.radius * 1.06, 16.0)
		MOUSE_BUTTON_WHEEL_DOWN:
			_brush.radius = maxf(_brush.radius / 1.06, 1.0)


func _on_key(key: InputEventKey) -> void:
	var number := key.physical_keycode - KEY_1
	if number in range(TOOLS.size()):
		_choose_tool(number)
	elif key.keycode == KEY_Z:
		_end_stroke()
		_history.undo()
	elif key.keycode == KEY_Y:
		_end_stroke()
		_history.redo()


func _choose_tool(index: int) -> void:
	var title: String = TOOLS.keys()[index]
	_brush.tool = TOOLS[title]
	_keys = HELP % title


func _end_stroke() -> void:
	var stroke := _brush.end_stroke() if _brush.is_stroking() else null
	if stroke:
		_history.create_action("Stroke")
		_history.add_do_method(stroke.redo)
		_history.add_undo_method(stroke.undo)
		_history.commit_action(false)


func _pick(pointer: Vector2) -> Dictionary:
	var camera := get_viewport().get_camera_3d()
	var from := camera.project_ray_origin(pointer)
	return _brush.pick(terrain, from, camera.project_ray_normal(pointer))


func _draw_cursor(at: Vector3) -> void:
	var loop := _brush.get_outline(terrain, at)
	_cursor.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for index in range(-1, loop.size()):
		_cursor.surface_add_vertex(loop[index])
		_cursor.surface_add_vertex(loop[index].move_toward(at, CURSOR_WIDTH))
	_cursor.surface_end()
