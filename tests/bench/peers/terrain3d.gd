extends "contender.gd"
## Its setting is the size of a region, or "lightweight" for its shader of that name.

var terrain: Terrain3D


func build(parent: Node, hills: Image):
	var side := setting.to_int() if setting.is_valid_int() else 256
	enter(parent, "")
	terrain.change_region_size(side)
	# `import_images` would go through every pixel.
	for z in range(0, METRES, side):
		for x in range(0, METRES, side):
			var region := Terrain3DRegion.new()
			region.region_size = side
			region.location = Vector2i(x, z) / side
			region.height_map = hills.get_region(Rect2i(x, z, side, side))
			region.modified = true
			terrain.data.add_region(region, false)
	terrain.data.update_maps()
	terrain.collision.mode = Terrain3DCollision.FULL_GAME


func save(folder: String):
	terrain.data.save_directory(folder)


func open(parent: Node, folder: String):
	enter(parent, folder)
	terrain.collision.mode = Terrain3DCollision.FULL_GAME


func enter(parent: Node, folder: String):
	terrain = Terrain3D.new()
	terrain.material = Terrain3DMaterial.new()
	terrain.material.world_background = Terrain3DMaterial.NONE
	terrain.free_editor_textures = false
	terrain.data_directory = folder
	node = terrain
	parent.add_child(terrain)


func crater(at: Vector2i, radius: int):
	var data := terrain.data
	for z in range(1 - radius, radius):
		for x in range(1 - radius, radius):
			var depth := bowl(Vector2i(x, z), radius)
			if depth > 0.0:
				var point := Vector3(at.x + x, 0, at.y + z)
				data.set_height(point, data.get_pixel(Terrain3DRegion.TYPE_HEIGHT, point).r - depth)
	var touched := {}
	for offset in [Vector2i(-1, -1), Vector2i(1, -1), Vector2i(-1, 1), Vector2i(1, 1)]:
		var location: Vector2i = (at + offset * (radius - 1)) / terrain.region_size
		touched[location] = data.get_region(location)
		touched[location].edited = true
	data.update_maps(Terrain3DRegion.TYPE_HEIGHT, false)
	for location in touched:
		touched[location].edited = false
		terrain.collision.update(location)


func heights(points: PackedVector3Array):
	var data := terrain.data
	for point in points:
		data.get_height(point)


func rays(starts: PackedVector3Array, directions: PackedVector3Array):
	var ground := terrain
	for index in starts.size():
		ground.get_intersection(starts[index], directions[index], false)


func dress(albedos: Array, normal_map: Texture2D, patches: Array):
	for index in albedos.size():
		var asset := Terrain3DTextureAsset.new()
		asset.albedo_texture = albedos[index]
		asset.normal_texture = normal_map
		terrain.assets.set_texture_asset(index, asset)
	terrain.material.show_checkered = false
	if setting == "lightweight":
		terrain.material.shader_override = load(
			"res://addons/terrain_3d/extras/shaders/lightweight.gdshader"
		)
		terrain.material.shader_override_enabled = true
	for patch in patches:
		for z in range(-patch.radius, patch.radius):
			for x in range(-patch.radius, patch.radius):
				if Vector2(x, z).length() < patch.radius:
					terrain.data.set_control_base_id(patch.at + Vector3(x, 0, z), patch.layer)
	terrain.data.update_maps()
