extends "res://runner/test_case.gd"
## What the headless tests share: terrains, seeded edits, and what the engine was given.

var rng := RandomNumberGenerator.new()


func before_each():
	rng.seed = 1


func add_terrain(size := Vector2i(33, 33), cell_size := 1.0) -> TileTerrain:
	return add_terrain_of(TileTerrainData.create(size, cell_size))


func add_terrain_of(data: TileTerrainData) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = data
	insist_on_meshes(terrain)
	add_child(terrain)
	return terrain


func circle(x: float, z: float, radius: float) -> TerrainRegion:
	return TerrainRegion.circle(Vector3(x, 0, z), radius)


func rect(x: float, z: float, width: float, depth: float) -> TerrainRegion:
	return TerrainRegion.rect(Rect2(x, z, width, depth))


func height(terrain, x: float, z: float) -> float:
	return terrain.get_height(Vector3(x, 0, z))


func add_hills(data: TileTerrainData):
	var size := data.get_size()
	var heights := PackedFloat32Array()
	for z in size.y:
		for x in size.x:
			heights.append(data.cell_size * (3 * sin(x * 0.21) * cos(z * 0.17) + rng.randf() * 0.4))
	data.set_height_block(Rect2i(Vector2i.ZERO, size), heights)


func random_place(terrain: TileTerrain) -> Vector3:
	var extent := terrain.get_extent()
	return terrain.to_global(Vector3(rng.randf() * extent.x, 0, rng.randf() * extent.y))


func edit_at_random(terrain: TileTerrain):
	var cell := terrain.data.cell_size
	var at := random_place(terrain)
	var region := TerrainRegion.circle(at, rng.randf_range(1, 7) * cell)
	match rng.randi() % 12:
		0:
			terrain.raise(region, rng.randf_range(-9, 9) * cell, rng.randf() * 4 * cell)
		1:
			terrain.flatten(region, terrain.position.y, 3 * cell)
		2:
			terrain.smooth(region)
		3:
			terrain.set_hole(TerrainRegion.circle(at, 2 * cell), rng.randf() < 0.7)
		4:
			terrain.raise_cliff(region)
		5:
			terrain.lower_cliff(region)
		6:
			terrain.paint_layer(region, rng.randi() % 16, 0.8, cell)
		7:
			terrain.add_water(region, rng.randf() < 0.5)
		8:
			terrain.set_ramp(region)
		9:
			terrain.paint_tile(region, rng.randi() % 16)
		10:
			terrain.remove_water(region, rng.randf() < 0.5)
		11:
			terrain.set_cliff_level(region, rng.randi_range(-3, 3), rng.randi() % 2)


func add_ball(at: Vector3) -> RigidBody3D:
	var ball := RigidBody3D.new()
	var collision := CollisionShape3D.new()
	collision.shape = SphereShape3D.new()
	ball.add_child(collision)
	ball.position = at
	add_child(ball)
	return ball


func physics_ray(from: Vector3, to: Vector3, mask := 0xffffffff) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, mask)
	query.hit_back_faces = false
	return get_viewport().world_3d.direct_space_state.intersect_ray(query)


func collider_height(x: float, z: float, mask := 0xffffffff) -> float:
	var hit := physics_ray(Vector3(x, 90, z), Vector3(x, -90, z), mask)
	return hit.position.y if hit else NAN


## Headless, the ground and the water have none until they are asked for.
func insist_on_meshes(terrain: TileTerrain) -> void:
	terrain._get_meshes()


func mesh_arrays(terrain: TileTerrain) -> Array:
	return arrays_of(terrain._get_meshes())


func arrays_of(meshes: Array) -> Array:
	var surfaces := []
	for mesh in meshes:
		for surface in mesh.get_surface_count():
			surfaces.append(mesh.surface_get_arrays(surface))
	return surfaces


func palette_of(entries: Array) -> TerrainPropPalette:
	var palette := TerrainPropPalette.new()
	for settings in entries:
		var prop := TerrainProp.new()
		for setting in settings:
			assert(setting in prop)
			prop.set(setting, settings[setting])
		palette.props.append(prop)
	return palette


func scene_of(root: Node) -> PackedScene:
	for child in root.find_children("*", "", true, false):
		child.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func script_of(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	return script


## Its physics bodies within 1000 m of the origin.
func bodies_of(terrain: TileTerrain) -> Array:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = BoxShape3D.new()
	query.shape.size = Vector3.ONE * 2000
	var bodies := {}
	for hit in get_viewport().world_3d.direct_space_state.intersect_shape(query, 100000):
		if hit.collider == terrain:
			bodies[hit.rid] = true
	return bodies.keys()


## The data and place of each shape that the physics server holds for `terrain`, in a fixed order.
func shapes(terrain: TileTerrain) -> Array:
	var found := []
	for body in bodies_of(terrain):
		var stance = PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_TRANSFORM)
		for index in PhysicsServer3D.body_get_shape_count(body):
			var data = PhysicsServer3D.shape_get_data(PhysicsServer3D.body_get_shape(body, index))
			var place := PhysicsServer3D.body_get_shape_transform(body, index)
			# Bodies stand on whole metres, which Jolt gives back by way of their centres of mass.
			found.append(var_to_str([place.translated(stance.origin.round()), data]))
	found.sort()
	return found


func add_capsule(at: Vector3) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var collision := CollisionShape3D.new()
	collision.shape = CapsuleShape3D.new()
	collision.shape.radius = 0.3
	collision.shape.height = 1.6
	collision.position.y = 0.8
	body.add_child(collision)
	body.position = at
	add_child(body)
	return body


func walk(body: CharacterBody3D, velocity: Vector3, steps: int):
	for _step in steps:
		await physics_frames()
		var fall := 0.0 if body.is_on_floor() else body.velocity.y - 20.0 / 60
		body.velocity = Vector3(velocity.x, fall, velocity.z)
		body.move_and_slide()
