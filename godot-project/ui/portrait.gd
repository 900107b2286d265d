extends SubViewport
## Photographs a model once, for a button.


func _init(model: MeshInstance3D) -> void:
	size = Vector2i(128, 128)
	own_world_3d = true
	transparent_bg = true
	render_target_update_mode = UPDATE_ONCE
	add_child(model)

	var bounds := model.get_aabb()
	for part: MeshInstance3D in model.get_children():
		bounds = bounds.merge(part.transform * part.get_aabb())
	var camera := Camera3D.new()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 0.88 * bounds.size.length()
	camera.rotation = Vector3(-0.5, 2.3, 0)
	camera.position = bounds.get_center() + camera.basis.z * 20.0
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.GRAY
	add_child(camera)

	var light := DirectionalLight3D.new()
	light.rotation = Vector3(-0.9, 2.9, 0)
	add_child(light)
