@tool
## Showing and keeping what an import gave.

const Copies := preload("copies.gd")
const EditorView := preload("../editor_view.gd")
const HgJob := preload("import_job.gd")
const MapActions := preload("../map_actions.gd")
const HgOptions := preload("import_options.gd")
const Palettes := preload("../palettes.gd")
const Preview := preload("preview.gd")
const TextureStore := preload("texture_store.gd")

## Pixels between swatches.
const GAP := 4


static func picture(terrain: TileTerrain, job: HgJob) -> Image:
	if job.kind == HgOptions.HgKind.TEXTURES:
		return _swatches(job.palette.layers)
	if not job.data:
		return job.found.get("preview")
	var holder := Copies.holding(job.data)
	var palette := _palette(terrain, job)
	holder.palette = palette if palette else terrain.palette
	holder.prop_palette = terrain.prop_palette
	var image := Preview.picture_of(holder)
	holder.free()
	return image


static func facts(terrain: TileTerrain, job: HgJob) -> Array:
	var lines := []
	if job.found:
		lines.append("%s, %d × %d pixels." % [job.found.format, job.found.size.x, job.found.size.y])
	if job.is_new:
		var cells := _cells(job)
		var metres: Vector2 = cells * (job.data.cell_size if job.data else job.found.cell_size)
		lines.append("%d × %d cells, or %.0f × %.0f m." % [cells.x, cells.y, metres.x, metres.y])
	if job.is_new or job.found:
		var heights := (
			job.data.get_height_range()
			if job.data
			else Vector2(job.found.lowest, job.found.highest)
		)
		lines.append("The ground lies between %.1f and %.1f m." % [heights.x, heights.y])
	if job.palette:
		var names := job.palette.layers.map(func(it: Resource) -> String: return it.resource_name)
		lines.append("Layers: %s." % ", ".join(names))
	if job.is_new and terrain.data:
		lines.append(
			"The present map is kept in %s." % MapActions.path_when_replaced(terrain).get_file()
		)
	return lines


static func notes(terrain: TileTerrain, job: HgJob) -> Array:
	var lines := job.report.duplicate()
	var count := Palettes.ground(terrain).layers.size()
	var last: Variant = Array(job.importer.get_splat_layers()).max()
	if job.kind == HgOptions.HgKind.SPLATS and last is int and last >= count:
		lines.append("It paints up to layer %d, and the palette ends at %d." % [last, count - 1])
	return lines


## One undo step. Returns why the terrain was left as it was, or "".
static func keep(terrain: TileTerrain, job: HgJob) -> String:
	var action: String = "Import " + HgOptions.KINDS[job.kind].title
	var palette := _palette(terrain, job)
	if palette and job.kind in HgOptions.FOLDERS:
		if job.importer.store_textures(palette, TextureStore.folder()) != OK:
			return job.importer.get_error_message()
	var is_kept := true
	if job.is_new:
		is_kept = MapActions.import_map(
			action, terrain, job.data, palette, job.values.get("embed", false)
		)
	elif job.data:
		MapActions.restore(action, terrain, Copies.snapshot(job.data))
	elif job.values.replaces_palette:
		is_kept = MapActions.replace_palette(action, terrain, palette)
	else:
		Palettes.append_layers(terrain, palette.layers)
	if is_kept and job.is_new:
		EditorView.frame(terrain)
	return "" if is_kept else "A file beside the scene was not written. Nothing was changed."


## The layers' colour textures, in rows.
static func _swatches(layers: Array[TileTerrainLayer]) -> Image:
	var across := ceili(sqrt(layers.size()))
	var side := floori(float(Preview.SIDE) / across)
	var down := ceili(float(layers.size()) / across)
	var sheet := Image.create_empty(side * across, side * down, false, Image.FORMAT_RGBA8)
	for index in layers.size():
		var image: Image = layers[index].albedo.get_image().duplicate()
		# Its alpha is roughness.
		image.convert(Image.FORMAT_RGB8)
		image.resize(side - GAP, side - GAP, Image.INTERPOLATE_TRILINEAR)
		image.convert(Image.FORMAT_RGBA8)
		var place := Vector2i(index % across, floori(float(index) / across)) * side
		sheet.blit_rect(image, Rect2i(Vector2i.ZERO, image.get_size()), place)
	return sheet


## Null if the terrain's stays. A map file has only the layers' numbers, so the textures are kept.
static func _palette(terrain: TileTerrain, job: HgJob) -> TileTerrainPalette:
	if not job.palette or not job.values.get("has_palette", true):
		return null
	if job.kind != HgOptions.HgKind.MAP_FILE:
		return job.palette
	var palette: TileTerrainPalette = Palettes.copy(Palettes.ground(terrain), "layers")
	job.data.apply_layer_settings(palette)
	return palette


static func _cells(job: HgJob) -> Vector2i:
	return (job.data.get_size() if job.data else job.found.map_size) - Vector2i.ONE
