class_name Orders
extends Node
## Orders the selected units: a right click moves or attacks, and artillery can be aimed.

signal noticed(text: String)

@export var battle: Battle
@export var camera: StrategyCamera
@export var selection: Selection

## Whether the next click is where the artillery fires.
var is_aiming := false:
	set(value):
		is_aiming = value
		Input.set_default_cursor_shape(Input.CURSOR_CROSS if value else Input.CURSOR_ARROW)


func _input(event: InputEvent) -> void:
	if is_aiming and event.is_action_pressed("ui_cancel"):
		is_aiming = false
		get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or not click.pressed or click.button_index > MOUSE_BUTTON_RIGHT:
		return
	var hit := camera.pick_ground()
	if is_aiming:
		is_aiming = false
		get_viewport().set_input_as_handled()
		if hit and click.button_index == MOUSE_BUTTON_LEFT:
			_bombard(hit.position)
	elif click.button_index == MOUSE_BUTTON_RIGHT:
		var piece := selection.pick_piece()
		if piece and piece.team != Battle.PLAYER:
			_attack(piece)
		elif hit:
			move_to(hit.position)


func move_to(at: Vector3) -> void:
	var units := selection.get_units()
	if units:
		battle.send(units, Unit.Order.MOVE, at)
		Effects.ping(battle, at, Color.PALE_GREEN)
		if not battle.terrain.is_same_island(units[0].position, at):
			noticed.emit("There is no way there. They will get as near as they can.")


## With no artillery selected, it takes all that the player has.
func begin_aiming() -> void:
	if _get_selected_artillery().is_empty():
		for unit in battle.get_units(Battle.PLAYER):
			unit.is_selected = unit.kind == Kinds.ARTILLERY
	is_aiming = not _get_selected_artillery().is_empty()
	noticed.emit("Click the ground to shell it." if is_aiming else "You have no artillery.")


func _attack(target: Piece) -> void:
	for unit in selection.get_units():
		unit.give_order(Unit.Order.ATTACK, target.position, target)
	Effects.ping(battle, target.position, Color.TOMATO)


func _bombard(at: Vector3) -> void:
	for unit in _get_selected_artillery():
		unit.give_order(Unit.Order.BOMBARD, at)
	Effects.ping(battle, at, Color.ORANGE)


func _get_selected_artillery() -> Array[Unit]:
	return selection.get_units().filter(func(it: Unit) -> bool: return it.kind == Kinds.ARTILLERY)
