extends "plain/studio.gd"
## Pictures of the live maps. The valley is baked again, as a game or an editor that draws bakes it.

const Maps = preload("maps.gd")


func test_the_valley():
	var terrain := Maps.add_valley(self)
	await shoot("valley")
	var path := FOLDER + "valley_%s.tscn" % RenderingServer.get_current_rendering_method()
	check_eq(TerrainBaker.new().bake(terrain, path), OK)
	# glTF has no foam.
	terrain.water_material = ShaderMaterial.new()
	terrain.water_material.shader = load(Maps.ADDON + "shaders/water.gdshader")
	terrain.water_material.set_shader_parameter("foam_reach", 0.0)
	await shoot("foamless")


func test_the_fort():
	Maps.add_fort(self)
	await shoot("fort")
