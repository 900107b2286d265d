@tool
extends DirectionalLight3D
## Godot's Compatibility renderer makes a light that casts shadows far brighter, so this has an
## energy for each renderer.

@export var energy := 1.5
@export var compatibility_energy := 0.65


func _ready() -> void:
	var is_compatibility := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	light_energy = compatibility_energy if is_compatibility else energy
