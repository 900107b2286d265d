class_name Weapon
extends Node
## Aims a piece's gun and fires it, but only at what the piece's team can see through the fog.

const TURN_RATE := 4.0
const SEARCH_INTERVAL := 0.25

## Whether it has something to shoot at.
var is_engaged := false
var preferred_target: Piece
## The ground to shell whether it is seen or not, or Vector3.INF.
var bombarded := Vector3.INF

var _piece: Piece
var _gun: Node3D
var _target: Piece
var _until_loaded := 0.0
var _until_search := 0.0


func _init(piece: Piece, gun: Node3D) -> void:
	_piece = piece
	_gun = gun


func _physics_process(delta: float) -> void:
	_until_loaded -= delta
	_until_search -= delta
	if _until_search <= 0.0:
		_until_search = SEARCH_INTERVAL
		_target = _find_target()

	var aim := _get_aim()
	is_engaged = aim.is_finite()
	var toward := _piece.to_local(aim) if is_engaged else Vector3.FORWARD
	var angle := atan2(-toward.x, -toward.z)
	_gun.rotation.y = rotate_toward(_gun.rotation.y, angle, TURN_RATE * delta)
	if is_engaged and _until_loaded <= 0.0 and absf(angle_difference(_gun.rotation.y, angle)) < 0.1:
		_fire(aim)


func _get_aim() -> Vector3:
	if bombarded.is_finite():
		return bombarded if _piece.get_gap_to(bombarded) <= _piece.kind.reach else Vector3.INF
	return _target.position if is_instance_valid(_target) else Vector3.INF


func _find_target() -> Piece:
	var nearest: Piece
	var least_gap := _piece.kind.reach
	for other in _piece.battle.pieces:
		var gap := other.get_gap_to(_piece.position)
		if other.team == _piece.team or gap > _piece.kind.reach:
			continue
		if not _piece.battle.fog.is_in_vision(other.position, _piece.team):
			continue
		if is_instance_valid(preferred_target) and other == preferred_target:
			return other
		if gap <= least_gap:
			nearest = other
			least_gap = gap
	return nearest


func _fire(aim: Vector3) -> void:
	_until_loaded = _piece.kind.reload_time
	var muzzle := _gun.to_global(Models.get_muzzle(_piece.kind.shape))
	var target := _target if is_instance_valid(_target) else null
	_piece.battle.add_child(Shell.new(_piece, muzzle, aim, target))
	if _piece.visible:
		Effects.flash(_piece.battle, muzzle)
