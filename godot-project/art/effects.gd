class_name Effects
## Fire, smoke and flying earth. The puffs are opaque, so the fog of war covers them unaided.

const FIRE: PackedColorArray = [Color(1, 0.95, 0.6), Color(1, 0.55, 0.1), Color(0.6, 0.15, 0.05)]
const SMOKE: PackedColorArray = [Color(0.25, 0.23, 0.22), Color(0.62, 0.61, 0.6)]
const STEAM: PackedColorArray = [Color(0.95, 0.93, 0.88), Color(0.75, 0.75, 0.77)]
const EARTH: PackedColorArray = [Color(0.3, 0.22, 0.14), Color(0.2, 0.15, 0.1)]


## `size` is about its radius in metres.
static func explode(parent: Node, at: Vector3, size: float) -> void:
	_burst(parent, at, _make_puffs(FIRE, 22, 0.33 * size, 0.7, true), 2.4 * size, 0.0)
	_burst(parent, at, _make_puffs(SMOKE, 14, 0.4 * size, 2.2), 1.1 * size, 1.8)
	_burst(parent, at, _make_puffs(EARTH, 18, 0.08 * size, 1.0), 5.0 + 2.0 * size, -20.0)


static func flash(parent: Node, at: Vector3) -> void:
	_burst(parent, at, _make_puffs(FIRE, 4, 0.45, 0.18, true), 3.0, 0.0)
	_burst(parent, at, _make_puffs(STEAM, 4, 0.3, 0.7), 1.2, 1.5)


static func make_trail() -> CPUParticles3D:
	var trail := _make_puffs(STEAM, 36, 0.24, 0.6)
	trail.gravity = Vector3.UP
	return trail


static func make_glow(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	return material


static func make_ball(radius: float, material: Material) -> SphereMesh:
	var ball := SphereMesh.new()
	ball.radius = radius
	ball.height = 2.0 * radius
	ball.radial_segments = 8
	ball.rings = 4
	ball.material = material
	return ball


static func make_ring(radius: float, color: Color) -> MeshInstance3D:
	var torus := TorusMesh.new()
	torus.inner_radius = radius
	torus.outer_radius = radius + 0.14
	torus.ring_segments = 4
	torus.material = make_glow(color)
	var ring := MeshInstance3D.new()
	ring.mesh = torus
	ring.position.y = 0.3
	ring.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return ring


## A ring that closes on the place of an order.
static func ping(parent: Node, at: Vector3, color: Color) -> void:
	var ring := make_ring(2.0, color)
	ring.position += at
	parent.add_child(ring)
	var tween := ring.create_tween()
	tween.tween_property(ring, "scale", Vector3.ONE * 0.1, 0.45)
	tween.tween_callback(ring.queue_free)


static func _burst(
	parent: Node, at: Vector3, puffs: CPUParticles3D, speed: float, lift: float
) -> void:
	puffs.position = at
	puffs.one_shot = true
	puffs.explosiveness = 0.8
	puffs.direction = Vector3.UP
	puffs.spread = 40.0 if lift < 0.0 else 85.0
	puffs.initial_velocity_min = 0.4 * speed
	puffs.initial_velocity_max = speed
	puffs.gravity = Vector3.UP * lift
	puffs.finished.connect(puffs.queue_free)
	parent.add_child(puffs)


static func _make_puffs(
	colors: PackedColorArray, count: int, radius: float, seconds: float, glows: bool = false
) -> CPUParticles3D:
	var material := make_glow(Color.WHITE) if glows else StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	var ramp := Gradient.new()
	ramp.colors = [colors[0], colors[-1]]
	for index in range(1, colors.size() - 1):
		ramp.add_point(index / (colors.size() - 1.0), colors[index])
	var swell := Curve.new()
	for point: Vector2 in [Vector2(0, 0.4), Vector2(0.25, 1), Vector2(1, 0)]:
		swell.add_point(point)

	var puffs := CPUParticles3D.new()
	puffs.mesh = make_ball(radius, material)
	puffs.amount = count
	puffs.lifetime = seconds
	puffs.lifetime_randomness = 0.6
	puffs.color_ramp = ramp
	puffs.scale_amount_min = 0.5
	puffs.scale_amount_curve = swell
	return puffs
