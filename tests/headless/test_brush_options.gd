extends "terrain_case.gd"
## Symmetry, images, pressure and the slope filter, as a game sets them.

var brush := TerrainBrush.new()


func dab(terrain: Node3D, at: Vector3):
	check_eq(brush.begin_stroke(terrain, at), OK)
	brush.end_stroke()


func test_each_symmetry_constant_copies_to_its_own_places_on_a_turned_terrain():
	var terrain := add_terrain()
	terrain.position = Vector3(50, 3, 0)
	terrain.rotation.y = 1
	var places := [[3, 8], [29, 8], [3, 24], [29, 24], [8, 3], [24, 29], [24, 3], [8, 29]]
	var points := places.map(func(it): return terrain.to_global(Vector3(it[0], 0, it[1])))
	var copies := {
		TerrainBrush.SYMMETRY_NONE: [0],
		TerrainBrush.SYMMETRY_MIRROR_X: [0, 1],
		TerrainBrush.SYMMETRY_MIRROR_Z: [0, 2],
		TerrainBrush.SYMMETRY_MIRROR_XZ: [0, 1, 2, 3],
		TerrainBrush.SYMMETRY_MIRROR_DIAGONAL: [0, 4],
		TerrainBrush.SYMMETRY_MIRROR_ANTIDIAGONAL: [0, 5],
		TerrainBrush.SYMMETRY_MIRROR_DIAGONALS: [0, 3, 4, 5],
		TerrainBrush.SYMMETRY_HALF_TURN: [0, 3],
		TerrainBrush.SYMMETRY_QUARTER_TURN: [0, 3, 6, 7],
		TerrainBrush.SYMMETRY_EIGHTFOLD: range(8),
	}
	brush.tool = TerrainBrush.TOOL_CLIFF_UP
	brush.radius = 1
	for symmetry in copies:
		brush.symmetry = symmetry
		var told := Array(brush.get_symmetry_points(terrain, points[0]))
		var is_told := func(it): return told.any(func(at): return at.distance_to(points[it]) < 0.01)
		check_eq(range(8).filter(is_told), copies[symmetry])
		check_near(told[0], points[0], 0.001)
		check_eq(brush.get_symmetry_lines(terrain).is_empty(), symmetry == 0)
		brush.begin_stroke(terrain, points[0])
		var is_raised := func(it): return terrain.get_cliff_level(points[it]) == 1
		check_eq(range(8).filter(is_raised), copies[symmetry])
		brush.cancel_stroke()


func test_a_cliff_map_is_mirrored_about_its_grid():
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(9, 6))
	add_child(map)
	brush.tool = TerrainBrush.TOOL_CLIFF_UP
	brush.radius = 0
	brush.symmetry = TerrainBrush.SYMMETRY_HALF_TURN
	dab(map, Vector3(1.5, 0, 0.5))
	check_eq([map.grid.get_level(Vector2i(1, 0)), map.grid.get_level(Vector2i(7, 5))], [1, 1])


func test_pressure_counts_in_mid_stroke():
	var terrain := add_terrain(Vector2i(65, 17))
	brush.begin_stroke(terrain, Vector3(2, 0, 8))
	brush.continue_stroke(Vector3(32, 0, 8))
	brush.pressure = 0.5
	brush.continue_stroke(Vector3(62, 0, 8))
	brush.end_stroke()
	check_near(height(terrain, 47, 8) / height(terrain, 17, 8), 0.5, 0.001)


func test_an_image_weighs_by_red_and_alpha():
	var terrain := add_terrain()
	var image := Image.create_empty(2, 2, false, Image.FORMAT_RGBAF)
	image.fill(Color(0.5, 1, 1, 0.5))
	brush.image = image
	brush.shape = TerrainBrush.SHAPE_IMAGE
	dab(terrain, Vector3(16, 0, 16))
	check_near(height(terrain, 19, 19), 0.025, 0.0001)
	check_eq(height(terrain, 21, 16), 0.0)


func test_bad_values_give_one_error_and_change_nothing():
	var refused := {
		"symmetry": 10,
		"shape": 4,
		"overlay_mode": -1,
		"overlay_max_slope": 91.0,
		"pressure": 1.5,
		"min_slope": -1.0,
		"max_slope": NAN,
		"image_rotation": INF,
		"image": Image.new(),
	}
	for property in refused:
		var before = brush.get(property)
		expect_error("TerrainBrush.%s: %s is" % [property, property])
		brush.set(property, refused[property])
		check_eq(brush.get(property), before)
	var terrain := add_terrain(Vector2i(33, 17))
	var flat := terrain.data.get_content_hash()
	for row in [
		[{"symmetry": TerrainBrush.SYMMETRY_QUARTER_TURN}, "on a map that is not square"],
		[{"shape": TerrainBrush.SHAPE_IMAGE}, "image is null, but must be an Image"],
		[{"min_slope": 50, "max_slope": 10}, "min_slope is 50, but must be at most max_slope"],
	]:
		var other := TerrainBrush.new()
		for property in row[0]:
			other.set(property, row[0][property])
		expect_error(row[1])
		check_eq(other.begin_stroke(terrain, Vector3(8, 0, 8)), ERR_INVALID_PARAMETER)
		check(not other.is_stroking() and terrain.data.get_content_hash() == flat)
