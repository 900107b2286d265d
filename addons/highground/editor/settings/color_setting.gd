@tool
extends "setting.gd"
## A swatch that opens a colour picker.

var _swatch := ColorPickerButton.new()


func build(entry: Dictionary) -> void:
	_swatch.color = value
	_swatch.edit_alpha = false
	_swatch.edit_intensity = false
	_swatch.color_changed.connect(func(color: Color) -> void: value = color.clamp())
	add_child(Widgets.row(entry.label, _swatch, entry.tip))


func adopt(new_value: Variant) -> void:
	value = new_value
	_swatch.color = new_value
