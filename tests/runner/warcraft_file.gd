## A small war3map.w3e of our own making, 16 x 12 tiles: a grassy plateau in the north with a ramp
## in its middle, a pond in the south-east, blight in the south-west, and a margin in the west.

const SIZE = Vector2i(17, 13)


static func write(path: String) -> String:
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_string("W3E!")
	file.store_32(11)
	file.store_string("L")
	file.store_32(0)
	for ids in [["Ldrt", "Lrok", "Lgrs"], ["CLdi", "CLgr"]]:
		file.store_32(ids.size())
		file.store_string("".join(ids))
	for number in [SIZE.x, SIZE.y, 0, 0]:
		file.store_32(number)
	for north in SIZE.y:
		for east in SIZE.x:
			_store_corner(file, Vector2i(east, north))
	return path


static func _store_corner(file: FileAccess, at: Vector2i):
	var is_high := at.y >= 8
	var is_pond := Rect2i(12, 2, 3, 3).has_point(at)
	var flags := int(Rect2i(7, 6, 3, 3).has_point(at))
	flags |= int(Rect2i(2, 1, 3, 3).has_point(at)) << 1 | int(is_pond) << 2
	file.store_16(8192)
	file.store_16(8192 | int(at.x == 0) << 14)
	file.store_8(flags << 4 | (2 if is_high else 0))
	file.store_8(0)
	file.store_8(1 << 4 | (2 + int(is_high) - int(is_pond)))
