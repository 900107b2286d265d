extends "res://runner/test_case.gd"
## The same light and cameras for a live map and a baked one. It needs nothing of the addon.

const FOLDER = "res://baked/"
## Where the camera stands and what it looks at.
const VIEWS = {
	"whole": [Vector3(46, 62, 88), Vector3(40, 0, 32)],
	"close": [Vector3(26, 15, 46), Vector3(22, 1, 16)],
}


func shoot(title: String):
	var viewport := SubViewport.new()
	viewport.size = Vector2i(960, 544)
	var camera := Camera3D.new()
	camera.fov = 45
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.2, 0.2, 0.25)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.5, 0.55, 0.65)
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-48, -52, 0)
	viewport.add_child(camera)
	viewport.add_child(sun)
	add_child(viewport)
	get_viewport().disable_3d = true
	for view in VIEWS:
		camera.look_at_from_position(VIEWS[view][0], VIEWS[view][1])
		await frames(2)
		viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
		await RenderingServer.frame_post_draw
		var path: String = run_options["screenshots"].path_join("%s_%s.png" % [title, view])
		check_eq(viewport.get_texture().get_image().save_png(path), OK)
	viewport.free()


func add_scene(file: String) -> Node3D:
	var scene: Node3D = load(FOLDER + file).instantiate()
	add_child(scene)
	return scene
