extends "terrain_case.gd"
## Folders of textures, and terrains exported from Unity.

const RED = Color(0.8, 0.2, 0.2)
const GREEN = Color(0.2, 0.8, 0.2)
const LEANING = Color(0.6, 0.8, 0.9)
const LAYER = """%%YAML 1.1
--- !u!1953259897 &8574412962073106934
TerrainLayer:
  m_DiffuseTexture: {fileID: 2800000, guid: %s, type: 3}
  m_NormalMapTexture: {fileID: 2800000, guid: bb, type: 3}
  m_MaskMapTexture: %s
  m_TileSize: {x: 12, y: 12}
  m_Smoothness: 0.25
  m_NormalScale: 2
  m_MaskMapRemapMin: {x: 0, y: 0, z: 0, w: 0.5}
"""

var importer := TerrainImporter.new()
var folder: String


func before_each():
	super()
	folder = ProjectSettings.globalize_path(temp_path("Textures"))
	DirAccess.make_dir_recursive_absolute(folder)


func at(file: String) -> String:
	DirAccess.make_dir_recursive_absolute(folder.path_join(file).get_base_dir())
	return folder.path_join(file)


func write_plain(file: String, color: Color, side := 4):
	var image := Image.create_empty(side, side, false, Image.FORMAT_RGBA8)
	image.fill(color)
	if file.ends_with(".jpg"):
		image.save_jpg(at(file), 1.0)
	else:
		image.save_png(at(file))


func write_text(file: String, text: String):
	FileAccess.open(at(file), FileAccess.WRITE).store_string(text)


func pixel(texture: Texture2D) -> Color:
	return texture.get_image().get_pixel(1, 1)


## The roughness that the layer is drawn with.
func roughness(layer: TileTerrainLayer) -> float:
	var is_packed := layer.roughness_source == TileTerrainLayer.ROUGHNESS_SOURCE_ALBEDO_ALPHA
	return layer.roughness * (pixel(layer.albedo).a if is_packed else 1.0)


func names(palette: TileTerrainPalette) -> Array:
	return Array(palette.layers).map(func(layer): return layer.resource_name)


func check_reported(text: String):
	check(text in "\n".join(importer.get_report()), "%s in %s" % [text, importer.get_report()])


## As Unity has it, +Z is north. The ground rises eastwards, with a peak in the north-east that
## has the third layer. The south-west quarter has the second.
func write_export(is_mac := false):
	var raw := FileAccess.open(at("Isle_heightmap.raw"), FileAccess.WRITE)
	raw.big_endian = is_mac
	for north in 33:
		for east in 33:
			raw.store_16(east * 500 + (40000 if Vector2i(east, north) == Vector2i(24, 28) else 0))
	raw.close()
	var splat := Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
	splat.fill(Color(1, 0, 0, 0))
	splat.fill_rect(Rect2i(0, 32, 32, 32), Color(0, 1, 0, 0))
	splat.fill_rect(Rect2i(46, 7, 3, 3), Color(0, 0, 1, 0))
	splat.save_png(at("Isle_splatmap_0.png"))
	importer.unity_size = Vector3(64, 65.535, 64)


func test_sets_are_matched_packed_and_named():
	write_plain("moss/Moss_1K-JPG_Color.jpg", GREEN)
	write_plain("moss/Moss_1K-JPG_NormalDX.png", LEANING)
	write_plain("moss/Moss_1K-JPG_Roughness.png", Color(0.4, 0.4, 0.4), 2)
	write_plain("moss/Moss_1K-JPG_Displacement.png", Color.WHITE)
	write_plain("BRICK_ALBEDO.PNG", RED, 16)
	write_plain("brick_normal.png", LEANING)
	write_plain("brick_gloss.png", Color(0.1, 0.1, 0.1))
	write_plain("logo.png", RED)
	importer.max_texture_size = 8
	var palette := importer.import_textures(folder)
	check_eq(names(palette), ["Brick", "Moss"])
	check_eq(palette.layers[0].albedo.get_width(), 8)
	check_near(pixel(palette.layers[0].albedo), Color(RED, 0.9), 0.01)
	check_near(pixel(palette.layers[1].albedo), Color(GREEN, 0.4), 0.02)
	check_near(roughness(palette.layers[1]), 0.4, 0.01)
	check_near(pixel(palette.layers[0].normal_map).g, 0.8, 0.01)
	check_near(pixel(palette.layers[1].normal_map).g, 0.2, 0.01, "flipped by its name")
	check_eq(importer.get_report().size(), 2)
	check_reported("logo.png")
	check_reported("max_texture_size")
	importer.directx_normals = true
	for layer in importer.import_textures(folder).layers:
		check_near(pixel(layer.normal_map).g, 0.2, 0.01)


func test_what_does_not_fit_or_cannot_be_read_is_reported():
	write_text("a_albedo.png", "not a picture")
	for index in 18:
		write_plain("ground%d_albedo.png" % index, RED)
	var palette := importer.import_textures(folder)
	check_eq([palette.layers.size(), names(palette)[-1]], [16, "Ground15"])
	check_reported('"Ground16", "Ground17"')
	check_reported("a_albedo.png")


func test_a_folder_with_nothing_to_use_is_refused():
	expect_error("there is no such folder")
	check_eq(importer.import_textures(folder + "/missing"), null)
	expect_error("it holds no colour texture")
	check_eq(importer.import_textures(folder), null)
	expect_error("it holds no heightmap")
	check_eq(importer.import_unity(folder), null)
	write_text("rock_albedo.png", "not a picture")
	expect_error("rock_albedo.png")
	check_eq(importer.import_textures(folder), null)
	expect_error("only in the editor")
	check(importer.store_textures(TileTerrainPalette.new(), "res://textures") != OK)


func test_it_runs_on_a_thread_and_can_be_cancelled():
	write_plain("rock_albedo.png", RED, 64)
	var thread := Thread.new()
	thread.start(importer.import_textures.bind(folder))
	while thread.is_alive():
		await frames()
	check_eq(names(thread.wait_to_finish()), ["Rock"])
	await frames()
	importer.progressed.connect(importer.cancel.unbind(1), CONNECT_ONE_SHOT)
	check_eq(importer.import_textures(folder), null)


func test_photographed_textures():
	if not samples_dir():
		skip("no samples")
		return
	var palette := importer.import_textures(samples_dir().path_join("textures"))
	check_eq(names(palette), ["Ground037", "Rock023"])
	var source := Image.load_from_file(samples_dir().path_join("textures/rock023_nrm_rgh.png"))
	check_eq(roughness(palette.layers[0]), 1.0, "height is not roughness")
	check_eq(roughness(palette.layers[1]), source.get_pixel(1, 1).a)
	check_eq(pixel(palette.layers[1].normal_map), Color(source.get_pixel(1, 1), 1.0))


func test_unity_heights_and_splats_line_up_unmirrored():
	for is_mac in [false, true]:
		write_export(is_mac)
		var data := importer.import_unity(at("Isle_heightmap.raw") if is_mac else folder)
		check_eq(
			[data.get_size(), data.cell_size, data.paint_resolution], [Vector2i(33, 33), 2.0, 2]
		)
		var terrain := add_terrain_of(data)
		check_near(height(terrain, 48, 8), 52.0, 0.001, "the peak is in the north-east")
		check_near(height(terrain, 48, 56), 12.0, 0.001)
		var layers := {Vector2(48, 8): 2, Vector2(8, 56): 1, Vector2(56, 56): 0, Vector2(8, 8): 0}
		for side in [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
			layers[Vector2(48, 8) + 2.5 * side] = 0
		for place in layers:
			check_eq(terrain.get_layer(Vector3(place.x, 0, place.y)), layers[place], str(place))
		check_eq(importer.get_palette(), null)

	importer.unity_size = Vector3(64, 65.535, 128)
	var oblong := add_terrain_of(importer.import_unity(folder))
	check_eq(oblong.get_extent(), Vector2(64, 128))
	check_near(height(oblong, 48, 16), 52.0, 0.001)
	check_eq(oblong.get_layer(Vector3(48, 0, 16)), 2)


func test_unity_layers_by_name():
	write_export()
	write_plain("Textures/Grass_AlbedoSmoothness.png", Color(GREEN, 0.2))
	write_plain("Textures/Rock_BaseColor.png", RED)
	write_plain("Textures/Rock_MaskMap.png", Color(0, 1, 0.5, 0.6))
	importer.import_unity(folder)
	var palette := importer.get_palette()
	check_eq(names(palette), ["Grass", "Rock", "Layer 2"])
	check_reported("no textures for it")
	check_near(roughness(palette.layers[0]), 0.8, 0.01)
	check_near(roughness(palette.layers[1]), 0.4, 0.01)

	write_plain("Textures/Snow_Albedo.png", Color.WHITE)
	importer.unity_layers = ["snow", "Rock", "Grass"]
	importer.max_layers = 2
	importer.import_unity(folder)
	check_eq(names(importer.get_palette()), ["Snow", "Rock"])
	check_reported('"Grass" was left out')


func test_unity_layers_by_their_files():
	write_export()
	var textures := {"aa": RED, "bb": LEANING, "cc": Color(0, 0, 0, 0.6), "dd": GREEN}
	for guid in textures:
		write_plain("Art/%s.png" % guid, textures[guid])
		write_text("Art/%s.png.meta" % guid, "fileFormatVersion: 2\r\nguid: %s\r\n" % guid)
	write_text("NewLayer.terrainlayer", LAYER % ["dd", "{fileID: 0}"])
	write_text("NewLayer 1.terrainlayer", LAYER % ["aa", "{fileID: 2800000, guid: cc, type: 3}"])
	write_text("NewLayer 2.terrainlayer", LAYER % ["ee", "{fileID: 0}"])
	importer.import_unity(folder)
	var layers := importer.get_palette().layers
	check_near(pixel(layers[0].albedo), GREEN, 0.01)
	check_eq([layers[0].tiling, layers[0].normal_strength, roughness(layers[0])], [12.0, 2.0, 0.75])
	check_near(pixel(layers[0].normal_map), LEANING, 0.01)
	check_near(roughness(layers[1]), 1.0 - 0.25 * 0.8, 0.01)
	check_reported('The colour texture of "NewLayer 2" is not in the folder')

	write_text("NewLayer.terrainlayer", (LAYER % ["dd", "{fileID: 0}"]).replace("0.25", "0,25"))
	expect_error('NewLayer.terrainlayer": its m_Smoothness is "0,25"')
	check_eq(importer.import_unity(folder), null)
	check_eq(importer.get_palette(), null)
