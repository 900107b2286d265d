extends "stage.gd"


func box_of(color: Color) -> BoxMesh:
	var box := BoxMesh.new()
	box.size = Vector3(4, 1, 1)
	box.material = StandardMaterial3D.new()
	box.material.albedo_color = color
	return box


func add_stocked_terrain(prop: TerrainProp) -> TileTerrain:
	var terrain := add_even_terrain([GREY])
	terrain.prop_palette = TerrainPropPalette.new()
	terrain.prop_palette.props = [prop]
	return terrain


func test_a_prop_is_drawn_where_it_stands_turned_and_scaled():
	var prop := TerrainProp.new()
	prop.mesh = box_of(RED)
	var terrain := add_stocked_terrain(prop)
	terrain.position.x = 1
	var id := terrain.add_prop(0, Vector3(8, 0, 8), PI / 2, 2.0)
	await draw()
	check_near(color_at(Vector3(8.5, 0, 11.5)), RED, EXACT)
	check_near(color_at(Vector3(9.5, 0, 8)), GREY, EXACT)
	terrain.raise_cliff(area(0, 0, 20, 20))
	terrain.move_prop(id, Vector3(12, 0, 8))
	await draw()
	check_near(color_at(Vector3(12.5, 0, 11.5)), RED, EXACT)
	check_near(color_at(Vector3(8.5, 0, 11.5)), GREY, EXACT)
	terrain.hide()
	await draw()
	check_eq(count_pixels(BACKGROUND, EXACT), SIDE * SIDE)


func test_every_part_of_a_scene_keeps_its_place_and_material():
	var root := Node3D.new()
	for side in [-1, 1]:
		var part := MeshInstance3D.new()
		part.mesh = box_of(RED)
		part.position.z = side * 2
		if side == 1:
			part.set_surface_override_material(0, box_of(BLUE).material)
		root.add_child(part)
		part.owner = root
	var prop := TerrainProp.new()
	prop.scene = PackedScene.new()
	prop.scene.pack(root)
	root.free()
	add_stocked_terrain(prop).add_prop(0, Vector3(8, 0, 8))
	await draw()
	check_near(color_at(Vector3(8, 0, 6)), RED, EXACT)
	check_near(color_at(Vector3(8, 0, 10)), BLUE, EXACT)


func test_props_past_their_view_distance_are_hidden():
	var prop := TerrainProp.new()
	prop.mesh = box_of(RED)
	add_stocked_terrain(prop).add_prop(0, Vector3(8, 0, 8))
	for distance in [60, 40]:
		prop.view_distance = distance
		await draw()
		check_near(color_at(Vector3(8, 0, 8)), RED if distance > 50 else GREY, EXACT)


func test_the_default_props_show_their_own_colours():
	var terrain := add_even_terrain([GREY])
	terrain.add_prop(0, Vector3(4, 0, 8))
	terrain.add_prop(3, Vector3(12, 0, 8))
	await draw()
	var pine := color_at(Vector3(4.4, 0, 8))
	var autumn := color_at(Vector3(12.4, 0, 8))
	check(pine.g > pine.r + 0.05, "the pine is %s" % pine)
	check(autumn.r > autumn.b + 0.3, "the autumn tree is %s" % autumn)
