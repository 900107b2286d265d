extends "res://runner/test_case.gd"
## The picture's uploads and settings, which need no display.

var terrain := TileTerrain.new()
var fog := FogOfWarManager.new()


func before_each():
	terrain.collision_enabled = false
	terrain.data = TileTerrainData.create(Vector2i(257, 257))
	add_child(terrain)
	fog.terrain = terrain
	add_child(fog)


func light(at: Vector3):
	fog.reveal(TerrainRegion.circle(at, 5.0), INF)
	fog.update()
	fog.finish_fading()
	await frames(2)


func test_a_server_uploads_nothing_until_the_mask_is_asked_for():
	await light(Vector3(20, 0, 20))
	check_eq(fog._get_page_uploads(), 0)
	var mask := fog.get_mask_texture()
	check_eq([mask.get_width(), mask.get_height(), mask.get_layers()], [257, 257, 1])
	check_eq(fog._get_page_uploads(), 1)
	await light(Vector3(200, 0, 200))
	check_eq(fog._get_page_uploads(), 2)


func test_only_pages_that_changed_are_uploaded():
	terrain.data = TileTerrainData.create(Vector2i(1025, 1025))
	check_eq(fog.get_mask_texture().get_layers(), 16)
	await light(Vector3(100, 0, 100))
	check_eq(fog._get_page_uploads(), 1)
	fog.explore_all()
	await frames(40)
	check_eq(fog._get_page_uploads(), 1, "neither standing still nor explore_all uploads")
	await light(Vector3(514, 0, 514))
	check_eq(fog._get_page_uploads(), 5)


func test_the_largest_grid_takes_no_more_layers_and_uploads_only_what_is_lit():
	# Out of the tree, so that no ground is built.
	remove_child(terrain)
	terrain.data = TileTerrainData.create(Vector2i(32769, 32769))
	check_eq(fog.get_mask_texture().get_layers(), 128)
	await light(Vector3(30000, 0, 29950))
	check_eq(fog._get_page_uploads(), 2, "the page, and the table of pages")
	await frames(5)
	check_eq(fog._get_page_uploads(), 2)
	fog.cell_stride = 8
	check_eq(fog.get_mask_texture().get_layers(), 256)
	terrain.free()


func test_bad_settings_are_refused():
	var bad := [["blur", NAN], ["blur", 4.5], ["beyond_edge", 3], ["render_layers", -1]]
	for setting in bad + [["materials", [StandardMaterial3D.new()]]]:
		var before = fog.get(setting[0])
		expect_error("FogOfWarManager." + setting[0])
		fog.set(setting[0], setting[1])
		check_eq(fog.get(setting[0]), before)
	expect_error("add_material: material is null")
	fog.add_material(null)
	var material := ShaderMaterial.new()
	fog.add_material(material)
	fog.add_material(material)
	check_eq(fog.materials, [material])
