class_name Builder
extends FootprintPreview
## Places a building. This node snaps to the grid and colours each cell; the model and the
## BuildGridOverlay are its children, so they follow.

signal noticed(text: String)

@export var battle: Battle
@export var camera: StrategyCamera

## What is being placed, or null.
var kind: PieceKind

var _ghost: Node3D


func _process(_delta: float) -> void:
	if kind:
		_follow_the_pointer()


func _input(event: InputEvent) -> void:
	if kind and event.is_action_pressed("ui_cancel"):
		cancel()
		get_viewport().set_input_as_handled()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if kind and event.is_action_pressed("turn_building"):
		quarter_turns = (quarter_turns + 1) % 4
	elif kind and click and click.pressed and click.button_index <= MOUSE_BUTTON_RIGHT:
		get_viewport().set_input_as_handled()
		if click.button_index == MOUSE_BUTTON_RIGHT:
			cancel()
		elif _follow_the_pointer() and _build() and not click.shift_pressed:
			cancel()


func begin(new_kind: PieceKind) -> void:
	cancel()
	kind = new_kind
	size = kind.footprint
	_ghost = kind.make_model(Battle.PLAYER)
	var glass := StandardMaterial3D.new()
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glass.vertex_color_use_as_albedo = true
	glass.albedo_color.a = 0.45
	_ghost.propagate_call("set_material_override", [glass])
	add_child(_ghost)
	noticed.emit("Click to build. R turns it, and Shift keeps building.")


func cancel() -> void:
	if kind:
		_ghost.free()
	kind = null
	hide()


## Returns whether there is ground under the pointer.
func _follow_the_pointer() -> bool:
	var hit := camera.pick_ground()
	visible = not hit.is_empty()
	if hit:
		move_to(hit.position)
		_ghost.rotation.y = quarter_turns * PI / 2.0
	return visible


func _build() -> bool:
	var problem := _get_problem()
	if problem:
		noticed.emit(problem)
		return false
	battle.credits[Battle.PLAYER] -= kind.cost
	var building: Building = battle.add(kind, Battle.PLAYER, get_center(), _ghost.rotation.y)
	building.claim_ground()
	return true


func _get_problem() -> String:
	if not battle.fog.is_in_vision(get_center(), Battle.PLAYER):
		return "You can build only where you can see."
	if get_placement() != TileTerrain.PLACEMENT_OK:
		return TileTerrain.describe_placement(get_placement())
	return battle.get_purchase_problem(kind, Battle.PLAYER)
