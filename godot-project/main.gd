class_name Main
extends Node3D
## Switches between the menu, the skirmish and the map editor.

signal mode_changed

enum Mode { MENU, PLAY, EDIT }
enum Stage { NOT_BEGUN, UNDER_WAY, WON, LOST }

## A team with no pieces, which is shown everything. Viewing its fog changes no rule of the game.
const SPECTATOR := 2
## Behind the title, the view sways by this many radians.
const SWAY := 0.3

var mode := Mode.MENU:
	set(value):
		mode = value
		_apply_mode()
var stage := Stage.NOT_BEGUN
var is_fog_lifted := false:
	set(value):
		is_fog_lifted = value
		_apply_mode()

var _title_seconds := 0.0

@onready var battle: Battle = %Battle
@onready var enemy: Enemy = %Enemy
@onready var saves: Saves = %Saves
@onready var camera: StrategyCamera = %Camera
@onready var orders: Orders = %Orders
@onready var builder: Builder = %Builder
@onready var map_editor: MapEditor = %MapEditor


func _ready() -> void:
	battle.ended.connect(_on_battle_ended)
	saves.restarted.connect(map_editor.forget_history)
	saves.start_afresh()
	camera.focus = Vector3(-14, 0, -19)
	camera.distance = 74.0
	camera.turn = SWAY
	camera.settle()
	%Hud.build(self)
	%Menu.build(self)
	mode = Mode.MENU
	battle.fog.update()
	battle.fog.finish_fading()


func _process(delta: float) -> void:
	if stage == Stage.NOT_BEGUN:
		_title_seconds += delta
		camera.turn = SWAY * (1.0 + sin(0.12 * _title_seconds))


func start_skirmish(first_mode: Mode = Mode.PLAY) -> void:
	saves.start_afresh()
	_begin(first_mode)


func load_skirmish() -> Error:
	var error := saves.load_game()
	if not error:
		_begin(Mode.PLAY)
	return error


func _begin(first_mode: Mode) -> void:
	camera.focus = battle.get_headquarters(Battle.PLAYER).position + Vector3(10, 0, 11)
	camera.distance = 62.0
	camera.turn = 0.0
	stage = Stage.UNDER_WAY
	mode = first_mode


func _on_battle_ended(winner: int) -> void:
	if stage != Stage.UNDER_WAY:
		return
	stage = Stage.WON if winner == Battle.PLAYER else Stage.LOST
	mode = Mode.MENU


func _apply_mode() -> void:
	builder.cancel()
	orders.is_aiming = false
	camera.is_steered = mode != Mode.MENU
	# Once it is decided, the battle burns on behind the menu.
	_run(%Game, mode == Mode.PLAY or stage in [Stage.WON, Stage.LOST])
	_run(%Player, mode == Mode.PLAY)
	_run(map_editor, mode == Mode.EDIT)

	var shows_all := is_fog_lifted or mode == Mode.EDIT or stage != Stage.UNDER_WAY
	battle.fog.reveal_all(SPECTATOR)
	battle.fog.view_team = SPECTATOR if shows_all else Battle.PLAYER
	mode_changed.emit()


static func _run(node: Node, is_running: bool) -> void:
	node.process_mode = PROCESS_MODE_INHERIT if is_running else PROCESS_MODE_DISABLED
