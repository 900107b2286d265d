extends "fog_case.gd"
## What the tests of CliffMap share.


func add_map(size := Vector2i(16, 16), settings := {}) -> CliffMap:
	var map := CliffMap.new()
	map.grid = CliffGrid.create(size)
	for setting in settings:
		assert(setting in map)
		map.set(setting, settings[setting])
	add_child(map)
	return map


func add_world_grid(cell_size: float, origin := Vector3.ZERO) -> WorldGrid:
	var grid := WorldGrid.new()
	grid.cell_size = cell_size
	grid.position = origin
	add_child(grid)
	return grid


## Level 1 on the cells from 4 to 9 each way, with a ramp at (3, 6) that climbs east.
func add_plateau(grid: CliffGrid):
	for z in range(4, 10):
		for x in range(4, 10):
			grid.set_level(Vector2i(x, z), 1)
	grid.set_ramp(Vector2i(3, 6), true)


func random_cell(grid: CliffGrid) -> Vector2i:
	return Vector2i(rng.randi() % grid.size.x, rng.randi() % grid.size.y)


func edit_grid_at_random(grid: CliffGrid):
	var corner := random_cell(grid)
	var level := rng.randi() % 4
	for index in 12:
		var cell := corner + Vector2i(index % 4, index >> 2)
		if grid.has_cell(cell):
			grid.set_level(cell, level)
	for _ramp in 6:
		grid.set_ramp(random_cell(grid), rng.randf() < 0.8)
