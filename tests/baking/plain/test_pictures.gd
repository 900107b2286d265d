extends "studio.gd"
## Each picture's name starts with that of the live one that it must match.


func test_the_valley():
	add_scene("valley.scn")
	await shoot("valley+headless")


func test_the_valley_as_a_renderer_baked_it():
	add_scene("valley_%s.tscn" % RenderingServer.get_current_rendering_method())
	await shoot("valley+drawn")


func test_the_fort():
	add_scene("fort.tscn")
	await shoot("fort+headless")


func test_the_valley_as_gltf():
	await shoot_gltf("valley.glb", "foamless")


func test_the_fort_as_gltf():
	await shoot_gltf("fort.gltf", "fort")


func shoot_gltf(file: String, live: String):
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		skip("Compatibility misreads linear vertex colours")
		return
	add_scene(file)
	await shoot(live + "+gltf")
