extends "terrain_case.gd"
## Maps that stay in their files.

const SIDE := 2600
## A page's record starts with its place, its number of blocks and the first one's tag.
const PAGE_START := [20, 0, 10, 0, 1, 0, 0, 0, 72, 71, 72, 84]
const PAGE := Rect2i(1280, 640, 64, 64)

var noise := TerrainNoise.new()
var budget := TileTerrainData.get_memory_budget()


func _exit_tree():
	TileTerrainData.set_memory_budget(budget)


func saved_land(side := SIDE) -> String:
	noise.octaves = 2
	var path := temp_path("land.terrain")
	check_eq(TileTerrainData.from_noise(Vector2i(side, side), noise).save_file(path), OK)
	return path


func spoil_page(path: String):
	var bytes := FileAccess.get_file_as_bytes(path)
	var at := bytes.find(PAGE_START[0])
	while Array(bytes.slice(at, at + PAGE_START.size())) != PAGE_START:
		at = bytes.find(PAGE_START[0], at + 1)
	bytes[at + 40] ^= 1
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)


func every_page(data: TileTerrainData) -> Array:
	var places := []
	for z in range(30, data.get_size().y, 64):
		for x in range(30, data.get_size().x, 64):
			places.append(Vector3(x, 0, z))
	return places


## The places at which the ground is not the noise, raised by `lift`.
func wrong_places(data: TileTerrainData, lift := 0.0) -> Array:
	var is_wrong := func(at):
		return absf(data.get_height(at) - noise.get_height_at(at.x, at.z) - lift) > 0.0001
	return every_page(data).filter(is_wrong)


func test_a_large_map_is_read_as_it_is_used_and_within_the_budget():
	var path := saved_land()
	TileTerrainData.set_memory_budget(16)
	var before := TileTerrainData.get_memory_used()
	var data := TileTerrainData.load_file(path)
	check(data.get_content_hash() != 0 and TileTerrainData.get_memory_used() <= before)
	check_eq(wrong_places(data), [])
	check_near(TileTerrainData.get_memory_used(), 16, 0.5)


func test_edits_past_the_budget_are_kept_undone_and_saved():
	var path := saved_land()
	TileTerrainData.set_memory_budget(16)
	var terrain := add_terrain_of(TileTerrainData.load_file(path))
	var before := terrain.snapshot()
	for at in every_page(terrain.data):
		terrain.raise(TerrainRegion.circle(at, 2.0), 5.0)
	check(TileTerrainData.get_memory_used() < 17)
	check_eq(wrong_places(terrain.data, 5.0), [])
	check_eq(terrain.data.save_file(path), OK)
	check_eq(wrong_places(TileTerrainData.load_file(path), 5.0), [])
	terrain.restore(before)
	check_eq(wrong_places(terrain.data), [], "undo still reads the file that was replaced")


func test_a_save_appends_what_changed():
	noise.feature_size = 3
	var path := saved_land()
	var sound := FileAccess.get_file_as_bytes(path)
	var terrain := add_terrain_of(load(path))
	terrain.raise(circle(2000, 2000, 4), 3.0)
	check_eq(ResourceSaver.save(terrain.data), OK)
	var saved := FileAccess.get_file_as_bytes(path)
	check(saved.slice(80, sound.size()) == sound.slice(80), "only the header is overwritten")
	check(saved.size() < 1.02 * sound.size(), "it grew by %d" % (saved.size() - sound.size()))
	check_eq(TileTerrainData.load_file(path).get_content_hash(), terrain.data.get_content_hash())


func test_a_reload_reads_no_page():
	var path := saved_land()
	var data: TileTerrainData = load(path)
	var other := TileTerrainData.load_file(path)
	other.set_height_block(Rect2i(7, 7, 1, 1), [40.0])
	other.save_file(path)
	var before := TileTerrainData.get_memory_used()
	ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
	check(TileTerrainData.get_memory_used() <= before)
	check_eq(data.get_content_hash(), other.get_content_hash())
	check_eq(data.duplicate().get_height(Vector3(7, 0, 7)), 40.0)


func test_the_paint_of_a_large_map_is_not_resampled_by_a_setter():
	var terrain := add_terrain(Vector2i(SIDE, SIDE))
	terrain.data.paint_resolution = 2
	terrain.paint_layer(circle(9, 9, 3), 1)
	expect_error("TerrainGenerator.resize")
	terrain.data.paint_resolution = 4
	check_eq(terrain.data.paint_resolution, 2)


func test_a_damaged_page_is_named_once_and_costs_nothing_else():
	# One is held whole, and the other stays in its file.
	for side in [1400, SIDE]:
		var path := saved_land(side)
		spoil_page(path)
		var lost := [Vector3(1310, 0, 670)]
		var message := '"%s": the map is damaged: the checksum of page (20, 10)' % path
		expect_error(message)
		var terrain := add_terrain_of(TileTerrainData.load_file(path))
		for _turn in 2:
			check_eq(wrong_places(terrain.data), lost)
		check_eq(terrain.data.get_damaged_areas(), [PAGE])
		check_eq(terrain.get_height(lost[0]), 0.0)
		check_eq(
			terrain.raycast(lost[0] + Vector3.UP * 0.01, Vector3.DOWN, 0.02).get("position"),
			lost[0]
		)

		terrain.flatten(circle(5, 5, 3), 7.0)
		check_eq(terrain.data.save_file(path), OK)
		expect_error(message)
		var again := TileTerrainData.load_file(path)
		check_eq([wrong_places(again), again.get_height(Vector3(5, 0, 5))], [lost, 7.0])

		again.clear_damaged_areas()
		check_eq(again.save_file(path), OK)
		var mended := TileTerrainData.load_file(path)
		check_eq([wrong_places(mended), mended.get_damaged_areas()], [lost, []])
		terrain.free()


func test_a_budget_out_of_range_is_refused():
	expect_error("TileTerrainData.set_memory_budget: megabytes")
	TileTerrainData.set_memory_budget(3)
	check_eq(TileTerrainData.get_memory_budget(), budget)
