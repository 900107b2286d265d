@tool
extends "setting.gd"
## A slider. The entry's "range" holds properties of EditorSpinSlider.


func build(entry: Dictionary) -> void:
	var slider := Widgets.number(entry.range)
	slider.value = value
	slider.value_changed.connect(_on_value_changed)
	add_child(Widgets.row(entry.label, slider, entry.tip))


func _on_value_changed(number: float) -> void:
	value = type_convert(number, typeof(value))
