extends "res://rendered/stage.gd"
## Land with levels of detail, under a perspective camera.

const LOD_ON = 1
const LOD_OFF = 2

var terrain := TileTerrain.new()


func before_each():
	super()
	time_limit = 400.0
	viewport.size = Vector2i(400, 300)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.fov = 60
	camera.near = 1.0
	camera.far = 50000.0
	terrain.lod_mode = LOD_ON
	terrain.collision_enabled = false
	viewport.add_child(terrain)


func noise_of(height: float, feature_size: float, octaves: int) -> TerrainNoise:
	var noise := TerrainNoise.new()
	noise.height = height
	noise.feature_size = feature_size
	noise.octaves = octaves
	noise.ridged = true
	noise.seed = 4
	return noise


## Nothing but the ground's own triangles, all in GREEN.
func make_plain() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = GREEN
	terrain.material = material
	var walls := CliffStyle.new()
	walls.rock_enabled = false
	terrain.cliff_styles = [walls]


func add_daylight() -> DirectionalLight3D:
	var sun := add_sun(Vector3(0.75, -0.55, -0.2))
	sun.light_color = Color(1, 0.96, 0.88)
	environment.ambient_light_color = Color(0.4, 0.45, 0.55)
	environment.background_color = Color(0.6, 0.74, 0.9)
	return sun


func above(x: float, z: float, metres: float) -> Vector3:
	return Vector3(x, terrain.get_height(Vector3(x, 0, z)) + metres, z)


## Draws the picture once all is built, and none until then.
func settle() -> Image:
	RenderingServer.render_loop_enabled = false
	await frames(2)
	while terrain.is_streaming():
		OS.delay_msec(1)
		await frames()
	RenderingServer.render_loop_enabled = true
	return await draw_once()


func draw_once() -> Image:
	await frames()
	await RenderingServer.frame_post_draw
	picture = viewport.get_texture().get_image()
	return picture


func save(title: String) -> void:
	picture.save_png(run_options["screenshots"].path_join(title + ".png"))


## The pixels of BACKGROUND in a picture of GREEN ground.
func count_gaps(image: Image) -> int:
	var bytes := image.get_data()
	var gaps := 0
	for red in range(0, bytes.size(), bytes.size() / (image.get_width() * image.get_height())):
		gaps += int(bytes[red] > 128)
	return gaps


## The first row of ground in each column.
func skyline(image: Image) -> Array:
	var rows := []
	for x in image.get_width():
		var y := 0
		while y < image.get_height() and distance(image.get_pixel(x, y), BACKGROUND) < EXACT:
			y += 1
		rows.append(y)
	return rows


## How far a point of either skyline lies from the other, in pixels.
func skyline_distance(a: Array, b: Array) -> int:
	var worst := 0
	for pair in [[a, b], [b, a]]:
		for x in a.size():
			var reach := 0
			while true:
				var around: Array = pair[1].slice(maxi(x - reach, 0), x + reach + 1)
				if around.min() - reach <= pair[0][x] and pair[0][x] <= around.max() + reach:
					break
				reach += 1
			worst = maxi(worst, reach)
	return worst
