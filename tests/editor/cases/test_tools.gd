@tool
extends "res://editor_case.gd"
## A case for each tool: prepare the ground, choose the tool, `stroke()`, and look at the result.

const Tools := preload("res://addons/highground/editor/tools.gd")

const DIRT := 1
const PAVING := 5


func before_each():
	await super()
	await add_terrain()


## Drags across the middle, and checks that this is exactly one undo step.
func stroke(from := MIDDLE - 8 * EAST, to := MIDDLE + 8 * EAST):
	var before := content()
	await drag(from, to)
	var after := content()
	check(after != before, "the stroke changed the map")
	history().undo()
	check_eq(content(), before, "after one undo")
	history().redo()
	check_eq(content(), after, "after one redo")


func around_the_middle(radius: float) -> TerrainRegion:
	return TerrainRegion.circle(MIDDLE, radius)


func test_height_raise():
	await choose("Height Raise")
	await stroke()
	check(terrain.get_height(MIDDLE) > 0.1, "the path between the two ends rose")
	check_eq(terrain.get_height(MIDDLE + 10 * SOUTH), 0.0, "beside the stroke")


func test_height_lower():
	await choose("Height Lower")
	await stroke()
	check(terrain.get_height(MIDDLE) < -0.1)


func test_height_target():
	await choose("Height Target")
	await enter("Height", 1.25)
	await enter("Strength", 1)
	await stroke()
	check_near(terrain.get_height(MIDDLE), 1.25, 0.01)


func test_height_smooth():
	terrain.raise(around_the_middle(0.5), 2.0)
	await choose("Height Smooth")
	await stroke()
	check(terrain.get_height(MIDDLE) < 1.0, "the spike is worn down")
	check(terrain.get_height(MIDDLE + 2 * SOUTH) > 0.0, "and spread out")


func test_height_noise():
	await choose("Height Noise")
	await stroke()
	var span := terrain.get_height_range()
	check(span.x < 0.0 and span.y > 0.0, "there are bumps and dents: %s" % span)


func test_texture_paint():
	await choose("Texture Paint")
	await choose_item("Layer", "Paving")
	await stroke()
	check_eq(terrain.get_layer(MIDDLE), PAVING)


func test_texture_erase():
	terrain.paint_layer(around_the_middle(20), DIRT)
	await choose("Texture Erase")
	await stroke()
	check_eq(terrain.get_layer(MIDDLE), 0)
	check_eq(terrain.get_layer(MIDDLE + 10 * SOUTH), DIRT)


func test_cliff_up():
	await choose("Cliff Up")
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), 1)


func test_cliff_down():
	await choose("Cliff Down")
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), -1)


func test_cliff_target():
	await choose("Cliff Target")
	await enter("Level", 2)
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), 2)


func test_hole_cut_with_each_shape():
	var corner := Vector3(4, 0, 4)
	var centre := MIDDLE + Vector3(1, 0, 1)
	await choose("Hole Cut")
	await stroke(centre, centre)
	check(is_nan(terrain.get_height(centre)))
	check(not is_nan(terrain.get_height(centre + corner)), "a circle spares the corner")
	await choose("Shape Square")
	await stroke(centre, centre)
	check(is_nan(terrain.get_height(centre + corner)), "a square takes it")


func test_hole_fill():
	terrain.set_hole(around_the_middle(20))
	await choose("Hole Fill")
	await stroke()
	check_eq(terrain.get_height(MIDDLE), 0.0)


func test_each_tool_shows_only_its_settings_and_fits_the_screen():
	check_eq(EditorInterface.get_editor_scale(), 1.0)
	for group in Tools.GROUPS:
		for tool in group.tools:
			var title := "%s %s" % [group.name, tool.name]
			await choose(title)
			for property in Tools.SETTINGS:
				var is_shown := control(Tools.SETTINGS[property].label).is_visible_in_tree()
				check_eq(is_shown, property in tool.settings, "%s of %s" % [property, title])
				var rect := control(Tools.SETTINGS[property].label).get_global_rect()
				check(not is_shown or dock().get_global_rect().encloses(rect), property + " fits")
	var needed := (
		EditorInterface.get_base_control().get_child(0).get_combined_minimum_size() as Vector2
	)
	check(needed.x <= 1366 and needed.y <= 768, "the editor needs %s" % needed)
