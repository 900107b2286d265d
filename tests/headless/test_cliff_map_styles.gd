extends "terrain_case.gd"

const SCRIPTED := """
extends CliffStyle
var asked := []
var mesh := QuadMesh.new()
func _get_wall_piece(piece: String, cell: Vector2i, direction: int, level: int) -> Mesh:
	asked.append([piece, cell, direction, level])
	return mesh if direction == CliffGrid.DIRECTION_SOUTH else null
"""


## A pillar of two levels on the cell (3, 3).
func add_pillar(style: CliffStyle) -> CliffMap:
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(8, 8))
	map.grid.set_level(Vector2i(3, 3), 2)
	map.cliff_styles = [style]
	add_child(map)
	return map


## The box round all that is drawn with `material`.
func box_of(map: CliffMap, material: Material) -> AABB:
	map.commit()
	var points := []
	for mesh in map._get_floor()._get_cliff_meshes():
		for surface in mesh.get_surface_count():
			if mesh.surface_get_material(surface) == material:
				points.append_array(mesh.surface_get_arrays(surface)[Mesh.ARRAY_VERTEX])
	if points.is_empty():
		return AABB()
	return points.reduce(func(box, point): return box.expand(point), AABB(points[0], Vector3.ZERO))


## A kit whose wall is a slab of 4 by 3 by 0.4, with a collider, in a library.
func slab_style(material: Material) -> CliffStyle:
	var slab := BoxMesh.new()
	slab.size = Vector3(4, 3, 0.4)
	slab.material = material
	var shape := BoxShape3D.new()
	shape.size = slab.size
	var at := Transform3D(Basis(), Vector3(0, 1.5, 0.2))
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_name(0, "CellWall")
	library.set_item_mesh(0, slab)
	library.set_item_mesh_transform(0, at)
	library.set_item_shapes(0, [shape, at])
	var style := CliffStyle.new()
	style.kit = CliffKit.new()
	style.kit.mesh_library = library
	style.kit.piece_size = Vector3(4, 3, 2)
	return style


func south_face() -> float:
	await physics_frames(2)
	return physics_ray(Vector3(3.4, 3, 7), Vector3(3.4, 3, 3.5)).get("position", Vector3.ZERO).z


func test_wall_pieces_are_scaled_stacked_and_keep_their_colliders():
	var material := StandardMaterial3D.new()
	var style := slab_style(material)
	var map := add_pillar(style)
	var box := box_of(map, material)
	check_near(box.position, Vector3(2.8, 0, 2.8), 0.001)
	check_near(box.end, Vector3(4.2, 4, 4.2), 0.001)
	check_near(await south_face(), 4.2, 0.01)
	style.kit.keep_colliders = false
	map.commit()
	check_near(await south_face(), 4.0, 0.01)


func test_a_kit_says_which_wall_pieces_it_lacks_and_those_are_rock():
	var style := slab_style(StandardMaterial3D.new())
	style.wall_material = StandardMaterial3D.new()
	check_eq(
		style.kit.get_missing_wall_pieces(), PackedStringArray(["ramp_rising", "ramp_falling"])
	)
	var map := add_pillar(style)
	check_eq(box_of(map, style.wall_material), AABB())
	map.grid.set_level(Vector2i(6, 3), 1)
	map.grid.set_ramp(Vector2i(6, 4), true)
	check(box_of(map, style.wall_material).has_point(Vector3(6.5, 1, 4.5)))
	var masonry: CliffStyle = load("res://addons/highground/example_kit/masonry_style.tres")
	check_eq(masonry.kit.get_missing_wall_pieces(), PackedStringArray())


func test_a_bad_piece_size_is_refused():
	var kit := CliffKit.new()
	for size in [Vector3(1, 0, 1), Vector3(1, 1, NAN)]:
		expect_error("piece_size")
		kit.piece_size = size
	check_eq(kit.piece_size, Vector3.ONE)


func test_a_script_gives_wall_pieces():
	var style: CliffStyle = script_of(SCRIPTED).new()
	style.mesh.material = StandardMaterial3D.new()
	style.mesh.center_offset = Vector3(0, 0.5, 0.125)
	style.wall_material = StandardMaterial3D.new()
	var map := add_pillar(style)
	var box := box_of(map, style.mesh.material)
	check_near(box.position, Vector3(2.875, 0, 4.125), 0.001)
	check_near(box.end, Vector3(4.125, 4, 4.125), 0.001)
	check(["cell_wall", Vector2i(3, 3), CliffGrid.DIRECTION_SOUTH, 1] in style.asked)
	check(box_of(map, style.wall_material).position.z < 3, "the other sides are rock")


func test_over_a_terrain_the_dressing_follows_sculpting_and_collides_only_if_asked():
	var terrain := add_terrain(Vector2i(65, 65), 0.125)
	var style := CliffStyle.new()
	style.ground_material = StandardMaterial3D.new()
	var map := add_pillar(style)
	map.terrain_mode = CliffMap.TERRAIN_MODE_WALL_MESHES
	map.terrain = terrain
	check_near(box_of(map, style.ground_material).end.y, 4.1, 0.1)
	check(await south_face() <= 4.0)
	style.collision_enabled = true
	map.commit()
	check(await south_face() > 4.01)
	terrain.raise(rect(0, 0, 8, 8), 3.0)
	terrain.commit()
	check_near(box_of(map, style.ground_material).end.y, 7.1, 0.1)
