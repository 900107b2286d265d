@tool
extends "setting.gd"
## A row of icons. The entry's "choices" are values by name.
## The icon for "Circle" of "Shape" is shape_circle.svg.


func build(entry: Dictionary) -> void:
	var buttons := HBoxContainer.new()
	var group := ButtonGroup.new()
	for choice: String in entry.choices:
		var button := Widgets.toggle("%s %s" % [entry.label, choice], choice, group)
		button.button_pressed = entry.choices[choice] == value
		button.pressed.connect(func() -> void: value = entry.choices[choice])
		buttons.add_child(button)
	add_child(Widgets.row(entry.label, buttons, entry.tip))
