@tool
extends "res://editor_case.gd"
## Roads, foundations and holes: live while they are edited, and applied for good.

## Plays a scene for a frame, and writes down the map that it ends with.
const GAME := """
extends SceneTree
func _initialize():
	var level = load("%s").instantiate()
	root.add_child(level)
	await process_frame
	await process_frame
	var file = FileAccess.open("res://played.bin", FileAccess.WRITE)
	file.store_buffer(level.get_node("Terrain").data.to_bytes())
	file.close()
	quit()
"""


func add_stamp(stamp: Node3D, at: Vector3) -> Node3D:
	stamp.position = at
	scene().add_child(stamp, true)
	stamp.owner = scene()
	await select(stamp)
	return stamp


func inspector_button(title: String) -> Button:
	return EditorInterface.get_inspector().find_child(title, true, false)


func survey(of: TileTerrain) -> PackedFloat32Array:
	var points := PackedVector3Array()
	for index in 4096:
		points.append(MIDDLE + Vector3(index % 64 - 32.3, 0, (index >> 6) - 32.4) * 0.7)
	return of.get_heights(points)


func test_a_foundation_stamp_is_moved_undone_applied_for_good_and_saved():
	await add_terrain()
	var bare := content()
	var plot: TerrainFoundation = await add_stamp(TerrainFoundation.new(), MIDDLE + Vector3.UP * 2)
	check_near(terrain.get_height(MIDDLE), 1.95, 0.001)
	await select(null)
	await point_at(MIDDLE + 2 * SOUTH - 2 * EAST)
	await press()
	await release()
	check_eq(EditorInterface.get_selection().get_selected_nodes(), [plot], "a click selects it")

	# The editor's own move gizmo, by its X arrow.
	var view: Control = camera().get_viewport().get_parent()
	var arrow := place_in(view, camera().unproject_position(plot.position) + Vector2(100, 0))
	await move_mouse(arrow)
	await press()
	await move_mouse(arrow + Vector2(60, 0))
	await move_mouse(arrow + Vector2(150, 0))
	var moved := plot.position
	check(moved.x > MIDDLE.x + 9, "it was dragged to %s" % moved)
	check_near(terrain.get_height(moved), 1.95, 0.001, "the ground follows the drag")
	check_eq(terrain.get_height(MIDDLE), 0.0)
	await release()
	await undo()
	check_near(terrain.get_height(MIDDLE), 1.95, 0.001)
	await save()
	check_eq(content_on_disk(terrain.data.resource_path), bare, "a live stamp is not in the map")

	var shown := survey(terrain)
	await click(inspector_button("Apply for good"))
	var applied := content()
	check(applied != bare and is_marked_unsaved())
	check_eq(survey(terrain), shown, "applying changes nothing that is seen")
	await undo()
	check_eq([content(), survey(terrain)], [bare, shown], "undone, it is live again")
	await redo()
	await save()
	check_eq(content_on_disk(terrain.data.resource_path), applied)
	plot.free()
	check_eq(survey(terrain), shown)


func test_a_road_stamp_is_draped_and_a_game_gets_the_ground_that_is_shown():
	await add_terrain()
	terrain.raise(TerrainRegion.circle(MIDDLE, 2.0), 5.0, 14.0)
	var road := TerrainRoad.new()
	await add_stamp(road, MIDDLE)
	await until(func(): return "two points" in "".join(warnings_of(road)), "a warning")
	road.curve = Curve3D.new()
	for point in [Vector3(-20, 0, 6), Vector3(0, 0, -4), Vector3(20, 0, 8)]:
		road.curve.add_point(point, -6 * EAST, 6 * EAST)
	await until(func(): return warnings_of(road).is_empty(), "the warning to go")
	var flat := survey(terrain)
	await click(inspector_button("Drape on ground"))
	var draped := survey(terrain)
	check(road.curve.get_point_position(1).y > 4.0 and draped != flat)
	await undo()
	check_eq(survey(terrain), flat)
	await redo()
	check_eq(survey(terrain), draped)
	await add_stamp(TerrainFoundation.new(), MIDDLE + Vector3(-7, 2, 6))
	await save()
	check(not "ArrayMesh" in FileAccess.get_file_as_string(scene().scene_file_path))
	await screenshot("editor_stamps")

	var game := "res://%s.gd" % scene().scene_file_path.get_file().get_basename()
	FileAccess.open(game, FileAccess.WRITE).store_string(GAME % scene().scene_file_path)
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://"), "-s", game]
	check_eq(OS.execute(OS.get_executable_path(), arguments), 0)
	var played := TileTerrain.new()
	played.data = TileTerrainData.from_bytes(FileAccess.get_file_as_bytes("res://played.bin"))
	check_eq(survey(played), survey(terrain))
	played.free()
	DirAccess.remove_absolute(game)


func test_a_hole_stamp_is_sized_by_its_handle_and_outlives_a_reload():
	await add_terrain()
	var hole: TerrainHole = await add_stamp(TerrainHole.new(), MIDDLE)
	hole.size = Vector2(24, 4)
	await frames(3)
	await drag(MIDDLE + 12 * EAST, MIDDLE + 16 * EAST)
	check_near(hole.size.x, 32.0, 0.5)
	check(is_nan(terrain.get_height(MIDDLE - 15 * EAST)))
	await undo()
	check_eq(terrain.get_height(MIDDLE - 15 * EAST), 0.0)
	reload_library_then("after_the_reload")


func after_the_reload():
	await frames(3)
	check(is_nan(scene().get_node("Terrain").get_height(MIDDLE - 11 * EAST)))


func warnings_of(node: Node) -> Array:
	return tips_beside(node).filter(func(tip): return "It does" in tip)
