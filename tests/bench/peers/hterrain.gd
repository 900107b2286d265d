extends "contender.gd"
## It leaves normals to the game at run time, and they are left out here.

var terrain: HTerrain


func build(parent: Node, hills: Image):
	var data := HTerrainData.new()
	data.resize(hills.get_width())
	data.get_image(HTerrainData.CHANNEL_HEIGHT).copy_from(hills)
	data.notify_region_change(Rect2i(Vector2i.ZERO, hills.get_size()), HTerrainData.CHANNEL_HEIGHT)
	show(parent, data)


func save(folder: String):
	terrain.get_data().save_data(folder)


func open(parent: Node, folder: String):
	var data := HTerrainData.new()
	data.load_data(folder, ResourceLoader.CACHE_MODE_IGNORE)
	show(parent, data)


func show(parent: Node, data: HTerrainData):
	terrain = HTerrain.new()
	terrain.set_data(data)
	node = terrain
	parent.add_child(terrain)


func crater(at: Vector2i, radius: int):
	var image := terrain.get_data().get_image(HTerrainData.CHANNEL_HEIGHT)
	for z in range(1 - radius, radius):
		for x in range(1 - radius, radius):
			var offset := Vector2i(x, z)
			image.set_pixelv(
				at + offset, Color(image.get_pixelv(at + offset).r - bowl(offset, radius), 0, 0)
			)
	terrain.get_data().notify_region_change(
		Rect2i(at, Vector2i.ONE).grow(radius), HTerrainData.CHANNEL_HEIGHT
	)
	terrain.update_collider()


func heights(points: PackedVector3Array):
	var data := terrain.get_data()
	for point in points:
		data.get_interpolated_height_at(point)


func rays(starts: PackedVector3Array, directions: PackedVector3Array):
	var ground := terrain
	for index in starts.size():
		ground.cell_raycast(starts[index], directions[index], 1000.0)


## Its shader reads all four layers everywhere, so where they are painted makes no difference.
func dress(albedos: Array, normal_map: Texture2D, _patches: Array):
	var textures := HTerrainTextureSet.new()
	for index in albedos.size():
		textures.insert_slot(-1)
		textures.set_texture(index, HTerrainTextureSet.TYPE_ALBEDO_BUMP, albedos[index])
		textures.set_texture(index, HTerrainTextureSet.TYPE_NORMAL_ROUGHNESS, normal_map)
	terrain.set_texture_set(textures)
	terrain.set_shader_type(HTerrain.SHADER_CLASSIC4)
