@tool
extends "res://editor_case.gd"
## The fog's preview, and a revealer's gizmo.

var fog: FogOfWarManager
var revealer: FogRevealer


func add_fog():
	await add_terrain()
	fog = FogOfWarManager.new()
	revealer = FogRevealer.new()
	revealer.position = MIDDLE
	for node in [fog, revealer]:
		scene().add_child(node, true)
		node.owner = scene()
	fog.terrain = terrain
	await select(revealer)


func brightness(at: Vector3) -> float:
	await frames(3)
	RenderingServer.force_draw()
	var view := camera().get_viewport().get_texture().get_image()
	return view.get_pixelv(Vector2i(camera().unproject_position(at))).v


func test_fog_is_drawn_only_in_a_preview_and_leaves_nothing_in_the_scene():
	await add_fog()
	var glass := ShaderMaterial.new()
	glass.shader = load("res://addons/highground/shaders/water.gdshader")
	fog.add_material(glass)
	fog.rise_rate = INF
	var near := MIDDLE + Vector3(-3.3, 0, 3.3)
	var far := MIDDLE + Vector3(-11.3, 0, 7.3)
	check(await brightness(far) > 0.2, "there is no fog while editing")
	fog.preview = true
	check(await brightness(far) < 0.03, "the preview hides what is far")
	check(await brightness(near) > 0.2, "and shows what is near")
	await screenshot("editor_fog")
	await save()
	var saved := FileAccess.get_file_as_string(scene().scene_file_path)
	check(not "Texture2DArray" in saved and not "ArrayMesh" in saved, saved)
	fog.preview = false
	check(await brightness(far) > 0.2, "the fog goes with the preview")
	revealer.position = far
	fog.preview = true
	await frames(40)
	check(await brightness(MIDDLE + Vector3(3.3, 0, -3.3)) < 0.03, "a new preview has no trail")


func test_dragging_a_revealer_s_radius_is_one_undo_step():
	await add_fog()
	# Neither changes its sight, so neither may move its handles.
	revealer.scale = Vector3(2, 1, 3)
	revealer.rotation_degrees = Vector3(20, -90, 0)
	revealer.radius = 9.0
	await frames(3)
	await drag(MIDDLE + 9 * EAST, MIDDLE + 13 * EAST)
	var dragged := revealer.radius
	check_near(dragged, 13.0, 0.3)
	await undo()
	check_eq(revealer.radius, 9.0)
	await redo()
	check_eq(revealer.radius, dragged)
	await start_drag(MIDDLE + dragged * EAST, MIDDLE + 6 * EAST)
	check_near(revealer.radius, 6.0, 0.3)
	await press(RIGHT)
	await let_go()
	check_eq(revealer.radius, dragged, "a right click cancels")


func test_dragging_a_revealer_s_circle_into_a_cone_and_back():
	await add_fog()
	revealer.radius = 12.0
	await frames(3)
	var corner := MIDDLE + 12.0 * Vector3(-1, 0, -1).normalized()
	await drag(MIDDLE + 12 * SOUTH, corner)
	check_near(revealer.view_angle, 90.0, 2.0)
	check_eq(revealer.radius, 12.0)
	fog.preview = true
	await frames(20)
	await screenshot("editor_fog_cone")
	await drag(corner, MIDDLE + 12 * SOUTH - 0.4 * EAST)
	check_eq(revealer.view_angle, 360.0)
	await undo()
	check_near(revealer.view_angle, 90.0, 2.0)


func test_the_fog_s_classes_have_icons():
	for title in ["FogOfWarManager", "FogRevealer", "FogVisibility"]:
		var node: Node = ClassDB.instantiate(title)
		scene().add_child(node, true)
		node.owner = scene()
		await select(node)
		var icons := []
		for tree: Tree in get_tree().root.find_children("*", "Tree", true, false):
			var item := tree.get_selected()
			if item and item.get_text(0) == title and item.get_icon(0):
				icons.append(item.get_icon(0).resource_path.get_file())
		check(title + ".svg" in icons, "%s has %s" % [title, icons])
