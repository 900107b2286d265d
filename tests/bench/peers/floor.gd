extends "contender.gd"
## What the engine alone takes: to be given ready-made colliders of Highground's size, to call a
## method that does nothing, to copy a batch of points, and to draw a textured plane.

var _is_jolt: bool = "Jolt" in ProjectSettings.get_setting("physics/3d/physics_engine")
var _tile := 15 if _is_jolt else 16
var _tiles_to_a_body := 3 if _is_jolt else 4
var _hills: Image
var _shapes := {}
var _bodies: Array[RID] = []
var _waiting := {}


func prepare(hills: Image):
	_hills = hills.duplicate()
	_prepare_tiles(Rect2i(0, 0, METRES, METRES))


func build(parent: Node, _given: Image):
	node = Node3D.new()
	node.tree_exited.connect(_free_colliders)
	parent.add_child(node)
	var bodies := {}
	for tile in _waiting:
		var block: Vector2i = tile / _tiles_to_a_body
		var corner := Vector3(block.x, 0, block.y) * _tiles_to_a_body * _tile
		if block not in bodies:
			bodies[block] = PhysicsServer3D.body_create()
			PhysicsServer3D.body_set_mode(bodies[block], PhysicsServer3D.BODY_MODE_STATIC)
			var place := Transform3D(Basis(), corner)
			PhysicsServer3D.body_set_state(
				bodies[block], PhysicsServer3D.BODY_STATE_TRANSFORM, place
			)
		var shape := PhysicsServer3D.heightmap_shape_create()
		PhysicsServer3D.shape_set_data(shape, _waiting[tile])
		var middle := Vector3(tile.x + 0.5, 0, tile.y + 0.5) * _tile - corner
		PhysicsServer3D.body_add_shape(bodies[block], shape, Transform3D(Basis(), middle))
		_shapes[tile] = shape
	_bodies.assign(bodies.values())
	for body in _bodies:
		PhysicsServer3D.body_set_space(body, node.get_world_3d().space)


func prepare_crater(at: Vector2i, radius: int):
	for z in range(1 - radius, radius):
		for x in range(1 - radius, radius):
			var offset := Vector2i(x, z)
			_hills.set_pixelv(
				at + offset, Color(_hills.get_pixelv(at + offset).r - bowl(offset, radius), 0, 0)
			)
	_prepare_tiles(Rect2i(at, Vector2i.ZERO).grow(radius))


func crater(_at: Vector2i, _radius: int):
	for tile in _waiting:
		PhysicsServer3D.shape_set_data(_shapes[tile], _waiting[tile])


func heights(points: PackedVector3Array):
	var target := node
	for _point in points:
		target.get_process_priority()


func heights_at_once(points: PackedVector3Array):
	points.to_byte_array()


func dress(albedos: Array, _normal_map: Texture2D, _patches: Array):
	var plane := MeshInstance3D.new()
	plane.mesh = PlaneMesh.new()
	plane.mesh.size = Vector2.ONE * METRES
	plane.mesh.material = StandardMaterial3D.new()
	plane.mesh.material.albedo_texture = albedos[0]
	plane.mesh.material.uv1_scale = Vector3.ONE * METRES / 10.0
	plane.position = Vector3(METRES, 0, METRES) / 2.0
	node.add_child(plane)


func _prepare_tiles(cells: Rect2i):
	_waiting.clear()
	var first := cells.position / _tile
	var last := (cells.end - Vector2i.ONE) / _tile
	for z in range(first.y, last.y + 1):
		for x in range(first.x, last.x + 1):
			var part := _hills.get_region(Rect2i(x * _tile, z * _tile, _tile + 1, _tile + 1))
			var values := part.get_data().to_float32_array()
			_waiting[Vector2i(x, z)] = {
				"width": _tile + 1,
				"depth": _tile + 1,
				"heights": values,
				"min_height": Array(values).min(),
				"max_height": Array(values).max(),
			}


func _free_colliders():
	for rid in _bodies + _shapes.values():
		PhysicsServer3D.free_rid(rid)
