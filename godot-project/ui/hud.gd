extends Control
## What is on the screen in both the skirmish and the map editor, and a page for each.

const PlayPage := preload("play_page.gd")
const EditPage := preload("edit_page.gd")

const NOTICE_SECONDS := 4.0

var _main: Main
var _play_page := PlayPage.new()
var _edit_page := EditPage.new()
var _notice: Label
var _notice_left := 0.0
var _fog_button: Button
var _edit_button: Button


func _process(delta: float) -> void:
	_notice_left -= delta
	_notice.modulate.a = clampf(2.0 * _notice_left, 0.0, 1.0)


func build(main: Main) -> void:
	_main = main
	Widgets.add_page(self, _play_page)
	Widgets.add_page(self, _edit_page)
	_play_page.build(main)
	_edit_page.build(main.map_editor)

	var bar := Widgets.add_panel(self, PRESET_TOP_RIGHT, HBoxContainer.new())
	_fog_button = Widgets.add_button(bar, "Lift fog", _toggle_fog, KEY_V)
	_fog_button.toggle_mode = true
	_edit_button = Widgets.add_button(bar, "Edit map", _toggle_editor, KEY_F2)
	_edit_button.toggle_mode = true
	Widgets.add_button(bar, "Save", _save, KEY_F5)
	Widgets.add_button(bar, "Load", _load, KEY_F6)
	Widgets.add_button(bar, "Menu", func() -> void: main.mode = Main.Mode.MENU, KEY_ESCAPE)

	_notice = Widgets.add_label(self, "", &"Notice")
	Widgets.pin(_notice, PRESET_CENTER_TOP)
	_notice.position.y += 76.0
	for source: Node in [main.orders, main.builder, main.map_editor, _play_page]:
		source.connect("noticed", show_notice)
	main.enemy.wave_sent.connect(show_notice.bind("The enemy is on the move."))
	main.mode_changed.connect(_follow_mode)


func show_notice(text: String) -> void:
	_notice.text = text
	_notice_left = NOTICE_SECONDS


func _follow_mode() -> void:
	visible = _main.mode != Main.Mode.MENU
	_play_page.visible = _main.mode == Main.Mode.PLAY
	_edit_page.visible = _main.mode == Main.Mode.EDIT
	_edit_button.button_pressed = _edit_page.visible
	_fog_button.button_pressed = _main.is_fog_lifted
	_notice_left = 0.0


func _toggle_fog() -> void:
	_main.is_fog_lifted = not _main.is_fog_lifted


func _toggle_editor() -> void:
	_main.mode = Main.Mode.PLAY if _main.mode == Main.Mode.EDIT else Main.Mode.EDIT


func _save() -> void:
	var error := _main.saves.save_game()
	show_notice("Could not save: %s." % error_string(error) if error else "Saved.")


func _load() -> void:
	var error := _main.load_skirmish()
	show_notice(Saves.describe_refusal(error) if error else "Loaded.")
