extends "terrain_case.gd"

const SCRIPTED := """
extends CliffStyle
var terrain
var asked := {}
var mesh := BoxMesh.new()
func _get_piece(pattern: String, cell: Vector2i) -> Mesh:
	asked[cell] = [pattern, terrain.get_cliff_level(Vector3(8, 0, 8))]
	terrain.commit()
	return mesh if pattern == "0010" else null
"""


func dressing_points(terrain: TileTerrain, material) -> Array:
	terrain.commit()
	var points := []
	for mesh in terrain._get_cliff_meshes():
		for surface in mesh.get_surface_count():
			if mesh.surface_get_material(surface) == material:
				points.append_array(mesh.surface_get_arrays(surface)[Mesh.ARRAY_VERTEX])
	return points


func box_round(points: Array) -> AABB:
	return points.reduce(func(box, point): return box.expand(point), AABB(points[0], Vector3.ZERO))


func test_a_tall_plateau_spreads_in_terraces():
	var terrain := add_terrain()
	terrain.set_cliff_level(circle(16, 16, 0.1), 5)
	check_eq(terrain.data.get_level_block(Rect2i(16, 16, 5, 1)), PackedInt32Array([5, 3, 1, 0, 0]))
	terrain.raise_cliff(circle(3, 3, 1), -1, true)
	check_eq(terrain.get_cliff_level(Vector3(3, 0, 3)), 2)
	check_eq(terrain.get_cliff_pattern(Vector3(16.5, 0, 16.5)), "2000")
	check_eq(CliffStyle.get_pattern_set("2000"), CliffStyle.SET_DOUBLE)
	check_eq(CliffStyle.get_pattern_set("2100"), CliffStyle.SET_TRANSITIONAL)


func test_square_corners_reach_the_queries_at_once_and_the_colliders_at_commit():
	var terrain := add_terrain()
	terrain.raise_cliff(rect(8, 8, 4, 4))
	terrain.cliff_styles = [CliffStyle.new()]
	check_eq(height(terrain, 7.6, 7.6), 0.0)
	terrain.cliff_styles[0].corners = CliffStyle.CORNERS_SQUARE
	check_eq(height(terrain, 7.6, 7.6), 1.0)
	await physics_frames(2)
	check_near(collider_height(7.6, 7.61), 1, 0.001)


func test_each_look_is_drawn_with_its_own_style():
	var terrain := add_terrain()
	for _look in 2:
		var style := CliffStyle.new()
		style.wall_material = StandardMaterial3D.new()
		style.ground_material = StandardMaterial3D.new()
		terrain.cliff_styles.append(style)
	terrain.raise_cliff(rect(4, 4, 4, 4), 1)
	terrain.raise_cliff(rect(20, 20, 4, 4), 7)
	var second := terrain.cliff_styles[1]
	check(box_round(dressing_points(terrain, second.wall_material)).end.x < 9)
	check(box_round(dressing_points(terrain, second.ground_material)).position.y > 0.8)
	check(
		box_round(dressing_points(terrain, terrain.cliff_styles[0].wall_material)).position.x > 19
	)
	terrain.set_cliff_look(circle(22, 22, 5), 1)
	check(box_round(dressing_points(terrain, second.wall_material)).end.x > 24)
	check_eq(terrain.get_cliff_look(Vector3(19.5, 0, 22)), 1)


func test_a_script_gives_pieces_and_may_call_back():
	var terrain := add_terrain(Vector2i(9, 9), 2.0)
	var style: CliffStyle = script_of(SCRIPTED).new()
	style.terrain = terrain
	style.mesh.material = StandardMaterial3D.new()
	terrain.cliff_styles = [style]
	terrain.raise_cliff(circle(8, 8, 0.1))
	var box := box_round(dressing_points(terrain, style.mesh.material))
	check_eq(box, AABB(Vector3(6, -1, 6), Vector3(2, 2, 2)))
	check_eq(style.asked.size(), 4)
	check_eq(style.asked[Vector2i(4, 4)], ["1000", 1])
	check(dressing_points(terrain, null).size() > 20, "the other three tiles are rock")
	style.mesh.size.y = 3
	style.emit_changed()
	check_eq(box_round(dressing_points(terrain, style.mesh.material)).size.y, 6.0)


func test_a_kit_takes_named_nodes_wherever_they_stand():
	var root := Node3D.new()
	var piece := MeshInstance3D.new()
	piece.name = "Corner_1000"
	piece.position.x = 50
	piece.mesh = BoxMesh.new()
	var material := StandardMaterial3D.new()
	piece.material_override = material
	root.add_child(piece)
	var kit := CliffKit.new()
	kit.scenes = [scene_of(root)]
	check_eq(kit.get_missing_patterns().size(), 16)
	var terrain := add_terrain(Vector2i(9, 9), 2.0)
	terrain.cliff_styles = [CliffStyle.new()]
	terrain.cliff_styles[0].kit = kit
	terrain.raise(circle(0, 0, 99), 3)
	terrain.raise_cliff(circle(8, 8, 0.1))
	check_eq(
		box_round(dressing_points(terrain, material)),
		AABB(Vector3(6.5, 2.5, 6.5), Vector3(3, 1, 3))
	)


func test_a_kit_takes_a_scene_by_its_file_name_and_warns_of_one_without():
	var kit := CliffKit.new()
	for file in ["cliff_2200.tscn", "cliff.tscn"]:
		var piece := MeshInstance3D.new()
		piece.name = "Piece"
		piece.mesh = BoxMesh.new()
		ResourceSaver.save(scene_of(piece), temp_path(file))
		kit.scenes.append(load(temp_path(file)))
	expect_warning("cliff.tscn")
	check_eq(kit.get_missing_patterns().size(), 16)
	check("2200" not in kit.get_missing_patterns())


func test_the_example_kit_is_whole():
	var style: CliffStyle = load("res://addons/highground/example_kit/masonry_style.tres")
	check_eq(style.kit.get_missing_patterns(), PackedStringArray())


func test_ramps_are_walkable_and_their_sides_and_cliffs_are_not():
	var terrain := add_terrain()
	terrain.raise_cliff(rect(0, 20, 32, 12))
	terrain.set_ramp(rect(10, 18, 2, 2))
	var along := func(z):
		return [9.5, 10.5, 11.5, 12.5].map(func(x): return terrain.is_walkable(Vector3(x, 0, z)))
	check_eq(along.call(19.5), [false, true, true, false])
	check_eq(along.call(17.5), [true, true, true, true])
	check(terrain.is_ramp(Vector3(11, 0, 18.5)))
	terrain.max_walkable_slope = 20
	check_eq(along.call(19.5), [false, false, false, false])
	check_eq(terrain.get_ramp_problem(Vector3(5, 0, 5)), "There is no cliff here.")
	check(not terrain.add_ramp(Vector3(5, 0, 5)))


func test_water_and_its_checks_on_a_moved_terrain():
	var terrain := add_terrain(Vector2i(17, 17), 2.0)
	terrain.position = Vector3(100, 10, 0)
	terrain.add_water(rect(110, 10, 10, 10))
	terrain.add_water(rect(116, 16, 4, 4), true)
	check_near(terrain.get_water_height(Vector3(111, 0, 11)), 8.6, 0.001)
	check_near(terrain.get_water_depth(Vector3(118, 0, 18)), 2.6, 0.001)
	check(is_nan(terrain.get_water_height(Vector3(108.5, 0, 12))))
	check(terrain.is_walkable(Vector3(111, 0, 11)) and not terrain.is_walkable(Vector3(118, 0, 18)))
	var shore := Vector3(108, 0, 12)
	check(terrain.touches_water(shore) and terrain.is_water_boundary(shore))
	check(terrain.is_cliff_edge(shore) and not terrain.is_safe_to_carve(shore))
	terrain.lower_cliff(TerrainRegion.circle(shore, 0.1))
	check_eq(terrain.get_cliff_level(shore), 0)
	terrain.remove_water(circle(116, 16, 99))
	terrain.commit()
	check_eq(terrain.get_height_range(), Vector2(10, 10))
	check(terrain._get_water_meshes().is_empty())


func test_tiles_and_blocks_copy_a_map():
	var terrain := add_terrain()
	terrain.paint_tile(circle(8, 8, 3), 5)
	terrain.paint_tile(circle(8, 8, 2), 2)
	check_eq(terrain.get_tiles(Vector3(8, 0, 8)), PackedInt32Array([2, 5]))
	terrain.erase_tile(circle(8, 8, 1), 2)
	check_eq([8, 10, 11, 12].map(func(x): return terrain.get_layer(Vector3(x, 0, 8))), [5, 2, 5, 0])
	terrain.raise_cliff(rect(20, 0, 12, 12), 3)
	terrain.add_ramp(Vector3(19.5, 0, 5))
	terrain.add_water(circle(8, 24, 4))
	var copy := TileTerrainData.create(Vector2i(33, 33))
	var all := Rect2i(0, 0, 33, 33)
	for kind in ["level", "ramp", "look", "water", "tile"]:
		var before := copy.get_content_hash()
		check_eq(
			copy.call("set_%s_block" % kind, all, terrain.data.call("get_%s_block" % kind, all)), OK
		)
		check(copy.get_content_hash() != before, kind)
	check_eq(copy.get_content_hash(), terrain.data.get_content_hash())
