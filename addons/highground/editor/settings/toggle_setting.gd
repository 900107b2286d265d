@tool
extends "setting.gd"
## A button with only the entry's "icon". It stands in the row of the setting named by "beside".


func build(entry: Dictionary) -> void:
	var button := Widgets.small_toggle(entry.label, Widgets.icon(entry.icon), entry.tip)
	button.button_pressed = value
	button.toggled.connect(func(is_on: bool) -> void: value = is_on)
	add_child(button)
