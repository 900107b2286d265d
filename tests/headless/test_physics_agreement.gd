extends "terrain_case.gd"
## The physics engine is the outside judge of the queries, and they of the colliders.


func test_small_cells():
	await compare(0.3)


func test_metre_cells():
	await compare(1.0)


func test_large_cells():
	await compare(4.0)


func compare(cell: float):
	var terrain := add_terrain(Vector2i(100, 71), cell)
	terrain.position = Vector3(-31.7, 4.2, 12.9)
	terrain.rotation.y = 0.83
	add_hills(terrain.data)
	for _edit in 30:
		edit_at_random(terrain)
	terrain.commit()
	await physics_frames(2)
	compare_vertical_rays(terrain, cell)
	compare_slanted_rays(terrain, cell)


func compare_vertical_rays(terrain: TileTerrain, cell: float):
	var holes := 0
	for _ray in 1500:
		var from := random_place(terrain) + Vector3.UP * 40 * cell
		var ground := terrain.get_height(from)
		var ours := terrain.raycast(from, Vector3.DOWN)
		var theirs := physics_ray(from, from + Vector3.DOWN * 80 * cell)
		if is_nan(ground):
			holes += 1
			check(ours.is_empty() and theirs.is_empty(), "a hit in the hole at %s" % from)
		elif check(not ours.is_empty() and not theirs.is_empty(), "a miss at %s" % from):
			check_near(ours.position.y, ground, 0.001 * cell)
			check_near(theirs.position.y, ground, 0.02 * cell, "at %s" % from)
			check_near(ours.normal, terrain.get_normal(from), 0.001)
			check_eq(theirs.collider, terrain)
	check(holes > 0 and holes < 300, "%d rays fell into holes" % holes)


func compare_slanted_rays(terrain: TileTerrain, cell: float):
	var walls := 0
	for _ray in 1500:
		var from := random_place(terrain) + Vector3.UP * rng.randf_range(14, 30) * cell
		var to := random_place(terrain) + Vector3.DOWN * 4 * cell
		var ours := terrain.raycast(from, to - from, from.distance_to(to))
		var theirs := physics_ray(from, to)
		if ours.is_empty() and theirs.is_empty():
			continue
		walls += int(not ours.is_empty() and is_zero_approx(ours.normal.y))
		if ours and theirs and ours.position.distance_to(theirs.position) <= 0.02 * cell:
			check_near(ours.distance, from.distance_to(ours.position), 0.001 * cell)
			continue
		# A grazing ray turns a small error in height into a large one along itself. Whichever stopped
		# first must then be within 2% of a cell of the other's ground.
		var tolerance := Vector3.UP * 0.02 * cell
		var their_distance: float = from.distance_to(theirs.position) if theirs else INF
		if ours and ours.distance < their_distance:
			var below := collider_height(ours.position.x, ours.position.z)
			check_near(below, ours.position.y, tolerance.y, "physics lost %s to %s" % [from, to])
			var lowered := physics_ray(from - tolerance, to - tolerance)
			check(lowered and from.distance_to(lowered.position) < ours.distance + cell)
		else:
			var below := terrain.get_height(theirs.position)
			check_near(below, theirs.position.y, tolerance.y, "we lost %s to %s" % [from, to])
			var lowered := terrain.raycast(from - tolerance, to - from)
			check(lowered and lowered.distance < their_distance + cell)
	check(walls > 5, "only %d rays met a wall" % walls)
