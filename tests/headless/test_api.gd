extends "res://runner/test_case.gd"
## A game written against a release works in every later one, so no line of `frozen/api.txt` may
## ever be removed or changed. A method that gains optional parameters gains a line.

const Dump := preload("api_dump.gd")
const FROZEN := "res://headless/frozen/api.txt"


func frozen() -> PackedStringArray:
	return FileAccess.get_file_as_string(FROZEN).replace("\r", "").split("\n", false)


func lacking(lines: PackedStringArray, wanted: PackedStringArray) -> String:
	return "\n".join(Array(wanted).filter(func(line): return line not in lines))


func test_nothing_that_was_released_is_removed_or_changed():
	check(frozen().size() > 1000, "the frozen list is there")
	var gone := lacking(Dump.lines(true), frozen())
	check(gone.is_empty(), "this would break games that use:\n" + gone)


func test_everything_public_is_frozen():
	var added := lacking(frozen(), Dump.lines())
	check(added.is_empty(), "add these to frozen/api.txt, and never change them:\n" + added)


func test_a_cliff_map_has_the_verbs_of_a_terrain_with_the_same_parameters():
	var names := func(type):
		return Dump.methods(type, false).map(func(it): return it.get_slice("(", 0))
	var terrains := Dump.methods("TileTerrain", false)
	var shared := 0
	for line in Dump.methods("CliffMap", false):
		if line.get_slice("(", 0) in names.call("TileTerrain"):
			check(line.replace("> CliffMap", "> TileTerrain") in terrains, line)
			shared += 1
	check(shared > 50, str(shared))
