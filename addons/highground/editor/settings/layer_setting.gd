@tool
extends "palette_setting.gd"
## One of the palette's layers.

var _plain := ImageTexture.create_from_image(
	Image.create_from_data(1, 1, false, Image.FORMAT_L8, [255])
)


func build(entry: Dictionary) -> void:
	_build_list(entry, [&"Texture2D"], "a texture")
	_list.item_selected.connect(func(index: int) -> void: value = index)


func show_terrain(terrain: TileTerrain) -> void:
	_terrain = terrain
	_list.clear()
	for layer: TileTerrainLayer in Palettes.ground(terrain).layers.slice(0, Palettes.MOST_LAYERS):
		var index := _list.item_count
		var title := Palettes.layer_title(layer, index)
		var texture: Texture2D = null
		if layer:
			texture = layer.tile_sheet if layer.tile_sheet else layer.albedo
		_add_item(title, texture if texture else _plain)
		_list.set_item_icon_modulate(index, layer.albedo_color if layer else Color.GRAY)
	if _list.item_count > 0:
		value = mini(value, _list.item_count - 1)
		_list.select(value)


func _add(textures: Array[Resource]) -> void:
	if Palettes.add_layers(_terrain, textures):
		value = _terrain.palette.layers.size() - 1
