## The files that the manual's snippets read. Each is made when a snippet names its path.

const WarcraftFile := preload("res://runner/warcraft_file.gd")
const GRASS := "res://addons/highground/default_palette/grass_%s.png"

var _exporter := TerrainExporter.new()


## What Godot would have imported is put in its cache instead, and stays while the result is kept.
func prepare(path: String) -> Resource:
	if "://" in path:
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	match path:
		"res://volcano.exr":
			return _cached(path, FastNoiseLite.new().get_image(32, 32))
		"res://ground/moss.png", "res://ground/moss_normal.png":
			return _cached(path, ImageTexture.create_from_image(_grass("albedo")))
		"res://house.tscn":
			return _cached(path, _house())
		"res://maps/war3map.w3e":
			WarcraftFile.write(path)
		"res://world.terrain", "user://their_map.terrain":
			_hills().save_file(path)
		"user://island.png", "user://volcano.exr":
			_exporter.export_heights(path, _hills())
		"user://island_splat.png":
			_exporter.export_splat_map(path, _hills())
		"user://tiles/land_x{x}_y{y}.r16":
			for x in 2:
				_exporter.export_heights(path.format({"x": x, "y": 0}), _hills())
		"user://mods/textures":
			_write_texture_set(path)
		"user://from_unity/island":
			_write_texture_set(path)
			_exporter.export_heights(path.path_join("terrain.raw"), _hills())
			DirAccess.remove_absolute(path.path_join("terrain.raw.range"))
			var all_grass := Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
			all_grass.fill(Color.RED)
			all_grass.save_png(path.path_join("splatmap_0.png"))
	return null


func _cached(path: String, resource: Resource) -> Resource:
	resource.take_over_path(path)
	return resource


func _hills() -> TileTerrainData:
	var hills := TileTerrainData.from_noise(Vector2i(65, 65), TerrainNoise.new())
	TerrainGenerator.new().paint_auto(hills, TerrainPaintRules.new())
	return hills


func _grass(role: String) -> Image:
	return load(GRASS % role).get_image().get_region(Rect2i(0, 0, 32, 32))


func _write_texture_set(folder: String):
	DirAccess.make_dir_recursive_absolute(folder)
	for role in ["albedo", "normal"]:
		_grass(role).save_png(folder.path_join("grass_%s.png" % role))


func _house() -> PackedScene:
	var walls := MeshInstance3D.new()
	walls.mesh = BoxMesh.new()
	var scene := PackedScene.new()
	scene.pack(walls)
	walls.free()
	return scene
