@tool
extends "palette_setting.gd"
## The picture of an image brush: a shipped one, or a texture of the project's. Its value is the
## path of the chosen one, and then those of the textures that have been added.

const SHIPPED := Palettes.ADDON + "editor/brushes"
## A brush is seldom more samples or texels across.
const MOST_PIXELS := 512
const THUMBNAIL_PIXELS := 96

## The chosen picture as white with an alpha, for the cursor.
var stencil: Texture2D

var _image: Image
var _paths: Array[String] = []


func build(entry: Dictionary) -> void:
	_build_list(entry, [&"Texture2D"], "a texture")
	_list.item_selected.connect(func(index: int) -> void: _choose(_paths[index]))
	_list.item_clicked.connect(_on_clicked)
	visibility_changed.connect(_fill_when_shown)


func apply(brush: TerrainBrush, _property: String) -> void:
	if _paths.is_empty():
		_fill()
	if brush.image != _image:
		brush.image = _image


func get_problem() -> String:
	return "" if _image else "Choose an image in the dock."


func _fill_when_shown() -> void:
	if visible and _paths.is_empty():
		_fill()


func _fill() -> void:
	_list.clear()
	_paths.clear()
	var shipped := Array(DirAccess.get_files_at(SHIPPED)).map(SHIPPED.path_join)
	for path: String in shipped + value.slice(1):
		var image := _read(path)
		if image:
			_paths.append(path)
			image.resize(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS, Image.INTERPOLATE_TRILINEAR)
			image.generate_mipmaps()
			var title := path.get_file().get_basename().capitalize()
			_add_item(title, ImageTexture.create_from_image(image))
	if _paths:
		_choose(value[0] if value and value[0] in _paths else _paths[0])


func _choose(path: String) -> void:
	value = [path] + value.slice(1)
	_list.select(_paths.find(path))
	_image = _read(path)
	if not _image:
		return
	var pixels := PackedByteArray()
	for shade in _image.get_data():
		pixels.append(255)
		pixels.append(shade)
	var sides := _image.get_size()
	stencil = ImageTexture.create_from_image(
		Image.create_from_data(sides.x, sides.y, false, Image.FORMAT_LA8, pixels)
	)


func _add(textures: Array[Resource]) -> void:
	for texture in textures:
		var path := texture.resource_path
		value = [path] + _added_but(path) + [path]
	_fill()


func _added_but(path: String) -> Array:
	return value.slice(1).filter(func(other: String) -> bool: return other != path)


func _on_clicked(index: int, _at: Vector2, button: MouseButton) -> void:
	if button == MOUSE_BUTTON_RIGHT and not _paths[index].begins_with(SHIPPED):
		value = value.slice(0, 1) + _added_but(_paths[index])
		_fill()


## As one grey channel, on black where it is transparent. It is null if the file has gone.
static func _read(path: String) -> Image:
	var image: Image
	if path.begins_with(SHIPPED):
		image = Image.new()
		image.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
	elif ResourceLoader.exists(path) and load(path) is Texture2D:
		image = load(path).get_image()
	if not image or image.is_empty():
		return null
	image = image.duplicate()
	if image.is_compressed() and image.decompress() != OK:
		return null
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	var sides := image.get_size().mini(MOST_PIXELS)
	image.resize(sides.x, sides.y, Image.INTERPOLATE_LANCZOS)
	image.premultiply_alpha()
	image.convert(Image.FORMAT_L8)
	return image
