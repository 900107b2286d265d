@tool
## A terrain's layers, props and cliff styles, and adding to them. Each addition is one undo step.

const ADDON := "res://addons/highground/"
const DEFAULT_GROUND := ADDON + "default_palette/palette.tres"
const DEFAULT_PROPS := ADDON + "default_props/props.tres"
const MOST_LAYERS := 16
const MOST_PROPS := 4096
const MOST_STYLES := 32


static func ground(terrain: TileTerrain) -> TileTerrainPalette:
	return terrain.palette if terrain.palette else load(DEFAULT_GROUND)


static func props(terrain: TileTerrain) -> TerrainPropPalette:
	return terrain.prop_palette if terrain.prop_palette else load(DEFAULT_PROPS)


## The entries of the array `list` are copied, and their textures and scenes shared.
static func copy(palette: Resource, list: String) -> Resource:
	var entries: Array = palette.get(list).duplicate()
	for index in entries.size():
		if entries[index]:
			entries[index] = entries[index].duplicate()
	var made := palette.duplicate()
	made.set(list, entries)
	return made


## The scene that `resource` is embedded in, if that is not the open one, which then cannot save it.
static func foreign_scene(resource: Resource) -> String:
	var file := resource.resource_path.get_slice("::", 0)
	var is_in_scene := resource.is_built_in() and file.get_extension() in ["tscn", "scn"]
	var is_open := file == EditorInterface.get_edited_scene_root().scene_file_path
	return file if is_in_scene and not is_open else ""


## "mossy_rock.png" is "Mossy rock".
static func title_of(resource: Resource) -> String:
	if resource.is_built_in():
		return resource.resource_name
	var words := resource.resource_path.get_file().get_basename().capitalize()
	return words.left(1) + words.substr(1).to_lower()


static func layer_title(layer: TileTerrainLayer, index: int) -> String:
	return layer.resource_name if layer and layer.resource_name else "Layer %d" % index


static func layer_titles(terrain: TileTerrain) -> Array[String]:
	var titles: Array[String] = []
	for layer: TileTerrainLayer in ground(terrain).layers.slice(0, MOST_LAYERS):
		titles.append(layer_title(layer, titles.size()))
	return titles


static func add_layers(terrain: TileTerrain, textures: Array[Resource]) -> bool:
	var layers: Array[TileTerrainLayer] = []
	for texture in textures:
		var layer := TileTerrainLayer.new()
		layer.resource_name = title_of(texture)
		layer.albedo = texture
		layers.append(layer)
	return append_layers(terrain, layers)


static func append_layers(terrain: TileTerrain, more: Array[TileTerrainLayer]) -> bool:
	var layers := ground(terrain).layers.duplicate()
	layers.append_array(more)
	if not _has_room(layers, MOST_LAYERS, "layers"):
		return false
	_set_list("Add Terrain Layer", terrain, "palette", ground(terrain), "layers", layers)
	return true


## Takes scenes and meshes.
static func add_props(terrain: TileTerrain, models: Array[Resource]) -> bool:
	var entries := props(terrain).props.duplicate()
	var open_scene := EditorInterface.get_edited_scene_root().scene_file_path
	for model in models:
		if open_scene and model.resource_path == open_scene:
			return refuse("A scene cannot be a prop in itself.")
		var prop := TerrainProp.new()
		prop.resource_name = title_of(model)
		prop.set("mesh" if model is Mesh else "scene", model)
		entries.append(prop)
	if not _has_room(entries, MOST_PROPS, "kinds of prop"):
		return false
	_set_list("Add Terrain Prop", terrain, "prop_palette", props(terrain), "props", entries)
	return true


## Takes styles and kits.
static func add_styles(terrain: Node3D, resources: Array[Resource]) -> bool:
	var styles: Array = terrain.cliff_styles.duplicate()
	# The cliffs that are there have the first look, and must keep it.
	if styles.is_empty():
		styles.append(rock_style("Rock"))
	for resource in resources:
		var style := resource as CliffStyle
		if not style:
			style = rock_style(title_of(resource))
			style.kit = resource
		styles.append(style.duplicate() if style.resource_path.begins_with(ADDON) else style)
	if not _has_room(styles, MOST_STYLES, "cliff styles"):
		return false
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Add Cliff Style", UndoRedo.MERGE_DISABLE, terrain)
	_change(terrain, "cliff_styles", styles)
	history.commit_action()
	return true


static func rock_style(title: String) -> CliffStyle:
	var style := CliffStyle.new()
	style.resource_name = title
	return style


## The addon's own palettes, and those that this scene cannot save, are copied first.
static func _set_list(
	action: String,
	terrain: TileTerrain,
	property: String,
	palette: Resource,
	list: String,
	entries: Array
) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, terrain)
	if palette.resource_path.begins_with(ADDON) or foreign_scene(palette):
		var longer := palette.duplicate()
		longer.set(list, entries)
		_change(terrain, property, copy(longer, list))
	else:
		_change(palette, list, entries)
	history.commit_action()


static func _change(object: Object, property: String, value: Variant) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.add_do_property(object, property, value)
	history.add_undo_property(object, property, object.get(property))


static func _has_room(entries: Array, most: int, what: String) -> bool:
	return entries.size() <= most or refuse("A terrain has at most %d %s." % [most, what])


static func refuse(reason: String) -> bool:
	var message := reason + " Nothing was added."
	EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_WARNING)
	return false
