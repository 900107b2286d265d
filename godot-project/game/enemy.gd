class_name Enemy
extends Node
## Trains units, and every so often sends a wave at the player's base. Its guns obey the fog too.

signal wave_sent

const FIRST_WAVE_SECONDS := 75.0
const WAVE_SECONDS := 55.0
const FIRST_WAVE_SIZE := 3
const MOST_AT_HOME := 5
const HOME_RADIUS := 24.0

@export var battle: Battle

var until_wave := FIRST_WAVE_SECONDS
var waves_sent := 0


func _physics_process(delta: float) -> void:
	var home := battle.get_headquarters(Battle.ENEMY)
	var goal := battle.get_headquarters(Battle.PLAYER)
	if not home or not goal:
		return
	var army := battle.get_units(Battle.ENEMY)
	var reserve := army.filter(
		func(unit: Unit) -> bool: return home.get_gap_to(unit.position) < HOME_RADIUS
	)
	if reserve.size() < MOST_AT_HOME:
		battle.train(Kinds.ARTILLERY if army.size() % 4 == 3 else Kinds.TANK, Battle.ENEMY)

	until_wave -= delta
	if until_wave <= 0.0 and reserve:
		var wave := reserve.slice(0, FIRST_WAVE_SIZE + waves_sent) + army.filter(_is_stranded)
		battle.send(wave, Unit.Order.ATTACK, goal.position)
		until_wave = WAVE_SECONDS
		waves_sent += 1
		wave_sent.emit()


func reset() -> void:
	until_wave = FIRST_WAVE_SECONDS
	waves_sent = 0


## Whether it stopped short in an earlier wave. A way may have opened since.
func _is_stranded(unit: Unit) -> bool:
	var goal := battle.get_headquarters(Battle.PLAYER)
	var was_sent := unit.destination.distance_to(goal.position) < HOME_RADIUS
	return was_sent and unit.order == Unit.Order.NONE
