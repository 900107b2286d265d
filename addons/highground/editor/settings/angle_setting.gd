@tool
extends "number_setting.gd"
## A slider in degrees, for a property in radians.


func apply(brush: TerrainBrush, property: String) -> void:
	brush.set_indexed(property, deg_to_rad(value))
