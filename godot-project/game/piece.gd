class_name Piece
extends Node3D
## What units and buildings share: a team, health, a weapon, and their part in the fog of war.

var battle: Battle
var kind: PieceKind
var team: int
var health: float
var is_selected := false:
	set(value):
		is_selected = value
		_ring.visible = value

## Null if it is unarmed.
var weapon: Weapon

var _model: MeshInstance3D
var _ring: MeshInstance3D
var _revealer := FogRevealer.new()
var _visibility := FogVisibility.new()


func _init(its_battle: Battle, its_kind: PieceKind, its_team: int) -> void:
	battle = its_battle
	kind = its_kind
	team = its_team
	health = kind.health

	_revealer.team = team
	_revealer.radius = kind.sight
	_revealer.eye_levels = kind.eye_levels
	add_child(_revealer)
	_visibility.team = team
	add_child(_visibility)

	_model = kind.make_model(team)
	add_child(_model)
	_ring = Effects.make_ring(kind.radius + 0.4, Color.PALE_GREEN)
	_ring.hide()
	_model.add_child(_ring)
	if kind.reach > 0.0:
		weapon = Weapon.new(self, _model.get_node("Gun"))
		add_child(weapon)


func hurt(damage: float) -> void:
	if health > 0.0:
		health -= damage
		if health <= 0.0:
			_die()


## The metres from its side to a place, seen from above.
func get_gap_to(at: Vector3) -> float:
	return (at - position).slide(Vector3.UP).length() - kind.radius


func save_state() -> Dictionary:
	return {"health": health, "seen_by": _visibility.seen_by}


func load_state(state: Dictionary) -> void:
	health = state.health
	_visibility.seen_by = state.seen_by


func _die() -> void:
	Effects.explode(battle, position + Vector3.UP, 1.0 + kind.radius)
	battle.craters.scorch(position, kind.radius)
	battle.remove(self)
