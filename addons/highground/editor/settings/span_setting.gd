@tool
extends "setting.gd"
## Two sliders, for a property with "min_" and one with "max_". Each pushes the other along.
## The entry's "range" holds properties of EditorSpinSlider.

var _least: EditorSpinSlider
var _most: EditorSpinSlider


func build(entry: Dictionary) -> void:
	_least = Widgets.number(entry.range)
	_most = Widgets.number(entry.range)
	_least.value = value[0]
	_most.value = value[1]
	_least.value_changed.connect(func(to: float) -> void: _most.value = maxf(_most.value, to))
	_most.value_changed.connect(func(to: float) -> void: _least.value = minf(_least.value, to))
	for slider: EditorSpinSlider in [_least, _most]:
		slider.value_changed.connect(func(_to: float) -> void: value = [_least.value, _most.value])
	var line := Widgets.row(entry.label, _least, entry.tip)
	_most.size_flags_horizontal = SIZE_EXPAND_FILL
	_most.tooltip_text = entry.tip
	line.add_child(_most)
	add_child(line)


func apply(brush: TerrainBrush, property: String) -> void:
	var name_start := property.rfind(":") + 1
	brush.set_indexed(property.insert(name_start, "min_"), _least.value)
	brush.set_indexed(property.insert(name_start, "max_"), _most.value)
