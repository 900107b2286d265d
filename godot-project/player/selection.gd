class_name Selection
extends Control
## Selects the player's units by a click or a box. Shift adds to them.

## A shorter drag is a click.
const LEAST_DRAG := 6.0

@export var battle: Battle
@export var camera: StrategyCamera

var _is_dragging := false
var _start: Vector2


func _notification(what: int) -> void:
	if what == NOTIFICATION_DISABLED:
		_is_dragging = false
		queue_redraw()


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if _is_dragging:
		draw_rect(_get_box(), Color(Color.PALE_GREEN, 0.15))
		draw_rect(_get_box(), Color.PALE_GREEN, false, 1.5)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if event.is_action_pressed("select_army"):
		for unit in battle.get_units(Battle.PLAYER):
			unit.is_selected = true
	elif click and click.button_index == MOUSE_BUTTON_LEFT:
		if click.pressed:
			_start = click.position
		elif _is_dragging:
			_select(click.shift_pressed)
		_is_dragging = click.pressed


func get_units() -> Array[Unit]:
	return battle.units.filter(func(unit: Unit) -> bool: return unit.is_selected)


## The piece under the mouse, or null. One that the fog hides cannot be picked.
func pick_piece() -> Piece:
	var from := camera.project_ray_origin(camera.pointer)
	var to := from + camera.project_ray_normal(camera.pointer) * camera.far
	var picked: Piece
	var least_miss := 1.3
	for piece in battle.pieces:
		var middle := piece.position + Vector3.UP * 0.6 * piece.kind.radius
		var nearest := Geometry3D.get_closest_point_to_segment(middle, from, to)
		var miss := nearest.distance_to(middle) / piece.kind.radius
		if piece.visible and miss < least_miss:
			picked = piece
			least_miss = miss
	return picked


func _select(keeps_others: bool) -> void:
	var box := _get_box()
	var clicked := pick_piece() if box.size.length() < LEAST_DRAG else null
	for unit in battle.get_units(Battle.PLAYER):
		var is_ahead := not camera.is_position_behind(unit.position)
		var is_boxed := is_ahead and box.has_point(camera.unproject_position(unit.position))
		unit.is_selected = is_boxed or unit == clicked or (keeps_others and unit.is_selected)


func _get_box() -> Rect2:
	return Rect2(_start, camera.pointer - _start).abs()
