extends SceneTree
## One peer of a game, as a process of its own. It reads a call of one of its methods from each line
## of its input, and prints "@" and the result. It ends when the input does.

const Loopback := preload("loopback.gd")

var terrain := TileTerrain.new()
var synchronizer := TerrainSynchronizer.new()
var catch_ups := []
var joined := []
var reader := Thread.new()


func _initialize():
	Engine.max_fps = 100
	terrain.name = "Terrain"
	synchronizer.name = "Synchronizer"
	synchronizer.progressed.connect(on_progressed)
	synchronizer.peer_synchronized.connect(joined.append)
	terrain.add_child(synchronizer)
	# Nothing here needs meshes, and a large map's take long.
	terrain.auto_commit = false
	root.add_child(terrain)
	reader.start(read_calls)


func read_calls():
	var line := OS.read_string_from_stdin()
	while line:
		answer.call_deferred(str_to_var(line))
		line = OS.read_string_from_stdin()
	finish.call_deferred()


func answer(request: Array):
	print("@", var_to_str([callv(request[0], request.slice(1))]).replace("\n", " "))


func finish():
	reader.wait_to_finish()
	quit()


func on_progressed(received: int, total: int):
	if received == total:
		catch_ups.append(total)


func load_map(path: String):
	terrain.data = TileTerrainData.from_bytes(FileAccess.get_file_as_bytes(path))


func serve() -> int:
	var peer := Loopback.server()
	get_multiplayer().multiplayer_peer = peer
	return peer.host.get_local_port()


func join(port: int) -> int:
	get_multiplayer().multiplayer_peer = Loopback.client(port)
	return get_multiplayer().get_unique_id()


func leave():
	# Unlike closing, this first delivers what has been sent.
	get_multiplayer().multiplayer_peer.get_peer(1).peer_disconnect_later()


func dig(x: float) -> int:
	var crater := TerrainRegion.circle(Vector3(x, 0, 32), 2)
	terrain.raise(crater, -1, 2)
	terrain.paint_layer(crater, 1, 0.8, 2)
	terrain.add_prop(0, Vector3(x, 0, 40))
	return terrain.data.get_content_hash()


func send_to_all(hex: String):
	synchronizer.rpc("_receive", hex.hex_decode())


func state() -> Dictionary:
	return {
		"hash": terrain.data.get_content_hash() if terrain.data else 0,
		"is_synchronized": synchronizer.is_synchronized(),
		"catch_ups": catch_ups,
		"joined": joined,
		"peers": get_multiplayer().get_peers().size(),
	}
