@tool
extends "setting.gd"
## A swatch that opens a colour picker.


func build(entry: Dictionary) -> void:
	var swatch := ColorPickerButton.new()
	swatch.color = value
	swatch.edit_alpha = false
	swatch.edit_intensity = false
	swatch.color_changed.connect(func(color: Color) -> void: value = color.clamp())
	add_child(Widgets.row(entry.label, swatch, entry.tip))
