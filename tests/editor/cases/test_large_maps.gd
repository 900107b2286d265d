@tool
extends "res://files_case.gd"
## Maps that are read from their files as they are used, resizing, and grids of tiles.
##
## HIGHGROUND_LARGE_CELLS sets the size of the large map.

const Waiting := preload("res://addons/highground/editor/waiting.gd")

var cells := maxi(OS.get_environment("HIGHGROUND_LARGE_CELLS").to_int(), 4224)

var _when_waiting: Callable
var _last_frame := -1
var _draws := 0


func before_each():
	time_limit = 1500.0
	await super()


## Calls `action` once the editor has been drawn a few times with no frame going by.
func when_waiting(picture_name: String, action := Callable()):
	_when_waiting = func():
		var image := get_viewport().get_texture().get_image()
		image.save_png(run_options["screenshots"].path_join(picture_name + ".png"))
		if action:
			action.call()
	RenderingServer.frame_post_draw.connect(_on_drawn)


func click_cancel():
	var at := Vector2i(Waiting.cancel_rect(get_window().size).get_center()) + get_window().position
	_xdotool(["mousemove", at.x, at.y, "click", 1])


func check_waited():
	if not check(not _when_waiting, "a progress bar was shown"):
		RenderingServer.frame_post_draw.disconnect(_on_drawn)


func settle_view():
	for _round in 2:
		await frames(3)
		await until(func(): return not terrain.is_streaming(), "the ground")


func timed(what: String, work: Callable):
	var start := Time.get_ticks_msec()
	await work.call()
	print("%s on %d cells a side: %d ms" % [what, cells, Time.get_ticks_msec() - start])


func file_length() -> int:
	return FileAccess.open(terrain.data.resource_path, FileAccess.READ).get_length()


func test_a_large_map_from_creation_to_a_discarded_edit():
	await add_empty_terrain()
	await click(control("World"))
	await enter("Width", cells)
	await enter("Depth", cells)
	await click(control("Ridges"))
	check(not control("Embed").visible, "it cannot be embedded")
	when_waiting("editor_large_creating", click_cancel)
	await click(control("Create"))
	check_waited()
	check_eq(terrain.data, null, "after Cancel")
	await timed("Create", click.bind(control("Create")))
	check_eq(Maps.cells(terrain), Vector2i.ONE * cells)
	check(Maps.is_streamed(terrain.data))
	await timed("First view", settle_view)
	await screenshot("editor_large_new")
	await save()

	var at := Vector3(cells - 700, 0, cells - 900)
	at.y = terrain.get_height(at)
	await look_at_ground(at)
	await settle_view()
	var length := file_length()
	for tool_name in ["Height Raise", "Cliff Up", "Texture Paint"]:
		await choose(tool_name)
		await timed(tool_name, stroke.bind(at - 8 * EAST, at + 8 * EAST))
	await screenshot("editor_large_strokes")
	await timed("Save strokes", save)
	check(file_length() > length and file_length() < length + 2e6, "only the strokes were added")

	var stroked := content()
	await choose_from_map_menu("Paint automatically...")
	await frames(2)
	when_waiting("editor_large_painting", _xdotool.bind(["key", "Escape"]))
	await click(control("Paint map"))
	check_waited()
	check_eq(content(), stroked, "after Esc")
	await timed("Paint automatically", click.bind(control("Paint map")))
	var painted := content()
	check(painted != stroked)
	await click(control("Done"))
	await timed("Undo it", undo)
	check_eq(content(), stroked)
	await redo()
	camera().look_at_from_position(at + Vector3(300, 500, 500), at - Vector3(500, 0, 700))
	await timed("Painted view", settle_view)
	await screenshot("editor_large_painted")

	# A save waits for the file's lock, so it cannot be over before Esc is pressed.
	var path := ProjectSettings.globalize_path(terrain.data.resource_path)
	var locker := OS.create_process("flock", ["--no-fork", path, "sleep", "600"])
	await until(func(): return OS.execute("flock", ["--nonblock", path, "true"]) != 0, "the lock")
	var stop := func():
		_xdotool(["key", "Escape"])
		when_waiting("editor_large_stopping", OS.kill.bind(locker))
	when_waiting("editor_large_saving", stop)
	await key("ctrl+s")
	await frames(10)
	check_waited()
	check_eq(content_on_disk(terrain.data.resource_path), stroked, "after a cancelled save")
	check(is_marked_unsaved())
	await timed("Save paint", save)

	await open_dialog("Export")
	check(picture() != null)
	await screenshot("editor_large_export")
	await close_dialog()
	await undo()
	var data := terrain.data
	await timed("Discard", close_without_saving)
	check_eq(data.get_content_hash(), painted, "after Don't Save")


func test_a_large_map_is_imported_from_tiles_and_cropped():
	var side := floori(cells / 2.0)
	var noise := TerrainNoise.new()
	noise.height = 300
	noise.feature_size = 2000
	var exporter := TerrainExporter.new()
	exporter.height_scale = 600
	exporter.height_offset = -300
	for index in 4:
		noise.offset = Vector2(index % 2, index >> 1) * side
		var tile := TileTerrainData.from_noise(Vector2i.ONE * (side + 1), noise)
		exporter.export_heights("user://land_y%d_x%d.r16" % [index >> 1, index % 2], tile)
	noise.offset = Vector2.ZERO
	await add_empty_terrain()
	await click(control("Import a file___"))
	await until(dialog, "the dialog")
	await set_text("From", "user://land_y1_x0.r16")
	await timed("Preview", toggle.bind("With all its tiles"))
	check_report("%d × %d cells" % [cells, cells])
	check(not shows("Embed in the scene"))
	await screenshot("editor_large_tiles")
	await timed("Import", import_in_one_step)
	check(Maps.is_streamed(terrain.data))
	var at := Vector3(side + 900, 0, 700)
	check_near(terrain.get_height(at), noise.get_height_at(at.x, at.z), 0.01)

	await open_dialog("Resize")
	await set_number("From cell", 1000)
	await set_number("Cells", side)
	await screenshot("editor_large_crop")
	await timed("Crop", confirm)
	check_eq(Maps.cells(terrain), Vector2i(side, cells))
	check_near(terrain.get_height(at), noise.get_height_at(at.x, at.z), 0.01)
	await save()


func test_a_crop_leaves_the_ground_and_the_children_in_place():
	await add_terrain()
	await choose("Cliff Up")
	await stroke()
	terrain.rotation.y = 0.5
	var marker := Marker3D.new()
	terrain.add_child(marker)
	marker.position = MIDDLE
	var at := marker.global_position
	var before := content()
	await open_dialog("Resize")
	check(dialog().get_ok_button().disabled, "there is nothing to do yet")
	await set_number("From cell", 70)
	check_report("none of the map")
	await set_number("From cell", 20)
	await set_number("From cell", -10, 1)
	await set_number("Cells", 30)
	await screenshot("editor_crop")
	await confirm()
	check_eq([Maps.cells(terrain), terrain.get_cliff_level(at)], [Vector2i(30, 64), 1])
	check(marker.global_position.is_equal_approx(at))
	await save()
	await undo()
	check_eq([content(), terrain.position, marker.position], [before, Vector3.ZERO, MIDDLE])
	await undo()
	check_eq(terrain.get_cliff_level(at), 0, "the stroke before it can be undone too")
	await save()


func test_resampling_is_one_undo_step():
	await add_terrain()
	await choose("Cliff Up")
	await stroke()
	var before := content()
	await open_dialog("Resize")
	await pick("Change", "Resample")
	await set_number("Cells", 160)
	await pick("Paint", "2 × 2 texels")
	check_report("After: 160 × 160 cells of 0.8 m, or 128 × 128 m")
	await screenshot("editor_resample")
	await confirm()
	check_eq([Maps.cells(terrain), terrain.data.paint_resolution], [Vector2i(160, 160), 2])
	check_eq(terrain.get_cliff_level(MIDDLE), 1)
	await save()
	await undo()
	check_eq(content(), before)
	await save()


func test_an_embedded_large_map_is_offered_a_file():
	await add_empty_terrain()
	terrain.data = TileTerrainData.create(Vector2i(9000, 9000))
	terrain.raise(around_the_middle(9.0), 3.0)
	await until(control("Move to a file").is_visible_in_tree, "the notice")
	await click(control("Move to a file"))
	check(Maps.is_streamed(terrain.data) and not control("Notice").visible)
	var original := terrain.data
	await choose_from_map_menu("Make unique")
	check(terrain.data != original and Maps.is_streamed(terrain.data))
	check_eq(content(), original.get_content_hash())
	await save()


func _on_drawn():
	_draws = _draws + 1 if Engine.get_process_frames() == _last_frame else 0
	_last_frame = Engine.get_process_frames()
	if _draws >= 4 and get_window().gui_disable_input:
		RenderingServer.frame_post_draw.disconnect(_on_drawn)
		var action := _when_waiting
		_when_waiting = Callable()
		_draws = 0
		action.call()
