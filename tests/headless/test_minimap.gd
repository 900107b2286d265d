extends "terrain_case.gd"

const RED = Color(0.8, 0.2, 0.2)
const GREEN = Color(0.2, 0.8, 0.2)


func test_it_shows_each_layers_mean_colour():
	var terrain := add_terrain(Vector2i(65, 33))
	var stripes := Image.create_empty(2, 1, false, Image.FORMAT_RGBA8)
	stripes.set_pixel(0, 0, Color(1, 0.6, 0, 0))
	stripes.set_pixel(1, 0, Color(0.6, 0.2, 0, 1))
	var sheet := Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	sheet.fill(Color(1, 1, 1, 0))
	sheet.fill_rect(Rect2i(0, 0, 2, 2), Color.BLUE)
	var layers := colour(terrain, [GREEN, Color(0.5, 1, 1), Color.WHITE])
	layers[1].albedo = ImageTexture.create_from_image(stripes)
	layers[2].tile_sheet = ImageTexture.create_from_image(sheet)
	terrain.paint_layer(circle(16, 16, 5), 1)
	terrain.paint_tile(circle(48, 16, 5), 2)
	var minimap := add_minimap(terrain)
	check_eq(minimap.get_image().get_size(), Vector2i(256, 128))
	check_near(shown(minimap, 32, 16), GREEN, 0.01)
	check_near(shown(minimap, 16, 16), Color(0.4, 0.4, 0), 0.01, "a texture times its colour")
	check_near(shown(minimap, 48, 16), Color.BLUE, 0.01, "a sheet, without its gaps")

	terrain.palette.tint = Color(1, 0.5, 1)
	check_near(shown(minimap, 32, 16), Color(0.2, 0.4, 0.2), 0.01, "the tint")


func test_it_shows_the_colour_map_under_the_layers_and_the_normal_map():
	var terrain := add_terrain()
	colour(terrain, [GREEN, Color.BLUE])
	terrain.paint_layer(circle(8, 8, 3), 1)
	var minimap := add_minimap(terrain)
	check_near(shown(minimap, 16, 8), GREEN, 0.01)
	terrain.paint_color(rect(0, 0, 32, 16), RED)
	check_near(shown(minimap, 16, 8), RED, 0.01)
	check_near(shown(minimap, 8, 8), Color.BLUE, 0.01)
	terrain.color_map_tint = 0.5
	check_near(shown(minimap, 8, 8), RED.lerp(Color.BLUE, 0.5), 0.01)
	var north_west := range(16).map(func(_texel): return Vector3(-1, 2, -1))
	terrain.data.set_normal_block(Rect2i(14, 22, 4, 4), north_west)
	check(shown(minimap, 16, 24).g > GREEN.g + 0.1, "it faces the light")


func test_the_default_palette_and_props_show():
	var terrain := add_terrain()
	var minimap := add_minimap(terrain)
	var grass := shown(minimap, 8, 8)
	check(grass.g > grass.r + 0.05 and grass.g > grass.b + 0.1, "grass is green")
	terrain.add_prop(0, Vector3(8, 0, 8))
	terrain.add_prop(6, Vector3(20, 0, 8))
	check(shown(minimap, 8, 8).v < 0.7 * grass.v, "a pine is dark")
	check_eq(shown(minimap, 20, 8), grass, "a bush blocks nothing")


func test_edits_leave_it_equal_to_a_fresh_one():
	var terrain := add_terrain(Vector2i(90, 70), 0.5)
	var minimap := add_minimap(terrain)
	var before := minimap.get_image()
	for _edit in 40:
		edit_at_random(terrain)
		await frames()
	check(minimap.get_image().get_data() != before.get_data())
	check(minimap.get_image().get_data() == add_minimap(terrain).get_image().get_data())


func test_positions_on_a_moved_and_turned_map():
	var terrain := add_terrain(Vector2i(21, 41), 2.0)
	add_hills(terrain.data)
	var minimap := add_minimap(terrain)
	terrain.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(100, 5, -30))
	check_eq(minimap.get_map_rect(), Rect2(50, 0, 100, 200))
	check_near(minimap.world_to_minimap(terrain.position), Vector2(50, 0), 0.001)
	var corner := terrain.to_global(Vector3(40, 0, 0))
	check_near(minimap.world_to_minimap(corner), Vector2(150, 0), 0.001)
	corner.y = terrain.get_height(corner)
	check_near(minimap.minimap_to_world(Vector2(190, -9)), corner, 0.001, "it stops at the edge")
	for _place in 20:
		var at := random_place(terrain)
		at.y = terrain.get_height(at)
		var point := minimap.world_to_minimap(at)
		check_near(minimap.minimap_to_world(point), at, 0.001)
		check_near(minimap.get_map_transform() * Vector2(at.x, at.z), point, 0.001)


func test_clicks_and_drags_name_the_ground():
	var viewport := SubViewport.new()
	add_child(viewport)
	var terrain := add_terrain(Vector2i(41, 21))
	terrain.set_cliff_level(circle(10, 10, 4), 2)
	# A script's own input handler must not silence the signals.
	var minimap: TerrainMinimap = (
		script_of("extends TerrainMinimap\nfunc _gui_input(_e): pass").new()
	)
	minimap.terrain = terrain
	minimap.position = Vector2(30, 30)
	minimap.size = Vector2(200, 200)
	viewport.add_child(minimap)
	var heard := []
	minimap.pressed.connect(func(at, button): heard.append([minimap.world_to_minimap(at), button]))
	minimap.dragged.connect(func(at, button): heard.append([at, button]))

	move(viewport, Vector2(80, 130), 0)
	click(viewport, Vector2(80, 130), MOUSE_BUTTON_RIGHT, true)
	move(viewport, Vector2(85, 130), MOUSE_BUTTON_MASK_RIGHT)
	move(viewport, Vector2(400, 130), MOUSE_BUTTON_MASK_RIGHT)
	click(viewport, Vector2(400, 130), MOUSE_BUTTON_RIGHT, false)
	move(viewport, Vector2(80, 130), 0)
	check_eq(heard, [[Vector2(50, 100), 2], [Vector3(11, 2, 10), 2], [Vector3(40, 0, 10), 2]])

	heard.clear()
	for is_pressed in [true, false]:
		click(viewport, Vector2(80, 130), MOUSE_BUTTON_WHEEL_UP, is_pressed)
	click(viewport, Vector2(80, 40), MOUSE_BUTTON_LEFT, true)
	check(not viewport.is_input_handled(), "a click beside the map passes through")
	move(viewport, Vector2(80, 130), MOUSE_BUTTON_MASK_LEFT)
	check_eq(heard, [])


func test_the_outline_is_what_the_camera_sees():
	var terrain := add_terrain(Vector2i(101, 101))
	terrain.transform = Transform3D(Basis(Vector3.UP, 2.0), Vector3(7, 3, 9))
	terrain.raise(circle(0, 0, 999), 12.0)
	var minimap := add_minimap(terrain)
	var camera := Camera3D.new()
	add_child(camera)
	minimap.camera = camera
	var middle := terrain.to_global(Vector3(50, 12, 50))
	camera.fov = 40
	camera.look_at_from_position(middle + Vector3(0, 20, 12), middle)
	var outline := Array(minimap.get_camera_outline())
	check_eq(outline.size(), 4)
	for corner in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
		var way := camera.project_ray_normal(corner * get_viewport().get_visible_rect().size)
		var point := minimap.world_to_minimap(terrain.raycast(camera.position, way).position)
		check_near(outline.map(point.distance_to).min(), 0.0, 0.05)

	camera.look_at_from_position(middle + Vector3.UP, middle + Vector3(9, 1, 0))
	check(minimap.get_camera_outline().size() > 2, "at the horizon")
	for point in minimap.get_camera_outline():
		check(minimap.get_map_rect().grow(0.01).has_point(point))
	camera.rotation.x = 1.2
	check_eq(minimap.get_camera_outline().size(), 0, "at the sky")
	camera.free()
	await frames(2)
	check_eq(minimap.camera, null)


func test_the_terrain_may_go_and_come():
	var terrain := add_terrain()
	var minimap := add_minimap(terrain)
	var texture := minimap.get_texture()
	terrain.data = TileTerrainData.create(Vector2i(32769, 8193))
	terrain.get_parent().remove_child(terrain)
	await frames(2)
	check_eq(texture.get_size(), Vector2(256, 64), "the largest map costs no more")
	terrain.free()
	await frames(2)
	check_eq(minimap.terrain, null)
	check_eq(texture.get_size(), Vector2.ONE)
	check_eq(minimap.get_image().get_pixel(0, 0).a, 0.0)
	check_eq(minimap.get_map_rect(), Rect2())
	minimap.terrain = add_terrain()
	await frames(2)
	check_eq(texture.get_size(), Vector2(256, 256))
	check_eq(minimap.get_texture(), texture)


func test_it_shows_the_viewed_teams_fog():
	var terrain := add_terrain(Vector2i(65, 33))
	colour(terrain, [GREEN])
	terrain.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(0, 0, 64))
	var fog := add_fog(terrain)
	fog.hidden_color = Color.BLUE
	fog.explored_color = Color(RED, 0.5)
	var minimap := add_minimap(null)
	minimap.fog = fog
	check_eq(shown(minimap, 10, 10), Color.BLUE)
	for z in [10, 30]:
		fog.set_viewers(0, [Vector3(10, 0, z)], [6])
		fog.set_viewers(1, [Vector3(24, 0, 50)], [6])
		await frames(90)
	check_near(shown(minimap, 10, 10), GREEN.lerp(RED, 0.5), 0.015, "explored")
	check_near(shown(minimap, 10, 30), GREEN, 0.01, "visible")
	check_eq(shown(minimap, 24, 50), Color.BLUE, "another team's")
	fog.view_team = 1
	check_eq(shown(minimap, 10, 30), Color.BLUE)
	check_near(shown(minimap, 24, 50), GREEN, 0.01)
	fog.hidden_color = Color.BLACK
	check_eq(shown(minimap, 10, 30), Color.BLACK)


func test_a_cliff_map_and_its_fog_are_in_their_places():
	var grid := WorldGrid.new()
	grid.cell_size = 2
	grid.position = Vector3(4, 0, 6)
	add_child(grid)
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(17, 17))
	for z in 17:
		map.grid.set_level(Vector2i(16, z), 1)
	add_child(map)
	var fog := FogOfWarManager.new()
	fog.terrain = map
	fog.hidden_color = Color.BLUE
	add_child(fog)
	var minimap := add_minimap(null)
	for terrain in [null, add_terrain(Vector2i(97, 97), 0.5)]:
		map.terrain = terrain
		minimap.terrain = map
		minimap.fog = null
		var greens := range(-12, 12).map(func(step): return shown(minimap, 36 + step / 12.0, 20).g)
		check(greens.min() < shown(minimap, 20, 20).g * 0.7, "the wall")
		minimap.fog = fog
		fog.set_viewers(0, [Vector3(19, 0, 23)], [8])
		await frames(90)
		var clear := Vector2.ZERO
		var total := 0.0
		for z in range(8, 39):
			for x in range(5, 34):
				var light := shown(minimap, x, z).g
				clear += Vector2(x, z) * light
				total += light
		check_near(clear / total, Vector2(19, 23), 0.2, "the middle of what is seen")


func test_the_fog_may_be_swapped_or_freed():
	var terrain := add_terrain()
	colour(terrain, [GREEN])
	var minimap := add_minimap(terrain)
	var fogs := [add_fog(terrain), add_fog(terrain)]
	for index in 2:
		fogs[index].set_viewers(0, [Vector3(8 + 16 * index, 0, 8)], [5])
		fogs[index].update()
		minimap.fog = fogs[index]
		check_near(shown(minimap, 8 + 16 * index, 8), GREEN, 0.01)
		check_near(shown(minimap, 24 - 16 * index, 8), fogs[index].hidden_color, 0.01)
	# The fog's handlers may ask the minimap.
	fogs[1].updated.connect(minimap.get_image)
	await frames(2)
	fogs[1].free()
	await frames(2)
	check_eq(minimap.fog, null)
	check_near(shown(minimap, 8, 8), GREEN, 0.01)
	minimap.fog = fogs[0]
	terrain.free()
	await frames(2)
	check_eq(minimap.get_image().get_size(), Vector2i.ONE)


func test_it_is_saved_with_a_scene():
	var root := Node3D.new()
	var minimap := TerrainMinimap.new()
	for node in [minimap, TileTerrain.new(), Camera3D.new()]:
		root.add_child(node, true)
	minimap.terrain = root.get_child(1)
	minimap.camera = root.get_child(2)
	var copy := scene_of(root).instantiate()
	add_child(copy)
	check_eq(copy.get_child(0).terrain, copy.get_child(1))
	check_eq(copy.get_child(0).camera, copy.get_child(2))


func test_bad_input():
	var terrain := add_terrain()
	var minimap := add_minimap(terrain)
	expect_error("TerrainMinimap.resolution: resolution is 5000, but must be from 16 to 1024")
	minimap.resolution = 5000
	var marker := Marker3D.new()
	add_child(marker)
	expect_error("TerrainMinimap.terrain: terrain is a Marker3D, but must be a TileTerrain")
	minimap.terrain = marker
	check_eq([minimap.resolution, minimap.terrain], [256, terrain])
	expect_error("TerrainMinimap.world_to_minimap: at is")
	check(is_nan(minimap.world_to_minimap(Vector3(NAN, 0, 0)).x))
	expect_error("TerrainMinimap.minimap_to_world: point is")
	check(is_nan(minimap.minimap_to_world(Vector2.INF).x))
	minimap.size = Vector2.ZERO
	expect_error("TerrainMinimap.minimap_to_world: the minimap has no size")
	minimap.minimap_to_world(Vector2.ZERO)
	terrain.data = null
	expect_error("TerrainMinimap.world_to_minimap: there is no map")
	minimap.world_to_minimap(Vector3.ZERO)
	await frames(2)


func add_minimap(terrain: TileTerrain) -> TerrainMinimap:
	var minimap := TerrainMinimap.new()
	minimap.terrain = terrain
	minimap.size = Vector2(200, 200)
	add_child(minimap)
	return minimap


func add_fog(terrain: TileTerrain) -> FogOfWarManager:
	var fog := FogOfWarManager.new()
	fog.terrain = terrain
	add_child(fog)
	return fog


## Gives the terrain a plain layer of each colour, and returns those.
func colour(terrain: TileTerrain, colours: Array) -> Array:
	terrain.palette = TileTerrainPalette.new()
	for albedo in colours:
		var layer := TileTerrainLayer.new()
		layer.albedo_color = albedo
		terrain.palette.layers.append(layer)
	return terrain.palette.layers


func shown(minimap: TerrainMinimap, x: float, z: float) -> Color:
	var image := minimap.get_image()
	var map := minimap.get_map_rect()
	var share := (minimap.world_to_minimap(Vector3(x, 0, z)) - map.position) / map.size
	return image.get_pixelv(share * Vector2(image.get_size()))


func click(viewport: Viewport, point: Vector2, button: MouseButton, is_pressed: bool):
	var event := InputEventMouseButton.new()
	event.position = point
	event.button_index = button
	event.button_mask = int(is_pressed) << (button - 1)
	event.pressed = is_pressed
	viewport.push_input(event)


func move(viewport: Viewport, point: Vector2, held: int):
	var event := InputEventMouseMotion.new()
	event.position = point
	event.button_mask = held
	viewport.push_input(event)
