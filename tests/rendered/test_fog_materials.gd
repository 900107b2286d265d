extends "res://rendered/fog_stage.gd"
## The fog on transparent materials and on water.

const GLASS = """
shader_type spatial;
render_mode %s;
#include "res://addons/highground/shaders/fog_of_war.gdshaderinc"
uniform vec4 tint : source_color;
void fragment() {
	ALBEDO = tint.rgb;
	ALPHA = tint.a;
	vec4 fog = fog_of_war_at(VERTEX, INV_VIEW_MATRIX, CAMERA_VISIBLE_LAYERS);
	%s;
}
"""
const LIT = ["blend_mix", "fog_of_war_lit(fog, ALBEDO, ALPHA, EMISSION, SPECULAR)"]
const UNSHADED = ["unshaded", "fog_of_war_unshaded(fog, ALBEDO, ALPHA)"]
const TINT = Color(0.3, 0.6, 0.5)
const ABOVE = Vector3(0, 3, 0)


## A sheet over the whole map, 3 m up.
func add_glass(kind: Array, alpha := 1.0) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = GLASS % kind
	material.set_shader_parameter("tint", Color(TINT, alpha))
	var sheet := PlaneMesh.new()
	sheet.size = Vector2(32, 32)
	add_mesh(sheet, REMEMBERED + ABOVE, material)
	return material


func add_lake():
	terrain.add_water(area(1, 8, 30, 16))


func check_glass(kind: Array):
	light_bands()
	var glass := add_glass(kind)
	await draw()
	check_eq(count_pixels(TINT, EXACT), SIDE * SIDE, "with no fog it is as it was")
	fog.materials = [null, glass]
	await draw()
	check_bands(TINT, "", ABOVE, 0.05)
	glass.set_shader_parameter("tint", Color(TINT, 0.5))
	await draw()
	check_bands(color_at(IN_SIGHT), "half clear", ABOVE, 0.05)
	check(distance(color_at(IN_SIGHT), TINT) > 0.08 and distance(color_at(IN_SIGHT), GREY) > 0.08)


func test_a_lit_material_is_fogged_like_the_ground():
	await check_glass(LIT)
	save_picture("alike_fog_glass")


func test_an_unshaded_material_is_fogged_like_the_ground():
	await check_glass(UNSHADED)


func test_an_additive_material_adds_nothing_to_hidden_ground():
	light_bands()
	fog.add_material(add_glass(["unshaded, blend_add", UNSHADED[1]]))
	await draw()
	check(color_at(IN_SIGHT).g > 0.7)
	check_near(color_at(UNSEEN), HIDDEN, EXACT)


func test_the_fog_comes_off_a_material_and_is_never_stored_in_it():
	var glass := add_glass(UNSHADED)
	# Saving lists the parameters, as the Inspector does, which fills in their defaults.
	var path := temp_path("glass.tres")
	ResourceSaver.save(glass, path)
	var unfogged := FileAccess.get_file_as_string(path)
	var ways := [
		fog.remove_material.bind(glass),
		func(): fog.materials.clear(),
		fog.hide,
		viewport.remove_child.bind(fog),
		func(): fog.free(),
	]
	for take_off in ways:
		if not fog.is_inside_tree():
			viewport.add_child(fog)
		fog.show()
		fog.add_material(glass)
		await draw()
		check_near(color_at(UNSEEN), HIDDEN, EXACT, str(take_off))
		ResourceSaver.save(glass, path)
		check_eq(FileAccess.get_file_as_string(path), unfogged)
		take_off.call()
		await draw()
		check_near(color_at(UNSEEN), TINT, EXACT, str(take_off))


func test_water_is_fogged_by_itself_even_when_it_is_tuned():
	light_bands()
	await draw()
	add_lake()
	await RenderingServer.frame_post_draw
	picture = viewport.get_texture().get_image()
	check_near(color_at(UNSEEN), HIDDEN, EXACT, "in the frame that it is dug")
	var calm := ShaderMaterial.new()
	calm.shader = load("res://addons/highground/shaders/water.gdshader")
	calm.set_shader_parameter("ripple_strength", 0.0)
	calm.set_shader_parameter("ripple_speed", 0.0)
	calm.set_shader_parameter("glints", 0.0)
	calm.get_property_list()
	terrain.water_material = calm
	await draw()
	check(color_at(IN_SIGHT).b > color_at(IN_SIGHT).r + 0.15, "it is water")
	check_bands(color_at(IN_SIGHT), "", Vector3.ZERO, 0.05)
	save_picture("alike_fog_water")


func test_no_glint_highlight_or_haze_shows_hidden_water():
	add_lake()
	add_sun(Vector3(0, -1, 1))
	look_from(Vector3(0, 1, 1), REMEMBERED, 16.0)
	environment.fog_enabled = true
	await draw()
	check_eq(count_pixels(HIDDEN, EXACT), SIDE * SIDE)
	fog.reveal_all()
	await draw()
	check(count_pixels(Color.WHITE, 0.3) > 20, "there are highlights to hide")


func test_each_half_of_a_split_screen_has_its_own_team_s_fog():
	add_lake()
	var rival := add_fog(terrain)
	rival.view_team = 1
	fog.render_layers = 2
	rival.render_layers = 4
	add_revealer(IN_SIGHT, 12.0, 0).flying = true
	add_revealer(UNSEEN, 12.0, 1).flying = true
	# Which of the west and the east each camera sees. The last is a spectator's.
	var expected := {1 | 2: [true, false], 1 | 4: [false, true], 1: [true, true]}
	for cull_mask in expected:
		camera.cull_mask = cull_mask
		await draw()
		for offset in [Vector3.ZERO, Vector3(0, 0, 9.5)]:
			var seen := [IN_SIGHT, UNSEEN].map(
				func(at): return distance(color_at(at + offset), HIDDEN) > 0.2
			)
			check_eq(seen, expected[cull_mask], "layers %d at %s" % [cull_mask, offset])


func test_a_fifth_manager_of_one_terrain_s_water_warns():
	for _more in 3:
		add_fog(terrain)
	await draw()
	expect_warning("already fogged by 4 managers")
	add_fog(terrain)
	await draw()
	check_near(color_at(UNSEEN), HIDDEN, EXACT)


func test_at_a_higher_priority_stock_glass_is_fogged_once_and_a_marker_is_not():
	light_bands()
	var sheet := PlaneMesh.new()
	sheet.size = Vector2(32, 32)
	var stock := matte(TINT)
	stock.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	var pane := add_mesh(sheet, REMEMBERED + ABOVE, stock)
	await draw()
	check_eq(count_pixels(TINT, EXACT), SIDE * SIDE)
	fog.render_priority = 1
	await draw()
	check_bands(TINT, "stock", ABOVE, 0.05)
	stock.render_priority = 2
	await draw()
	check_eq(count_pixels(TINT, EXACT), SIDE * SIDE)
	pane.free()
	fog.add_material(add_glass(UNSHADED))
	await draw()
	check_bands(TINT, "with the include", ABOVE, 0.05)
