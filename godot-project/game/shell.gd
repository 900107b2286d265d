class_name Shell
extends MeshInstance3D
## A shot in flight. A direct one follows its target; a lobbed one falls on a place.

const DIRECT_SPEED := 45.0
const LOBBED_SPEED := 22.0
const SCATTER := 1.5
## A lobbed shell shows its team where it fell, even on high ground.
const REVEAL_RADIUS := 7.0
const REVEAL_SECONDS := 4.0

var _battle: Battle
var _kind: PieceKind
var _team: int
var _target: Piece
var _from: Vector3
var _to: Vector3
var _arc_height := 0.0
var _flight_time: float
var _progress := 0.0


func _init(gunner: Piece, from: Vector3, to: Vector3, target: Piece) -> void:
	_battle = gunner.battle
	_kind = gunner.kind
	_team = gunner.team
	_from = from
	_to = to
	position = from
	if _kind.blast_radius > 0.0:
		_to += Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU) * randf() * SCATTER
		_arc_height = 2.0 + 0.3 * from.distance_to(to)
		_flight_time = 0.4 + from.distance_to(to) / LOBBED_SPEED
		add_child(Effects.make_trail())
	else:
		_target = target
		_flight_time = 0.05 + from.distance_to(to) / DIRECT_SPEED
	var radius := 0.3 if _arc_height else 0.18
	mesh = Effects.make_ball(radius, Effects.make_glow(Effects.FIRE[0]))


func _physics_process(delta: float) -> void:
	if is_instance_valid(_target):
		_to = _target.position + Vector3.UP
	_progress += delta / _flight_time
	var rise := 4.0 * _progress * (1.0 - _progress) * _arc_height
	position = _from.lerp(_to, _progress) + Vector3.UP * rise
	if _progress < 1.0:
		return
	queue_free()
	if _kind.blast_radius > 0.0:
		_blast()
	elif is_instance_valid(_target):
		Effects.explode(_battle, _to, 1.0)
		_target.hurt(_kind.damage)


func _blast() -> void:
	Effects.explode(_battle, _to, 0.75 * _kind.blast_radius)
	_battle.craters.dig(_to)
	_battle.fog.reveal(TerrainRegion.circle(_to, REVEAL_RADIUS), REVEAL_SECONDS, _team)
	for piece: Piece in _battle.pieces.duplicate():
		var nearness := 1.0 - maxf(piece.get_gap_to(_to), 0.0) / _kind.blast_radius
		if piece.team != _team and nearness > 0.0:
			piece.hurt(_kind.damage * nearness)
