extends "terrain_case.gd"
## The baker's switches, progress and refusals. tests/baking tries what it writes.

const GROUPS = {
	"include_ground": "Ground",
	"include_cliffs": "Cliffs",
	"include_roads": "Roads",
	"include_water": "Water",
	"include_props": "Props",
	"include_collision": "Colliders",
	"include_navigation": "Navigation",
}

var baker := TerrainBaker.new()


func test_each_switch_leaves_out_its_part_alone():
	var terrain := add_map()
	for switch in GROUPS:
		baker.set(switch, false)
		var names := baked(terrain).get_children().map(func(it): return str(it.name))
		for group in GROUPS.values():
			check_eq(group in names, group != GROUPS[switch], "%s with no %s" % [group, switch])
		baker.set(switch, true)


func test_without_materials_or_uv2_there_are_none():
	baker.include_materials = false
	baker.include_uv2 = false
	var mesh := first_mesh(baked(add_map()))
	check_eq(mesh.surface_get_material(0), null)
	check_eq(mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_TEX_UV2, 0)
	check_eq(files().keys(), ["map.scn"])


func test_a_disabled_area_is_left_out():
	var terrain := add_map(false)
	terrain.set_area_enabled(Rect2i(20, -5, 99, 99), false)
	var scene := baked(terrain)
	check_eq(first_mesh(scene).get_faces().size(), 20 * 32 * 6)
	var walked: NavigationMesh = scene.get_node("Navigation").navigation_mesh
	check(Array(walked.vertices).all(func(vertex): return vertex.x < 20))
	check_eq(height(terrain, 25, 25), 0.0, "the map itself is whole")


func test_the_texel_size_sets_the_lightmaps():
	var terrain := add_map(false)
	for texel in [1.0, 0.25]:
		baker.lightmap_texel_size = texel
		var hint := Vector2(first_mesh(baked(terrain)).lightmap_size_hint)
		check_near(hint, Vector2.ONE * (32 / texel + 4), 1.0)
	expect_error("lightmap_texel_size is 0, but must be from 0.01 to 64")
	baker.lightmap_texel_size = 0
	expect_error("gltf_texture_size is 1, but must be from 64")
	baker.gltf_texture_size = 1


func test_a_terrain_outside_the_tree_is_baked_where_it_stands():
	var terrain := add_map()
	remove_child(terrain)
	terrain.position = Vector3(5, 6, 7)
	var scene := baked(terrain)
	check_eq(scene.position, terrain.position)
	check(scene.has_node("Roads/Lane"))
	terrain.free()


func test_a_cliff_map_over_a_terrain_bakes_that_terrain():
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(8, 8))
	map.terrain = add_map(false)
	add_child(map)
	for index in 9:
		map.grid.set_level(Vector2i(3 + index % 3, 3 + index / 3), 1)
	var bounds := first_mesh(baked(map)).get_aabb()
	check_near(bounds.size, Vector3(32, 2, 32), 0.01)


func test_a_plain_material_and_scripted_pieces_are_kept():
	var terrain := add_map()
	terrain.material = StandardMaterial3D.new()
	terrain.material.albedo_color = Color.RED
	var script := GDScript.new()
	script.source_code = "extends CliffStyle\nfunc _get_piece(_p, _c): return QuadMesh.new()"
	script.reload()
	terrain.cliff_styles = [script.new()]
	var scene := baked(terrain)
	check_eq(first_mesh(scene).surface_get_material(0).albedo_color, Color.RED)
	terrain.commit()
	var live: int = terrain._get_cliff_meshes().reduce(
		func(n, it): return n + it.get_faces().size(), 0
	)
	check_eq(scene.get_node("Cliffs").get_child(0).mesh.get_faces().size(), live)


func test_a_started_bake_shows_the_map_as_it_was():
	var terrain := add_map(false)
	var ratios := []
	baker.progressed.connect(ratios.append)
	check_eq(baker.start(terrain, temp_path("map.scn")), OK)
	terrain.raise(circle(9, 9, 3), 5.0)
	terrain.free()
	expect_error("a bake is running")
	check_eq(baker.bake(null, ""), ERR_UNCONFIGURED)
	check(baker.is_running())
	check_eq(await baker.finished, OK)
	check(not baker.is_running() and baker.get_progress() == 1.0 and not baker.get_error_message())
	check(ratios.size() > 3 and ratios[-1] == 1.0)
	check(range(1, ratios.size()).all(func(at): return ratios[at] > ratios[at - 1]))
	check_near(first_mesh(opened()).get_aabb().size.y, 0.0, 0.001)


func test_a_baker_that_is_dropped_writes_nothing():
	check_eq(TerrainBaker.new().start(add_map(), temp_path("map.scn")), OK)
	await frames(3)
	check_eq(files(), {})


func test_a_cancelled_bake_changes_no_file():
	var terrain := add_map()
	baked(terrain)
	var before := files()
	terrain.paint_layer(circle(9, 9, 3), 2)
	baker.progressed.connect(_cancel_near_the_end)
	check_eq(baker.bake(terrain, temp_path("map.scn")), ERR_SKIP)
	check_eq(files(), before)


func test_a_failed_bake_leaves_the_old_one_whole():
	var terrain := add_map()
	baked(terrain)
	var before := files()
	terrain.paint_layer(circle(9, 9, 3), 2)
	var path := temp_path("map.scn")
	if OS.get_name() == "Windows":
		FileAccess.set_read_only_attribute(path, true)
	else:
		FileAccess.set_unix_permissions(path, FileAccess.UNIX_READ_OWNER)
	refused(terrain, path, ERR_FILE_CANT_WRITE, "it is read-only")
	check_eq(files(), before)


func test_a_new_bake_removes_only_its_own_old_textures():
	var terrain := add_map()
	terrain.paint_layer(circle(9, 9, 3), 1)
	baked(terrain)
	FileAccess.open(temp_path("map_textures/notes.txt"), FileAccess.WRITE).store_8(1)
	var before := files()
	var cached := load(temp_path("map.scn"))
	terrain.paint_layer(circle(9, 9, 3), 2)
	baker.include_water = false
	check(not baked(terrain).has_node("Water"), "%s is stale" % cached)
	check_eq(files().size(), before.size())
	check(files().has("notes.txt") and not files().has_all(before.keys()))


func test_bad_arguments_are_refused():
	var terrain := add_map(false)
	var path := temp_path("map.scn")
	refused(null, path, ERR_INVALID_PARAMETER, "terrain is null")
	for node in [Node3D.new(), TileTerrain.new(), CliffMap.new()]:
		add_child(node)
	refused(get_child(1), path, ERR_INVALID_PARAMETER, "a TileTerrain or a CliffMap")
	refused(get_child(2), path, ERR_UNCONFIGURED, "has no data")
	refused(get_child(3), path, ERR_UNCONFIGURED, "has no grid")
	refused(terrain, temp_path("map.obj"), ERR_FILE_UNRECOGNIZED, "must end in .scn")
	refused(terrain, temp_path("no/map.glb"), ERR_FILE_BAD_PATH, "its folder does not exist")
	DirAccess.make_dir_absolute(temp_path("folder.glb"))
	refused(terrain, temp_path("folder.glb"), ERR_FILE_CANT_WRITE, "it is a folder")
	scene_file_path = "res://level.tscn"
	refused(terrain, "level.tscn", ERR_ALREADY_IN_USE, "the scene that holds the terrain")
	check_eq(files(), {})


func test_gltf_is_padded_and_needs_a_mesh():
	var terrain := add_map(false)
	baker.gltf_texture_size = 64
	for title in ["a", "ab", "abc", "abcd"]:
		check_eq(baker.bake(terrain, temp_path(title + ".glb")), OK)
		var bytes := FileAccess.get_file_as_bytes(temp_path(title + ".glb"))
		check_eq(
			[bytes.decode_u32(8), bytes.decode_u32(12) % 4, bytes.size() % 4], [bytes.size(), 0, 0]
		)
	baker.include_ground = false
	refused(terrain, temp_path("map.gltf"), ERR_UNCONFIGURED, "there is no mesh to write")


func test_a_map_over_the_limit_is_refused_before_any_work():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(2050, 2049))
	refused(
		terrain, temp_path("map.scn"), ERR_INVALID_PARAMETER, "2049 x 2048 cells, but must be no"
	)
	check_eq(baker.get_progress(), 0.0)
	terrain.free()


func test_another_thread_is_refused():
	var thread := Thread.new()
	expect_error("it needs the main thread")
	thread.start(baker.bake.bind(add_map(false), temp_path("map.scn")))
	check_eq(thread.wait_to_finish(), ERR_UNCONFIGURED)


func add_map(with_features := true) -> TileTerrain:
	var terrain := add_terrain()
	terrain.palette = TileTerrainPalette.new()
	if with_features:
		terrain.raise_cliff(circle(8, 8, 4))
		terrain.add_water(circle(22, 8, 4))
		terrain.add_prop(0, Vector3(8, 0, 18))
		var road := TerrainRoad.new()
		road.name = "Lane"
		road.auto_apply = false
		road.curve = Curve3D.new()
		road.curve.add_point(Vector3(4, 0, 26))
		road.curve.add_point(Vector3(28, 0, 26))
		terrain.add_child(road)
	return terrain


func baked(map: Node3D) -> Node3D:
	check_eq(baker.bake(map, temp_path("map.scn")), OK)
	return opened()


func opened() -> Node3D:
	var scene: Node3D = load(temp_path("map.scn")).instantiate()
	tree_exiting.connect(scene.free)
	return scene


func first_mesh(scene: Node) -> ArrayMesh:
	return scene.get_node("Ground").get_child(0).mesh


func refused(map: Node3D, path: String, code: Error, cause: String):
	expect_error(cause)
	check_eq(baker.bake(map, path), code, cause)
	check(cause in baker.get_error_message() and not baker.is_running(), cause)


## The names of what has been written, hidden drafts too, and their hashes.
func files() -> Dictionary:
	var found := {}
	for path in [temp_path(""), temp_path("map_textures")].filter(DirAccess.dir_exists_absolute):
		var folder := DirAccess.open(path)
		folder.include_hidden = true
		for file in folder.get_files():
			found[file] = FileAccess.get_md5(path.path_join(file))
	return found


func _cancel_near_the_end(ratio: float):
	if ratio > 0.89:
		baker.cancel()
