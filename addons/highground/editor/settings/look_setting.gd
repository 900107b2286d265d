@tool
extends "palette_setting.gd"
## One of the terrain's cliff styles. A style or a kit that is dropped on them adds one.

enum HgSource { ROCK, MASONRY, FILE }

const Portraits := preload("../portraits.gd")

const MASONRY := Palettes.ADDON + "example_kit/masonry_style.tres"

var _portraits := Portraits.new()
## It stands for the look of a terrain that has no styles.
var _rock := Palettes.rock_style("Rock")


func build(entry: Dictionary) -> void:
	var plus := MenuButton.new()
	Widgets.make_plus(plus, "Add style", "Adds a cliff style to the terrain.")
	plus.get_popup().add_item("New rock", HgSource.ROCK)
	plus.get_popup().add_item("Masonry", HgSource.MASONRY)
	plus.get_popup().add_item("From a file...", HgSource.FILE)
	plus.get_popup().id_pressed.connect(_on_source)
	_build_list_with(plus, entry, [&"CliffStyle", &"CliffKit"])
	_list.item_selected.connect(func(index: int) -> void: value = index)
	add_child(_portraits)
	visibility_changed.connect(func() -> void: _portraits.is_wanted = visible)


func show_terrain(terrain: TileTerrain) -> void:
	_show_styles(terrain)


func show_cliff_map(map: CliffMap) -> void:
	_show_styles(map)


func _show_styles(terrain: Node3D) -> void:
	_terrain = terrain
	_list.clear()
	for style: CliffStyle in terrain.cliff_styles if terrain.cliff_styles else [_rock]:
		var title := style.resource_name if style else ""
		if style and not title:
			title = Palettes.title_of(style)
		var portrait := _portraits.of_cliff(style if style else _rock, terrain.get("palette"))
		_add_item(title if title else "Style %d" % _list.item_count, portrait)
	adopt(value)


func _on_source(source: HgSource) -> void:
	match source:
		HgSource.ROCK:
			_add([Palettes.rock_style("Rock %d" % (_list.item_count + 1))])
		HgSource.MASONRY:
			_add_file(MASONRY)
		HgSource.FILE:
			EditorInterface.popup_quick_open(_add_file, _types)


func _add(resources: Array[Resource]) -> void:
	if is_instance_valid(_terrain) and Palettes.add_styles(_terrain, resources):
		value = _terrain.cliff_styles.size() - 1
