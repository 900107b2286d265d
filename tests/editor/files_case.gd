@tool
extends "editor_case.gd"
## The base of the cases for the import, export and bake dialogs.


func dialog() -> AcceptDialog:
	return get_window().get_last_exclusive_window() as AcceptDialog


## While a dialog is open, it is one of that dialog's.
func control(title: String) -> Control:
	if not dialog():
		return super(title)
	var named := dialog().find_children(title, "Control", true, false)
	return named[0] if named else null


func open_dialog(item: String):
	await choose_from_map_menu(item + "...")
	await until(dialog, "the dialog")
	await settle()


func settle():
	var window := dialog()
	await until(func(): return not window.visible or window.is_idle(), "the dialog's work")
	await frames(3)


func reveal(title: String) -> Control:
	var found := control(title)
	var scroll: ScrollContainer = dialog().find_children("*", "ScrollContainer", true, false)[0]
	scroll.ensure_control_visible(found)
	await frames(2)
	return found


func pick(title: String, text: String):
	var button: OptionButton = await reveal(title)
	await click(button)
	var menu := button.get_popup()
	for _item in menu.item_count:
		await key("Down")
		if menu.get_item_text(menu.get_focused_item()) == text:
			break
	await key("Return")
	check_eq(button.text, text)
	await settle()


func toggle(title: String):
	await click(await reveal(title))
	await settle()


func set_number(title: String, value, index := 0):
	await click_at(place_in(control("Report"), Vector2.ONE))
	var named := await reveal(title)
	var slider: Control = named if named is Range else named.get_child(index)
	await click(slider)
	await key("ctrl+a")
	await type(str(value))
	await key("Return")
	check_near(slider.value, float(value), 1e-6, title)
	await settle()


func set_text(title: String, text: String):
	await click(await reveal(title))
	await key("ctrl+a")
	await type(text)
	await settle()


func confirm():
	var window := dialog()
	await click(window.get_ok_button())
	await until(func(): return not window.visible or window.is_idle(), "the job")
	await frames(3)


func close_dialog():
	var buttons := dialog().get_ok_button().get_parent().find_children("*", "Button", true, false)
	await click(buttons.filter(func(it): return it.text == "Close")[0])
	await frames(3)
	var files := EditorInterface.get_resource_filesystem()
	await until(func(): return not files.is_scanning(), "the scan")


func shows(title: String) -> bool:
	return control(title).is_visible_in_tree()


func report() -> String:
	return control("Report").get_parsed_text()


func check_report(text: String):
	check(text in report(), '"%s" in: %s' % [text, report()])


func picture() -> Image:
	return control("Picture").texture.get_image() if control("Picture").texture else null


## Presses Import, and checks that this is exactly one undo step.
func import_in_one_step():
	var state := func():
		return [
			terrain.data,
			content() if terrain.data else 0,
			terrain.palette,
			terrain.palette.layers.duplicate() if terrain.palette else []
		]
	var before: Array = state.call()
	await confirm()
	if dialog():
		check_report("Imported.")
		await close_dialog()
	var after: Array = state.call()
	check(after != before, "the import changed the terrain")
	history().undo()
	check_eq(state.call(), before, "after one undo")
	history().redo()
	check_eq(state.call(), after, "after one redo")
	await frames(3)


## Writes a PNG outside the project. `color` takes a place from 0 to 1 each way.
func png(title: String, side: int, color: Callable, format := Image.FORMAT_RGBA8) -> String:
	var image := Image.create_empty(side, side, false, format)
	for y in side:
		for x in side:
			image.set_pixel(x, y, color.call(Vector2(x, y) / (side - 1)))
	var path := "user://%s.png" % title
	image.save_png(path)
	return path
