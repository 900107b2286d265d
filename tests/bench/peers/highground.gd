extends "contender.gd"

var terrain: TileTerrain


func build(parent: Node, hills: Image):
	var data := TileTerrainData.create(hills.get_size())
	data.set_height_block(
		Rect2i(Vector2i.ZERO, hills.get_size()), hills.get_data().to_float32_array()
	)
	show(parent, data)


func save(folder: String):
	terrain.data.save_file(folder.path_join("hills.terrain"))


func open(parent: Node, folder: String):
	show(parent, TileTerrainData.load_file(folder.path_join("hills.terrain")))


func show(parent: Node, data: TileTerrainData):
	terrain = TileTerrain.new()
	terrain.data = data
	# The peers start with no textures too. The default palette would load twelve.
	terrain.palette = TileTerrainPalette.new()
	node = terrain
	parent.add_child(terrain)


func crater(at: Vector2i, radius: int):
	terrain.raise(TerrainRegion.circle(Vector3(at.x, 0, at.y), 0.5), -CRATER_DEPTH, radius - 0.5)
	terrain.commit()


func heights(points: PackedVector3Array):
	var ground := terrain
	for point in points:
		ground.get_height(point)


func heights_at_once(points: PackedVector3Array):
	terrain.get_heights(points)


func rays(starts: PackedVector3Array, directions: PackedVector3Array):
	var ground := terrain
	for index in starts.size():
		ground.raycast(starts[index], directions[index])


func dress(albedos: Array, normal_map: Texture2D, patches: Array):
	var palette := TileTerrainPalette.new()
	for albedo in albedos:
		var layer := TileTerrainLayer.new()
		layer.albedo = albedo
		layer.normal_map = normal_map
		palette.layers.append(layer)
	terrain.palette = palette
	for patch in patches:
		terrain.paint_layer(TerrainRegion.circle(patch.at, patch.radius), patch.layer, 1.0, 3.0)
