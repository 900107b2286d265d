extends "studio.gd"
## The baked maps, in a project without the addon.


func before_each():
	check(
		(
			not ClassDB.class_exists("TileTerrain")
			and not DirAccess.dir_exists_absolute("res://addons")
		)
	)


func test_rays_hit_the_valley_where_they_should():
	add_scene("valley.scn")
	await check_rays("valley", 4)


func test_rays_hit_the_fort_where_they_should():
	add_scene("fort.tscn")
	await check_rays("fort", 0)


func test_gltf_has_the_same_ground():
	var ground := add_scene("valley.glb").find_child("Ground", true, false)
	for chunk in ground.get_children():
		chunk.create_trimesh_collision()
	await check_rays("valley", 4)


func test_a_path_climbs_the_valleys_ramp():
	add_scene("valley.scn")
	await check_path("valley")


func test_a_path_climbs_the_forts_ramp():
	add_scene("fort.tscn")
	await check_path("fort")


func test_props_are_there_and_the_users_files_stay_references():
	var scene := add_scene("valley.scn")
	var batches := scene.find_children("*", "MultiMeshInstance3D")
	var count: int = batches.reduce(func(sum, it): return sum + it.multimesh.instance_count, 0)
	check_eq(count, 16)
	var lamps := scene.find_children("Lamp_*")
	check_eq(lamps.size(), 2)
	check_eq(lamps[0].scene_file_path, "res://baking/mine/lamp.tscn")
	check_eq(lamps[1].get_child_count(), 2)
	check_eq(scene.find_children("Eye", "Node3D").size(), 2)
	var road: MeshInstance3D = scene.get_node("Roads/Highway")
	check_eq(road.get_active_material(0).resource_path, "res://baking/mine/tar.tres")

	await physics_frames(2)
	var pine := scene.transform * Vector3(34, 1.5, 60)
	var body: Node = cast(pine + Vector3.BACK * 3, pine).get("collider")
	check(body != null and body.name.begins_with("Props"), "the pine has no collider")


func test_props_in_gltf_share_their_meshes():
	var state := GLTFState.new()
	check_eq(GLTFDocument.new().append_from_file(FOLDER + "valley.glb", state), OK)
	var pines := state.get_nodes().filter(func(it): return it.original_name.begins_with("Pine_"))
	check_eq(pines.size(), 2)
	check(pines[0].mesh >= 0 and pines[0].mesh == pines[1].mesh)


func test_lit_meshes_are_ready_for_a_lightmap():
	var scene := add_scene("valley.scn")
	for group in ["Ground", "Cliffs", "Roads", "Bastion_1/Cliffs"]:
		for node in scene.get_node(group).get_children():
			check_eq(node.gi_mode, GeometryInstance3D.GI_MODE_STATIC)
			check_eq(count_shared_texels(node.mesh), 0, node.name)


## The texels whose centres lie in two triangles or more.
func count_shared_texels(mesh: ArrayMesh) -> int:
	var covered := {}
	var shared := 0
	for surface in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
		for first in range(0, indices.size(), 3):
			var corners := PackedVector2Array()
			for index in indices.slice(first, first + 3):
				corners.append(arrays[Mesh.ARRAY_TEX_UV2][index] * Vector2(mesh.lightmap_size_hint))
			var box := Rect2(corners[0], Vector2.ZERO).expand(corners[1]).expand(corners[2])
			for y in range(box.position.y, box.end.y + 1):
				for x in range(box.position.x, box.end.x + 1):
					if is_within(Vector2(x + 0.513, y + 0.471), corners):
						shared += int(covered.has(Vector2i(x, y)))
						covered[Vector2i(x, y)] = true
	check(covered.size() > 20, "the mesh covers no texels")
	return shared


func is_within(point: Vector2, corners: PackedVector2Array) -> bool:
	for at in 3:
		if (corners[(at + 1) % 3] - corners[at]).cross(point - corners[at]) <= 0.0:
			return false
	return true


func check_rays(title: String, holes: int):
	await physics_frames(2)
	var worst := 0.0
	var missed := 0
	for point in record(title).points:
		var hit := cast(Vector3(point.x, 50, point.z), Vector3(point.x, -50, point.z))
		missed += int(hit.is_empty())
		if not hit.is_empty() and not hit.collider.name.begins_with("Cliffs"):
			worst = maxf(worst, absf(hit.position.y - point.y))
			check(not is_nan(point.y), "a hole is closed")
	check_eq(missed, holes)
	check_near(worst, 0.0, 0.04)


func check_path(title: String):
	var ends: Array = record(title).ends
	var map := get_viewport().world_3d.navigation_map
	var region: NavigationRegion3D = find_child("Navigation", true, false)
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or NavigationServer3D.map_get_closest_point_owner(map, ends[0]) != region.get_rid()
	):
		await physics_frames()
	var path := NavigationServer3D.map_get_path(map, ends[0], ends[1], true)
	check(ends[1].y - ends[0].y > 1.0, "the ends are on one level")
	check_near(path[-1], ends[1], 0.7)
	var gaps := Array(path).map(func(it): return it.distance_to(record(title).ramp))
	check(gaps.min() < 4.0, "the path is %s m from the ramp" % gaps.min())


func cast(from: Vector3, to: Vector3) -> Dictionary:
	var space := get_viewport().world_3d.direct_space_state
	return space.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


func record(title: String) -> Dictionary:
	return FileAccess.open(FOLDER + title + ".record", FileAccess.READ).get_var()
