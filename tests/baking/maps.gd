## Maps with everything that can be baked. Each stands away from the origin, and turned.

const ADDON = "res://addons/highground/"
const PLACE = Transform3D(Basis(Vector3.UP, 0.3), Vector3(-8, 1, 10))
const DIRT = 1
const SAND = 3
const COBBLES = 6
const LAMP = 8
const WATCHTREE = 9


## 40 x 32 cells of 2 m, with a CliffMap and a road that is only shown.
static func add_valley(parent: Node) -> TileTerrain:
	var terrain := TileTerrain.new()
	terrain.data = TileTerrainData.create(Vector2i(41, 33), 2.0)
	terrain.chunk_size = 16
	terrain.palette = load(ADDON + "default_palette/palette.tres").duplicate()
	terrain.palette.layers = terrain.palette.layers + [load(ADDON + "example_sheet/cobbles.tres")]
	terrain.prop_palette = load(ADDON + "default_props/props.tres").duplicate()
	var scenes := [prop("Lamp", "mine/lamp.tscn"), prop("Watchtree", "watchtree.tscn")]
	terrain.prop_palette.props = terrain.prop_palette.props + scenes
	var sandstone := CliffStyle.new()
	sandstone.color = Color(1.0, 0.8, 0.6)
	terrain.cliff_styles = [CliffStyle.new(), sandstone, masonry()]
	parent.add_child(terrain)

	terrain.shape(circle(0, 0, 999), func(at): return 0.5 * sin(at.x * 0.2) * cos(at.z * 0.15))
	terrain.set_cliff_level(TerrainRegion.rect(Rect2(6, 6, 30, 16)), 1)
	terrain.set_cliff_level(circle(14, 12, 5), 3, 1)
	terrain.set_cliff_level(TerrainRegion.rect(Rect2(44, 6, 8, 8)), 2, 2)
	terrain.add_ramp(Vector3(26, 0, 23), 3.0)
	terrain.paint_tile(circle(16, 46, 11), SAND)
	terrain.add_water(circle(16, 46, 7))
	terrain.paint_tile(circle(36, 34, 5), COBBLES)
	terrain.paint_layer(circle(26, 28, 3), DIRT, 1.0, 2.0)
	terrain.paint_color(circle(68, 18, 5), Color(0.6, 0.25, 0.5), 1.0, 3.0)
	terrain.set_hole(TerrainRegion.rect(Rect2(70, 4, 4, 4)))
	for index in 16:
		terrain.add_prop(index % 8, Vector3(34 + 2.7 * index, 0, 60 - index % 3 * 2), index)
	for index in 2:
		terrain.add_prop(LAMP, Vector3(44 + 4 * index, 0, 28))
		terrain.add_prop(WATCHTREE, Vector3(28 + 5 * index, 0, 12))

	var road := TerrainRoad.new()
	road.name = "Highway"
	road.preview = true
	road.material = load("res://baking/mine/tar.tres")
	road.curve = Curve3D.new()
	road.curve.add_point(Vector3(34, 0.6, 48))
	road.curve.add_point(Vector3(76, 1.0, 50))
	terrain.add_child(road)

	var over := CliffMap.new()
	over.name = "Bastion"
	over.grid = CliffGrid.create(Vector2i(8, 8))
	over.world_grid = WorldGrid.new()
	over.world_grid.cell_size = 2.0
	over.world_grid.position = Vector3(56, 0, 26)
	over.terrain = terrain
	over.terrain_mode = CliffMap.TERRAIN_MODE_WALL_MESHES
	fill(over.grid, Rect2i(1, 1, 6, 6), 1)
	terrain.add_child(over.world_grid)
	terrain.add_child(over)
	terrain.transform = PLACE
	return terrain


## A CliffMap by itself, with a shader of the user's that includes the addon's.
static func add_fort(parent: Node) -> CliffMap:
	var map := CliffMap.new()
	map.grid = CliffGrid.create(Vector2i(20, 16))
	map.world_grid = WorldGrid.new()
	map.world_grid.cell_size = 4.0
	map.world_grid.transform = PLACE
	map.cliff_styles = [CliffStyle.new(), masonry()]
	map.material = ShaderMaterial.new()
	map.material.shader = Shader.new()
	var code: String = load(ADDON + "shaders/terrain.gdshader").code
	map.material.shader.code = code.replace('"terrain', '"%sshaders/terrain' % ADDON)
	map.material.set_shader_parameter("highground_variation", 2.0)
	fill(map.grid, Rect2i(2, 1, 8, 5), 1)
	fill(map.grid, Rect2i(12, 8, 4, 4), 2, 1)
	map.grid.set_ramp(Vector2i(6, 6), true)
	parent.add_child(map.world_grid)
	parent.add_child(map)
	return map


static func masonry() -> CliffStyle:
	return load(ADDON + "example_kit/masonry_style.tres")


static func prop(title: String, scene: String) -> TerrainProp:
	var entry := TerrainProp.new()
	entry.resource_name = title
	entry.scene = load("res://baking/" + scene)
	return entry


static func fill(grid: CliffGrid, cells: Rect2i, level: int, look := 0):
	for index in cells.get_area():
		var cell := cells.position + Vector2i(index % cells.size.x, index / cells.size.x)
		grid.set_level(cell, level)
		grid.set_look(cell, look)


static func circle(x: float, z: float, radius: float) -> TerrainRegion:
	return TerrainRegion.circle(Vector3(x, 0, z), radius)
