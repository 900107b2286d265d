extends "res://rendered/stage.gd"
## The water's surface.

const WATER = "res://addons/highground/shaders/water.gdshader"
const BED = Color(0.7, 0.6, 0.4)
const CENTRE = Vector3(8, 0, 8)
const SHALLOWS = Vector3(4, 0, 8)
const DEEPS = Vector3(10.5, 0, 8)
const CALM = {"ripple_strength": 0.0, "ripple_speed": 0.0, "glints": 0.0}


## A lake with walls at 1.5 and 14.5 m each way, whose east is deep.
func add_lake(level_height := 1.0) -> TileTerrain:
	var terrain := add_even_terrain([BED])
	terrain.data.level_height = level_height
	terrain.add_water(area(1.6, 1.6, 12.8, 12.8))
	terrain.add_water(area(7.6, 4.6, 5.8, 6.8), true)
	return terrain


func water(settings: Dictionary) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = load(WATER)
	for setting in settings:
		material.set_shader_parameter(setting, settings[setting])
	return material


## Black water with red foam.
func foam_probe() -> ShaderMaterial:
	var colors := {"shallow_color": Color.BLACK, "deep_color": Color.BLACK, "foam_color": Color.RED}
	return water(CALM.merged(colors))


func on_surface(terrain: TileTerrain, local: Vector3) -> Color:
	var at := terrain.to_global(local)
	return color_at(Vector3(at.x, terrain.get_water_height(at), at.z))


func is_foam(color: Color) -> bool:
	return color.r > 0.7 and color.g < 0.5


func test_shallows_are_clear_turquoise_and_the_deep_is_dark_blue():
	var terrain := add_lake()
	terrain.water_material = water(CALM)
	await draw()
	var shallow := color_at(SHALLOWS)
	var deep := color_at(DEEPS)
	check(shallow.h > 0.43 and shallow.h < 0.54 and shallow.v > 0.45, str(shallow))
	check(deep.h > 0.55 and deep.h < 0.65 and deep.get_luminance() < 0.3, str(deep))
	terrain.palette.layers[0].albedo = plain(Color.BLACK)
	await draw()
	check(distance(color_at(SHALLOWS), shallow) > 0.2, "the bed shows through the shallows")
	check_near(color_at(DEEPS), deep, 0.1, "and hardly through the deep")


func test_it_looks_the_same_at_any_level_height_place_and_projection():
	var material := water(CALM)
	var expected := []
	for case in [[1.0, false], [0.1, false], [6.0, false], [1.0, true]]:
		var terrain := add_lake(case[0])
		terrain.water_material = material
		if case[1]:
			terrain.transform = Transform3D(Basis(Vector3.UP, 2.0), Vector3(300, -40, 90))
			camera.projection = Camera3D.PROJECTION_PERSPECTIVE
			var centre := terrain.to_global(CENTRE)
			camera.look_at_from_position(centre + Vector3(0, 11, 5), centre)
		await draw()
		var colors := [on_surface(terrain, SHALLOWS), on_surface(terrain, DEEPS)]
		expected = expected if expected else colors
		for index in 2:
			check_near(colors[index], expected[index], EXACT, str(case))
		terrain.free()
	check_eq(material.get_shader_parameter("level_height"), null, "the user's is not written to")


func test_foam_lines_walls_and_beaches_but_not_open_water():
	var terrain := add_lake()
	terrain.raise(TerrainRegion.circle(Vector3(5, 0, 5), 0.1), 0.5, 2.0)
	terrain.water_material = foam_probe()
	# Fine enough for the band between the rock and open water.
	viewport.size *= 4
	await draw()
	var lined := 0
	for along in range(3, 14):
		for side in SIDES:
			var wall: Vector3 = CENTRE + side * 6.5 + side.cross(Vector3.UP) * (along - 8)
			lined += int(range(16).any(func(px): return is_foam(color_at(wall - side * px / 32.0))))
	check_eq(lined, 44, "places by the walls")
	for side in SIDES:
		var beach := Vector3(5, 0, 5)
		while terrain.get_water_depth(beach) < 0.005:
			beach += side * 0.02
		check(is_foam(color_at(beach)), "the island's shore at %s" % beach)
	for x in range(3, 14):
		check_near(color_at(Vector3(x, 0, 9)), Color.BLACK, EXACT)
	terrain.water_material.set_shader_parameter("foam_reach", 0.0)
	await draw()
	check_eq(count_pixels(Color.RED, 0.4), 0)


func test_ripples_move_unless_their_speed_is_0():
	var terrain := add_lake()
	look_down(CENTRE, 8.0)
	var before := await draw()
	await frames(20)
	check(difference(await draw(), before) > 0.1)
	terrain.water_material = water({"ripple_speed": 0.0})
	before = await draw()
	await frames(20)
	check_eq(difference(await draw(), before), 0.0)


func test_any_material_replaces_it_until_it_is_removed():
	var terrain := add_lake()
	var standard := StandardMaterial3D.new()
	standard.albedo_color = RED
	terrain.water_material = standard
	await draw()
	check_near(color_at(DEEPS), RED, EXACT)
	# With no ground material, so that only the water's is followed.
	terrain.material = null
	terrain.water_material = water(CALM)
	await draw()
	terrain.water_material.set_shader_parameter("deep_color", GREEN)
	await draw()
	check_near(color_at(DEEPS), GREEN, 0.06)
	terrain.water_material = null
	await draw()
	check(color_at(DEEPS).b > color_at(DEEPS).g)


func test_no_bed_shows_along_a_ragged_shore():
	var terrain := add_terrain([GREY, RED], 17)
	terrain.palette.cliff_layer = 0
	for dab in [[5, 5, 2.6], [9, 9, 3.2], [12, 4, 0.4], [13, 5, 0.4], [0, 16, 3]]:
		terrain.add_water(TerrainRegion.circle(Vector3(dab[0], 0, dab[1]), dab[2]), dab[0] == 9)
	terrain.raise(TerrainRegion.circle(Vector3(5, 0, 5), 0.1), 0.6, 2.0)
	# Whatever is under the surface, at -0.7 m, is red.
	terrain.material = probe("at.y < -0.71 ? vec3(1.0, 0.0, 0.0) : vec3(0.5)")
	terrain.water_material = StandardMaterial3D.new()
	terrain.water_material.albedo_color = BLUE
	for way in [Vector3(0.01, 1, 0), Vector3(1, 1, -1), Vector3(0.3, 0.6, -1)]:
		look_from(way, CENTRE, 15.0)
		await draw()
		check(count_pixels(BLUE, PATCHY) > 500)
		check_eq(count_pixels(Color.RED, 0.3), 0, str(way))


func test_an_edit_beside_a_chunk_draws_what_a_new_terrain_does():
	var terrain := add_even_terrain([BED], 65)
	terrain.water_material = water(CALM)
	terrain.add_water(area(20, 20, 24, 24))
	look_down(Vector3(32, 0, 32), 8.0)
	await draw()
	terrain.raise(area(32.5, 20, 6, 24), -1.0)
	var edited := await draw()
	viewport.add_child(terrain.duplicate())
	terrain.free()
	check_eq(difference(await draw(), edited), 0.0)


func test_a_lake_with_an_island():
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(49, 49), 2.0)
	terrain.water_material = water({"ripple_speed": 0.0})
	add_child(terrain)
	terrain.paint_tile(TerrainRegion.circle(Vector3(42, 0, 48), 14.0), 3)
	for dab in [[42, 48, 11, false], [55, 45, 10, false], [55, 45, 6, true]]:
		terrain.add_water(TerrainRegion.circle(Vector3(dab[0], 0, dab[1]), dab[2]), dab[3])
	terrain.raise(TerrainRegion.circle(Vector3(40, 0, 48), 0.5), 1.2, 6.0)
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(Vector3(-0.4, -0.7, 0.6))
	add_child(sun)
	environment.ambient_light_color = Color(0.45, 0.5, 0.55)
	var eye := Camera3D.new()
	eye.environment = environment
	eye.fov = 40.0
	add_child(eye)
	eye.look_at_from_position(Vector3(48, 26, 72), Vector3(48, -1, 48))
	for msaa in [Viewport.MSAA_4X, Viewport.MSAA_DISABLED]:
		get_viewport().msaa_3d = msaa
		await frames(1)
		picture = await screenshot("alike_water_smooth" if msaa else "alike_water")
		var deep := picture.get_pixelv(Vector2i(eye.unproject_position(Vector3(53, -1.4, 45))))
		check(deep.b > deep.g and deep.g > deep.r, "%s is water" % deep)
