@tool
extends "setting.gd"
## A slider. The entry's "range" holds properties of EditorSpinSlider.

const NUDGE := 0.05
const NUDGE_FACTOR := 1.2

var _slider: EditorSpinSlider


func build(entry: Dictionary) -> void:
	_slider = Widgets.number(entry.range)
	adopt(value)
	_slider.value_changed.connect(_on_value_changed)
	add_child(Widgets.row(entry.label, _slider, entry.tip))


## A picked height is kept exactly, though the slider rounds it.
func adopt(new_value: Variant) -> void:
	_slider.value = new_value
	value = type_convert(clamp(new_value, _slider.min_value, _slider.max_value), typeof(value))


## One press of a key: `way` is 1 or -1.
func nudge(way: int) -> void:
	var change := (
		_slider.value * (pow(NUDGE_FACTOR, way) - 1.0) if _slider.exp_edit else way * NUDGE
	)
	_slider.value += way * maxf(absf(change), _slider.step)


func _on_value_changed(number: float) -> void:
	value = type_convert(number, typeof(value))
