extends "focus_case.gd"
## Cliff dressing and props that follow cameras and focuses.

const SPOT = Vector3(30010, 0, 30010)
const AROUND = Rect2i(29990, 29990, 40, 40)
const SCRIPTED_STYLE = """
extends CliffStyle
func _get_piece(_pattern: String, _cell: Vector2i) -> Mesh:
	return BoxMesh.new()
"""

var camera := Camera3D.new()
var terrain := TileTerrain.new()


func before_each():
	get_viewport().size = Vector2i(640, 360)
	camera.far = 50000.0
	add_child(camera)
	terrain.data = TileTerrainData.create(LARGEST)
	terrain.prop_palette = TerrainPropPalette.new()
	terrain.prop_palette.props = [pillar(4.0), pillar(0.5), lamp()]
	add_child(terrain)


func pillar(height: float) -> TerrainProp:
	var prop := TerrainProp.new()
	prop.mesh = BoxMesh.new()
	prop.mesh.size = Vector3(0.4, height, 0.4)
	prop.collision_enabled = true
	return prop


func lamp() -> TerrainProp:
	var root := MeshInstance3D.new()
	root.mesh = BoxMesh.new()
	var prop := TerrainProp.new()
	prop.scene = PackedScene.new()
	prop.scene.pack(root)
	prop.instancing = TerrainProp.INSTANCING_NODES
	root.free()
	return prop


func settle(from := camera.position):
	camera.position = from
	await frames(3)
	while terrain.is_streaming():
		await frames()


func drawn_props() -> int:
	return terrain._get_multimeshes().reduce(func(sum, it): return sum + it.instance_count, 0)


func dressing_vertices() -> int:
	return terrain._get_cliff_meshes().reduce(func(sum, it): return sum + it.get_faces().size(), 0)


## The X of what a level ray meets, going east for 10 m.
func hit_from(from: Vector3) -> float:
	var query := PhysicsRayQueryParameters3D.create(from, from + Vector3.RIGHT * 10.0)
	var hit := terrain.get_world_3d().direct_space_state.intersect_ray(query)
	return hit.position.x if hit else NAN


func test_larger_props_are_drawn_further():
	terrain.add_prop(0, SPOT)
	terrain.add_prop(1, SPOT + Vector3.RIGHT)
	var counts := {5.0: 2, 90.0: 1, 3000.0: 0, 6.0: 2}
	for height in counts:
		await settle(SPOT + Vector3.UP * height)
		check_eq(drawn_props(), counts[height], "from %s m" % height)


func test_edits_of_props_show_at_the_commit():
	var first := terrain.add_prop(0, SPOT)
	await settle(SPOT + Vector3.UP * 5.0)
	terrain.add_prop(0, SPOT + Vector3(-70, 0, 0))
	terrain.commit()
	check_eq(drawn_props(), 2)
	terrain.remove_prop(first)
	terrain.commit()
	check_eq(drawn_props(), 1)


func test_props_stay_while_a_new_palette_comes_in():
	terrain.add_prop(0, SPOT)
	await settle(SPOT + Vector3.UP * 5.0)
	var mesh := SphereMesh.new()
	mesh.height = 4.0
	terrain.prop_palette.props[0].mesh = mesh
	terrain.commit()
	check_eq(drawn_props(), 1)
	await settle()
	check_eq(terrain._get_multimeshes().map(func(it): return it.mesh), [mesh])


func test_a_forest_is_drawn_in_few_batches():
	var wood := TerrainScatter.new()
	wood.kinds = [0]
	wood.density = 0.2
	terrain.scatter_props(TerrainRegion.circle(SPOT, 900.0), wood)
	var near := terrain.get_props(TerrainRegion.circle(SPOT, 100.0)).size()
	await settle(SPOT + Vector3.UP * 5.0)
	check(near > 20 and drawn_props() >= near, "%d of %d" % [drawn_props(), near])
	check(drawn_props() < near * 8, "%d are drawn" % drawn_props())
	check(terrain._get_multimeshes().size() < 30)


func test_props_collide_only_round_a_focus():
	terrain.add_prop(0, SPOT)
	var from := SPOT + Vector3(-5, 1, 0)
	await settle(SPOT + Vector3.UP * 5.0)
	await physics_frames(3)
	check(is_nan(hit_from(from)), "a camera is no focus")
	terrain.request_area(AROUND)
	await terrain.area_ready
	await physics_frames()
	check_near(hit_from(from), SPOT.x - 0.5, 0.05)
	terrain.position = -FAR
	await physics_frames(2)
	check_near(hit_from(from - FAR), 9.5, 0.01)
	terrain.release_area(AROUND)
	await physics_frames(3)
	check(is_nan(hit_from(from - FAR)))


func test_a_node_lives_while_a_camera_or_a_focus_is_near():
	var id := terrain.add_prop(2, SPOT)
	await settle()
	check_eq(terrain.get_prop_node(id), null)
	await settle(SPOT + Vector3.UP * 5.0)
	var node: Node3D = terrain.get_prop_node(id)
	check_near(node.global_position, SPOT, 0.01)
	terrain.request_area(AROUND)
	await terrain.area_ready
	await settle(Vector3.ZERO)
	check_eq(terrain.get_prop_node(id), node)
	terrain.release_area(AROUND)
	await physics_frames(3)
	check_eq(terrain.get_prop_node(id), null)


func test_dressing_near_a_camera_is_that_of_a_small_map():
	var scripted := GDScript.new()
	scripted.source_code = SCRIPTED_STYLE
	scripted.reload()
	terrain.data = TileTerrainData.create(Vector2i(257, 257))
	terrain.set_cliff_level(TerrainRegion.circle(Vector3(128, 0, 128), 9.0), 1)
	for style in [CliffStyle.new(), scripted.new()]:
		terrain.cliff_styles = [style]
		terrain.lod_mode = TileTerrain.LOD_OFF
		terrain.commit()
		var whole := dressing_vertices()
		terrain.lod_mode = TileTerrain.LOD_ON
		await settle(Vector3(128, 5, 128))
		check(whole > 0)
		check_eq(dressing_vertices(), whole)
		await settle(Vector3(128, 900, 128))
		check_eq(dressing_vertices(), 0)


func test_edits_of_cliffs_are_dressed_at_the_commit():
	terrain.set_cliff_level(TerrainRegion.circle(Vector3(100, 0, 100), 3.0), 1)
	await settle(SPOT + Vector3.UP * 5.0)
	check_eq(dressing_vertices(), 0)
	for level in [1, 0]:
		terrain.set_cliff_level(TerrainRegion.circle(SPOT, 3.0), level)
		terrain.commit()
		check_eq(dressing_vertices() > 0, level == 1)


func test_dressing_collides_round_a_focus_with_no_camera():
	camera.free()
	var style := CliffStyle.new()
	terrain.cliff_styles = [style]
	terrain.set_cliff_level(TerrainRegion.circle(SPOT, 3.0), 2)
	terrain.position = -FAR
	var hits := []
	for collides in [false, true]:
		style.collision_enabled = collides
		await frames(2)
		terrain.request_area(AROUND)
		await terrain.area_ready
		await physics_frames()
		hits.append(hit_from(Vector3(3, 0.4, 10.2)))
		terrain.release_area(AROUND)
		await physics_frames(3)
		check(is_nan(hit_from(Vector3(3, 0.4, 10.2))))
	check_near(hits[0] - hits[1], 0.2, 0.18, "rock stands off the plain wall")


func test_a_disabled_area_has_no_dressing_and_no_props():
	for size in [Vector2i(65, 65), LARGEST]:
		terrain.data = TileTerrainData.create(size)
		terrain.set_cliff_level(TerrainRegion.circle(Vector3(30, 0, 20), 3.0), 1)
		terrain.add_prop(0, Vector3(20, 0, 20))
		var id := terrain.add_prop(2, Vector3(20, 0, 25))
		add_focus(Vector3(20, 0, 20))
		await settle(Vector3(20, 5, 20))
		await until_ready(terrain, Rect2i(0, 0, 64, 64))
		for enabled in [false, true]:
			terrain.set_area_enabled(Rect2i(10, 10, 30, 30), enabled)
			terrain.commit()
			check_eq(drawn_props(), int(enabled))
			check_eq(dressing_vertices() > 0, enabled)
			check_eq(terrain.get_prop_node(id) != null, enabled)
			await physics_frames(2)
			check_eq(is_nan(hit_from(Vector3(15, 1, 20))), not enabled)
