extends "terrain_case.gd"

const WATCHMAN := """
extends Node3D
var ground := NAN
func _ready():
	ground = get_parent().get_height(global_position)
	get_parent().commit()
func leave():
	get_parent().remove_prop(get_meta("prop_id"))
	get_parent().commit()
"""


func drawn_count(terrain: TileTerrain) -> int:
	terrain.commit()
	return terrain._get_multimeshes().reduce(func(sum, it): return sum + it.instance_count, 0)


func scripted_terrain() -> TileTerrain:
	var watchman := Node3D.new()
	watchman.set_script(script_of(WATCHMAN))
	var terrain := add_terrain(Vector2i(129, 33))
	terrain.prop_palette = palette_of([{"scene": scene_of(watchman)}])
	return terrain


func test_an_id_lasts_through_moves_and_saves():
	var terrain := add_terrain(Vector2i(200, 33))
	terrain.rotation.y = 0.5
	var id := terrain.add_prop(2, terrain.to_global(Vector3(5, 0, 5)), 1.2, 2.0, 0.25)
	var there := terrain.to_global(Vector3(150, 0, 9))
	check_eq(terrain.move_prop(id, there), OK)
	terrain.data = TileTerrainData.from_bytes(terrain.data.to_bytes())
	terrain.raise(TerrainRegion.circle(there, 3), 1)
	var transform := terrain.get_prop_transform(id)
	check_near(transform.origin, there + Vector3.UP * 1.25, 0.001)
	check_near(transform.basis.x, Vector3.RIGHT.rotated(Vector3.UP, 1.2) * 2, 0.001)
	check_eq(terrain.get_prop_kind(id), 2)
	check_eq(terrain.get_props(TerrainRegion.circle(there, 1)), PackedInt64Array([id]))
	terrain.set_prop_pose(id, 0.0)
	check_near(terrain.get_prop_transform(id).basis.x, Vector3.RIGHT, 0.001)


func test_a_snapshot_brings_props_back_with_the_ground():
	var terrain := add_terrain(Vector2i(65, 65))
	var ids := terrain.scatter_props(circle(32, 32, 30), TerrainScatter.new())
	check(ids.size() > 200)
	check_eq(drawn_count(terrain), ids.size())
	check_eq(terrain._get_multimeshes().size(), 4)
	var before := terrain.snapshot()
	terrain.erase_props(circle(32, 32, 99))
	check_eq(drawn_count(terrain), 0)
	terrain.restore(before)
	check_eq(drawn_count(terrain), ids.size())
	check(Array(ids).all(terrain.has_prop))


func test_what_a_prop_blocks_follows_its_palette():
	var terrain := add_terrain()
	var blocks := TerrainProp.BLOCKS_WALKING | TerrainProp.BLOCKS_SIGHT
	terrain.prop_palette = palette_of([{"mesh": BoxMesh.new(), "radius": 1.1, "blocks": blocks}])
	terrain.add_prop(0, Vector3(8.5, 0, 8.5))
	check_eq(
		[9.5, 10.5].map(func(x): return terrain.get_prop_blocking(Vector3(x, 0, 8.5))), [blocks, 0]
	)
	check(not terrain.is_walkable(Vector3(9.5, 0, 8.5)))
	terrain.prop_palette.props[0].blocks = TerrainProp.BLOCKS_BUILDING
	check(terrain.is_walkable(Vector3(9.5, 0, 8.5)))


func test_a_house_keeps_its_ground_in_one_piece():
	var terrain := add_terrain()
	add_hills(terrain.data)
	terrain.prop_palette = palette_of([{"mesh": BoxMesh.new(), "radius": 2, "levels_ground": true}])
	var id := terrain.add_prop(0, Vector3(16, 0, 16))
	var floor_height := height(terrain, 16, 16)
	check_eq(height(terrain, 17.6, 15.5), floor_height)
	terrain.raise_cliff(circle(19, 16, 1.2))
	check_near(height(terrain, 14.2, 16), floor_height + 1, 0.001)
	check_near(terrain.get_prop_transform(id).origin.y, floor_height + 1, 0.001)


func test_a_scripted_scene_is_one_node_for_as_long_as_its_prop_lives():
	var terrain := scripted_terrain()
	terrain.raise(circle(8, 8, 3), 2)
	var id := terrain.add_prop(0, Vector3(8, 0, 8))
	check_eq(drawn_count(terrain), 0)
	var node := terrain.get_prop_node(id)
	check_eq(node.ground, 2.0)
	terrain.move_prop(id, Vector3(100, 0, 8))
	terrain.data.level_height = 3
	terrain.raise_cliff(circle(100, 8, 3))
	terrain.commit()
	check_eq(terrain.get_prop_node(id), node)
	check_eq(node.global_position, Vector3(100, 3, 8))
	check_eq(terrain.get_child_count(), 0)
	node.leave()
	await frames(2)
	check(not is_instance_valid(node))


func test_a_duplicate_gets_nodes_of_its_own_and_a_freed_node_stays_gone():
	var terrain := scripted_terrain()
	var id := terrain.add_prop(0, Vector3(8, 0, 8))
	terrain.commit()
	var twin: TileTerrain = terrain.duplicate()
	add_child(twin)
	check_eq(twin.get_child_count(true), 1)
	check(twin.get_prop_node(id) not in [null, terrain.get_prop_node(id)])
	terrain.get_prop_node(id).free()
	terrain.raise(circle(8, 8, 3), 2)
	terrain.commit()
	check_eq(terrain.get_prop_node(id), null)


func test_bad_arguments_change_nothing():
	var terrain := add_terrain()
	var id := terrain.add_prop(0, Vector3(8, 0, 8))
	var before := terrain.data.get_content_hash()
	var strange := TerrainScatter.new()
	strange.kinds = [0, 8]
	var upside_down := TerrainScatter.new()
	upside_down.min_slope = 50
	var here := circle(8, 8, 8)
	var calls := {
		"add_prop: kind is 8, but must be from 0 to 7": [8, Vector3.ONE],
		"add_prop: at is": [0, Vector3(99, 0, 1)],
		"add_prop: scale is 0": [0, Vector3.ONE, 0.0, 0.0],
		"add_prop: turn is NaN": [0, Vector3.ONE, NAN],
		"move_prop: there is no prop with the id 5": [5, Vector3.ONE],
		"move_prop: at is": [id, Vector3(-5, 0, 0)],
		"remove_prop: there is no prop with the id -1": [-1],
		"get_prop_transform: there is no prop": [0],
		"scatter_props: scatter is null": [here, null],
		"scatter_props: kind is 8": [here, strange],
		"scatter_props: min_slope is 50, but must be at most max_slope": [here, upside_down],
		"get_nearest_prop: radius is -1": [Vector3.ONE, -1.0],
		"raise_cliff: look is 32": [here, 32],
		"paint_tile: layer is -1": [here, -1],
		"add_ramp: radius is NaN": [Vector3.ONE, NAN],
		"add_water: region is null": [null],
	}
	for message in calls:
		expect_error("TileTerrain." + message)
		terrain.callv(message.get_slice(":", 0), calls[message])
	check_eq(terrain.data.get_content_hash(), before)
