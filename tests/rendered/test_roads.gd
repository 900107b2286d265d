extends "stage.gd"


func add_hills(terrain: TileTerrain):
	var all := TerrainRegion.rect(Rect2(Vector2.ZERO, terrain.get_extent()))
	terrain.shape(
		all,
		func(at): return 3.5 * sin(at.x * 0.11) * cos(at.z * 0.13) + sin(at.x * 0.3 + at.z * 0.2)
	)


func add_road(points: Array) -> TerrainRoad:
	var road := TerrainRoad.new()
	road.curve = Curve3D.new()
	for index in points.size():
		var handle: Vector3 = (
			points[mini(index + 1, points.size() - 1)] - points[maxi(index - 1, 0)]
		)
		road.curve.add_point(points[index], -handle / 5.0, handle / 5.0)
	viewport.add_child(road)
	road.drape()
	return road


func add_part(parent: Node, mesh: PrimitiveMesh, size: Vector3, y: float, color: Color):
	var part := MeshInstance3D.new()
	mesh.size = size
	mesh.material = StandardMaterial3D.new()
	mesh.material.albedo_color = color
	part.mesh = mesh
	part.position.y = y
	parent.add_child(part)


func winding() -> Array:
	var places := [[2, 52], [20, 47], [38, 50], [54, 40], [44, 28], [26, 27], [18, 16], [34, 4]]
	return places.map(func(it): return Vector3(it[0], 0, it[1]))


func test_no_ground_shows_through_a_road_from_above():
	viewport.size = Vector2i(512, 512)
	var terrain := add_even_terrain([GREEN], 33, 2.0)
	add_hills(terrain)
	var road := add_road(winding())
	road.material = StandardMaterial3D.new()
	road.material.albedo_color = RED
	road.auto_apply = false
	var buried := []
	for _turn in 2:
		await frames(3)
		await RenderingServer.frame_post_draw
		var image := viewport.get_texture().get_image()
		var is_green := func(at): return image.get_pixelv(camera.unproject_position(at)).g > 0.5
		buried.append(Array(road.curve.get_baked_points()).slice(5, -5).filter(is_green).size())
		road.apply()
	check(buried[0] > 100 and buried[1] == 0, "buried before and after: %s" % [buried])


func test_a_road_a_house_and_a_hole_in_the_hills():
	viewport.size = Vector2i(1100, 640)
	viewport.msaa_3d = Viewport.MSAA_4X
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(65, 65))
	terrain.data.paint_resolution = 2
	viewport.add_child(terrain)
	add_hills(terrain)
	var road := add_road(winding())
	road.paint_layer = 1
	road.falloff = 5.0
	var plot := TerrainFoundation.new()
	plot.shape = TerrainFoundation.SHAPE_CHILDREN
	plot.paint_layer = 5
	plot.falloff = 6.0
	plot.position = Vector3(30, 1.5, 38)
	plot.rotation.y = 0.2
	add_part(plot, BoxMesh.new(), Vector3(6, 3, 5), 1.5, Color(0.9, 0.85, 0.72))
	add_part(plot, PrismMesh.new(), Vector3(7.6, 2.2, 6.4), 4.1, Color(0.6, 0.25, 0.18))
	viewport.add_child(plot)
	var hole := TerrainHole.new()
	hole.position = Vector3(12, 0, 36)
	viewport.add_child(hole)

	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-38, -55, 0)
	sun.shadow_enabled = true
	viewport.add_child(sun)
	environment.ambient_light_energy = 0.4
	environment.background_color = Color(0.1, 0.12, 0.2)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.fov = 38.0
	camera.look_at_from_position(Vector3(31, 42, 84), Vector3(31, 0, 34))
	var opening := Vector3(12, terrain.get_height(Vector3(12, 0, 36)), 36)
	await frames(3)
	await RenderingServer.frame_post_draw
	var image := viewport.get_texture().get_image()
	image.save_png(run_options["screenshots"].path_join("roads.png"))
	var seen := image.get_pixelv(camera.unproject_position(opening))
	check(seen.b > seen.g, "the hole shows the background, not %s" % seen)
	seen = image.get_pixelv(camera.unproject_position(road.curve.get_point_position(2)))
	check(seen.s < 0.15, "the road is grey, not %s" % seen)
