class_name Saves
extends Node
## Saves and loads a skirmish. Of the ground, only what differs from the shipped map is stored.

## The ground and the pieces have been replaced.
signal restarted

const PATH := "user://skirmish.save"

@export var battle: Battle
@export var enemy: Enemy
@export var opening: Opening

var _shipped: TerrainSnapshot


func _ready() -> void:
	# Godot caches the map, so without a copy its craters would outlive this scene.
	battle.terrain.data = battle.terrain.data.duplicate()
	_shipped = battle.terrain.snapshot()


func start_afresh() -> void:
	battle.clear()
	battle.terrain.restore(_shipped)
	battle.fog.reset()
	enemy.reset()
	opening.set_out()
	restarted.emit()


func save_game() -> Error:
	var file := FileAccess.open(PATH, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	var game := {
		"ground": battle.terrain.get_changes_since(_shipped),
		"fog": battle.fog.save_explored(),
		"pieces": battle.pieces.map(_describe),
		"credits": battle.credits,
		"until_wave": enemy.until_wave,
		"waves_sent": enemy.waves_sent,
	}
	return OK if file.store_var(game) else ERR_FILE_CANT_WRITE


## A save that is refused, as one made on another map is, changes nothing.
func load_game() -> Error:
	var file := FileAccess.open(PATH, FileAccess.READ)
	if not file:
		return FileAccess.get_open_error()
	var game: Variant = file.get_var()
	if game is not Dictionary:
		return ERR_FILE_CORRUPT
	var error := battle.terrain.restore_with_changes(_shipped, game.ground)
	if error:
		return error

	battle.clear()
	battle.fog.reset()
	battle.fog.load_explored(game.fog)
	for saved: Dictionary in game.pieces:
		battle.add(Kinds.ALL[saved.kind], saved.team, saved.at, saved.turn).load_state(saved.state)
	battle.credits = game.credits
	enemy.until_wave = game.until_wave
	enemy.waves_sent = game.waves_sent
	restarted.emit()
	return OK


## Why load_game returned `error`, for the player.
static func describe_refusal(error: Error) -> String:
	if error == ERR_FILE_NOT_FOUND:
		return "There is no saved game."
	return "The saved game is damaged, or is from another map."


static func _describe(piece: Piece) -> Dictionary:
	return {
		"kind": Kinds.ALL.find(piece.kind),
		"team": piece.team,
		"at": piece.position,
		"turn": piece.rotation.y,
		"state": piece.save_state(),
	}
