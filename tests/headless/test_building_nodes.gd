extends "terrain_case.gd"
## When the overlay and the preview rebuild, and what they report.


func test_the_overlay_redoes_only_what_changed():
	var terrain := add_terrain(Vector2i(65, 65))
	var overlay := add_on(terrain, BuildGridOverlay.new())
	overlay.radius = 0
	check_eq(await fills(overlay), 16)
	check_eq(await fills(overlay), 0, "unchanged")
	terrain.paint_layer(circle(8, 8, 3), 2)
	overlay.line_color = Color.RED
	check_eq(await fills(overlay), 0, "paint and colours")
	terrain.raise(circle(8, 8, 2), 3)
	check_eq(await fills(overlay), 1)
	check_eq(bounds(overlay).end.y, 3.0)
	terrain.occupy(Vector3(32, 0, 40), Vector2i(2, 2))
	check_eq(await fills(overlay), 2)

	overlay.radius = 5
	overlay.position = Vector3(24, 0, 24)
	check_eq(await fills(overlay), 0)
	check_eq(overlay._get_meshes().size(), 1)
	overlay.position.x = 29
	check_eq(await fills(overlay), 1)
	overlay.region = rect(3, 40, 20, 2)
	await frames(2)
	check_near(bounds(overlay).position, Vector3(3, 0, 40), 0.001)
	check_near(bounds(overlay).size, Vector3(20, 0, 2), 0.001)

	overlay.hide()
	terrain.raise(circle(8, 41, 2), 1)
	check_eq(await fills(overlay), 0, "hidden")
	check(overlay._get_meshes().is_empty() and not overlay.is_processing_internal())
	overlay.show()
	await frames(2)
	check_eq(bounds(overlay).end.y, 1.0)
	terrain.free()
	await frames(2)
	check_eq(overlay._get_meshes(), [])


func test_the_preview_snaps_and_tells_its_reason():
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(16, 16))
	add_child(map)
	var preview := add_on(map, FootprintPreview.new())
	var heard := []
	preview.placement_changed.connect(func(it): heard.append([it, preview.get_placement()]))
	preview.size = Vector2i(3, 2)
	preview.position = Vector3(5.3, 9, 7.6)
	check_eq(preview.get_center(), Vector3(5.5, 0, 8))
	await frames(2)
	check_near(bounds(preview).position, Vector3(4, 0, 7), 0.001)
	preview.position.x += 0.1
	check_eq(await fills(preview), 0, "it snaps to the same place")

	preview.quarter_turns = 1
	preview.move_to(Vector3(5.3, 9, 7.6))
	check_eq(preview.position, Vector3(5, 0, 7.5))
	map.grid.set_level(Vector2i(5, 8), 1)
	check_eq(preview.get_placement(), CliffMap.PLACEMENT_CLIFF, "at once")
	await frames(2)
	check_near(bounds(preview).size, Vector3(2, 2, 3), 0.001)
	preview.snap_enabled = false
	preview.move_to(Vector3(0.9, 0, 3))
	await frames(2)
	check_eq(heard, [[0, 0], [2, 2], [1, 1]])
	remove_child(preview)
	check_eq(preview._get_meshes(), [])
	expect_error("FootprintPreview.get_center: it is not in the scene tree")
	preview.get_center()
	preview.free()


func test_they_are_saved_with_their_settings_alone():
	var root := Node3D.new()
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(17, 17))
	for node in [BuildGridOverlay.new(), FootprintPreview.new()]:
		node.terrain = terrain
		node.position = Vector3(8, 0, 8)
		root.add_child(node)
	root.add_child(terrain)
	add_child(root)
	await frames(2)
	var copy := scene_of(root).instantiate()
	add_child(copy)
	await frames(2)
	for node in copy.get_children().slice(0, 2):
		check_eq(node.get_child_count(true), 0)
		check_eq(node._get_meshes().size(), 1)


func test_bad_settings_are_one_error_each():
	var terrain := add_terrain(Vector2i(9, 9), 256)
	var overlay := add_on(terrain, BuildGridOverlay.new())
	var preview := add_on(terrain, FootprintPreview.new())
	for row in [
		[overlay, "radius", -1.0],
		[overlay, "max_slope", 91.0],
		[overlay, "line_color", Color(NAN, 0, 0)],
		[overlay, "terrain", preview],
		[preview, "size", Vector2i.ZERO],
	]:
		var before = row[0].get(row[1])
		expect_error("%s.%s: " % [row[0].get_class(), row[1]])
		row[0].set(row[1], row[2])
		check_eq(row[0].get(row[1]), before)
	expect_error("BuildGridOverlay: the area to cover is 4194304 build cells")
	expect_error("FootprintPreview: the footprint's shorter side is 2.000 m")
	overlay.radius = 0
	for _frame in 3:
		overlay.position.x += 1
		preview.position.x += 1
		await frames(2)


func add_on(terrain: Node3D, node: Node3D) -> Node3D:
	node.terrain = terrain
	add_child(node)
	return node


## How many meshes it builds in the next frames.
func fills(node: Node3D) -> int:
	var before: int = node._get_fill_count()
	await frames(2)
	return node._get_fill_count() - before


func bounds(node: Node3D) -> AABB:
	var boxes: Array = node._get_meshes().map(func(mesh): return mesh.get_aabb())
	return boxes.reduce(func(all, box): return all.merge(box))
