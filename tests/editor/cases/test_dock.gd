@tool
extends "res://editor_case.gd"
## What the dock remembers, its looks and icons, and the scene tree's warnings.

const ICONS := "res://addons/highground/icons/%s.svg"


func test_settings_are_remembered_by_a_new_dock():
	await add_terrain()
	await choose("Prop Scatter")
	await choose("Shape Diamond")
	await enter("Size", 7.5)
	await enter("Scale", 3, 1)
	await choose_item("Props", "Bush")
	await choose_from_menu(control("Symmetry"), "Half turn")
	await choose_from_menu(control("Overlay"), "Walkable")
	var chosen: Dictionary = dock().toolbox.choices()
	EditorInterface.set_plugin_enabled(PLUGIN, false)
	EditorInterface.set_plugin_enabled(PLUGIN, true)
	await until(func(): return dock() and dock().has_brush(), "the dock")
	check_eq(dock().toolbox.choices(), chosen)
	await stroke(MIDDLE - 8 * SOUTH, MIDDLE - 8 * SOUTH)
	var brush: TerrainBrush = painter()._brush
	check_eq([brush.tool, brush.shape], [brush.TOOL_PROP_SCATTER, brush.SHAPE_DIAMOND])
	check_eq([brush.radius, brush.scatter.max_scale, brush.scatter.kinds[0]], [7.5, 3.0, 6])
	check_eq([brush.symmetry, brush.overlay_mode], [brush.SYMMETRY_HALF_TURN, 2])


func test_a_memory_of_the_wrong_kind_is_ignored():
	Memory.keep({"tool": "Gone", "radius": "wide", "strength": 9.0, "Symmetry": 3})
	await add_terrain()
	await stroke()
	var brush: TerrainBrush = painter()._brush
	check_eq([brush.tool, brush.radius, brush.strength, brush.symmetry], [0, 5.0, 1.0, 0])


func test_a_dropped_kit_is_a_look_with_a_thumbnail():
	var masonry: CliffStyle = load("res://addons/highground/example_kit/masonry_style.tres")
	write(masonry.kit.duplicate(), "res://old_wall.tres")
	await add_terrain()
	await choose("Cliff Up")
	await drop(["res://old_wall.tres"], "Looks")
	check_eq(terrain.cliff_styles.map(func(it): return it.resource_name), ["Rock", "Old wall"])
	var pixels := func(index): return list_of("Looks").get_item_icon(index).get_image()
	var is_drawn := func():
		RenderingServer.force_draw(false)
		return not pixels.call(1).is_invisible()
	await until(is_drawn, "the thumbnails")
	check(pixels.call(0).get_data() != pixels.call(1).get_data(), "they differ")
	await stroke()
	check_eq(terrain.get_cliff_look(MIDDLE + 5 * SOUTH), 1)
	await screenshot("editor_looks")
	var before: PackedByteArray = pixels.call(0).get_data()
	terrain.cliff_styles[0].relief = 0.0
	await until(func(): return is_drawn.call() and pixels.call(0).get_data() != before, "a retake")


func test_the_dock_follows_a_change_of_theme():
	await add_terrain()
	await choose("Cliff Down")
	var settings := EditorInterface.get_editor_settings()
	var preset := "interface/theme/color_preset"
	preset = preset if settings.has_setting(preset) else "interface/theme/preset"
	var original = settings.get_setting(preset)
	for row in [["Light", true], [original, false]]:
		settings.set_setting(preset, row[0])
		settings.notification(EditorSettings.NOTIFICATION_EDITOR_SETTINGS_CHANGED)
		get_tree().root.propagate_notification(EditorSettings.NOTIFICATION_EDITOR_SETTINGS_CHANGED)
		var has_followed := func():
			var box = control("Hole tab").get_theme_stylebox("normal")
			return (box.bg_color.get_luminance() > 0.5) == row[1] and dock().has_brush()
		await until(has_followed, "tabs that suit " + row[0])
		var icon: Image = control("Shape Square").icon.get_image()
		check_eq(icon.get_pixel(2, 10).get_luminance() < 0.5, row[1], "icons stand out")
		await screenshot("editor_theme_" + row[0].to_snake_case())
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), -1)


func test_every_node_and_resource_has_an_icon():
	var ours := Array(ClassDB.get_class_list()).filter(
		func(it): return ClassDB.class_get_api_type(it) == ClassDB.API_EXTENSION
	)
	check("TileTerrain" in ours)
	for type in ours:
		if ClassDB.is_parent_class(type, "Node") or ClassDB.is_parent_class(type, "Resource"):
			check(ResourceLoader.exists(ICONS % type), type + " has an icon")


func test_a_warning_names_a_fix_that_ends_it():
	await add_empty_terrain()
	await follow_warning(terrain, "Create one in the Highground dock", create_map)
	terrain.scale = Vector3.ONE * 2
	await follow_warning(terrain, "Reset them", func(): terrain.scale = Vector3.ONE)
	terrain.palette.layers[1].albedo = null
	var assign := func(): terrain.palette.layers[1].albedo = terrain.palette.layers[0].albedo
	await follow_warning(terrain, "Layer 1 of the palette has no albedo texture", assign)
	var map := CliffMap.new()
	scene().add_child(map, true)
	map.owner = scene()
	await select(map)
	await follow_warning(map, "or assign Grid", func(): map.grid = CliffGrid.create(Vector2i(4, 4)))
	map.terrain = terrain
	map.cliff_layer = 15
	await follow_warning(map, "no such Cliff Layer", func(): map.cliff_layer = 2)


func follow_warning(node: Node, words: String, fix: Callable):
	var is_shown := func(): return words in " ".join(tips_beside(node))
	await until(is_shown, "a warning with " + words)
	await fix.call()
	await until(func(): return not is_shown.call(), "it to go")
	check(not is_shown.call())


func test_a_click_on_a_hill_against_the_sky_selects_the_terrain():
	await add_terrain()
	terrain.raise(around_the_middle(4), 30.0, 20.0)
	camera().look_at_from_position(MIDDLE + Vector3(0, 8, 60), MIDDLE + 14 * Vector3.UP)
	await select(null)
	await drag(MIDDLE + 10 * SOUTH, MIDDLE + 10 * SOUTH)
	check_eq(EditorInterface.get_selection().get_selected_nodes(), [terrain])
	await choose("Select")
	await click_at(place_in(camera().get_viewport().get_parent(), Vector2(60, 100)))
	check_eq(EditorInterface.get_selection().get_selected_nodes(), [], "the sky selects nothing")
