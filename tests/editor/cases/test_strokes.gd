@tool
extends "res://editor_case.gd"
## Strokes that are held, stray, or are cut short.

const FROM := MIDDLE - 8 * EAST
const TO := MIDDLE + 8 * EAST
const MOVE_GIZMO_LAYER := 27

var flat: int
var painted: int


func before_each():
	await super()
	await add_terrain()
	await choose("Cliff Up")
	flat = content()


func check_one_step_is_kept(data := terrain.data):
	check_eq(data.get_cliff_level(MIDDLE), 1, "the stroke is kept")
	check_eq(history().get_current_action_name(), "Cliff Up")
	history().undo()
	check_eq(data.get_content_hash(), flat, "after one undo")


func test_a_held_brush_keeps_working():
	await choose("Height Raise")
	await hold(MIDDLE, func(): return terrain.get_height(MIDDLE) > 1.0)
	await undo()
	check_eq(content(), flat)


func test_a_drag_may_end_outside_the_view():
	await start_drag(FROM, TO)
	await move_mouse(place_in(control("Hole tab"), Vector2(8, 8)))
	await release()
	var released := content()
	await point_at(MIDDLE + 14 * SOUTH)
	check_eq(content(), released, "the brush has stopped")
	check_one_step_is_kept()


func test_escape_cancels_a_stroke():
	# The editor remembers the last node clicked, and would drag it.
	await select(null)
	await drag(MIDDLE, MIDDLE)
	await start_drag(FROM, TO)
	check(content() != flat)
	await key("Escape")
	await point_at(MIDDLE + 14 * SOUTH)
	await release()
	check_eq(content(), flat)
	check_eq(terrain.position, Vector3.ZERO)
	check_eq(history().get_current_action_name(), "New Terrain")
	await drag(FROM, TO)
	check_one_step_is_kept()


func test_the_right_button_turns_the_camera():
	var facing := camera().global_basis.z
	await point_at(MIDDLE)
	await press(RIGHT)
	var has_turned := func():
		nudge_mouse()
		return camera().global_basis.z.angle_to(facing) > 0.05
	await until(has_turned, "the camera to turn")
	await release(RIGHT)
	check_eq(content(), flat)


func test_with_the_brush_down_a_click_selects():
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.transform = Transform3D(Basis.from_scale(Vector3.ONE * 4), MIDDLE)
	scene().add_child(box)
	box.owner = scene()
	await point_at(MIDDLE)
	await key("Escape")
	check(control("Select").button_pressed and dock().is_visible_in_tree())
	await drag(MIDDLE, MIDDLE)
	await until(func(): return not dock().visible, "the dock to go")
	check_eq(EditorInterface.get_selection().get_selected_nodes(), [box])
	check_eq(content(), flat)


func test_with_the_brush_down_the_gizmo_moves_the_terrain():
	await look_at_ground(Vector3.ZERO)
	check_eq(camera().cull_mask >> MOVE_GIZMO_LAYER & 1, 0, "a brush hides the gizmo")
	await choose("Select")
	check_eq(camera().cull_mask >> MOVE_GIZMO_LAYER & 1, 1)
	var view: Control = camera().get_viewport().get_parent()
	var arrow := place_in(view, camera().unproject_position(Vector3.ZERO) + Vector2(100, 0))
	await move_mouse(arrow)
	await press()
	await move_mouse(arrow + Vector2(30, 0))
	await move_mouse(arrow + Vector2(60, 0))
	await release()
	check(terrain.position.x > 1.0, "it is at %s" % terrain.position)
	check_eq(content(), flat)


func test_the_cursor_is_drawn_round_the_pointer():
	await choose("Hole Cut")
	var rim := MIDDLE + Vector3(6, 0, 1)
	var view: Control = camera().get_viewport().get_parent()
	var pixel := Vector2i(place_in(view, camera().unproject_position(rim)))
	await point_at(MIDDLE + Vector3(1, 0, 1))
	var color := (await screenshot("editor_cursor")).get_pixelv(pixel)
	check(color.r > color.g + 0.2, "the rim is %s" % color)
	await move_mouse(place_in(dock(), Vector2(2, 2)))
	color = (await screenshot("editor_no_cursor")).get_pixelv(pixel)
	check(color.g > color.r, "off the view, the grass there is %s" % color)


## Godot itself refuses to undo while a mouse button is down.
func test_the_undo_key_in_mid_stroke_only_ends_it():
	await start_drag(FROM, TO)
	await undo()
	await point_at(MIDDLE + 14 * SOUTH)
	await release()
	check_eq(terrain.get_cliff_level(MIDDLE + 14 * SOUTH), 0)
	check_one_step_is_kept()


func test_a_script_takes_the_map_away_in_mid_stroke():
	var data := terrain.data
	await start_drag(FROM, TO)
	terrain.data = null
	await point_at(MIDDLE + 14 * SOUTH)
	await release()
	check_one_step_is_kept(data)


func test_deselecting_in_mid_stroke():
	await start_drag(FROM, TO)
	await select(null)
	await release()
	check_one_step_is_kept()


func test_switching_scene_in_mid_stroke():
	var path := scene().scene_file_path
	await start_drag(FROM, TO)
	await open_new_scene("other")
	await release()
	check(not is_marked_unsaved(), "the other scene is untouched")
	await open_scene(path)
	check_one_step_is_kept()


func test_deleting_the_node_in_mid_stroke():
	await start_drag(FROM, TO)
	await key("shift+Delete")
	await release()
	check(not terrain.is_inside_tree())
	await undo()
	check(terrain.is_inside_tree())
	check_one_step_is_kept()


func test_a_script_frees_the_node_in_mid_stroke():
	var data := terrain.data
	await start_drag(FROM, TO)
	terrain.queue_free()
	await frames(3)
	await release()
	check_one_step_is_kept(data)


func test_disabling_the_plugin_in_mid_stroke():
	await start_drag(FROM, TO)
	EditorInterface.set_plugin_enabled(PLUGIN, false)
	await release()
	check_eq(dock(), null)
	check_one_step_is_kept()


func test_reloading_the_library_in_mid_stroke():
	await drag(FROM + 14 * SOUTH, TO + 14 * SOUTH)
	await start_drag(FROM, TO)
	painted = content()
	reload_library_then("paint_after_the_reload")


func paint_after_the_reload():
	await release()
	check_eq(content(), painted)
	check(is_marked_unsaved())
	var color := (await screenshot("editor_reloaded")).get_pixel(600, 400)
	check(color.g > maxf(color.r, color.b) + 0.05, "the grass is %s" % color)

	await drag(FROM - 14 * SOUTH, TO - 14 * SOUTH)
	check(content() != painted, "the brush still works")
	await undo()
	check_eq(content(), painted)
	check(not history().has_undo(), "the strokes that went with the old library are not offered")
	await save()
