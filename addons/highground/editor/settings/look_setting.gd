@tool
extends "setting.gd"
## The terrain's cliff styles by name, and a menu that adds one.

enum Source { ROCK, MASONRY, FILE }

const Palettes := preload("../palettes.gd")

const MASONRY := Palettes.ADDON + "example_kit/masonry_style.tres"

var _terrain: Node3D
var _names := OptionButton.new()


func build(entry: Dictionary) -> void:
	_names.fit_to_longest_item = false
	_names.clip_text = true
	_names.item_selected.connect(func(index: int) -> void: value = index)
	var plus := MenuButton.new()
	Widgets.make_plus(plus, "Add style", "Adds a cliff style to the terrain.")
	plus.get_popup().add_item("New rock", Source.ROCK)
	plus.get_popup().add_item("Masonry", Source.MASONRY)
	plus.get_popup().add_item("From a file...", Source.FILE)
	plus.get_popup().id_pressed.connect(_on_source)
	var line := Widgets.row(entry.label, _names, entry.tip)
	line.add_child(plus)
	add_child(line)


func show_terrain(terrain: TileTerrain) -> void:
	_show_styles(terrain)


func show_cliff_map(map: CliffMap) -> void:
	_show_styles(map)


func _show_styles(terrain: Node3D) -> void:
	_terrain = terrain
	_names.clear()
	for style: CliffStyle in terrain.cliff_styles:
		var title := style.resource_name if style else ""
		if style and not title:
			title = Palettes.title_of(style)
		_names.add_item(title if title else "Style %d" % _names.item_count)
	if _names.item_count == 0:
		_names.add_item("Rock")
	value = mini(value, _names.item_count - 1)
	_names.select(value)


func _on_source(source: Source) -> void:
	match source:
		Source.ROCK:
			_add(Palettes.rock_style("Rock %d" % (_names.item_count + 1)))
		Source.MASONRY:
			_add_file(MASONRY)
		Source.FILE:
			EditorInterface.popup_quick_open(_add_file, [&"CliffStyle"])


func _add_file(path: String) -> void:
	if path:
		_add(load(path) as CliffStyle)


func _add(style: CliffStyle) -> void:
	if style and is_instance_valid(_terrain) and Palettes.add_style(_terrain, style):
		value = _terrain.cliff_styles.size() - 1
