extends "res://runner/test_case.gd"
## A small viewport with its own world, lit so that a pixel's colour is the ground's albedo.

const SIDE = 128
const BACKGROUND = Color.MAGENTA
const INCLUDE = "res://addons/highground/shaders/terrain.gdshaderinc"
const SHADER = "res://addons/highground/shaders/terrain.gdshader"
## Rounding, and the renderers' approximate sRGB curves.
const EXACT = 0.035
## The default material's light and dark patches, too.
const PATCHY = 0.15

const RED = Color(0.8, 0.2, 0.2)
const GREEN = Color(0.2, 0.8, 0.2)
const BLUE = Color(0.2, 0.2, 0.8)
const GREY = Color(0.5, 0.5, 0.5)

const SIDES = [Vector3.RIGHT, Vector3.LEFT, Vector3.BACK, Vector3.FORWARD]
## Right by 0.48 and up the image by 0.36, OpenGL style.
const LEAN = Vector3(0.48, 0.36, 0.8)

const PROBE = """
shader_type spatial;
render_mode unshaded;
#include "%s"
varying vec3 at;
varying vec3 up;
void vertex() {
	at = VERTEX;
	up = NORMAL;
}
void fragment() {
	HighgroundSurface ground = highground_surface(at, up);
	vec3 seen = highground_view_normal(ground.normal, MODEL_MATRIX, VIEW_MATRIX);
	vec3 global_normal = mat3(INV_VIEW_MATRIX) * seen;
	vec3 value = vec3(%s);
	ALBEDO = OUTPUT_IS_SRGB ? value : pow((value + 0.055) / 1.055, vec3(2.4));
}
"""

var viewport := SubViewport.new()
var camera := Camera3D.new()
var environment := Environment.new()
var picture: Image


func before_each():
	viewport.size = Vector2i(SIDE, SIDE)
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.positional_shadow_atlas_size = 0
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = BACKGROUND
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color.WHITE
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.environment = environment
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.far = 400.0
	viewport.add_child(camera)
	add_child(viewport)


## A flat terrain of `layers` (colours, textures or layers), with the camera above all of it.
func add_terrain(layers: Array, samples := 17, cell_size := 1.0) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(samples, samples), cell_size)
	terrain.palette = palette_of(layers)
	terrain.collision_enabled = false
	viewport.add_child(terrain)
	var metres := (samples - 1) * cell_size
	look_down(Vector3(metres, 0, metres) / 2.0, metres)
	return terrain


## As add_terrain, but without the patches, so that colours are EXACT.
func add_even_terrain(layers: Array, samples := 17, cell_size := 1.0) -> TileTerrain:
	var terrain := add_terrain(layers, samples, cell_size)
	var material := ShaderMaterial.new()
	material.shader = load(SHADER)
	material.set_shader_parameter("highground_variation", 0.0)
	terrain.material = material
	return terrain


func palette_of(entries: Array) -> TileTerrainPalette:
	var layers: Array[TileTerrainLayer] = []
	for entry in entries:
		layers.append(entry if entry is TileTerrainLayer else layer_of(entry))
	var palette := TileTerrainPalette.new()
	palette.layers = layers
	return palette


func layer_of(albedo, settings := {}) -> TileTerrainLayer:
	var layer := TileTerrainLayer.new()
	layer.albedo = plain(albedo) if albedo is Color else albedo
	for setting in settings:
		assert(setting in layer)
		layer.set(setting, settings[setting])
	return layer


func plain(color: Color) -> ImageTexture:
	var image := Image.create_empty(4, 4, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


## RED and GREEN over BLUE and GREY.
func quarters(size := Vector2i(32, 32)) -> Image:
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for index in 4:
		var corner := Vector2i(index % 2, index >> 1) * size / 2
		image.fill_rect(Rect2i(corner, size / 2), [RED, GREEN, BLUE, GREY][index])
	return image


## A material that shows `expression`, in the names of PROBE, as its pixels' values.
func probe(expression: String) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = PROBE % [INCLUDE, expression]
	return material


## Swaps the even light for a sun that shines along `direction`.
func add_sun(direction: Vector3) -> DirectionalLight3D:
	environment.ambient_light_color = Color.BLACK
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(direction)
	viewport.add_child(sun)
	return sun


func area(x: float, z: float, width: float, depth: float) -> TerrainRegion:
	return TerrainRegion.rect(Rect2(x, z, width, depth))


## Sets every sample's height to `height.call(x, z)`.
func sculpt(terrain: TileTerrain, height: Callable) -> void:
	var size := terrain.data.get_size()
	var heights := PackedFloat32Array()
	for z in size.y:
		for x in size.x:
			heights.append(height.call(x, z))
	terrain.data.set_height_block(Rect2i(Vector2i.ZERO, size), heights)


func look_down(target: Vector3, metres: float) -> void:
	camera.size = metres
	camera.look_at_from_position(target + Vector3.UP * 50.0, target, Vector3.FORWARD)


func look_from(side: Vector3, target: Vector3, metres: float) -> void:
	camera.size = metres
	camera.look_at_from_position(target + side.normalized() * 50.0, target)


## Draws a frame into `picture`, after the end-of-frame commit.
func draw() -> Image:
	await frames(2)
	await RenderingServer.frame_post_draw
	picture = viewport.get_texture().get_image()
	return picture


func color_at(point: Vector3) -> Color:
	return picture.get_pixelv(Vector2i(camera.unproject_position(point)))


## Where the ray through a pixel's centre meets the plane y = 0.
func point_under(x: int, y: int) -> Vector3:
	var pixel := Vector2(x, y) + Vector2(0.5, 0.5)
	var plane := Plane(Vector3.UP)
	return plane.intersects_ray(camera.project_ray_origin(pixel), camera.project_ray_normal(pixel))


func distance(a: Color, b: Color) -> float:
	return Vector3(a.r - b.r, a.g - b.g, a.b - b.b).length()


func nearest(color: Color, colors: Array) -> int:
	var distances := colors.map(func(other): return distance(color, other))
	return distances.find(distances.min())


func count_pixels(color: Color, tolerance: float) -> int:
	var count := 0
	for y in picture.get_height():
		for x in picture.get_width():
			count += int(distance(picture.get_pixel(x, y), color) <= tolerance)
	return count


## The greatest distance between two pictures' pixels.
func difference(a: Image, b: Image) -> float:
	var worst := 0.0
	for y in a.get_height():
		for x in a.get_width():
			worst = maxf(worst, distance(a.get_pixel(x, y), b.get_pixel(x, y)))
	return worst


func share_changed(a: Image, b: Image, by: float) -> float:
	var count := 0
	for y in a.get_height():
		for x in a.get_width():
			count += int(distance(a.get_pixel(x, y), b.get_pixel(x, y)) > by)
	return float(count) / (a.get_width() * a.get_height())


## Checks a picture of a probe of the weights of layers 0, 5 and 15 against the queries. Returns
## how many of the pixels that it tried show `layer` only in part.
func check_probed_weights(terrain: TileTerrain, layer: int, message: String) -> int:
	var worst := 0.0
	var blended := 0
	for y in range(0, SIDE, 3):
		for x in SIDE:
			var weights := terrain.get_layer_weights(point_under(x, y))
			var expected := Color(weights[0], weights[5], weights[15]) * 0.8 + Color(0.2, 0.2, 0.2)
			worst = maxf(worst, distance(picture.get_pixel(x, y), expected))
			blended += int(weights[layer] > 0.1 and weights[layer] < 0.9)
	check_near(worst, 0.0, EXACT, message)
	return blended


func leaning_layer(settings := {}) -> TileTerrainLayer:
	var encoded := LEAN * 0.5 + Vector3.ONE * 0.5
	var normal_map := plain(Color(encoded.x, encoded.y, encoded.z))
	return layer_of(GREY, settings.merged({"normal_map": normal_map}))


## A block from 4 to 12 m each way, and 8 m high.
func raise_block(terrain: TileTerrain) -> void:
	var plain_walls := CliffStyle.new()
	plain_walls.rock_enabled = false
	plain_walls.corners = CliffStyle.CORNERS_SQUARE
	terrain.cliff_styles = [plain_walls]
	terrain.data.set_level_block(Rect2i(5, 5, 7, 7), range(49).map(func(_sample): return 8))


func check_quarters(centre: Vector3, right: Vector3, down: Vector3, message: String) -> void:
	check_near(color_at(centre - right - down), RED, EXACT, message)
	check_near(color_at(centre + right - down), GREEN, EXACT, message)
	check_near(color_at(centre - right + down), BLUE, EXACT, message)
	check_near(color_at(centre + right + down), GREY, EXACT, message)
