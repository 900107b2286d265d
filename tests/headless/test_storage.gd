extends "terrain_case.gd"

## The files in frozen/ stand for what people have saved. Never save them again.
const FROZEN_HASH := -8870963063153708370


func edited_terrain() -> TileTerrain:
	var terrain := add_terrain(Vector2i(70, 20), 0.3)
	terrain.data.paint_resolution = 2
	terrain.data.level_height = 1.5
	for _edit in 14:
		edit_at_random(terrain)
	return terrain


func save_scene(terrain: TileTerrain, path: String):
	var scene := PackedScene.new()
	scene.pack(terrain)
	check_eq(ResourceSaver.save(scene, path), OK)


func load_afresh(path: String):
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE_DEEP)


func test_resources_and_scenes_keep_the_map():
	var terrain := edited_terrain()
	var expected := terrain.data.get_content_hash()
	for file in ["map.res", "map.tres"]:
		check_eq(ResourceSaver.save(terrain.data, temp_path(file)), OK)
		check_eq(load_afresh(temp_path(file)).get_content_hash(), expected, file)
	for file in ["level.scn", "level.tscn"]:
		save_scene(terrain, temp_path(file))
		var loaded: TileTerrain = load_afresh(temp_path(file)).instantiate()
		add_child(loaded)
		check_eq(loaded.data.get_content_hash(), expected, file)


func test_frozen_files_open_whole():
	check_eq(load("res://headless/frozen/map_v1.res").get_content_hash(), FROZEN_HASH)
	var terrain: TileTerrain = load("res://headless/frozen/scene_v1.tscn").instantiate()
	add_child(terrain)
	check_eq(terrain.data.get_content_hash(), FROZEN_HASH)
	check_eq([terrain.chunk_size, terrain.collision_layer, terrain.sculpt_range], [16, 6, 2.0])
	check_eq([terrain.palette.layers[0].tiling, terrain.palette.cliff_layer], [3.0, 0])


func test_threads_load_scenes():
	var terrain := edited_terrain()
	terrain.palette = load("res://addons/highground/default_palette/palette.tres")
	var paths := range(4).map(func(index): return temp_path("level%d.tscn" % index))
	for path in paths:
		save_scene(terrain, path)
	for path in paths:
		# With sub-threads, Godot now and then leaks a token of its own, whatever it loads.
		check_eq(ResourceLoader.load_threaded_request(path), OK)
	for path in paths:
		var loaded: TileTerrain = ResourceLoader.load_threaded_get(path).instantiate()
		add_child(loaded)
		check(loaded.data != terrain.data)
		check_eq(loaded.data.get_content_hash(), terrain.data.get_content_hash())


func test_every_truncation_and_bit_flip_is_refused_with_a_message():
	var data := TileTerrainData.create(Vector2i(3, 3))
	data.set_hole_block(Rect2i(1, 1, 1, 1), [1])
	var bytes := data.to_bytes()
	for length in bytes.size():
		expect_error("TileTerrainData.from_bytes: the map is damaged")
		check_eq(TileTerrainData.from_bytes(bytes.slice(0, length)), null)
	for bit in bytes.size() * 8:
		var flipped := bytes.duplicate()
		flipped[bit >> 3] ^= 1 << (bit & 7)
		expect_error("not a Highground map" if bit < 32 else "checksum does not match")
		check_eq(TileTerrainData.from_bytes(flipped), null)


func test_a_damaged_resource_is_locked_and_saved_back_as_it_came():
	var bytes := edited_terrain().data.to_bytes()
	bytes[50] ^= 1
	var text := '[gd_resource type="TileTerrainData" format=3]\n[resource]\n_map = %s\n'
	var file := FileAccess.open(temp_path("damaged.tres"), FileAccess.WRITE)
	file.store_string(text % var_to_str(bytes))
	file.close()

	expect_error("Loading TileTerrainData: the map is damaged")
	var terrain := add_terrain_of(load(temp_path("damaged.tres")))
	expect_error("TileTerrain.raise: the map could not be read")
	terrain.raise(circle(1, 1, 1), 1)
	check_eq(terrain.data.to_bytes(), bytes)


func test_a_frozen_tile_map_opens_whole():
	var terrain: TileTerrain = load("res://headless/frozen/tile_map_v1.tscn").instantiate()
	add_child(terrain)
	check_eq(terrain.data.get_content_hash(), terrain.get_meta("hash"))
	check_eq(terrain.get_prop_transform(terrain.get_meta("prop")).origin, Vector3(3, 0, 14))
	check_eq(terrain.get_prop_blocking(Vector3(3, 0, 14)), TerrainProp.BLOCKS_SIGHT)
	check(terrain.is_ramp(Vector3(11.5, 0, 5.5)))
	check_near(terrain.get_water_depth(Vector3(4, 0, 4)), 0.3, 0.001)
	check_eq(terrain.get_tiles(Vector3(8, 0, 12)), PackedInt32Array([3]))
	var style := terrain.cliff_styles[terrain.get_cliff_look(Vector3(11.5, 0, 1))]
	check_eq([style.corners, style.relief, style.kit.tile_size], [1, 0.25, 4.0])
	check_eq(terrain.get_meta("scatter").kinds, PackedInt32Array([0, 0]))


func test_a_frozen_cliff_map_with_fog_opens_whole():
	var level: Node = load("res://headless/frozen/cliff_map_v1.tscn").instantiate()
	add_child(level)
	var map: CliffMap = level.get_node("Cliffs")
	var fog: FogOfWarManager = level.get_node("Fog")
	check_eq(map.grid.get_content_hash(), level.get_meta("hash"))
	check_eq(map.terrain.get_height(Vector3(9, 0, 9)), 3.0)
	check_eq(map.snap_footprint(Vector3(2.2, 0, 2.2), Vector2i.ONE), Vector3(2.5, 0, 2.5))
	check_eq(fog.load_explored(level.get_meta("explored")), OK)
	fog.update()
	var places := [Vector3(1, 0, 1), Vector3(15, 0, 15), Vector3(9, 0, 9)]
	check_eq(fog.get_states(places, 2), PackedByteArray([2, 1, 0]))
	check(level.get_node("Keep").visible and not level.get_node("Raider").visible)
