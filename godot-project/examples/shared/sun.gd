extends DirectionalLight3D


func _ready() -> void:
	# Compatibility lights everything more brightly under a light that casts shadows.
	if shadow_enabled and RenderingServer.get_current_rendering_method() == "gl_compatibility":
		light_energy *= 0.4
