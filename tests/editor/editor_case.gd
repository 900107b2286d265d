@tool
extends "scenes.gd"
## The base of the editor's cases. Each starts in a new scene, with the addon enabled.

const Maps := preload("res://addons/highground/editor/maps.gd")
const Memory := preload("res://addons/highground/editor/memory.gd")
const Settings := preload("res://addons/highground/editor/settings.gd")
const Tools := preload("res://addons/highground/editor/tools.gd")

const PLUGIN := "highground"
## The content hashes that a fresh editor must find: a section for each scene, a key for each node.
const SAVED_HASHES := "user://saved_hashes.cfg"
## What the last dock was set to, which a fresh editor must remember.
const LAST_CHOICES := "user://last_choices"
## The middle of a map made from the first preset.
const MIDDLE := Vector3(64, 0, 64)
const EAST := Vector3.RIGHT
const SOUTH := Vector3.BACK

var terrain: TileTerrain
## If it is set, `stroke`, `content` and `point_at` are about this instead of `terrain`.
var cliff_map: CliffMap
## The case runner, for the signals that only a plugin gets.
var plugin: EditorPlugin
## The method that the case goes on in when the library has been reloaded.
var continuation := ""

var _reload_frame := INF


func before_each():
	await take_focus()
	# A new dock, so that no case inherits another's settings.
	if EditorInterface.is_plugin_enabled(PLUGIN):
		EditorInterface.set_plugin_enabled(PLUGIN, false)
	Memory.keep({})
	EditorInterface.set_plugin_enabled(PLUGIN, true)
	await open_new_scene("level_%d" % Time.get_ticks_usec())


func after_each():
	await let_go()
	if dock():
		var file := FileAccess.open(LAST_CHOICES, FileAccess.WRITE)
		file.store_var(dock().toolbox.choices())
	# A dialog that a failed case left open would fail all the rest.
	if get_window().get_last_exclusive_window() != get_window():
		get_window().get_last_exclusive_window().hide()
	if not EditorInterface.is_plugin_enabled(PLUGIN):
		EditorInterface.set_plugin_enabled(PLUGIN, true)
	for _scene in EditorInterface.get_open_scenes():
		EditorInterface.close_scene()
		await frames(2)


func add_empty_terrain():
	terrain = TileTerrain.new()
	terrain.name = "Terrain"
	scene().add_child(terrain)
	terrain.owner = scene()
	await select(terrain)


## Makes a tile map through the dock, and looks at its middle.
func add_terrain(embed := false):
	await add_empty_terrain()
	await create_map(embed)


func create_map(embed := false):
	if control("Embed").button_pressed != embed:
		await click(control("Embed"))
	await click(control("Tile map"))
	await click(control("Create"))
	await look_at_ground(MIDDLE)


func look_at_ground(at: Vector3):
	camera().look_at_from_position(at + Vector3(0, 42, 30), at)
	await frames(3)


func camera() -> Camera3D:
	return EditorInterface.get_editor_viewport_3d().get_camera_3d()


func dock() -> Control:
	return EditorInterface.get_editor_main_screen().find_child("Highground", true, false)


## A control of the dock by its name. A tool's is its group's and its own, such as "Cliff Up".
func control(title: String) -> Control:
	return dock().find_child(title, true, false)


## Opens a tool's tab first.
func choose(title: String):
	var tab := control(title.get_slice(" ", 0) + " tab")
	if tab and not tab.button_pressed:
		await click(tab)
	await click(control(title))


## Types a value into the number with this label, or the second of its two.
func enter(label: String, value, index := 0):
	var named := control(label)
	var inside := named.find_children("*", "EditorSpinSlider", true, false)
	var slider: Control = inside[index] if inside else named
	await click_at(place_in(slider, Vector2(12, 8)))
	await key("ctrl+a")
	await type(str(value))
	await key("Return")


func tick(label: String):
	await click(control(label).get_child(0))


func list_of(label: String) -> ItemList:
	return control(label).find_children("*", "ItemList", true, false)[0]


## Clicks a thumbnail of the list with this label.
func choose_item(label: String, text: String):
	var list := list_of(label)
	for index in list.item_count:
		if list.get_item_text(index) == text:
			await click_at(place_in(list, list.get_item_rect(index).get_center()))
			return
	check(false, "%s offers no %s" % [label, text])


## Picks files up as the FileSystem dock does, and drops them on a list with the mouse.
func drop(files: Array, label: String):
	await move_mouse(place_in(control("Tip"), Vector2(4, 4)))
	await press()
	dock().force_drag({"type": "files", "files": PackedStringArray(files)}, null)
	await move_mouse(place_in(list_of(label), Vector2(20, 20)))
	await release()


func check_every_tool_fits():
	var scale := EditorInterface.get_editor_scale()
	for group in Tools.GROUPS:
		for tool in group.tools:
			var title := "%s %s" % [group.name, tool.name]
			await choose(title)
			check(control(title).icon != null, title + " has an icon")
			check_eq(dock().size.x, dock().WIDTH * scale, "the width with " + title)
			for property in Settings.ALL:
				var is_shown := control(Settings.ALL[property].label).is_visible_in_tree()
				check_eq(is_shown, property in tool.settings, "%s of %s" % [property, title])
				var rect := control(Settings.ALL[property].label).get_global_rect()
				check(not is_shown or dock().get_global_rect().encloses(rect), property + " fits")
	var needed := (
		EditorInterface.get_base_control().get_child(0).get_combined_minimum_size() as Vector2
	)
	check(needed.x <= 1366 * scale and needed.y <= 768 * scale, "the editor needs %s" % needed)


func choose_from_map_menu(text: String):
	await choose_from_menu(control("Map"), text)


func choose_from_menu(button: Button, text: String):
	await click(button)
	var menu: PopupMenu = button.get_popup()
	for _item in menu.item_count:
		await key("Down")
		if menu.get_item_text(menu.get_focused_item()) == text:
			await key("Return")
			return
	check(false, "the menu offers no " + text)


## Moves the mouse over the ground at `at`, whatever its height.
func point_at(at: Vector3):
	var has_ground := subject().is_inside_tree() and Maps.has_ground(subject())
	var height: float = subject().get_height(at) if has_ground else NAN
	var pixel := camera().unproject_position(Vector3(at.x, 0.0 if is_nan(height) else height, at.z))
	await move_mouse(place_in(camera().get_viewport().get_parent(), pixel))


## Leaves the button down.
func start_drag(from: Vector3, to: Vector3):
	await point_at(from)
	await press()
	await point_at(to)


func drag(from: Vector3, to: Vector3):
	await start_drag(from, to)
	await release()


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


func painter() -> Node:
	return plugin.get_parent().find_child("HighgroundPainter", true, false)


func cursor() -> RefCounted:
	return painter().cursor


## The colour that the 3D view shows at a global position.
func color_at(at: Vector3) -> Color:
	await frames(2)
	RenderingServer.force_draw()
	var image := camera().get_viewport().get_texture().get_image()
	return image.get_pixelv(camera().unproject_position(at))


## Holds the brush still until `condition` is true.
func hold(at: Vector3, condition: Callable):
	await point_at(at)
	await press()
	await until(condition, "the held brush to do its work")
	await release()


func undo():
	await key("ctrl+z")


func redo():
	await key("ctrl+shift+z")


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(scene()))


func subject() -> Node3D:
	return cliff_map if cliff_map else terrain


func content() -> int:
	return Maps.of(subject()).get_content_hash()


func content_on_disk(path: String) -> int:
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).get_content_hash()


func is_marked_unsaved() -> bool:
	for tabs: TabBar in get_tree().root.find_children("*", "TabBar", true, false):
		for tab in tabs.tab_count:
			if tabs.get_tab_title(tab) == scene().scene_file_path.get_file().get_basename() + "(*)":
				return true
	return false


## Presses Ctrl+S and checks the files. reopen.gd checks them again from a fresh editor.
func save():
	var path := scene().scene_file_path
	var saves := []
	var on_saved := func(_path): saves.append(true)
	plugin.scene_saved.connect(on_saved)
	await key("ctrl+s")
	await until(func(): return not saves.is_empty(), "the scene to be saved")
	plugin.scene_saved.disconnect(on_saved)
	await frames(3)

	var hashes := ConfigFile.new()
	hashes.load(SAVED_HASHES)
	var packed := ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE_DEEP)
	var stored: Node = packed.instantiate()
	for node in Maps.terrains_in(scene()).filter(func(it): return it.owner):
		var place := scene().get_path_to(node)
		var expected: int = Maps.of(node).get_content_hash()
		check_eq(Maps.of(stored.get_node(place)).get_content_hash(), expected, "%s on disk" % place)
		hashes.set_value(path, place, expected)
	stored.free()
	hashes.save(SAVED_HASHES)
	check(not is_marked_unsaved(), "the scene is marked as saved")


## Replaces the library as an update does. The case must return next.
func reload_library_then(method: String):
	continuation = method
	var folder := "res://addons/highground/bin"
	var library := folder.path_join(DirAccess.get_files_at(folder)[0])
	DirAccess.copy_absolute(library, "res://new_library")
	DirAccess.rename_absolute("res://new_library", library)
	GDExtensionManager.extensions_reloaded.connect(_on_reloaded, CONNECT_ONE_SHOT)
	# The editor looks for a newer library when it gets the focus.
	get_tree().root.propagate_notification.call_deferred(NOTIFICATION_APPLICATION_FOCUS_IN)


func take_continuation() -> String:
	if Engine.get_process_frames() < _reload_frame + 3:
		return ""
	var method := continuation
	continuation = ""
	return method


func screenshot(picture_name: String) -> Image:
	await frames(2)
	RenderingServer.force_draw()
	var image := get_viewport().get_texture().get_image()
	image.save_png(run_options["screenshots"].path_join(picture_name + ".png"))
	return image


func _on_reloaded():
	_reload_frame = Engine.get_process_frames()
