extends "terrain_case.gd"


func add_hilly_terrain() -> TileTerrain:
	var data := TileTerrainData.create(Vector2i(100, 100), 0.5)
	add_hills(data)
	return add_terrain_of(data)


func add_cliff_map() -> CliffMap:
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(70, 8))
	map.level_height = 3
	add_child(map)
	return map


func test_a_twin_follows_by_deltas():
	var terrain := add_hilly_terrain()
	var twin := add_terrain_of(TileTerrainData.from_bytes(terrain.data.to_bytes()))
	for _round in 12:
		var before := terrain.snapshot()
		for _edit in 3:
			edit_at_random(terrain)
		terrain.add_prop(0, random_place(terrain))
		check_eq(twin.apply_changes(terrain.get_changes_since(before)), OK)
		check(twin.data.to_bytes() == terrain.data.to_bytes())
		twin.commit()
	terrain.commit()
	check(shapes(twin) == shapes(terrain), "the colliders follow")


func test_a_painted_crater_on_a_page_corner_is_small():
	var terrain := add_hilly_terrain()
	var before := terrain.snapshot()
	terrain.raise(circle(32, 32, 2), -1.5, 2)
	terrain.paint_layer(circle(32, 32, 2), 1, 0.8, 2)
	var size := terrain.get_changes_since(before).size()
	check(size > 200 and size < 2000, "it takes %d bytes" % size)


func test_no_changes_change_nothing():
	var terrain := add_hilly_terrain()
	var changes := terrain.get_changes_since(terrain.snapshot())
	var signals := []
	terrain.data.changed.connect(signals.append.bind(1))
	check_eq([changes.size(), terrain.apply_changes(changes), signals], [57, OK, []])


func test_settings_and_size_are_carried():
	var terrain := add_hilly_terrain()
	var twin := add_terrain_of(terrain.data.duplicate())
	var other := add_terrain(Vector2i(70, 9))
	for change in [
		terrain.data.set_cell_size.bind(2),
		terrain.data.set_level_height.bind(3),
		terrain.data.set_paint_resolution.bind(2),
		terrain.restore.bind(other.snapshot()),
	]:
		terrain.paint_layer(circle(9, 9, 4), 2, 0.5, 3)
		change.call()
		check_eq(twin.apply_changes(terrain.get_changes_since(twin.snapshot())), OK)
		check(twin.data.to_bytes() == terrain.data.to_bytes())
	check_eq(twin.get_extent(), Vector2(69, 8))


func test_a_save_game_loads_at_any_time():
	var terrain := add_hilly_terrain()
	var shipped := terrain.snapshot()
	terrain.raise(circle(9, 9, 3), 2)
	var saved := terrain.get_changes_since(shipped)
	var hash_when_saved := terrain.data.get_content_hash()
	terrain.set_hole(circle(20, 20, 2))
	var hash_since := terrain.data.get_content_hash()
	expect_error("TileTerrain.restore_with_changes: the delta is damaged")
	check_eq(terrain.restore_with_changes(shipped, saved.slice(0, -1)), ERR_FILE_CORRUPT)
	check_eq(terrain.data.get_content_hash(), hash_since)
	check_eq(terrain.restore_with_changes(shipped, saved), OK)
	check_eq(terrain.data.get_content_hash(), hash_when_saved)


func test_a_save_game_keeps_a_crater_in_a_road():
	var saved := PackedByteArray()
	var hashes := []
	for _session in 2:
		rng.seed = 1
		var terrain := add_hilly_terrain()
		var road := TerrainRoad.new()
		road.curve = Curve3D.new()
		road.curve.add_point(Vector3(2, 1, 8))
		road.curve.add_point(Vector3(40, 1, 8))
		terrain.add_child(road)
		var shipped := terrain.snapshot()
		if saved:
			check_eq(terrain.restore_with_changes(shipped, saved), OK)
		await road.applied
		if not saved:
			terrain.raise(circle(20, 8, 2), -1)
			saved = terrain.get_changes_since(shipped)
		hashes.append(terrain.data.get_content_hash())
		await frames()
		terrain.free()
	check_eq(hashes[1], hashes[0])


func test_a_cliff_map_s_delta_is_of_its_grid_alone():
	var map := add_cliff_map()
	var twin := add_cliff_map()
	twin.terrain = add_terrain()
	var ground := twin.terrain.data.get_content_hash()
	var before := map.snapshot()
	map.grid.max_level = 4
	map.grid.resize(Vector2i(66, 9))
	map.grid.set_level(Vector2i(3, 3), 2)
	var changed := []
	twin.grid.cells_changed.connect(changed.append)
	check_eq(twin.apply_changes(map.get_changes_since(before)), OK)
	check(twin.grid.to_bytes() == map.grid.to_bytes())
	check_eq([twin.grid.max_level, changed.size()], [4, 1])
	check_eq(twin.get_cliff_level(Vector3(3.5, 0, 3.5)), 2)
	check_eq(twin.terrain.data.get_content_hash(), ground)


func test_refusals():
	var terrain := add_terrain()
	var map := add_cliff_map()
	var before := terrain.snapshot()
	terrain.raise(circle(9, 9, 3), 2)
	var changes := terrain.get_changes_since(before)
	expect_error("apply_changes: the delta was made for another base: the map is already")
	check_eq(terrain.apply_changes(changes), ERR_INVALID_DATA)
	terrain.raise(circle(9, 9, 3), 2)
	var kept := terrain.data.get_content_hash()
	var flipped := changes.duplicate()
	flipped[60] ^= 1
	var huge := PackedByteArray()
	huge.resize((256 << 20) + 1)
	for refusal in [
		[changes, ERR_INVALID_DATA, "with the hash %d" % before.get_content_hash()],
		[flipped, ERR_FILE_CORRUPT, "its checksum does not match"],
		[PackedByteArray(), ERR_FILE_CORRUPT, "the delta is damaged: it is cut short"],
		[terrain.data.to_bytes(), ERR_FILE_CORRUPT, "the bytes are not a Highground delta"],
		[huge, ERR_OUT_OF_MEMORY, "the limit of 256 MiB"],
		[map.get_changes_since(map.snapshot()), ERR_INVALID_PARAMETER, "is a CliffMap's"],
	]:
		expect_error(refusal[2])
		check_eq(terrain.apply_changes(refusal[0]), refusal[1], refusal[2])
	check_eq(terrain.data.get_content_hash(), kept)

	expect_error("CliffMap.apply_changes: the delta is a TileTerrain's, but this is a CliffMap")
	check_eq(map.apply_changes(changes), ERR_INVALID_PARAMETER)
	expect_error("CliffMap.get_changes_since: snapshot is a TileTerrain's")
	check(map.get_changes_since(before).is_empty())
	expect_error("TileTerrain.get_changes_since: snapshot is null")
	check(terrain.get_changes_since(null).is_empty())
	expect_error("TileTerrain.apply_changes: the terrain has no data")
	check_eq(add_terrain_of(null).apply_changes(changes), ERR_UNCONFIGURED)
