@tool
extends SubViewport
## Small pictures of scenes, meshes and cliff styles, one a frame.
## Godot has none for imported scenes.

const SIZE := 128
const VIEWPOINT := Vector3(0.5, 0.45, 1.0)
## What is shown of a plateau two cells wide.
const CLIFF_BOUNDS := AABB(Vector3(2.0, 0.0, 2.0), Vector3(6.0, 1.5, 6.0))

## Nothing is drawn until this is set.
var is_wanted := false

## By the model's instance id, so that it is not kept loaded.
var _pictures: Dictionary[int, ImageTexture] = {}
var _waiting: Array[Resource] = []
var _palette: TileTerrainPalette
var _sitter: Node
var _camera := Camera3D.new()


func _init() -> void:
	size = Vector2i.ONE * SIZE
	own_world_3d = true
	transparent_bg = true
	render_target_update_mode = UPDATE_DISABLED
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.environment = Environment.new()
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.75, 0.75, 0.8)
	add_child(_camera)
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.7, -0.3, 0.0)
	add_child(sun)


func _process(_delta: float) -> void:
	if is_wanted and _waiting and not _sitter:
		_pose(_waiting.pop_front())


## The texture is blank at first, and is filled in later.
func of(model: Resource) -> Texture2D:
	var id := model.get_instance_id() if model else 0
	if id not in _pictures:
		var blank := Image.create_empty(SIZE, SIZE, true, Image.FORMAT_RGBA8)
		_pictures[id] = ImageTexture.create_from_image(blank)
		if model:
			_waiting.append(model)
	return _pictures[id]


## It is taken again when the style changes, or the palette is another.
func of_cliff(style: CliffStyle, palette: TileTerrainPalette) -> Texture2D:
	if palette != _palette:
		_palette = palette
		_pictures.clear()
	var retake := _retake.bind(style.get_instance_id())
	if not style.changed.is_connected(retake):
		style.changed.connect(retake)
	return of(style)


func _retake(id: int) -> void:
	if id in _pictures and instance_from_id(id) not in _waiting:
		_waiting.append(instance_from_id(id))


func _plateau(style: CliffStyle) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(6, 6), 2.0)
	terrain.data.set_level_block(Rect2i(2, 2, 2, 2), [1, 1, 1, 1])
	terrain.palette = _palette
	terrain.cliff_styles = [style]
	terrain.ready.connect(terrain.commit)
	return terrain


func _pose(model: Resource) -> void:
	var picture: ImageTexture = _pictures.get(model.get_instance_id())
	if not picture:
		return
	if model is CliffStyle:
		_sitter = _plateau(model)
	elif model is Mesh:
		_sitter = MeshInstance3D.new()
		_sitter.mesh = model
	else:
		_sitter = model.instantiate()
	if not _sitter:
		return
	add_child(_sitter)
	var bounds := CLIFF_BOUNDS if model is CliffStyle else _bounds()
	var reach := maxf(bounds.size.length(), 0.01)
	_camera.size = maxf(bounds.get_longest_axis_size() * 1.1, 0.01)
	_camera.far = reach * 3.0 + 1.0
	_camera.look_at_from_position(bounds.get_center() + VIEWPOINT * reach, bounds.get_center())
	_camera.make_current()
	render_target_update_mode = UPDATE_ALWAYS
	RenderingServer.frame_post_draw.connect(_take.bind(picture), CONNECT_ONE_SHOT)


func _bounds() -> AABB:
	var bounds := AABB()
	for node: Node in [_sitter] + _sitter.find_children("*", "GeometryInstance3D", true, false):
		if node is GeometryInstance3D:
			var box: AABB = node.global_transform * node.get_aabb()
			bounds = bounds.merge(box) if bounds.has_surface() else box
	return bounds


func _take(picture: ImageTexture) -> void:
	var image := get_texture().get_image()
	if image:
		image.convert(Image.FORMAT_RGBA8)
		image.generate_mipmaps()
		picture.set_image(image)
	render_target_update_mode = UPDATE_DISABLED
	_sitter.free()
	_sitter = null
