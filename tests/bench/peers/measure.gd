extends "../timing.gd"
## Measures one terrain on 1024 m of hills, for `cargo xtask bench`. Its arguments are the
## contender, its setting, the part to run and a folder for its files. Times are in microseconds.

const Contender := preload("contender.gd")
const METRES := Contender.METRES
const MIDDLE := Vector3(METRES, 0, METRES) / 2.0
const CRATERS := 101
## Craters as slow as this in all are enough to measure.
const ENOUGH_MICROSECONDS := 1000000
const POINTS := 100000
const RAYS := 2000

var contender: Contender
var folder: String
var camera := Camera3D.new()
var rng := RandomNumberGenerator.new()


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	contender = (
		load(get_script().resource_path.get_base_dir().path_join(arguments[0] + ".gd")).new()
	)
	contender.setting = arguments[1]
	folder = arguments[3]
	rng.seed = 3
	# Uploads are real, but only `draw` pays for software drawing.
	root.disable_3d = arguments[2] != "draw"
	root.add_child(camera)
	await process_frame
	look_at_ground(MIDDLE)
	await call(arguments[2])
	quit()


func work():
	var hills := make_hills()
	var empty := await quiet_frame()
	var builds := []
	var saves := []
	for _turn in 3:
		if contender.node:
			contender.node.free()
			await process_frame
		contender.prepare(hills)
		var start := Time.get_ticks_usec()
		contender.build(root, hills)
		await expect_ground(Vector2i(20, 20), hills.get_pixel(20, 20).r)
		builds.append(Time.get_ticks_usec() - start)
		if contender.has_method("save"):
			DirAccess.make_dir_recursive_absolute(folder)
			empty_folder(folder)
			start = Time.get_ticks_usec()
			contender.save(folder)
			saves.append(Time.get_ticks_usec() - start)
	tell("build", builds)
	tell("save", saves)
	tell("idle", [maxf(await quiet_frame() - empty, 0.0)])
	measure_queries()
	for radius in [4, 16]:
		await measure_craters(radius)


## In a process of its own, so that caches and the allocator are cold.
func open():
	if not contender.has_method("open"):
		return
	var height := noise().get_noise_2d(20, 20) * 20.0
	await quiet_frame()
	var before := resident_megabytes()
	var start := Time.get_ticks_usec()
	contender.open(root, folder)
	await expect_ground(Vector2i(20, 20), height)
	tell("load", [Time.get_ticks_usec() - start])
	await quiet_frame()
	tell("memory", [resident_megabytes() - before])


func draw():
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(Vector3(-0.4, -0.65, -0.65))
	root.add_child(sun)
	var hills := make_hills()
	contender.prepare(hills)
	contender.build(root, hills)
	var patches := []
	for index in 12:
		var at := MIDDLE + Vector3(index % 4 * 26 - 39, 0, floori(index / 4.0) * 24 - 34)
		patches.append({"at": at, "radius": 8, "layer": 1 + index % 3})
	var flat := Image.create_empty(256, 256, true, Image.FORMAT_RGBA8)
	flat.fill(Color(0.5, 0.5, 1.0))
	var albedos := [Color.DARK_OLIVE_GREEN, Color.SADDLE_BROWN, Color.SLATE_GRAY, Color.WHEAT].map(
		grain
	)
	contender.dress(albedos, ImageTexture.create_from_image(flat), patches)
	var times := []
	for _frame in 12:
		var start := Time.get_ticks_usec()
		await process_frame
		times.append(Time.get_ticks_usec() - start)
	tell("frame", times.slice(5))
	root.get_texture().get_image().save_png(folder + ".png")


## Until a ray in the next frame finds the crater, less what the frames just before it took.
func measure_craters(radius: int):
	RenderingServer.render_loop_enabled = false
	var times := []
	for _crater in CRATERS:
		var at := Vector2i(rng.randi_range(20, METRES - 20), rng.randi_range(20, METRES - 20))
		look_at_ground(Vector3(at.x, 0, at.y))
		var idle := []
		for _frame in 3:
			var before := Time.get_ticks_usec()
			await process_frame
			idle.append(Time.get_ticks_usec() - before)
		var height := collider_height(at) - Contender.CRATER_DEPTH
		contender.prepare_crater(at, radius)
		var start := Time.get_ticks_usec()
		contender.crater(at, radius)
		await expect_ground(at, height)
		times.append(Time.get_ticks_usec() - start - rank(idle, 0.5))
		if times.size() * times.min() > ENOUGH_MICROSECONDS:
			break
	tell("crater%d" % radius, times)
	RenderingServer.render_loop_enabled = true


func measure_queries():
	var points := PackedVector3Array()
	for _point in POINTS:
		points.append(Vector3(rng.randf_range(2, METRES - 2), 0, rng.randf_range(2, METRES - 2)))
	time_each("height", POINTS, contender.heights.bind(points))
	var at_once := "heights_at_once" if contender.has_method("heights_at_once") else "heights"
	time_each("batch", POINTS, Callable(contender, at_once).bind(points))

	var starts := PackedVector3Array()
	var directions := PackedVector3Array()
	for _ray in RAYS:
		var at := Vector2i(rng.randi_range(60, METRES - 60), rng.randi_range(60, METRES - 60))
		var pitched := Vector3.FORWARD.rotated(Vector3.RIGHT, deg_to_rad(-55))
		directions.append(pitched.rotated(Vector3.UP, rng.randf() * TAU))
		var target := Vector3(at.x + 0.3, collider_height(at), at.y + 0.4)
		starts.append(target - directions[-1] * (60.0 + rng.randf()))
	time_each("physics_ray", RAYS, physics_rays.bind(starts, directions))
	if contender.has_method("rays"):
		time_each("ray", RAYS, contender.rays.bind(starts, directions))


func physics_rays(starts: PackedVector3Array, directions: PackedVector3Array):
	var space := root.world_3d.direct_space_state
	var query := PhysicsRayQueryParameters3D.new()
	for index in starts.size():
		query.from = starts[index]
		query.to = starts[index] + directions[index] * 100.0
		space.intersect_ray(query)


func time_each(title: String, count: int, job: Callable):
	tell(title, [medians([job.unbind(1)], 5)[0] / float(count)])


## The mean of many, as one takes only a few microseconds.
func quiet_frame() -> float:
	RenderingServer.render_loop_enabled = false
	var means := []
	for _batch in 9:
		var start := Time.get_ticks_usec()
		for _frame in 50:
			await process_frame
		means.append((Time.get_ticks_usec() - start) / 50.0)
	RenderingServer.render_loop_enabled = true
	return means.min()


## Waits for the next frame, in which a physics ray must find the ground at `height`.
func expect_ground(at: Vector2i, height: float):
	await process_frame
	var found := collider_height(at)
	if not absf(found - height) < 0.15:
		push_error("The collider at %s is at %s, not %s" % [at, found, height])


func collider_height(at: Vector2i) -> float:
	var top := Vector3(at.x + 0.02, 100, at.y + 0.03)
	var query := PhysicsRayQueryParameters3D.create(top, top + Vector3.DOWN * 200)
	var hit := root.world_3d.direct_space_state.intersect_ray(query)
	return hit.position.y if hit else NAN


## A strategy camera, 55 degrees down.
func look_at_ground(at: Vector3):
	camera.fov = 50
	camera.look_at_from_position(at + Vector3(0, 40, 28), at)


func noise() -> FastNoiseLite:
	var source := FastNoiseLite.new()
	source.seed = 1
	source.frequency = 0.005
	source.fractal_octaves = 3
	return source


func make_hills() -> Image:
	var source := noise()
	var heights := PackedFloat32Array()
	for z in METRES + 1:
		for x in METRES + 1:
			heights.append(source.get_noise_2d(x, z) * 20.0)
	return Image.create_from_data(
		METRES + 1, METRES + 1, false, Image.FORMAT_RF, heights.to_byte_array()
	)


func grain(color: Color) -> Texture2D:
	var image := Image.create_empty(256, 256, false, Image.FORMAT_RGBA8)
	for pixel in 256 * 256:
		image.set_pixel(pixel % 256, pixel >> 8, color.darkened(rng.randf() * 0.4))
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


func tell(title: String, values: Array):
	if values:
		print("figure %s %f" % [title, rank(values, 0.5)])
