@tool
extends VBoxContainer
## The dock's buttons for a CliffMap over a TileTerrain. Each is one undo step.

const Histories := preload("histories.gd")
const MapActions := preload("map_actions.gd")
const Maps := preload("maps.gd")
const Palettes := preload("palettes.gd")
const Widgets := preload("widgets.gd")

const FIT_TIP := "Moves the grid to the terrain's corner, and resizes it to cover the terrain."
const REFINE_TIP := "Divides the terrain's cells until cliffs show well. Sculpting and paint stay."
const APPLY_TIP := "Writes the cliffs into the terrain as painted slopes, and clears the grid."

var _map: CliffMap
var _about := Widgets.note()
var _fit := Widgets.button("Fit to terrain", FIT_TIP, _run.bind("fit_to_terrain"))
var _refine := Widgets.button(
	"Apply recommended resolution", REFINE_TIP, _run.bind("apply_recommended_resolution")
)
var _apply := Widgets.button("Apply to terrain", APPLY_TIP, _run.bind("apply_to_terrain"))


func _init() -> void:
	_about.name = "About the terrain"
	for part: Control in [HSeparator.new(), Widgets.heading("Terrain"), _about]:
		add_child(part)
	for button: Button in [_fit, _refine, _apply]:
		add_child(button)


func show_map(map: CliffMap) -> void:
	_map = map
	var terrain := Maps.under(map)
	for button: Button in [_fit, _refine, _apply]:
		button.visible = terrain != null
	if not terrain:
		_about.text = "It builds its own ground. To lift a TileTerrain instead, assign Terrain."
		if map.terrain:
			_about.text = "%s has no map to paint on. Select it and create one." % map.terrain.name
		return
	var size := terrain.data.cell_size
	var wanted := map.get_recommended_terrain_cell_size()
	var foreign_scene := Palettes.foreign_scene(terrain.data)
	_fit.disabled = not Palettes.foreign_scene(map.grid).is_empty()
	_refine.disabled = wanted >= size or not foreign_scene.is_empty()
	_apply.disabled = _fit.disabled or not foreign_scene.is_empty()
	_about.text = "%s has cells of %s m" % [terrain.name, Widgets.decimal(size)]
	if wanted < size:
		_about.text += ", too coarse for these cliffs. They need %s m." % Widgets.decimal(wanted)
	else:
		_about.text += ", and needs no finer ones."
	if foreign_scene:
		_about.text += " Its map is embedded in %s, so it cannot change." % foreign_scene.get_file()


func _run(method: String) -> void:
	var before := _state()
	_map.call(method)
	var after := _state()
	var history: EditorUndoRedoManager
	for index in before.size():
		var node: Node3D = before[index][0]
		var old: Variant = before[index][1]
		var new: Variant = after[index][1]
		var is_move := old is Transform3D
		if old == new if is_move else old.get_content_hash() == new.get_content_hash():
			continue
		if not history:
			history = Histories.begin(method.capitalize(), _map)
		history.add_do_method(node, "set_transform" if is_move else "restore", new)
		history.add_undo_method(node, "set_transform" if is_move else "restore", old)
	if history:
		history.commit_action(false)


## Pairs of a node and its snapshot or its transform.
func _state() -> Array[Array]:
	var state: Array[Array] = [[_map, _map.snapshot()], [_map.terrain, _map.terrain.snapshot()]]
	for node in MapActions.moved_by_fitting(_map):
		state.append([node, node.transform])
	return state
