@tool
extends VBoxContainer
## The control for one entry of SETTINGS in tools.gd.

const Widgets := preload("../widgets.gd")

## What the brush's property is set to.
var value: Variant


func build(_entry: Dictionary) -> void:
	pass


## Called when the terrain or anything about it may have changed.
func show_terrain(_terrain: TileTerrain) -> void:
	pass
