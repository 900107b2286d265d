@tool
extends SubViewport
## Small pictures of scenes and meshes, one a frame. Godot has none for imported scenes.

const SIZE := 128
const VIEWPOINT := Vector3(0.5, 0.45, 1.0)

## Nothing is drawn until this is set.
var is_wanted := false

## By the model's instance id, so that it is not kept loaded.
var _pictures: Dictionary[int, ImageTexture] = {}
var _waiting: Array[Resource] = []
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


func _pose(model: Resource) -> void:
	if model is Mesh:
		_sitter = MeshInstance3D.new()
		_sitter.mesh = model
	else:
		_sitter = model.instantiate()
	if not _sitter:
		return
	add_child(_sitter)
	var bounds := _bounds()
	var reach := maxf(bounds.size.length(), 0.01)
	_camera.size = maxf(bounds.get_longest_axis_size() * 1.1, 0.01)
	_camera.far = reach * 3.0 + 1.0
	_camera.look_at_from_position(bounds.get_center() + VIEWPOINT * reach, bounds.get_center())
	_camera.make_current()
	render_target_update_mode = UPDATE_ALWAYS
	var picture := _pictures[model.get_instance_id()]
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
