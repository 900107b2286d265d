extends "terrain_case.gd"
## A real game over ENet, with each peer in a Godot of its own.

## A sound message that holds all of a flat map of 9 x 9 samples, in 40 bytes.
const FLAT_MAP := (
	"48475359010000000101000000000000000001010028000000000000002800000048474d5001000000"
	+ "09000000090000000000803f0000803f0100000000000000b16017a461b7e487154cb027610506e6"
)

var processes := []


# This runs even if the case fails or times out.
func _exit_tree():
	for process in processes:
		if OS.is_process_running(process.pid):
			OS.kill(process.pid)


func start(title: String) -> Dictionary:
	var project := ProjectSettings.globalize_path("res://")
	var script := "res://headless/network/process.gd"
	var arguments := ["--headless", "--no-header", "--path", project, "--script", script]
	var process := OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	process.merge({"title": title, "output": ""})
	processes.append(process)
	return process


func pause():
	OS.delay_msec(10)
	await frames()


func read(pipe: FileAccess) -> String:
	return pipe.get_buffer(1 << 16).get_string_from_utf8()


func check_complaints(process: Dictionary):
	var complaints := read(process.stderr)
	check(complaints.is_empty(), "%s logged: %s" % [process.title, complaints])


## Calls a method in the process, and returns its result.
func ask(process: Dictionary, request: Array):
	process.stdio.store_line(var_to_str(request).replace("\n", " "))
	while "\n" not in process.output:
		check_complaints(process)
		if not check(OS.is_process_running(process.pid), process.title + " has ended"):
			return null
		await pause()
		process.output += read(process.stdio)
	var line: String = process.output.get_slice("\n", 0)
	process.output = process.output.trim_prefix(line + "\n")
	return str_to_var(line.trim_prefix("@"))[0]


## Waits until the process's state has what `wanted` has, and returns all of it.
func reach(process: Dictionary, wanted: Dictionary) -> Dictionary:
	var state = await ask(process, ["state"])
	while state and wanted.keys().any(func(key): return state[key] != wanted[key]):
		state = await ask(process, ["state"])
	return state


func agree(process: Dictionary, map_hash: int) -> Dictionary:
	return await reach(process, {"hash": map_hash, "is_synchronized": true})


func finish(process: Dictionary):
	process.stdio.store_line("")
	while OS.is_process_running(process.pid):
		await pause()
	check_complaints(process)
	check_eq(OS.get_process_exit_code(process.pid), 0, process.title)


func test_a_server_and_two_clients():
	var server := start("the server")
	var early := start("the early client")
	var late := start("the late client")
	var shipped := TileTerrainData.create(Vector2i(1025, 1025), 0.5)
	add_hills(shipped)
	var path := temp_path("map.bin")
	FileAccess.open(path, FileAccess.WRITE).store_buffer(shipped.to_bytes())
	for process in [server, early]:
		await ask(process, ["load_map", path])
	var port: int = await ask(server, ["serve"])

	# One has the shipped map, and so is sent only a crater.
	var truth: int = await ask(server, ["dig", 10])
	var early_id: int = await ask(early, ["join", port])
	var state := await agree(early, truth)
	check(state.catch_ups.size() == 1 and state.catch_ups[0] < 2048, str(state))
	for x in [20, 32, 40]:
		truth = await ask(server, ["dig", x])
	await agree(early, truth)

	# One joins late with no map at all, while the server digs on.
	var late_id: int = await ask(late, ["join", port])
	for x in range(50, 70):
		truth = await ask(server, ["dig", x])
	state = await agree(late, truth)
	check(state.catch_ups[0] > 3_000_000, str(state))
	await reach(server, {"joined": [early_id, late_id]})

	# One spoils its copy while the server is idle.
	check(await ask(early, ["dig", 90]) != truth)
	await agree(early, truth)

	# One sends a map to the others. Its leaving reaches them after that does.
	var before := await agree(early, truth)
	await ask(late, ["send_to_all", FLAT_MAP])
	await ask(late, ["leave"])
	await reach(late, {"is_synchronized": false})
	check_eq((await reach(server, {"peers": 1})).hash, truth)
	state = await reach(early, {"peers": 1})
	check_eq([state.hash, state.catch_ups], [truth, before.catch_ups])

	# The same bytes from the server do count, and the mismatch that they cause heals.
	await ask(server, ["send_to_all", FLAT_MAP])
	while state and 40 not in state.catch_ups:
		state = await ask(early, ["state"])
	await agree(early, truth)

	# The one that left comes back for what it missed.
	truth = await ask(server, ["dig", 100])
	await ask(late, ["join", port])
	state = await agree(late, truth)
	check(state.catch_ups[-1] < 2048, str(state))

	for process in [late, early, server]:
		await finish(process)
