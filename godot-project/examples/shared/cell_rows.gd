## Cliffs written as text: a string for each row of cells, from north to south. A digit is a cell's
## level. A letter is a ramp: "a" climbs from level 0, "b" from level 1, and so on.

## Sets the cells in the middle of the grid, and returns the north-west one of them.
static func load_centered(grid: CliffGrid, rows: Array[String]) -> Vector2i:
	var corner := Vector2i((grid.size - Vector2i(rows[0].length(), rows.size())) * 0.5)
	for z: int in rows.size():
		for x: int in rows[z].length():
			var mark := rows[z][x]
			var is_ramp := not mark.is_valid_int()
			var cell := corner + Vector2i(x, z)
			grid.set_level(cell, ord(mark) - ord("a") if is_ramp else mark.to_int())
			grid.set_ramp(cell, is_ramp)
	return corner
