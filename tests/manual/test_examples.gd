extends "example_case.gd"

const Scenery := preload("res://examples/shared/scenery.gd")


func before_each():
	get_window().size = Vector2i(1152, 648)


func top_of(cell: Vector2i) -> Vector3:
	return on_ground(example.map, example.map.cell_to_world(cell))


## Raises a cell of level ground, leads a ramp up to it, and lowers it again.
func check_cells_can_be_edited(cell: Vector2i):
	var map: CliffMap = example.map
	var ground := top_of(cell).y
	await click(top_of(cell))
	check_near(top_of(cell).y - ground, map.level_height, 0.01, "raised")
	await click(top_of(cell + Vector2i.DOWN), MOUSE_BUTTON_LEFT, true)
	check_eq(map.grid.get_ramp_direction(cell + Vector2i.DOWN), CliffGrid.DIRECTION_NORTH)
	await click(top_of(cell), MOUSE_BUTTON_RIGHT)
	check_near(top_of(cell).y, ground, 0.01, "lowered")


func check_every_ramp_works():
	var grid: CliffGrid = example.map.grid
	for z in grid.size.y:
		for x in grid.size.x:
			var cell := Vector2i(x, z)
			check_eq(grid.is_ramp(cell), grid.is_ramp_flagged(cell), str(cell))


func test_every_example_has_a_case_here():
	for folder in DirAccess.get_directories_at("res://examples"):
		check(folder == "shared" or has_method("test_" + folder), folder)


func test_cliff_map_alone():
	await open("cliff_map_alone")
	check_every_ramp_works()
	await check_cells_can_be_edited(Vector2i(14, 9))
	var summit := top_of(example.POSTS[1])
	check_eq(summit.y, 4.5)
	await until(func(): return example.pawn.position.distance_to(summit) < 1.1)

	var bush: Node3D = example.trees.get_node("Bush9")
	await click(bush.position)
	check_eq(bush.position.y, 3.0, "it rides on its cell")


func test_cliff_map_slopes():
	await open("cliff_map_slopes")
	check_every_ramp_works()
	var cell: Vector2i = example.map.world_to_cell(Vector3(58, 0, 73))
	var unedited: int = example.terrain.data.get_content_hash()
	await check_cells_can_be_edited(cell)
	var edge := top_of(cell) + Vector3.RIGHT * 1.5
	check_eq(example.terrain.get_layer(edge), Scenery.Layer.GRASS)
	await click(top_of(cell))
	check_eq(example.terrain.get_layer(edge), Scenery.Layer.ROCK)
	check_eq(example.terrain.data.get_content_hash(), unedited)


func test_cliff_map_walls():
	await open("cliff_map_walls")
	check_every_ramp_works()
	var cell: Vector2i = example.map.world_to_cell(Vector3(43, 0, 49))
	await check_cells_can_be_edited(cell)
	point_at(top_of(cell))
	for look in [example.Look.MASONRY, example.Look.ROCK]:
		await press(KEY_L)
		check_eq(example.map.grid.get_look(cell), look)


func test_deformers():
	await open("deformers")
	var terrain: TileTerrain = example.terrain
	await press(KEY_R)
	var crater := on_ground(terrain, Vector3(58, 0, 37))
	var pad := on_ground(terrain, Vector3(43, 0, 38))
	await click(crater)
	check_near(terrain.get_height(crater), crater.y - 1.4, 0.05)
	check_eq(terrain.get_layer(crater), Scenery.Layer.DIRT)
	await click(pad, MOUSE_BUTTON_RIGHT)
	check_near(terrain.get_normal(pad), Vector3.UP, 0.001)
	check_eq(terrain.get_layer(pad), Scenery.Layer.PAVING)

	var track: Vector3 = example.ball.position
	await frames(40)
	var rut := terrain.get_height(track)
	check_eq(terrain.get_layer(track), Scenery.Layer.DIRT)
	await press(KEY_R)
	check_near(terrain.get_height(track) - rut, 0.35, 0.02, "the rut's depth")
	check_eq(terrain.get_height(crater), crater.y)


func test_roads():
	await open("roads")
	var terrain: TileTerrain = example.terrain
	var road: TerrainRoad = example.road
	for point in road.curve.get_baked_points():
		check_near(terrain.get_height(point), point.y - 0.1, 0.1, "the road's bed")

	var houses := example.get_child_count()
	await click(road.curve.get_point_position(3))
	check_eq(example.get_child_count(), houses, "none is built on the road")
	var plot := on_ground(terrain, Vector3(104, 0, 88))
	check(terrain.get_normal(plot).y < 0.999, "it starts on a slope")
	var unbuilt := terrain.data.get_content_hash()
	point_at(plot)
	await frames(2)
	check_near(terrain.get_normal(plot), Vector3.UP, 0.001, "the preview")
	check_eq(terrain.data.get_content_hash(), unbuilt)
	await click(plot)
	check_near(terrain.data.get_normal(plot), Vector3.UP, 0.001, "the foundation")
	await click(plot)
	check_eq(example.get_child_count(), houses + 1, "none is built on another")


## As in a change of scene, frames pass between leaving the tree and being freed.
func leave():
	remove_child(example)
	await frames(2)
	example.free()


func test_leaving_the_landscape_while_it_is_made_leaves_no_file():
	for step in ["Raising", "Planting"]:
		await open("landscape")
		var path: String = example.MAP_PATH
		await until(func(): return step in example.note.text)
		await leave()
		check(not FileAccess.file_exists(path), step)


func test_landscape():
	await open("landscape")
	check(example.loading_screen.visible and "%" in example.note.text, example.note.text)
	await until(func(): return not example.loading_screen.visible)
	var made: int = example.terrain.data.get_content_hash()
	await leave()
	await open("landscape")
	check_eq(example.note.text, "Loading")
	await leave()

	await open("landscape")
	var terrain: TileTerrain = example.terrain
	check_eq(terrain.data.get_content_hash(), made, "the second run opens the file")
	await until(func(): return not example.loading_screen.visible)
	var place := on_ground(terrain, Vector3(4750, 0, 3750))
	check(not terrain.is_ready_at(place), "nothing collides without a focus")
	await click(place)
	var boulder: RigidBody3D = example.boulders.get_child(0)
	await physics_frames(150)
	check_near(boulder.position.y - terrain.get_height(boulder.position), 6.0, 2.0)

	var start: float = example.camera.target.z
	await press(KEY_W, 30)
	check(example.camera.target.z < start - 100.0, "the camera travels")


func test_multiplayer():
	await open("multiplayer")
	var host: Node3D = example.host
	var guest: Node3D = example.guest
	var agree := func():
		return (
			guest.synchronizer.is_synchronized()
			and guest.terrain.data.to_bytes() == host.terrain.data.to_bytes()
		)
	await until(agree)

	var asked := on_ground(host.terrain, Vector3(43, 0, 48))
	await click(asked, MOUSE_BUTTON_LEFT, false, guest.camera)
	await until(func(): return guest.terrain.get_height(asked) < asked.y - 1.0 and agree.call())

	await press(KEY_J)
	await until(func(): return host.multiplayer.get_peers().is_empty())
	check_eq(guest.status.text, "Guest: offline")
	var missed := on_ground(host.terrain, Vector3(52, 0, 53))
	await click(missed, MOUSE_BUTTON_LEFT, false, host.camera)
	check_near(host.terrain.get_height(missed), missed.y - 1.1, 0.05)
	check_eq(guest.terrain.get_height(missed), missed.y)
	await press(KEY_J)
	await until(agree)
	check_near(guest.terrain.get_height(missed), missed.y - 1.1, 0.05)
