@tool
extends "res://editor_case.gd"
## Finding the dock and the map, and bringing in textures and models.

const TEXTURE := "res://addons/highground/default_palette/rock_albedo.png"
const SCENE := "res://addons/highground/default_props/slim_pine.glb"


func is_in_view(at: Vector3) -> bool:
	return camera().get_viewport().get_visible_rect().has_point(camera().unproject_position(at))


func test_enabling_the_plugin_with_a_terrain_selected():
	await add_terrain()
	EditorInterface.set_plugin_enabled(PLUGIN, false)
	await select(null)
	await select(terrain)
	EditorInterface.set_plugin_enabled(PLUGIN, true)
	if await until(func(): return dock() and dock().is_visible_in_tree(), "the dock"):
		await frames(3)
		await stroke()
		await select(null)
		await drag(MIDDLE, MIDDLE)
		check_eq(EditorInterface.get_selection().get_selected_nodes(), [terrain])


func test_a_new_map_is_framed_and_the_camera_orbits_its_middle():
	await add_empty_terrain()
	await choose("Create")
	await screenshot("editor_framed")
	for corner in [Vector3.ZERO, 128 * EAST, 128 * SOUTH, 2 * MIDDLE]:
		check(is_in_view(corner), "%s is in view" % corner)
	var distance := camera().global_position.distance_to(MIDDLE)
	await point_at(MIDDLE)
	_xdotool(["click", WHEEL_UP])
	var has_zoomed := func(): return camera().global_position.distance_to(MIDDLE) < distance - 5.0
	await until(has_zoomed, "one notch of the wheel to go a good way")
	check(is_in_view(MIDDLE) and camera().global_position.distance_to(MIDDLE) > distance / 2.0)


func test_a_click_on_the_ground_selects_the_terrain():
	await add_terrain()
	terrain.set_cliff_level(around_the_middle(12), -2)
	await select(null)
	await drag(MIDDLE, MIDDLE)
	check_eq(EditorInterface.get_selection().get_selected_nodes(), [terrain])


func test_a_dropped_texture_is_a_layer_to_paint():
	await add_terrain()
	await choose("Texture Paint")
	await drop([SCENE], "Layers")
	check_eq(terrain.palette.layers.size(), 6, "a scene is no texture")
	await drop([TEXTURE], "Layers")
	var layer := terrain.palette.layers[-1]
	check_eq([layer.resource_name, layer.albedo], ["Rock albedo", load(TEXTURE)])
	await undo()
	check_eq([terrain.palette.layers.size(), list_of("Layers").item_count], [6, 6])
	await redo()
	await choose_item("Layers", "Rock albedo")
	await stroke()
	check_eq(terrain.get_layer(MIDDLE), 6)
	await drop(range(10).map(func(_it): return TEXTURE), "Layers")
	check_eq(terrain.palette.layers.size(), 7, "seventeen are too many")
	await save()


func test_the_plus_button_adds_to_a_copy_of_the_default_palette():
	write(GradientTexture2D.new(), "res://lava.tres")
	await add_terrain()
	terrain.palette = null
	await choose("Tile Paint")
	await choose("Add to Layers")
	await type("lava")
	await key("Return")
	await until(func(): return terrain.palette, "a palette")
	check_eq(terrain.palette.layers[6].resource_name, "Lava")
	check_eq(load("res://addons/highground/default_palette/palette.tres").layers.size(), 6)


func test_a_dropped_scene_and_mesh_are_props_with_thumbnails():
	write(BoxMesh.new(), "res://old_crate.tres")
	await add_terrain()
	await choose("Prop Scatter")
	await drop([SCENE, "res://old_crate.tres"], "Props")
	var props := terrain.prop_palette.props
	check_eq([props[8].scene, props[9].resource_name], [load(SCENE), "Old crate"])
	check(props[9].mesh is BoxMesh)
	await stroke()
	check(Array(terrain.get_props(around_the_middle(99))).map(terrain.get_prop_kind).min() >= 8)
	var is_drawn := func():
		RenderingServer.force_draw(false)
		return not list_of("Props").get_item_icon(9).get_image().is_invisible()
	await until(is_drawn, "the last thumbnail")
	check(dock().get_global_rect().encloses(list_of("Props").get_global_rect()), "scrolled to them")
	await screenshot("editor_props")
	await undo()
	await undo()
	check_eq(terrain.prop_palette.props.size(), 8)
