@tool
extends VBoxContainer
## The control for one entry of the table in settings.gd.

const Widgets := preload("../widgets.gd")

## What the brush's property is set to.
var value: Variant


func build(_entry: Dictionary) -> void:
	pass


## Takes a value from elsewhere than its control.
func adopt(_new_value: Variant) -> void:
	pass


## The row with the label, which has room for small buttons at its end.
func get_row() -> Control:
	return get_child(0)


## Called when the terrain or anything about it may have changed.
func show_terrain(_terrain: TileTerrain) -> void:
	pass


## The same, for a CliffMap that has a grid.
func show_cliff_map(_map: CliffMap) -> void:
	pass


## `property` is a path, such as "radius" or "scatter:density".
func apply(brush: TerrainBrush, property: String) -> void:
	brush.set_indexed(property, value)


## Why no stroke can be made with this value, or "".
func get_problem() -> String:
	return ""
