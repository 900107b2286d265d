extends "res://runner/test_case.gd"
## What the importer's and the exporter's cases share.

var importer := TerrainImporter.new()
var exporter := TerrainExporter.new()


## Saves a PNG whose pixels `color_at` gives.
func save_image(title: String, size: Vector2i, color_at: Callable, format := Image.FORMAT_RGBA8):
	var image := Image.create_empty(size.x, size.y, false, format)
	for y in size.y:
		for x in size.x:
			# Godot rounds down.
			image.set_pixel(x, y, color_at.call(x, y) + Color(0.001, 0.001, 0.001, 0.001))
	image.save_png(temp_path(title))
	return temp_path(title)


func save_grey(title: String, size: Vector2i, byte_at: Callable):
	var color_at := func(x, y): return Color(Color.WHITE * byte_at.call(x, y) / 255.0, 1)
	return save_image(title, size, color_at, Image.FORMAT_RGB8)


func save_bytes(title: String, bytes: PackedByteArray) -> String:
	FileAccess.open(temp_path(title), FileAccess.WRITE).store_buffer(bytes)
	return temp_path(title)


func heights(data: TileTerrainData) -> PackedFloat32Array:
	return data.get_height_block(Rect2i(Vector2i.ZERO, data.get_size()))


func holes(data: TileTerrainData) -> PackedByteArray:
	return data.get_hole_block(Rect2i(Vector2i.ZERO, data.get_size() - Vector2i.ONE))


func texels(data: TileTerrainData) -> Rect2i:
	return Rect2i(Vector2i.ZERO, data.get_paint_size())


func hills(size := Vector2i(70, 45)) -> TileTerrainData:
	return TileTerrainData.from_function(size, func(x, z): return 4 * sin(x / 9) * cos(z / 7), 2.0)


func check_noted(text: String, reporter: Object = importer):
	check(text in "\n".join(reporter.get_report()), "%s in %s" % [text, reporter.get_report()])


func check_not_noted(text: String):
	check(text not in "\n".join(importer.get_report()), "%s in %s" % [text, importer.get_report()])


func lacks_samples() -> bool:
	if not samples_dir():
		skip("HIGHGROUND_SAMPLES is not set")
	return not samples_dir()


func sample(title: String) -> String:
	return samples_dir().path_join("heightmaps").path_join(title)
