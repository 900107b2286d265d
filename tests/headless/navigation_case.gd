extends "terrain_case.gd"
## What the navigation tests share: paths on the engine's maps, and stock agents.


func add_walkable(size := Vector2i(41, 41), cell_size := 1.0) -> TileTerrain:
	var terrain := add_terrain(size, cell_size)
	terrain.navigation_enabled = true
	return terrain


func add_cliff_map(size: Vector2i) -> CliffMap:
	var map := CliffMap.new()
	map.grid = CliffGrid.create(size)
	map.navigation_enabled = true
	add_child(map)
	return map


func fill(map: CliffMap, cells: Rect2i, level: int):
	for z in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			map.grid.set_level(Vector2i(x, z), level)


func world_map() -> RID:
	return get_viewport().world_3d.navigation_map


func region_count() -> int:
	return NavigationServer3D.map_get_regions(world_map()).size()


func on(ground, x: float, z: float) -> Vector3:
	return Vector3(x, height(ground, x, z), z)


## The length from above of the engine's path, or INF if it stops short.
func path_length(from: Vector3, to: Vector3, map := world_map()) -> float:
	var path := Array(NavigationServer3D.map_get_path(map, from, to, true)).map(flat)
	if path.is_empty() or path[-1].distance_to(flat(to)) + path[0].distance_to(flat(from)) > 0.7:
		return INF
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length


func flat(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z)


## Sends a stock agent on its way along the ground, and returns every place that it passed.
func travel(ground, from: Vector3, to: Vector3, map := world_map()) -> Array:
	var unit := Node3D.new()
	var agent := NavigationAgent3D.new()
	agent.path_desired_distance = 0.3
	agent.target_desired_distance = 0.3
	unit.position = from
	unit.add_child(agent)
	add_child(unit)
	agent.set_navigation_map(map)
	agent.target_position = to
	var places := [from]
	while places.size() < 900:
		await physics_frames()
		var next := agent.get_next_path_position()
		if agent.is_navigation_finished():
			break
		var step := flat(unit.position).move_toward(flat(next), 0.2)
		unit.position = on(ground, step.x, step.y)
		places.append(unit.position)
	unit.free()
	return places


func passes(places: Array, point: Vector3, within: float) -> bool:
	return places.any(func(place): return flat(place).distance_to(flat(point)) < within)


func polygons(ground) -> Array:
	var found := []
	for mesh in ground.get_navigation_meshes():
		found.append([mesh.vertices, range(mesh.get_polygon_count()).map(mesh.get_polygon)])
	return found
