class_name Battle
extends Node3D
## Holds the pieces and each team's credits, and says when one side has won.

signal ended(winner: int)

const PLAYER := 0
const ENEMY := 1
const MOST_UNITS := 24
const FORMATION_SPACING := 1.9

@export var terrain: TileTerrain
@export var fog: FogOfWarManager
@export var craters: Craters

var pieces: Array[Piece] = []
var units: Array[Unit] = []
var credits := PackedFloat64Array([0.0, 0.0])


func add(kind: PieceKind, team: int, at: Vector3, turn: float) -> Piece:
	var piece: Piece
	if kind.is_building():
		piece = Building.new(self, kind, team)
	else:
		piece = Unit.new(self, kind, team)
		units.append(piece)
	piece.position = at
	piece.rotation.y = turn
	pieces.append(piece)
	add_child(piece)
	return piece


func remove(piece: Piece) -> void:
	pieces.erase(piece)
	if piece is Unit:
		units.erase(piece)
	piece.queue_free()
	if piece.kind == Kinds.HEADQUARTERS:
		ended.emit(1 - piece.team)


## Takes away the pieces, and any shells and smoke.
func clear() -> void:
	pieces.clear()
	units.clear()
	for child in get_children():
		child.free()


## Returns why a team cannot buy a kind, or "".
func get_purchase_problem(kind: PieceKind, team: int) -> String:
	if credits[team] < kind.cost:
		return "%s needs %d credits." % [kind.title, kind.cost]
	if not kind.is_building() and get_units(team).size() >= MOST_UNITS:
		return "An army has at most %d units." % MOST_UNITS
	return ""


## The unit appears at the headquarters, and drives out towards the middle of the map.
func train(kind: PieceKind, team: int) -> void:
	var home := get_headquarters(team)
	if home and not get_purchase_problem(kind, team):
		credits[team] -= kind.cost
		var out := (-home.position).slide(Vector3.UP).normalized()
		out = out.rotated(Vector3.UP, randf_range(-0.7, 0.7))
		var unit: Unit = add(kind, team, home.position + out * 6.0, atan2(-out.x, -out.z))
		unit.give_order(Unit.Order.MOVE, home.position + out * 13.0)


## Sends units to places of their own round `at`, all on its side of any cliff.
func send(group: Array[Unit], order: Unit.Order, at: Vector3) -> void:
	var tries := 0
	for unit in group:
		var place := Vector3.INF
		while not place.is_finite() and tries < 8 * group.size():
			place = _get_formation_place(at, tries)
			tries += 1
		unit.give_order(order, place if place.is_finite() else at)


func get_units(team: int) -> Array[Unit]:
	return units.filter(func(unit: Unit) -> bool: return unit.team == team)


## Null once it has fallen.
func get_headquarters(team: int) -> Piece:
	for piece in pieces:
		if piece.team == team and piece.kind == Kinds.HEADQUARTERS:
			return piece
	return null


## A place on a sunflower's spiral, or Vector3.INF if no unit should stand there.
func _get_formation_place(center: Vector3, index: int) -> Vector3:
	var golden_angle := PI * (3.0 - sqrt(5.0))
	var out := Vector3.FORWARD.rotated(Vector3.UP, index * golden_angle)
	var place := center + out * FORMATION_SPACING * sqrt(index * 1.5)
	place.y = terrain.get_height(place)
	if is_nan(place.y) or terrain.get_cliff_level(place) != terrain.get_cliff_level(center):
		return Vector3.INF
	return place if terrain.is_walkable(place) else Vector3.INF
