extends CanvasLayer
## What an example shows and its controls, at the bottom of the window.

@export var text := ""
@export var controls := ""


func _ready() -> void:
	(%Text as Label).text = text
	(%Controls as Label).text = controls + "   ·   WASD, Q, E, wheel: camera"
