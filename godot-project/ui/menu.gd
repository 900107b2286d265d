extends Control
## The title screen, which is also the pause menu and tells who has won.

const Examples := preload("examples.gd")

const HEADLINES: Dictionary[Main.Stage, Array] = {
	Main.Stage.NOT_BEGUN: ["Highground", "The ground of a strategy game, for Godot."],
	Main.Stage.UNDER_WAY: ["Highground", "The skirmish is paused."],
	Main.Stage.WON: ["Victory", "The red headquarters has fallen."],
	Main.Stage.LOST: ["Defeat", "Your headquarters has fallen."],
}

var _main: Main
var _title: Label
var _subtitle: Label
var _resume: Button
var _load: Button


func build(main: Main) -> void:
	_main = main
	var column := Widgets.add_panel(self, PRESET_CENTER_LEFT, VBoxContainer.new())
	column.custom_minimum_size.x = 290.0
	column.get_parent_control().theme_type_variation = &"MenuPanel"
	column.get_parent_control().position.x = 40.0
	_title = Widgets.add_label(column, "", &"Title")
	_subtitle = Widgets.add_label(column, "", &"Hint")
	column.add_child(HSeparator.new())

	var resume := func() -> void: main.mode = Main.Mode.PLAY
	_resume = Widgets.add_button(column, "Resume", resume, KEY_ESCAPE)
	Widgets.add_button(column, "New skirmish", main.start_skirmish, KEY_ENTER)
	_load = Widgets.add_button(column, "Load the saved game", _load_skirmish)
	Widgets.add_button(column, "Edit the map", _edit)
	_add_examples(column)
	column.add_child(HSeparator.new())
	Widgets.add_button(column, "Quit", get_tree().quit)
	main.mode_changed.connect(_follow_mode)


func _add_examples(column: Control) -> void:
	var scenes := Examples.find()
	if scenes:
		Widgets.add_label(column, "Examples", &"Heading")
	var grid := GridContainer.new()
	grid.columns = 2
	column.add_child(grid)
	for scene in scenes:
		var title := scene.get_file().get_basename().capitalize()
		var open := func() -> void: get_tree().root.add_child(Examples.new(scene))
		Widgets.add_button(grid, title, open).size_flags_horizontal = SIZE_EXPAND_FILL


func _follow_mode() -> void:
	visible = _main.mode == Main.Mode.MENU
	_title.text = HEADLINES[_main.stage][0]
	_subtitle.text = HEADLINES[_main.stage][1]
	_resume.visible = _main.stage == Main.Stage.UNDER_WAY
	_load.visible = FileAccess.file_exists(Saves.PATH)


func _load_skirmish() -> void:
	var error := _main.load_skirmish()
	if error:
		_subtitle.text = Saves.describe_refusal(error)


func _edit() -> void:
	if _main.stage == Main.Stage.UNDER_WAY:
		_main.mode = Main.Mode.EDIT
	else:
		_main.start_skirmish(Main.Mode.EDIT)
