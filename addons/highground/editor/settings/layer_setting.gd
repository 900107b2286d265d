@tool
extends "palette_setting.gd"
## One of the palette's layers. A folder that is dropped on them adds its texture sets.

const TextureFolders := preload("../texture_folders.gd")

var _folders := TextureFolders.new()
## By the texture's instance id, so that it can be freed.
var _opaque: Dictionary[int, Texture2D] = {}
var _plain := ImageTexture.create_from_image(
	Image.create_from_data(1, 1, false, Image.FORMAT_L8, [255])
)


func _enter_tree() -> void:
	get_window().files_dropped.connect(_on_system_drop)


func _exit_tree() -> void:
	get_window().files_dropped.disconnect(_on_system_drop)


func build(entry: Dictionary) -> void:
	_build_list(entry, [&"Texture2D"], "a texture")
	_list.item_selected.connect(func(index: int) -> void: value = index)
	_folders.added.connect(_choose_last)
	add_child(_folders)


func show_terrain(terrain: TileTerrain) -> void:
	_terrain = terrain
	_list.clear()
	for layer: TileTerrainLayer in Palettes.ground(terrain).layers.slice(0, Palettes.MOST_LAYERS):
		var index := _list.item_count
		var title := Palettes.layer_title(layer, index)
		var texture: Texture2D = null
		if layer:
			texture = layer.tile_sheet if layer.tile_sheet else _color_of(layer)
		_add_item(title, texture if texture else _plain)
		_list.set_item_icon_modulate(index, layer.albedo_color if layer else Color.GRAY)
	adopt(value)


func _can_drop_data(at: Vector2, data: Variant) -> bool:
	return super(at, data) or not _dragged_folders(data).is_empty()


func _drop_data(at: Vector2, data: Variant) -> void:
	if not _usable_files(data).is_empty():
		super(at, data)
	_add_folders(_dragged_folders(data))


func _add(textures: Array[Resource]) -> void:
	if is_instance_valid(_terrain) and Palettes.add_layers(_terrain, textures):
		_choose_last()


func _choose_last() -> void:
	if is_instance_valid(_terrain):
		value = Palettes.ground(_terrain).layers.size() - 1
	_is_growing = true


func _dragged_folders(dragged: Variant) -> Array:
	var paths: Array = Array(dragged.get("files", [])) if dragged is Dictionary else []
	return paths.filter(DirAccess.dir_exists_absolute)


func _add_folders(folders: Array) -> void:
	if not folders.is_empty() and is_instance_valid(_terrain):
		_folders.add(_terrain, folders)


## No mouse events arrive during such a drag, so only the system knows where the pointer is.
func _on_system_drop(paths: PackedStringArray) -> void:
	var pointer := Vector2(DisplayServer.mouse_get_position() - get_window().position)
	var scroll: Control = find_parent("Scroll")
	if is_visible_in_tree():
		if get_global_rect().intersection(scroll.get_global_rect()).has_point(pointer):
			_add_folders(_dragged_folders({"files": paths}))


## Roughness in the alpha would make a thumbnail faint.
func _color_of(layer: TileTerrainLayer) -> Texture2D:
	var source := layer.roughness_source
	if not layer.albedo or source != TileTerrainLayer.ROUGHNESS_SOURCE_ALBEDO_ALPHA:
		return layer.albedo
	var id := layer.albedo.get_instance_id()
	if id not in _opaque:
		var image := layer.albedo.get_image()
		if not image or image.is_compressed():
			return layer.albedo
		image = image.duplicate()
		image.convert(Image.FORMAT_RGB8)
		var side := Widgets.scaled(THUMBNAIL)
		image.resize(side, side, Image.INTERPOLATE_TRILINEAR)
		_opaque[id] = ImageTexture.create_from_image(image)
	return _opaque[id]
