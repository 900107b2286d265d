@tool
## Telling from one file's name that it is a tile of a grid.

## The last two numbers of a name, each with the letter before it.
const NUMBERS := "(?i)^(.*?)([a-z]?)(\\d+)(\\D+?)(\\d+)(\\D*)$"


static func is_pattern(path: String) -> bool:
	return "{x}" in path or "{y}" in path


## `path` with {x} and {y} for its last two numbers, or "" if no other file beside it fits that.
static func pattern(path: String) -> String:
	var numbers := RegEx.create_from_string(NUMBERS)
	var own := _pattern_of(numbers, path.get_file())
	if own.is_empty() or not DirAccess.dir_exists_absolute(path.get_base_dir()):
		return ""
	for file in DirAccess.get_files_at(path.get_base_dir()):
		if file != path.get_file() and _pattern_of(numbers, file) == own:
			return path.get_base_dir().path_join(own)
	return ""


static func _pattern_of(numbers: RegEx, file: String) -> String:
	var found := numbers.search(file.get_basename())
	if not found:
		return ""
	var parts := found.strings
	# As in tile_y0_x1, and SRTM's N45E006.
	var is_row_first := parts[2].to_lower() in ["y", "n", "s"] and parts[4].right(1) in "xXeEwW"
	parts[3] = "{y}" if is_row_first else "{x}"
	parts[5] = "{x}" if is_row_first else "{y}"
	return "%s.%s" % ["".join(parts.slice(1)), file.get_extension()]
