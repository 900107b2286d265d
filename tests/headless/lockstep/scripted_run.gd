extends RefCounted
## A fixed run of every kind of edit. It takes no sine, as the platform's may differ.

## Games rely on this staying the same, in every build and on any number of threads.
const HASH := 4533332631114379262
const OPERATIONS := ["add", "subtract", "displace", "embrace", "flatten", "smooth", "paint"]
## Turned about two axes, and stretched.
const TILTED := Basis(Vector3(0.9, 1.2, 0), Vector3(-0.48, 0.36, 0.8), Vector3(0.64, -0.48, 0.6))

var rng := RandomNumberGenerator.new()
var terrain := TileTerrain.new()


func play(parent: Node) -> int:
	rng.seed = 6
	var noise := TerrainNoise.new()
	noise.ridged = true
	terrain.data = TileTerrainData.from_noise(Vector2i(257, 193), noise, 0.5)
	terrain.data.paint_resolution = 2
	terrain.collision_enabled = false
	terrain.transform = Transform3D(
		Vector3(0.6, 0, 0.8), Vector3.UP, Vector3(-0.8, 0, 0.6), Vector3(9, 2, -5)
	)
	parent.add_child(terrain)
	var rules := TerrainPaintRules.new()
	rules.border_noise = 0.5
	terrain.paint_auto(rules)
	terrain.scatter_props(circle(40), TerrainScatter.new())
	for turn in 6:
		edit_regions(turn)
		lay_a_road()
		deform()
		terrain.commit()
	var result := terrain.data.get_content_hash()
	terrain.free()
	return result


func edit_regions(turn: int):
	terrain.raise(circle(4), 1.5, 3.0)
	terrain.flatten(circle(3), 2.25, 2.0)
	terrain.smooth(circle(6), 0.75, 1.0)
	terrain.sculpt(place(), 5.0, turn % 4, 0.5)
	terrain.raise_cliff(circle(5))
	terrain.add_water(circle(3))
	terrain.set_ramp(circle(9))
	terrain.set_hole(circle(1))
	terrain.paint_layer(circle(4), turn, 0.625, 2.0)
	terrain.paint_tile(circle(3), turn)
	terrain.add_noise(circle(5), TerrainNoise.new(), 4.0)
	var image := Image.create_from_data(2, 2, false, Image.FORMAT_L8, [0, 90, 255, 30])
	terrain.stamp_heights(image, place(), Vector2(9, 7), 3.0, turn * 0.5)


func lay_a_road():
	terrain.conform_path([place(), place(), place()], 3.0)


func deform():
	var hull := ConvexPolygonShape3D.new()
	hull.points = [Vector3(-2, -1, -1), Vector3(2, -2, 0), Vector3(0, 0, 3), Vector3(0, 2, 0)]
	var deformer := TerrainDeformer.new()
	deformer.terrain = terrain
	deformer.continuous = true
	deformer.paint_falloff = 1.0
	for shape in [
		BoxShape3D.new(), SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new(), hull
	]:
		deformer.shape = shape
		deformer.height_fit = rng.randi() % 2
		deformer.transform = Transform3D(Basis(), place())
		deformer.reset_sweep()
		deformer.call(OPERATIONS[rng.randi() % OPERATIONS.size()])
		deformer.transform = Transform3D(TILTED, deformer.position + Vector3(3, -0.25, 1))
		deformer.call(OPERATIONS[rng.randi() % OPERATIONS.size()])
	deformer.free()


## On the ground, in eighths of a metre.
func place() -> Vector3:
	var at := Vector3(rng.randi_range(-160, 400), 0, rng.randi_range(400, 800)) / 8
	var ground := terrain.get_height(at)
	return at + Vector3.UP * (0.0 if is_nan(ground) else floorf(ground))


func circle(radius: float) -> TerrainRegion:
	return TerrainRegion.circle(place(), radius)
