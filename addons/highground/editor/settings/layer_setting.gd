@tool
extends "setting.gd"
## The palette's layers, as named thumbnails.

const MapActions := preload("../map_actions.gd")

const THUMBNAIL := 44.0
const MOST_LAYERS := 16

var _list := ItemList.new()
var _plain := ImageTexture.create_from_image(
	Image.create_from_data(1, 1, false, Image.FORMAT_L8, [255])
)
var _tip: String


func build(entry: Dictionary) -> void:
	_tip = entry.tip
	_list.icon_mode = ItemList.ICON_MODE_TOP
	_list.max_columns = 0
	_list.same_column_width = true
	_list.auto_height = true
	_list.fixed_icon_size = Vector2i.ONE * Widgets.scaled(THUMBNAIL)
	_list.fixed_column_width = Widgets.scaled(THUMBNAIL + 4.0)
	_list.texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	_list.item_selected.connect(func(index: int) -> void: value = index)
	add_child(_list)


func show_terrain(terrain: TileTerrain) -> void:
	var palette := terrain.palette if terrain.palette else MapActions.default_palette()
	_list.clear()
	for layer: TileTerrainLayer in palette.layers.slice(0, MOST_LAYERS):
		var index := _list.item_count
		var title := layer.resource_name if layer and layer.resource_name else "Layer %d" % index
		_list.add_item(title, layer.albedo if layer and layer.albedo else _plain)
		_list.set_item_icon_modulate(index, layer.albedo_color if layer else Color.GRAY)
		_list.set_item_tooltip(index, "%d: %s\n%s" % [index, title, _tip])
	if _list.item_count > 0:
		value = mini(value, _list.item_count - 1)
		_list.select(value)
