@tool
extends "res://editor_case.gd"
## New maps with hills, and automatic paint.


func count_layers() -> Dictionary:
	var counts := {}
	for index in 64 * 64:
		var layer := terrain.get_layer(Vector3(index % 64, 0, index >> 6) * 2.0)
		counts[layer] = counts.get(layer, 0) + 1
	return counts


func test_new_hills_are_painted_in_one_undo_step():
	await add_empty_terrain()
	await click(control("Landscape"))
	check(not control("Hill seed").is_visible_in_tree(), "flat ground has no seed")
	await enter("Width", 128)
	await enter("Depth", 128)
	await click(control("Ridges"))
	await enter("Hill spacing", 90)
	await enter("Hill seed", 3)
	await screenshot("editor_new_hills")
	await click(control("Create"))
	var noise := TerrainNoise.new()
	noise.height = 18
	noise.feature_size = 90
	noise.ridged = true
	noise.seed = 3
	check_near(terrain.get_height(MIDDLE), noise.get_height_at(MIDDLE.x, MIDDLE.z), 1e-4)

	var bare := content()
	await choose_from_map_menu("Paint automatically...")
	await frames(2)
	await click(control("Paint map"))
	var painted := content()
	check(count_layers().has_all([0, 2, 3, 4]), "grass, rock, sand and snow: %s" % count_layers())
	await screenshot("editor_auto_paint")
	await click(control("Paint map"))
	await undo()
	check_eq(content(), bare, "painting the same again is no step")
	await redo()
	check_eq(content(), painted)

	await choose_from_menu(control("Steep layer"), "Paving")
	await enter("High range", 500)
	await enter("High range", 600, 1)
	await click(control("Paint map"))
	var counts := count_layers()
	check(counts.has(5) and not counts.has(2) and not counts.has(4), str(counts))
	await click(control("Done"))
	await frames(2)
	check(control("Map").is_visible_in_tree(), "the brushes are back")
	await save()


func test_a_starting_map_of_plateaus():
	await add_empty_terrain()
	await click(control("Plateaus"))
	await click(control("World"))
	check(control("Create").disabled, "it is too large")
	await click(control("Tile map"))
	await enter("Hill seed", 3)
	await enter("Hill spacing", 64)
	await click(control("Symmetric"))
	await screenshot("editor_new_plateaus")
	await click(control("Create"))
	var plateaus := TerrainPlateaus.new()
	plateaus.seed = 3
	plateaus.symmetric = true
	var all := Rect2i(0, 0, 65, 65)
	var expected := TileTerrainData.from_plateaus(all.size, plateaus, 2.0)
	check_eq(terrain.data.get_level_block(all), expected.get_level_block(all))
	await screenshot("editor_plateaus")
	await save()
