@tool
extends "editor_case.gd"
## Runs in an editor with a light theme, at 200%, on a screen with twice a laptop's pixels.


func test_the_dock_fits_and_can_be_read_when_large_and_light():
	check_eq(EditorInterface.get_editor_scale(), 2.0)
	await add_terrain()
	await check_every_tool_fits()
	await choose("Cliff Up")
	var icon: Image = control("Cliff Up").icon.get_image()
	check(icon.get_width() >= 40, "the icon is sharp")
	icon.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	check(icon.get_pixel(0, 0).get_luminance() < 0.5, "and dark")
	await stroke()
	check_eq(terrain.get_cliff_level(MIDDLE), 1)
	await choose("Texture Paint")
	await point_at(MIDDLE + 12 * SOUTH)
	await screenshot("editor_large_and_light")
