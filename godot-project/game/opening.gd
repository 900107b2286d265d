class_name Opening
extends Node
## Sets out the pieces that a skirmish starts with, round markers that can be moved in the editor.

const CREDITS := 600.0
## By their places from a base's marker.
const BASE: Dictionary[Vector3, PieceKind] = {
	Vector3(0, 0, 0): Kinds.HEADQUARTERS,
	Vector3(-9, 0, 7): Kinds.REFINERY,
	Vector3(18, 0, -3): Kinds.TURRET,
	Vector3(3, 0, 18): Kinds.TURRET,
	Vector3(8, 0, 6): Kinds.TANK,
	Vector3(11, 0, 9): Kinds.TANK,
	Vector3(7, 0, 10): Kinds.TANK,
	Vector3(12, 0, 5): Kinds.TANK,
	Vector3(3, 0, 9): Kinds.ARTILLERY,
	Vector3(9, 0, 1): Kinds.ARTILLERY,
}
const GARRISON: Dictionary[Vector3, PieceKind] = {
	Vector3(0, 0, 0): Kinds.TURRET,
	Vector3(5, 0, 3): Kinds.TANK,
	Vector3(-5, 0, 3): Kinds.TANK,
}

@export var battle: Battle
@export var player_base: Marker3D
@export var enemy_base: Marker3D
@export var fort: Marker3D


func set_out() -> void:
	battle.credits = [CREDITS, 0.0]
	_set_out(BASE, Battle.PLAYER, player_base)
	_set_out(BASE, Battle.ENEMY, enemy_base)
	_set_out(GARRISON, Battle.ENEMY, fort)


func _set_out(kinds: Dictionary[Vector3, PieceKind], team: int, marker: Marker3D) -> void:
	for offset in kinds:
		var kind := kinds[offset]
		var at := marker.to_global(offset)
		var turn := marker.rotation.y + PI
		if kind.is_building():
			at = battle.terrain.snap_footprint(at, kind.footprint)
			var building: Building = battle.add(kind, team, at, turn)
			building.claim_ground()
		else:
			at.y = battle.terrain.get_height(at)
			if at.is_finite():
				battle.add(kind, team, at, turn + PI / 4.0)
