@tool
extends "setting.gd"
## A slider. The entry's "range" holds properties of EditorSpinSlider.

var _slider: EditorSpinSlider


func build(entry: Dictionary) -> void:
	_slider = Widgets.number(entry.range)
	_slider.value = value
	_slider.value_changed.connect(_on_value_changed)
	add_child(Widgets.row(entry.label, _slider, entry.tip))


func _on_value_changed(number: float) -> void:
	value = type_convert(number, typeof(value))
