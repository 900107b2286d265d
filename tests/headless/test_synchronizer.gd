extends "terrain_case.gd"
## Peers in one tree, each in a branch with a MultiplayerAPI of its own.

const Loopback := preload("network/loopback.gd")

var branches: Array[NodePath] = []
var port := 0


func _exit_tree():
	get_tree().paused = false
	for path in branches:
		get_tree().get_multiplayer(path).multiplayer_peer = null
		get_tree().set_multiplayer(null, path)


## Returns the synchroniser, with a list of its signals as the metadata "log".
func add_peer(terrain: Node3D) -> TerrainSynchronizer:
	var branch := Node.new()
	add_child(branch)
	branches.append(branch.get_path())
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	var peer := TerrainSynchronizer.new()
	var signals := []
	peer.set_meta("log", signals)
	peer.synchronized.connect(signals.append.bind(true))
	peer.desynchronized.connect(signals.append.bind(false))
	peer.name = "Synchronizer"
	terrain.name = "Terrain"
	terrain.add_child(peer)
	branch.add_child(terrain)
	return peer


func hilly(side := 70) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(side, side))
	rng.seed = 1
	add_hills(terrain.data)
	return terrain


func serve(terrain: Node3D) -> TerrainSynchronizer:
	var peer := add_peer(terrain)
	peer.multiplayer.multiplayer_peer = Loopback.server()
	port = peer.multiplayer.multiplayer_peer.host.get_local_port()
	return peer


func join(terrain: Node3D) -> TerrainSynchronizer:
	var peer := add_peer(terrain)
	peer.multiplayer.multiplayer_peer = Loopback.client(port)
	return peer


func until(condition: Callable):
	while not condition.call():
		OS.delay_msec(2)
		await frames()


func bytes_of(peer: Node) -> PackedByteArray:
	var terrain := peer.get_parent()
	var data = terrain.grid if terrain is CliffMap else terrain.data
	return data.to_bytes() if data else PackedByteArray()


func agree(authority: TerrainSynchronizer, peer: TerrainSynchronizer):
	var truth := bytes_of(authority)
	var id := peer.multiplayer.get_unique_id()
	await until(func(): return authority.is_peer_synchronized(id) and bytes_of(peer) == truth)
	await until(peer.is_synchronized)
	await frames(2)
	check(bytes_of(authority) == truth, "the authority's map was changed")


## The sizes of the catch-ups that `peer` finishes from now on.
func catch_ups_of(peer: TerrainSynchronizer) -> Array:
	var sizes := []
	peer.progressed.connect(func(got, total): sizes.append_array([total] if got == total else []))
	return sizes


func dig(peer: Node, x := 9.0):
	peer.get_parent().raise(circle(x, 9, 2), -1)


func test_offline_then_connected_then_cut_off():
	var server := serve(hilly())
	var client := add_peer(hilly())
	await frames(9)
	dig(client, 30)
	client.flush()
	check(client.is_synchronized(), "offline")
	dig(server)

	client.multiplayer.multiplayer_peer = Loopback.client(port)
	check(not client.is_synchronized(), "connecting")
	var sizes := catch_ups_of(client)
	await client.synchronized
	check(bytes_of(client) == bytes_of(server) and not client.get_parent().needs_commit())
	check(sizes.size() == 1 and sizes[0] < 400, str(sizes))

	server.multiplayer.multiplayer_peer.close()
	await client.desynchronized
	client.multiplayer.multiplayer_peer = null
	await client.synchronized
	check_eq(client.get_meta("log"), [true, false, true, false, true])
	check(bytes_of(client) == bytes_of(server), "it keeps the map")


func test_batches_wait_for_the_interval_or_a_flush_even_while_paused():
	get_tree().paused = true
	var server := serve(hilly())
	var client := join(hilly())
	await agree(server, client)
	var before := bytes_of(client)
	server.interval = 3600
	dig(server)
	for _frame in 30:
		OS.delay_msec(5)
		await frames()
	check(bytes_of(client) == before)
	server.flush()
	await agree(server, client)
	check_eq(client.get_meta("log"), [true])


func test_a_client_s_own_edit_is_undone_without_a_signal():
	var server := serve(hilly())
	var client := join(hilly())
	await agree(server, client)
	dig(client)
	check(client.is_synchronized() and bytes_of(client) != bytes_of(server))
	await agree(server, client)
	check_eq(client.get_meta("log"), [true])


func test_a_building_is_stamped_by_the_server_alone():
	var peers := [serve(hilly()), join(hilly())]
	await agree(peers[0], peers[1])
	var plots := []
	for peer in peers:
		var plot := TerrainFoundation.new()
		plot.terrain = peer.get_parent()
		plot.position = Vector3(20, 5, 20)
		peer.add_sibling(plot)
		plot.auto_apply = plot.multiplayer.is_server()
		plots.append(plot)
	await plots[0].applied
	await agree(peers[0], peers[1])
	check(plots[1].is_applied())


func test_another_map_or_none_is_replaced():
	var server := serve(hilly())
	for terrain in [hilly(20), TileTerrain.new()]:
		var client := join(terrain)
		await agree(server, client)
		terrain.data = null
		await agree(server, client)
		terrain.data = TileTerrainData.create(Vector2i(5, 5))
		await agree(server, client)
		check_eq(terrain.get_extent(), Vector2(69, 69))


func test_the_authority_loads_another_map():
	var server := serve(hilly())
	var client := join(hilly())
	await agree(server, client)
	server.get_parent().data = TileTerrainData.create(Vector2i(12, 12))
	await agree(server, client)
	dig(server)
	await agree(server, client)


func test_a_save_game_loaded_before_the_scene_needs_a_base():
	var terrain := hilly()
	var shipped := terrain.snapshot()
	terrain.raise(circle(9, 9, 2), 3)
	var server := serve(terrain)
	server.add_base(shipped)
	var client := join(hilly())
	var sizes := catch_ups_of(client)
	await agree(server, client)
	check(sizes.size() == 1 and sizes[0] < 400, str(sizes))


func test_a_copy_made_as_the_scene_starts_still_has_its_base():
	var server := serve(hilly())
	server.get_parent().data = server.get_parent().data.duplicate()
	dig(server)
	var client := join(hilly())
	var sizes := catch_ups_of(client)
	await agree(server, client)
	check(sizes.size() == 1 and sizes[0] < 400, str(sizes))


func test_roads_that_every_peer_lays_are_not_sent():
	var terrains := [hilly(), hilly()]
	for terrain in terrains:
		var road := TerrainRoad.new()
		road.curve = Curve3D.new()
		road.curve.add_point(Vector3(2, 1, 8))
		road.curve.add_point(Vector3(60, 1, 50))
		road.terrain = terrain
		terrain.add_child(road)
	var server := serve(terrains[0])
	var bare: TerrainSnapshot = terrains[0].snapshot()
	await frames(20)
	check(terrains[0].get_changes_since(bare).size() > 800, "the road was laid")
	dig(server)
	var client := join(terrains[1])
	var sizes := catch_ups_of(client)
	await agree(server, client)
	check(sizes.size() == 1 and sizes[0] < 400, str(sizes))


func test_the_authority_passes_to_a_client():
	var peers := [serve(hilly()), join(hilly()), join(hilly())]
	dig(peers[0])
	for index in [1, 2]:
		await agree(peers[0], peers[index])
	for peer in peers:
		peer.set_multiplayer_authority(peers[1].multiplayer.get_unique_id())
	dig(peers[1], 20)
	dig(peers[0], 30)
	for index in [0, 2]:
		await agree(peers[1], peers[index])


func test_a_cliff_map():
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(70, 8), 5)
	var server := serve(map)
	var client := join(CliffMap.new())
	await agree(server, client)
	map.grid.set_level(Vector2i(3, 3), 2)
	await agree(server, client)
	check_eq(height(client.get_parent(), 3.5, 3.5), 4.0)

	var stranger := join(hilly())

	expect_error("was refused: the map is a CliffMap's, but this is a TileTerrain")
	# The reply to a later edit comes after the stranger has had its own.
	await until(func(): return server.multiplayer.get_peers().size() == 2)
	for level in 10:
		map.grid.set_level(Vector2i(5, 5), level % 2 + 1)
		await agree(server, client)
		check(not stranger.is_synchronized())


func test_a_terrain_that_is_not_the_parent():
	var server := serve(hilly())
	var client := join(Node3D.new())
	expect_error("TerrainSynchronizer: There is no terrain")
	await until(func(): return client.multiplayer.get_peers().size() == 1)
	await frames(5)
	var terrain := add_terrain()
	client.terrain = terrain
	await client.synchronized
	check(terrain.data.to_bytes() == bytes_of(server))


func test_bad_settings():
	var peer := add_peer(hilly(9))
	expect_error("TerrainSynchronizer.interval: interval is -1")
	peer.interval = -1
	expect_error("TerrainSynchronizer.terrain: terrain is a Node3D")
	var other := Node3D.new()
	add_child(other)
	peer.terrain = other
	expect_error("TerrainSynchronizer.add_base: snapshot is null")
	peer.add_base(null)
	check_eq([peer.interval, peer.terrain, peer.is_peer_synchronized(1 << 40)], [0.05, null, false])


func test_peers_with_the_same_large_file_are_sent_only_the_edits():
	var path := temp_path("large.terrain")
	var data := TileTerrainData.create(Vector2i(32769, 32769))
	data.set_height_block(Rect2i(30000, 30000, 2, 1), [3.0, 3.0])
	data.save_file(path)
	var terrains := [TileTerrain.new(), TileTerrain.new()]
	for terrain in terrains:
		terrain.data = TileTerrainData.load_file(path)
	serve(terrains[0])
	terrains[0].raise(circle(30000, 30000, 5), 2)
	await until(join(terrains[1]).is_synchronized)
	check_eq(height(terrains[1], 30000, 30000), 5.0)
	terrains[0].raise(circle(9, 32000, 5), 1)
	await until(func(): return height(terrains[1], 9, 32000) == 1)
	check_eq(terrains[1].data.get_content_hash(), terrains[0].data.get_content_hash())
