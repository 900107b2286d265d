extends "res://runner/test_case.gd"
## A large map with every kind of detail, for the renderers to be compared on.

const VILLAGE = Vector3(1500, 0, 1500)

var camera := Camera3D.new()
var terrain := TileTerrain.new()


func build_land() -> void:
	var noise := TerrainNoise.new()
	noise.height = 330.0
	noise.feature_size = 1300.0
	noise.octaves = 9
	noise.ridged = true
	terrain.collision_enabled = false
	terrain.data = TileTerrainData.from_noise(Vector2i(2049, 2049), noise)
	add_child(terrain)
	terrain.flatten(TerrainRegion.circle(VILLAGE, 110.0), terrain.get_height(VILLAGE), 120.0)
	var rules := TerrainPaintRules.new()
	rules.height_layer = 4
	rules.height_from = 130.0
	rules.height_to = 160.0
	rules.border_noise = 0.6
	terrain.paint_auto(rules)
	for step in 5:
		var at := VILLAGE + Vector3(-25 - step * 14, 0, -10 - step * 22)
		terrain.set_cliff_level(TerrainRegion.circle(at, 9.0), 2)
	terrain.paint_tile(TerrainRegion.rect(Rect2(1497, 1300, 6, 300)), 1)
	var wood := TerrainScatter.new()
	wood.kinds = [0, 1, 2, 4]
	wood.density = 0.3
	wood.avoid_layers = [1, 2, 4]
	terrain.scatter_props(TerrainRegion.circle(VILLAGE, 450.0), wood, 50.0)


func light() -> void:
	camera.far = 5000.0
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.6, 0.75, 0.9)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.5, 0.55, 0.65)
	add_child(camera)
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(Vector3(0.7, -0.6, -0.2))
	add_child(sun)


func test_a_valley_from_the_ground_and_from_the_air():
	time_limit = 600.0
	build_land()
	light()
	var ground := VILLAGE + Vector3.UP * terrain.get_height(VILLAGE)
	var views := {"ground": Vector3(20, 14, 45), "air": Vector3(250, 330, 450)}
	for view in views:
		camera.look_at_from_position(ground + views[view], ground + Vector3(-60, 0, -100))
		# The camera is followed all the same, and software drawing is slow.
		RenderingServer.render_loop_enabled = false
		await frames(3)
		while terrain.is_streaming():
			await frames()
		RenderingServer.render_loop_enabled = true
		var picture := await screenshot("alike_far_" + view)
		var sky := camera.environment.background_color
		check(not picture.get_pixelv(picture.get_size() * 3 / 4).is_equal_approx(sky))
