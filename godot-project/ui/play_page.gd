extends Control
## The skirmish's part of the HUD: credits, what can be bought, and the controls.

signal noticed(text: String)

const Portrait := preload("portrait.gd")

const FOR_SALE: Array[PieceKind] = [
	Kinds.TANK, Kinds.ARTILLERY, Kinds.WALL, Kinds.TURRET, Kinds.WATCHTOWER, Kinds.REFINERY
]
const CONTROLS: Dictionary[String, String] = {
	"Click, drag": "Select",
	"Space": "Select the army",
	"Right click": "Move or attack",
	"WASD, edges": "Pan",
	"Wheel": "Zoom",
	"Q, E, middle drag": "Turn",
}

var _main: Main
var _credits: Label
var _cards: Dictionary[PieceKind, Button] = {}


func _process(_delta: float) -> void:
	var battle := _main.battle
	_credits.text = "%d credits" % battle.credits[Battle.PLAYER]
	for kind in _cards:
		_cards[kind].modulate.a = 0.45 if battle.get_purchase_problem(kind, Battle.PLAYER) else 1.0


func build(main: Main) -> void:
	_main = main
	var status := Widgets.add_panel(self, PRESET_TOP_LEFT, VBoxContainer.new())
	_credits = Widgets.add_label(status, "", &"Heading")
	var aim := "Destroy the red headquarters in the south-east.\nLow ground cannot see high ground."
	Widgets.add_label(status, aim, &"Hint")

	var shop := Widgets.add_panel(self, PRESET_CENTER_BOTTOM, HBoxContainer.new())
	for kind in FOR_SALE:
		var card := Widgets.add_button(shop, kind.title, _buy.bind(kind), KEY_1 + _cards.size())
		_dress(card, kind.make_model(Battle.PLAYER), "%d credits" % kind.cost, kind.about)
		_cards[kind] = card
	var bombard := Widgets.add_button(shop, "Bombard", _aim, KEY_F)
	var gun := MeshInstance3D.new()
	gun.mesh = Models.make_gun(Models.Shape.ARTILLERY, Battle.PLAYER)
	_dress(bombard, gun, "the ground", "Has artillery shell a place until its next order.")
	Widgets.add_controls(self, CONTROLS)


func _dress(card: Button, model: MeshInstance3D, second_line: String, tip: String) -> void:
	var portrait := Portrait.new(model)
	card.add_child(portrait)
	card.icon = portrait.get_texture()
	card.add_theme_constant_override("icon_max_width", 52)
	card.icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	card.vertical_icon_alignment = VERTICAL_ALIGNMENT_TOP
	card.custom_minimum_size.x = 84.0
	card.theme_type_variation = &"Card"
	card.text += "\n" + second_line
	card.tooltip_text = tip


func _buy(kind: PieceKind) -> void:
	var problem := _main.battle.get_purchase_problem(kind, Battle.PLAYER)
	if problem:
		noticed.emit(problem)
	elif kind.is_building():
		_main.orders.is_aiming = false
		_main.builder.begin(kind)
	else:
		_main.battle.train(kind, Battle.PLAYER)


func _aim() -> void:
	_main.builder.cancel()
	_main.orders.begin_aiming()
