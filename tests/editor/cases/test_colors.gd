@tool
extends "res://editor_case.gd"
## The colour brush.


func is_ochre(color: Color) -> bool:
	return color.r > color.g and color.g > color.b


func check_the_brush_shows_on(preset: String):
	await add_empty_terrain()
	await click(control(preset))
	await click(control("Create"))
	await look_at_ground(MIDDLE)
	await choose("Color Paint")
	check(not is_ochre(await color_at(MIDDLE)), "grass")
	await stroke()
	await point_at(MIDDLE + 14 * SOUTH)
	check(is_ochre(await color_at(MIDDLE)), "painted")
	await screenshot("editor_color_" + preset.to_snake_case())
	await choose("Color Erase")
	await enter("Strength", 1)
	await stroke()
	await point_at(MIDDLE + 14 * SOUTH)
	check(not is_ochre(await color_at(MIDDLE)), "erased")


func test_the_colour_brush_on_a_tile_map():
	await check_the_brush_shows_on("Tile map")


func test_the_colour_brush_on_a_landscape():
	await check_the_brush_shows_on("Landscape")


func test_a_picked_colour_tints_painted_ground():
	await add_terrain()
	terrain.paint_layer(around_the_middle(20), 2)
	await choose("Color Paint")
	var swatch: ColorPickerButton = control("Color").get_child(0).get_child(1)
	await click(swatch)
	var fields := swatch.get_picker().find_children("*", "LineEdit", true, false)
	var hex := fields.filter(func(it): return it.text == swatch.color.to_html(false))
	hex[0].grab_focus()
	await key("ctrl+a")
	await type("2040e0")
	await key("Return")
	swatch.get_popup().hide()
	await stroke()
	check_eq(terrain.get_color(MIDDLE).to_html(false), "2040e0")
	await enter("Tint layers", 1)
	var tinted := await color_at(MIDDLE)
	check(tinted.b > tinted.r + 0.3, "the rock is blue: %s" % tinted)
	history().undo()
	var rock := await color_at(MIDDLE)
	check(rock.b < rock.r + 0.15, "the rock is grey: %s" % rock)
	check_eq(control("Tint layers").get_child(0).get_child(1).value, 0.0)
	await save()
