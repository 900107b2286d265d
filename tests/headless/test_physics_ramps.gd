extends "terrain_case.gd"
## A character on a plateau of 2 m cells and 2 m levels.

const CENTRE := Vector3(24, 0, 24)
const SIDES := [Vector3.RIGHT, Vector3.LEFT, Vector3.BACK, Vector3.FORWARD]
const DIAGONALS := [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, -1)]


func square() -> TileTerrain:
	var terrain := add_terrain(Vector2i(25, 25), 2.0)
	terrain.raise_cliff(rect(16, 16, 16, 16))
	return terrain


func diamond() -> TileTerrain:
	var terrain := add_terrain(Vector2i(25, 25), 2.0)
	var corners := [Vector2(24, 8), Vector2(40, 24), Vector2(24, 40), Vector2(8, 24)]
	terrain.raise_cliff(TerrainRegion.polygon(corners))
	return terrain


## Walks `metres` in a line and returns the height that it ends at.
func height_after(terrain: TileTerrain, from: Vector3, way: Vector3, metres: float) -> float:
	terrain.commit()
	var body := add_capsule(Vector3(from.x, terrain.get_height(from) + 0.02, from.z))
	await walk(body, way.normalized() * 6, int(metres * 10))
	var reached := body.position.y
	body.free()
	return reached


func test_straight_ramps_of_any_width_in_four_directions():
	for radius in [0, 3]:
		var terrain := square()
		for side in SIDES:
			var lane: Vector3 = CENTRE + side.cross(Vector3.UP)
			check(terrain.add_ramp(lane + side * 9, radius))
			check_near(await height_after(terrain, lane + side * 14, -side, 11), 2, 0.02, str(side))
		terrain.free()


func test_outer_corner_ramps():
	var terrain := square()
	for way in DIAGONALS:
		check(terrain.add_ramp(CENTRE + way * 9))
		check_near(await height_after(terrain, CENTRE + way * 13, -way, 13), 2, 0.02, str(way))


func test_inner_corner_ramps():
	var terrain := add_terrain(Vector2i(25, 25), 2.0)
	terrain.lower_cliff(rect(16, 16, 16, 16))
	for way in DIAGONALS:
		check(terrain.add_ramp(CENTRE + way * 9))
		check_near(await height_after(terrain, CENTRE + way * 4, way, 13), 0, 0.02, str(way))


func test_diagonal_ramps():
	var terrain := diamond()
	for way in DIAGONALS:
		check(terrain.add_ramp(CENTRE + way * 9, 3))
		check_near(await height_after(terrain, CENTRE + way * 13, -way, 13), 2, 0.02, str(way))


func test_two_ramps_climb_two_levels():
	var terrain := square()
	terrain.raise_cliff(rect(20, 16, 12, 16))
	terrain.set_ramp(rect(12, 22, 8, 4))
	check_near(await height_after(terrain, Vector3(9, 0, 24), Vector3.RIGHT, 16), 4, 0.02)


func test_no_cliff_is_climbed_bare_or_with_colliding_rock():
	var solid := CliffStyle.new()
	solid.collision_enabled = true
	for styles in [[], [solid]]:
		for make in [square, diamond]:
			var terrain: TileTerrain = make.call()
			terrain.cliff_styles = Array(styles, TYPE_OBJECT, "CliffStyle", null)
			for turn in 12:
				var way := Vector3.RIGHT.rotated(Vector3.UP, turn * TAU / 12 + 0.07)
				var reached := await height_after(terrain, CENTRE + way * 18.5, -way, 12)
				check(reached < 0.6, "climbed to %s from %s" % [reached, way])
			terrain.free()


func test_a_ramps_side_is_closed():
	var terrain := square()
	terrain.add_ramp(Vector3(25, 0, 33), 3)
	check_near(await height_after(terrain, Vector3(16, 0, 33.7), Vector3.RIGHT, 5.5), 0, 0.02)
	check_near(physics_ray(Vector3(16, 0.5, 33.7), Vector3(26, 0.5, 33.7)).position.x, 21, 0.01)
