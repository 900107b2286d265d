extends "res://runner/test_case.gd"
## Pictures of the default look, which xtask compares between the renderers. The sun casts no
## shadows: with them, Compatibility lights every material more brightly.

var camera := Camera3D.new()


func before_each():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(65, 65))
	add_child(terrain)
	terrain.raise(TerrainRegion.circle(Vector3(46, 0, 20), 1.0), 9.0, 12.0)
	terrain.paint_layer(TerrainRegion.circle(Vector3(46, 0, 20), 7.0), 2, 1.0, 4.0)
	terrain.paint_layer(TerrainRegion.circle(Vector3(46, 0, 20), 2.0), 4, 1.0, 4.0)
	terrain.set_cliff_level(TerrainRegion.circle(Vector3(24, 0, 24), 6.0), 3)
	terrain.paint_layer(TerrainRegion.circle(Vector3(42, 0, 38), 4.0), 3, 1.0, 3.0)
	terrain.paint_layer(TerrainRegion.circle(Vector3(27, 0, 37), 4.0), 1, 1.0, 4.0)
	terrain.paint_layer(TerrainRegion.circle(Vector3(29, 0, 37), 2.0), 5, 1.0, 2.0)
	terrain.commit()

	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(Vector3(0.5, -0.8, -0.5))
	add_child(sun)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.5, 0.6, 0.7)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.45, 0.5, 0.55)
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.fov = 50.0
	add_child(camera)


func check_grass_at(picture: Image, point: Vector3) -> void:
	var color := picture.get_pixelv(Vector2i(camera.unproject_position(point)))
	check(color.g > color.r and color.r > color.b, "%s is grass" % color)


func test_from_a_strategy_camera():
	camera.look_at_from_position(Vector3(34, 26, 56), Vector3(34, 0, 30))
	check_grass_at(await screenshot("alike_strategy"), Vector3(35, 0, 30))


func test_from_the_ground():
	camera.look_at_from_position(Vector3(32, 3, 42), Vector3(29, 0, 33))
	check_grass_at(await screenshot("alike_close"), Vector3(34, 0, 30))
