@tool
extends "setting.gd"
## A checkbox.


func build(entry: Dictionary) -> void:
	var box := CheckBox.new()
	box.text = entry.label
	box.tooltip_text = entry.tip
	box.button_pressed = value
	box.toggled.connect(func(is_on: bool) -> void: value = is_on)
	add_child(box)
