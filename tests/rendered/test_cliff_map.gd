extends "stage.gd"

const MASONRY = "res://addons/highground/example_kit/masonry_style.tres"
## A digit is a cell's level, and a letter from "a" is a level with a ramp.
const PLATEAU = [
	"00000000", "00000000", "00111100", "00122100", "00111100", "00111100", "000a0000", "00000000"
]
const KEEP = [
	"000000000000000000000000",
	"000111111000000011111100",
	"001111111110000111111110",
	"011122222110000112222110",
	"011222222111001112222110",
	"011223322111111112222110",
	"011223322111111111bb1110",
	"0a1222222111111111111110",
	"0a12222bb111000111111110",
	"011111111110000011111100",
	"001111111100000011aa1100",
	"000011aa0000000000000000",
	"00000000000001000000a100",
	"000000000000000020000000",
	"000000000000000000000000",
]


func add_map(rows: Array, cell_size := 1.0) -> CliffMap:
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(rows[0].length(), rows.size()))
	var marks := Array("".join(rows).to_ascii_buffer())
	map.grid.load_cells(
		marks.map(func(mark): return mark - (97 if mark >= 97 else 48)),
		marks.map(func(mark): return int(mark >= 97))
	)
	var world_grid := WorldGrid.new()
	world_grid.cell_size = cell_size
	map.add_child(world_grid)
	map.world_grid = world_grid
	viewport.add_child(map)
	return map


## Hills of `fineness` cells to each of the map's, which reach `margin` of its cells beyond it.
func add_hills(map: CliffMap, fineness: int, margin := 0) -> TileTerrain:
	var spacing := map.get_cell_size() / fineness
	var terrain := TileTerrain.new()
	var cells := map.grid.get_size() + Vector2i.ONE * 2 * margin
	terrain.data = TileTerrainData.create(cells * fineness + Vector2i.ONE, spacing)
	terrain.position = Vector3(-1, 0, -1) * margin * map.get_cell_size()
	terrain.collision_enabled = false
	viewport.add_child(terrain)
	sculpt(terrain, func(x, z): return 0.6 * sin(x * spacing * 0.4) * cos(z * spacing * 0.3))
	map.terrain = terrain
	return terrain


func coloured_palette() -> TileTerrainPalette:
	var palette := palette_of([GREEN, GREY, RED])
	palette.cliff_layer = 2
	return palette


func coloured_style() -> CliffStyle:
	var style := CliffStyle.new()
	style.wall_material = StandardMaterial3D.new()
	style.wall_material.albedo_color = BLUE
	style.ground_material = StandardMaterial3D.new()
	style.ground_material.albedo_color = GREY
	return style


func shown_at(point: Vector3) -> Color:
	var colors := [GREEN, RED, BLUE, GREY, BACKGROUND]
	return colors[nearest(color_at(point), colors)]


func test_alone_no_plain_wall_shows_through_the_rock_or_the_kit():
	var map := add_map(PLATEAU)
	map.palette = coloured_palette()
	var bare := CliffStyle.new()
	bare.rock_enabled = false
	for style in [bare, coloured_style(), load(MASONRY)]:
		map.cliff_styles = [style]
		for way in [Vector3(1, 1, 2), Vector3(-2, 1, 1), Vector3(-1, 2, -2), Vector3(2, 0.5, -1)]:
			look_from(way, Vector3(4, 1.5, 4), 7.0)
			await draw()
			check_eq(count_pixels(RED, PATCHY) > 0, style == bare, str(way))


func test_wall_meshes_hide_the_terrains_slope():
	var map := add_map(PLATEAU.map(func(row): return row.replace("a", "0")))
	map.terrain_mode = CliffMap.TERRAIN_MODE_WALL_MESHES
	var steep := probe("step(up.y, 0.8) * 0.6 + 0.2, step(0.8, up.y) * 0.6 + 0.2, 0.2")
	for fineness in [8, 1]:
		var terrain := add_hills(map, fineness)
		terrain.material = steep
		for has_rock in [true, false]:
			map.cliff_styles = [coloured_style()]
			map.cliff_styles[0].rock_enabled = has_rock
			look_from(Vector3(1, 1.5, 2), Vector3(4, 2, 4), 5.0)
			await draw()
			check_eq(shown_at(Vector3(4, 1.2, 6)), BLUE)
			var covered := count_pixels(RED, PATCHY)
			map.render_layers = 0
			await draw()
			var bare := count_pixels(RED, PATCHY)
			map.render_layers = 1
			check(bare > 3000 and covered < bare / 4.0, "%d of %d" % [covered, bare])
			look_down(Vector3(4, 0, 5), 4.0)
			await draw()
			check_eq(shown_at(Vector3(4, 0, 5.88)), GREY, "the cap")
		map.terrain = null
		terrain.free()


func test_painted_slopes_show_the_cliff_layer_until_the_cliff_goes():
	var map := add_map(PLATEAU, 2.0)
	add_hills(map, 8).palette = coloured_palette()
	look_down(Vector3(8, 0, 8), 16.0)
	await draw()
	var places := [Vector3(4, 0, 9), Vector3(10, 0, 12), Vector3(2, 0, 9), Vector3(8, 0, 10)]
	check_eq(places.map(shown_at), [RED, RED, GREEN, GREEN])
	check_eq(shown_at(Vector3(7, 0, 13)), GREEN, "the ramp is left as ground")
	map.grid.load_cells(range(64).map(func(_cell): return 0), map.grid.get_ramp_flags())
	await draw()
	check_eq(count_pixels(RED, PATCHY), 0)


func test_rock_and_masonry_over_hills_are_alike_in_every_renderer():
	var map := add_keep()
	viewport.size = Vector2i(640, 360)
	add_sun(Vector3(0.5, -0.75, -0.4))
	environment.ambient_light_color = Color(0.45, 0.5, 0.58)
	look_from(Vector3(0.3, 1, 1), map.cell_to_world(Vector2i(12, 7)), 15.0)
	await draw()
	check(count_pixels(BACKGROUND, PATCHY) == 0)
	check_eq(picture.save_png(run_options["screenshots"].path_join("alike_cliff_map.png")), OK)


## Rock in the west and masonry in the east.
func add_keep(fineness := 8, cell_size := 1.0) -> CliffMap:
	var map := add_map(KEEP, cell_size)
	map.terrain_mode = CliffMap.TERRAIN_MODE_WALL_MESHES
	map.cliff_styles = [CliffStyle.new(), load(MASONRY)]
	for z in KEEP.size():
		for x in range(15, 24):
			map.grid.set_look(Vector2i(x, z), 1)
	if fineness > 0:
		add_hills(map, fineness, 10)
	return map
