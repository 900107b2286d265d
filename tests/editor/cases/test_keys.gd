@tool
extends "res://editor_case.gd"
## The keys, the modifiers, a pen, and picking from the ground.

const Keys := preload("res://addons/highground/editor/keys.gd")


func before_each():
	await super()
	await add_terrain()
	await point_at(MIDDLE)


func tool_in_hand() -> String:
	return dock().toolbox.tool.get("title", "")


func number(label: String) -> float:
	return control(label).value


func stroke_holding(modifier: String):
	_xdotool(["keydown", modifier])
	await stroke()
	_xdotool(["keyup", modifier])


## xdotool has no pen, so these events are made up. The pointer is where they say.
func dab_with_a_pen(at: Vector3, pressure: float, is_inverted := false):
	await point_at(at)
	var motion := InputEventMouseMotion.new()
	motion.position = get_window().get_mouse_position()
	motion.pressure = pressure
	motion.pen_inverted = is_inverted
	Input.parse_input_event(motion)
	for is_down in [true, false]:
		var button := InputEventMouseButton.new()
		button.position = motion.position
		button.button_index = MOUSE_BUTTON_LEFT
		button.pressed = is_down
		Input.parse_input_event(button)
	await frames(3)


func test_every_tool_has_keys_that_its_tooltip_names():
	for group in Tools.GROUPS:
		var letter := OS.get_keycode_string(group.key)
		for index in group.tools.size():
			var title := "%s %s" % [group.name, group.tools[index].name]
			await key(letter.to_lower())
			await key(str(index + 1))
			check_eq(tool_in_hand(), title)
			check(control(title).is_visible_in_tree() and control(title).button_pressed)
			check("(%s, then %d)" % [letter, index + 1] in control(title).tooltip_text, title)
	await key("5")
	check_eq(camera().projection, Camera3D.PROJECTION_PERSPECTIVE, "a spare digit does nothing")
	await key("Escape")
	# Twice, because later scenes would keep an orthogonal view.
	for projection in [Camera3D.PROJECTION_ORTHOGONAL, Camera3D.PROJECTION_PERSPECTIVE]:
		await key("5")
		await until(func(): return camera().projection == projection, "Godot to take the digit")
	check_eq(tool_in_hand(), "")
	await key("c")
	check_eq(tool_in_hand(), "Cliff Look", "a tab opens at its last tool")


func test_keys_clash_with_none_of_godots_and_can_be_rebound():
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_method("get_shortcut_list"):
		skip("this Godot does not let plugins at its shortcuts")
		return
	var rivals := Array(settings.call("get_shortcut_list")).filter(
		func(it): return it.get_slice("/", 0) in ["spatial_editor", "editor", "scene_tree"]
	)
	check(rivals.size() > 50)
	for path in rivals.filter(func(it): return "freelook" not in it):
		for event in settings.call("get_shortcut", path).events:
			for action in Keys.shortcuts():
				check(
					not Keys.shortcuts()[action].matches_event(event), "%s is %s" % [action, path]
				)
	var shortcut: Shortcut = settings.call("get_shortcut", "highground/water_tab")
	var original := shortcut.events
	var other := InputEventKey.new()
	other.keycode = KEY_U
	shortcut.events = [other]
	await key("l")
	check_eq(tool_in_hand(), "Height Raise")
	await key("u")
	check_eq(tool_in_hand(), "Water Shallow")
	check("(U)" in control("Water tab").tooltip_text)
	shortcut.events = original


func test_keys_work_after_a_click_in_the_dock_but_not_while_typing_or_flying():
	await choose("Hole Fill")
	await key("c")
	check_eq(tool_in_hand(), "Cliff Up")
	await enter("Size", 3)
	check_eq([tool_in_hand(), number("Size")], ["Cliff Up", 3.0])
	await point_at(MIDDLE)
	await press(RIGHT)
	await key("d")
	await release(RIGHT)
	check_eq(tool_in_hand(), "Cliff Up")


func test_size_and_strength_keys_work_in_mid_stroke_too():
	await key("bracketright")
	await key("minus")
	check_near(number("Size"), 6.0, 0.001)
	check_near(number("Strength"), 0.45, 0.001)
	await key("bracketleft")
	await key("equal")
	check_near(number("Size"), 5.0, 0.001)
	check_near(number("Strength"), 0.5, 0.001)
	await key("c")
	var flat := content()
	await start_drag(MIDDLE - 12 * EAST, MIDDLE)
	for _press in 4:
		await key("bracketright")
	await point_at(MIDDLE + 12 * EAST)
	await release()
	check_eq(terrain.get_cliff_level(MIDDLE - 12 * EAST + 8 * SOUTH), 0)
	check_eq(terrain.get_cliff_level(MIDDLE + 12 * EAST + 8 * SOUTH), 1)
	await undo()
	check_eq(content(), flat)


func test_ctrl_inverts_and_shift_smooths():
	await stroke_holding("ctrl")
	check(terrain.get_height(MIDDLE) < -0.1)
	check_eq(
		[history().get_current_action_name(), tool_in_hand()], ["Height Lower", "Height Raise"]
	)
	terrain.raise(around_the_middle(0.5), 3.0)
	var spike := terrain.get_height(MIDDLE)
	await stroke_holding("shift")
	check(terrain.get_height(MIDDLE) < spike - 1.0)
	await choose("Block Add")
	await stroke()
	await stroke_holding("ctrl")
	check(not terrain.is_blocked(MIDDLE))
	for group in Tools.GROUPS:
		for tool in group.tools.filter(func(it): return "ctrl" in it):
			check(control("%s %s" % [group.name, tool.ctrl]) != null, tool.ctrl)


func test_a_pen_sets_the_strength_or_the_size_and_its_eraser_inverts():
	var places := [-16, 0, 16].map(func(it): return MIDDLE + it * EAST)
	await dab_with_a_pen(places[0], 1.0)
	await dab_with_a_pen(places[1], 0.25)
	await dab_with_a_pen(places[2], 0.5, true)
	var full := terrain.get_height(places[0])
	check_near(terrain.get_height(places[1]) / full, 0.25, 0.001)
	check_near(terrain.get_height(places[2]) / full, -0.5, 0.001)
	check(terrain.get_height(places[1] + 4 * SOUTH) > 0.0)
	await click(control("Pen size button"))
	await dab_with_a_pen(MIDDLE - 14 * SOUTH, 0.5)
	check(terrain.get_height(MIDDLE - 14 * SOUTH) > 0.0)
	check_eq(terrain.get_height(MIDDLE - 10 * SOUTH), 0.0)


func test_the_eyedropper_and_its_key_pick_from_the_ground():
	terrain.raise(around_the_middle(6), 0.777)
	terrain.set_cliff_level(around_the_middle(6), 2)
	terrain.paint_layer(around_the_middle(6), 4)
	terrain.paint_color(around_the_middle(6), Color.BLUE)
	terrain.add_prop(3, MIDDLE + EAST)
	var before := content()
	await choose("Height Target")
	await click(control("Pick Height button"))
	await point_at(MIDDLE)
	check("pick" in cursor().message)
	await drag(MIDDLE, MIDDLE + 14 * SOUTH)
	check_near(number("Height"), 4.777, 0.001)
	check(not control("Pick Height button").button_pressed, "it picks once")
	for row in [
		["Cliff Target", "Level", 2],
		["Tile Paint", "Layers", 4],
		["Color Paint", "Color", Color.BLUE],
		["Prop Place", "Props", [3]],
	]:
		await choose(row[0])
		await point_at(MIDDLE)
		await key("i")
		check_eq(control(row[1]).value, row[2])
	check_eq(list_of("Layers").get_selected_items()[0], 4)
	check_eq(content(), before)
