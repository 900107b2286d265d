extends "terrain_case.gd"
## Footprints, conforming and ribbons.

const PATH: PackedVector3Array = [
	Vector3(3, 2, 4),
	Vector3(14, 0.5, 9),
	Vector3(14, 0.5, 9),
	Vector3(25, 2, 8),
	Vector3(20, 3, 26)
]


func mesh_node(mesh: Mesh, at := Vector3.ZERO) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.position = at
	return node


func box(size: Vector3) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	return mesh


## Whether the node's footprint holds each place, on a terrain that is moved and turned.
func covers(node: Node3D, places: Array) -> Array:
	var terrain := add_terrain(Vector2i(129, 129), 0.25)
	terrain.position = Vector3(-16, 0, 16)
	terrain.rotation_degrees.y = 90
	terrain.raise(TerrainRegion.footprint(node), 1.0)
	return places.map(func(at): return height(terrain, at.x, at.y) > 0.9)


func test_a_footprint_follows_nested_meshes_and_fades():
	var root := Node3D.new()
	root.add_child(mesh_node(box(Vector3(4, 1, 2)), Vector3(6, 9, 0)))
	root.position = Vector3(10, 0, 20)
	root.rotation_degrees.y = 90
	var terrain := add_terrain()
	terrain.raise(TerrainRegion.footprint(root), 2.0, 2.0)
	check_near(height(terrain, 11, 16), 2.0, 0.001, "outside the tree")
	check_near(height(terrain, 12, 14), 1.0, 0.001)
	check_near(height(terrain, 10, 20), 0.0, 0.001)
	root.free()


func test_a_footprint_reads_csg_that_has_not_been_built_yet():
	var yard := CSGBox3D.new()
	yard.size = Vector3(8, 1, 8)
	var well := CSGBox3D.new()
	well.size = Vector3(4, 3, 4)
	well.operation = CSGShape3D.OPERATION_SUBTRACTION
	yard.add_child(well)
	add_child(yard)
	check_eq(covers(yard, [Vector2(3, 0), Vector2(0, 0), Vector2(5, 0)]), [true, false, false])


func test_a_footprint_reads_a_multimesh():
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.mesh = box(Vector3.ONE * 2)
	node.multimesh.instance_count = 2
	var rows := func(x, z): return [1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, z]
	node.multimesh.buffer = PackedFloat32Array(rows.call(5, 1) + rows.call(-4, -6))
	add_child(node)
	check_eq(covers(node, [Vector2(5, 1), Vector2(-4, -6), Vector2.ZERO]), [true, true, false])


func test_a_footprint_takes_collision_shapes_only_if_there_is_no_mesh():
	var body := StaticBody3D.new()
	var collision := CollisionShape3D.new()
	body.add_child(collision)
	body.scale = Vector3.ONE * 8
	var hull := ConvexPolygonShape3D.new()
	hull.points = box(Vector3.ONE).get_faces()
	var shell := box(Vector3.ONE).create_trimesh_shape()
	var places := [Vector2(3.5, 0), Vector2(4.5, 0), Vector2(3.5, 3.5)]
	for shape in [BoxShape3D.new(), hull, shell, HeightMapShape3D.new()]:
		collision.shape = shape
		check_eq(covers(body, places), [true, false, true], shape.get_class())
	for shape in [SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new()]:
		collision.shape = shape
		check_eq(covers(body, places), [true, false, false], shape.get_class())
	body.add_child(mesh_node(box(Vector3.ONE * 0.1)))
	check_eq(covers(body, [Vector2.ZERO, Vector2(3, 0)]), [true, false])
	body.free()


func test_the_ground_stays_under_the_ribbon_on_a_turned_terrain():
	var terrain := add_terrain(Vector2i(65, 65))
	add_hills(terrain.data)
	terrain.transform = Transform3D(Basis(Vector3.UP, 0.4), Vector3(-20, -3, 0))
	terrain.conform_path(PATH, 3.0)
	var arrays := TerrainRoad.create_ribbon(PATH, 3.0).surface_get_arrays(0)
	var corners := Array(arrays[Mesh.ARRAY_INDEX]).map(func(at): return arrays[0][at])
	var gaps := []
	for at in range(0, corners.size(), 3):
		for _try in 200:
			var point: Vector3 = corners[at].lerp(corners[at + 1], rng.randf())
			point = point.lerp(corners[at + 2], rng.randf())
			gaps.append(point.y - terrain.get_height(point))
	check(not gaps.any(is_nan))
	check_near(gaps.min(), 0.05, 0.001)
	check(gaps.max() < 0.6, "the road floats by %s" % gaps.max())
	check_eq(arrays[Mesh.ARRAY_TANGENT].size(), 4 * arrays[Mesh.ARRAY_VERTEX].size())


func test_a_path_its_mesh_and_its_node_give_the_same_ground():
	var points := PackedVector3Array([Vector3(3, 1, 4), Vector3(15, 2, 9), Vector3(28, 1, 20)])
	var ribbon := TerrainRoad.create_ribbon(points, 3.0)
	var node := mesh_node(ribbon)
	add_child(node)
	var expected := add_terrain()
	expected.conform_path(points, 3.0)
	var arrays := ribbon.surface_get_arrays(0)
	var faces := PackedVector3Array(
		Array(arrays[Mesh.ARRAY_INDEX]).map(func(i): return arrays[0][i])
	)
	for target in [ribbon, node, faces]:
		var terrain := add_terrain()
		terrain.conform(target)
		check_eq(terrain.data.get_content_hash(), expected.data.get_content_hash(), str(target))


func test_the_ground_meets_a_house_s_underside_in_each_mode():
	var house := mesh_node(box(Vector3(6, 4, 6)), Vector3(16, 3, 16))
	house.add_child(mesh_node(PrismMesh.new(), Vector3(0, 3, 0)))
	house.get_child(0).scale = Vector3(9, 2, 9)
	add_child(house)
	var expected := {
		TileTerrain.CONFORM_BOTH: [0.9, 0.9],
		TileTerrain.CONFORM_CUT: [0.0, 0.9],
		TileTerrain.CONFORM_FILL: [0.9, 5.0],
	}
	for mode in expected:
		var terrain := add_terrain()
		terrain.raise(rect(16, 0, 16, 32), 5.0)
		terrain.conform(house, 0.1, 3.0, mode)
		check_near(height(terrain, 12, 16), expected[mode][0], 0.001)
		check_near(height(terrain, 20, 16), expected[mode][1], 0.001)


func test_bad_roads_are_refused_and_change_nothing():
	var terrain := add_terrain()
	var before := terrain.data.get_content_hash()
	var empty := Node3D.new()
	empty.name = "Shed"
	add_child(empty)
	var lost := PackedVector3Array([Vector3.ZERO, Vector3(NAN, 0, 0), Vector3.ONE])
	var calls := {
		"number of points is 1": terrain.conform_path.bind([Vector3.ONE], 2.0),
		"all in one place": terrain.conform_path.bind([Vector3.ZERO, Vector3.UP], 2.0),
		"a point is (NaN": terrain.conform_path.bind(lost, 2.0),
		"width is 0": terrain.conform_path.bind(PATH, 0.0),
		"offset is NaN": terrain.conform_path.bind(PATH, 2.0, NAN),
		"falloff is -1": terrain.conform_path.bind(PATH, 2.0, 0.0, -1.0),
		"mode is 3": terrain.conform_path.bind(PATH, 2.0, 0.0, 1.0, 3),
		"target is Shed, which has no triangles": terrain.conform.bind(empty),
		"a mesh with no triangles": terrain.conform.bind(ArrayMesh.new()),
		"a Node3D, a Mesh or": terrain.conform.bind(null),
		"three for each triangle": terrain.conform.bind(PATH),
		"a corner is (NaN": terrain.conform.bind(lost),
		"node is Shed": func(): TerrainRegion.footprint(empty),
		"node is null": func(): TerrainRegion.footprint(null),
		"uv_scale is inf": func(): TerrainRoad.create_ribbon(PATH, 2.0, INF),
	}
	for message in calls:
		expect_error(message)
		calls[message].call()
	check_eq(terrain.data.get_content_hash(), before)
