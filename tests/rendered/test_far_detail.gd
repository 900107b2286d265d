extends "stage.gd"
## Paint, cliffs and props with levels of detail.

const LARGEST = 32769
## A whole number of anchors and of the textures' repeats.
const FAR = Vector3(30720, 0, 30720)


func settle(terrain: TileTerrain) -> Image:
	await frames(3)
	while terrain.is_streaming():
		await frames()
	return await draw()


func textured_layers() -> Array:
	var texture := ImageTexture.create_from_image(quarters())
	return [GREY, layer_of(texture, {"tiling": 4.0}), RED, GREEN, BLUE, Color.WHITE]


## Every kind of paint, over the corners of pages, within 24 m of `at`.
func decorate(terrain: TileTerrain, at: Vector3) -> void:
	terrain.paint_color(TerrainRegion.circle(at + Vector3(-12, 0, 10), 6.0), Color.ORANGE, 1.0, 4.0)
	terrain.paint_tile(TerrainRegion.circle(at + Vector3(12, 0, 2), 7.0), 3)
	terrain.paint_layer(TerrainRegion.circle(at, 6.0), 1, 1.0, 3.0)
	terrain.paint_layer(TerrainRegion.circle(at + Vector3(0, 0, -14), 4.0), 5, 1.0, 3.0)


func test_pages_show_what_the_whole_paint_does():
	for resolution in [1, 4]:
		var terrain := add_terrain(textured_layers(), 257)
		terrain.data.paint_resolution = resolution
		decorate(terrain, Vector3(128, 0, 128))
		look_down(Vector3(128, 0, 128), 48.0)
		var whole := await draw()
		for mode in [TileTerrain.LOD_ON, TileTerrain.LOD_OFF]:
			terrain.lod_mode = mode
			# Where layers meet on a triangle's edge, software rendering may take another mipmap.
			var changed := share_changed(await settle(terrain), whole, 0.02)
			check_near(changed, 0.0, 4.0 / SIDE / SIDE, "mode %d" % mode)
		terrain.free()


func test_far_maps_have_the_colours_of_the_paint():
	var terrain := add_even_terrain(textured_layers(), LARGEST)
	var places := [Vector3(3000, 0, 28000), Vector3(16384, 0, 16384), Vector3(30000, 0, 5000)]
	var regions := places.map(func(at): return TerrainRegion.circle(at, 700.0))
	terrain.paint_layer(regions[0], 2)
	terrain.paint_tile(regions[1], 3)
	terrain.paint_color(regions[2], BLUE)
	for metres in [2000.0, 12000.0]:
		for index in 3:
			look_down(places[index], metres)
			await settle(terrain)
			check_near(color_at(places[index]), [RED, GREEN, BLUE][index], EXACT)
			var beside: Vector3 = places[index].move_toward(Vector3(16384, 0, 0), metres * 0.45)
			check_near(color_at(beside), GREY, EXACT)


func test_no_seam_shows_between_near_and_far():
	var terrain := add_even_terrain([GREY, RED, BLUE], 1025)
	var all := area(0, 0, 1024, 1024)
	terrain.paint_layer(all, 1, 0.8)
	terrain.paint_layer(all, 2, 0.4)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.far = 2000.0
	camera.look_at_from_position(Vector3(512, 40, 1000), Vector3(512, 0, 900))
	var whole := await draw()
	terrain.lod_mode = TileTerrain.LOD_ON
	check_near(difference(await settle(terrain), whole), 0.0, EXACT)


func test_far_ground_is_lit_by_slopes_that_its_mesh_lacks():
	var terrain := add_terrain([GREY], 513)
	terrain.lod_mode = TileTerrain.LOD_ON
	terrain.material = probe("global_normal * 0.4 + 0.5")
	sculpt(terrain, func(x, _z): return absf(x % 64 - 32) * 0.1)
	look_down(Vector3(256, 0, 256), 512.0)
	await settle(terrain)
	for x in [144, 176]:
		var normal := terrain.get_normal(Vector3(x, 0, 200)) * 0.4 + Vector3.ONE * 0.5
		check_near(color_at(Vector3(x, 0, 200)), Color(normal.x, normal.y, normal.z), 0.015)


func test_textures_are_as_exact_far_out_as_at_the_origin():
	var terrain := add_even_terrain(textured_layers(), LARGEST)
	# A pixel is a third of the smallest step that a float can take out there.
	var pictures := []
	for corner in [Vector3.ZERO, FAR]:
		terrain.transform = Transform3D(Basis.IDENTITY, -corner - Vector3(1024, 0, 1024))
		terrain.paint_layer(TerrainRegion.circle(Vector3.ZERO, 40.0), 1)
		look_down(Vector3(2, 0, 2), 0.08)
		pictures.append(await settle(terrain))
	check(distance(pictures[0].get_pixel(0, 0), pictures[0].get_pixel(SIDE - 1, 0)) > 0.2)
	check_near(difference(pictures[0], pictures[1]), 0.0, 0.01)


func test_paint_stays_on_the_ground_when_the_terrain_moves():
	var terrain := add_even_terrain(textured_layers(), LARGEST)
	decorate(terrain, FAR)
	look_down(FAR, 48.0)
	await settle(terrain)
	var turn := Basis(Vector3.UP, 0.7)
	terrain.transform = Transform3D(turn, turn * -FAR + Vector3(5, 9, 3))
	look_down(terrain.to_global(FAR), 48.0)
	await draw()
	check_near(color_at(terrain.to_global(FAR + Vector3(13, 0, 2))), GREEN, EXACT)
	check_near(color_at(terrain.to_global(FAR + Vector3(0, 0, -14))), Color.WHITE, EXACT)
	check_near(color_at(terrain.to_global(FAR + Vector3(-12, 0, -12))), GREY, EXACT)


func test_edits_show_at_once_nearby_and_during_a_stroke_from_afar():
	var terrain := add_even_terrain(textured_layers(), 4097)
	var at := Vector3(3000, 0, 3000)
	look_down(at, 32.0)
	await settle(terrain)
	terrain.auto_commit = false
	var edits := {
		RED: terrain.paint_layer.bind(2),
		GREEN: terrain.paint_tile.bind(3),
	}
	for color in edits:
		edits[color].call(TerrainRegion.circle(at, 8.0))
		terrain.commit()
		await RenderingServer.frame_post_draw
		picture = viewport.get_texture().get_image()
		check_near(color_at(at), color, EXACT)
	look_down(at, 1500.0)
	await settle(terrain)
	terrain.paint_layer(TerrainRegion.circle(at, 100.0), 4)
	var dabs := 0
	while distance(color_at(at), BLUE) > EXACT and dabs < 2000:
		dabs += 1
		terrain.paint_layer(TerrainRegion.circle(at + Vector3(80, 0, 0), 3.0), 2 + dabs % 2)
		terrain.commit()
		await RenderingServer.frame_post_draw
		picture = viewport.get_texture().get_image()
	check_near(color_at(at), BLUE, EXACT)


func test_far_maps_follow_the_palette():
	var terrain := add_even_terrain([GREY, RED], 4097)
	var at := Vector3(2000, 0, 2000)
	terrain.paint_layer(TerrainRegion.circle(at, 200.0), 1)
	look_down(at, 2000.0)
	await settle(terrain)
	terrain.palette.layers[1].albedo = plain(GREEN)
	await settle(terrain)
	check_near(color_at(at), GREEN, EXACT)
	terrain.palette.tint = Color(1.0, 0.5, 1.0)
	await draw()
	check_near(color_at(at), GREEN * terrain.palette.tint, EXACT)
	check(not terrain.is_streaming(), "a tint needs nothing built")


func test_pages_take_turns_in_a_pool_that_is_too_small_for_all():
	var terrain := add_even_terrain([GREY, RED, GREEN, BLUE], LARGEST)
	terrain.data.paint_resolution = 4
	for stop in 6:
		var corner := Vector2(stop * 5000 + 1000, 2000)
		terrain.paint_layer(TerrainRegion.rect(Rect2(corner, Vector2(320, 320))), 1 + stop % 3)
		terrain.paint_layer(TerrainRegion.rect(Rect2(corner.x + 160, 2000, 0.5, 320)), 0)
	for stop in [0, 1, 2, 3, 4, 5, 0]:
		var at := Vector3(stop * 5000 + 1160.25, 0, 2160)
		look_down(at, 4.0)
		await settle(terrain)
		check_near(color_at(at), GREY, EXACT, "a line that no far map has")
		check_near(color_at(at + Vector3.RIGHT), [RED, GREEN, BLUE][stop % 3], EXACT)


func test_a_function_of_a_custom_shader_finds_the_paint_far_out():
	var terrain := add_terrain([GREY, RED], LARGEST)
	var material := probe("own(at, MODEL_MATRIX), highground_local_position(at).xz / 40000.0")
	var own := "float own(vec3 p, mat4 m) { return highground_layer_weight_in(1, p, m) * 0.8; }\n"
	material.shader.code = material.shader.code.replace("void vertex", own + "void vertex")
	terrain.material = material
	var at := Vector3(30000, 0, 20000)
	terrain.paint_layer(TerrainRegion.circle(at, 4.0), 1)
	look_down(at, 16.0)
	await settle(terrain)
	check_near(color_at(at), Color(0.8, 0.75, 0.5), EXACT)


## How many pixels are not GREY, in each frame from now until all is built.
func watch(terrain: TileTerrain) -> Array[int]:
	var counts: Array[int] = []
	while counts.size() < 3 or terrain.is_streaming():
		await RenderingServer.frame_post_draw
		picture = viewport.get_texture().get_image()
		counts.append(SIDE * SIDE - count_pixels(GREY, EXACT) - count_pixels(BACKGROUND, EXACT))
	return counts


func check_fades(counts: Array[int], what: String) -> void:
	var most: int = counts.max()
	check(most > 200, "%s takes %d pixels" % [what, most])
	check_eq(mini(counts.front(), counts.back()), 0, what)
	for frame in range(1, counts.size()):
		check(absi(counts[frame] - counts[frame - 1]) < most * 0.6, "%s: %s" % [what, counts])


func test_props_fade_in_and_out():
	var terrain := add_even_terrain([GREY], LARGEST)
	var prop := TerrainProp.new()
	prop.mesh = BoxMesh.new()
	prop.mesh.material = StandardMaterial3D.new()
	prop.mesh.material.albedo_color = RED
	terrain.prop_palette = TerrainPropPalette.new()
	terrain.prop_palette.props = [prop]
	terrain.add_prop(0, FAR + Vector3(20, 0, 20), 0.0, 2.0, 1.0)
	terrain.lod_prop_pixels = 128.0
	look_down(FAR, 1.0)
	await settle(terrain)
	look_from(Vector3(0, 0.1, 1), FAR + Vector3(20, 0, 20), 4.0)
	await settle(terrain)
	for pixels in [8.0, 128.0]:
		terrain.lod_prop_pixels = pixels
		check_fades(await watch(terrain), "the prop")


func test_rock_dissolves_in_and_out():
	var terrain := add_even_terrain([GREY], LARGEST)
	var style := CliffStyle.new()
	style.color = RED
	terrain.cliff_styles = [style]
	terrain.data.set_level_block(Rect2i(30725, 30725, 7, 7), range(49).map(func(_at): return 8))
	terrain.position = Vector3(0, 100, 0) - FAR
	terrain.lod_pixel_error = 32.0
	look_down(Vector3(8, 100, 8), 1.0)
	await settle(terrain)
	look_from(Vector3(0, 0.1, 1), Vector3(8, 104, 8), 12.0)
	await settle(terrain)
	for pixels in [2.0, 32.0]:
		terrain.lod_pixel_error = pixels
		check_fades(await watch(terrain), "the rock")
