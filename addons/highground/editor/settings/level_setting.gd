@tool
extends "number_setting.gd"
## A cliff level. On a CliffMap its range is the grid's.

var _span: Vector2


func build(entry: Dictionary) -> void:
	super(entry)
	_span = Vector2(_slider.min_value, _slider.max_value)


func show_terrain(_terrain: TileTerrain) -> void:
	_limit(_span)


func show_cliff_map(map: CliffMap) -> void:
	_limit(Vector2(0, map.grid.max_level))


func _limit(span: Vector2) -> void:
	_slider.min_value = span.x
	_slider.max_value = span.y
