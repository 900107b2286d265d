@tool
extends EditorInspectorPlugin
## The buttons at the top of a road's, a foundation's or a hole's Inspector. Each is one undo step.

const Histories := preload("histories.gd")
const Palettes := preload("palettes.gd")
const Widgets := preload("widgets.gd")

const APPLY_TIP := "Writes this into the terrain's map. The node may then be kept or deleted."
const DRAPE_TIP := "Moves the curve's points up or down onto the ground."


func _can_handle(object: Object) -> bool:
	return object is TerrainRoad or object is TerrainFoundation or object is TerrainHole


func _parse_begin(stamp: Object) -> void:
	var row := HBoxContainer.new()
	if stamp is TerrainRoad:
		row.add_child(Widgets.button("Drape on ground", DRAPE_TIP, _drape.bind(stamp)))
	row.add_child(Widgets.button("Apply for good", APPLY_TIP, _apply.bind(stamp)))
	add_custom_control(row)


func _apply(stamp: Node3D) -> void:
	if stamp.is_applied():
		return _refuse("The map already holds %s." % stamp.name)
	var before: Dictionary[TileTerrain, TerrainSnapshot] = {}
	for terrain: TileTerrain in stamp.get_terrains():
		var owner_scene := Palettes.foreign_scene(terrain.data)
		if owner_scene:
			return _refuse(
				"The map is embedded in %s, so it cannot change." % owner_scene.get_file()
			)
		before[terrain] = terrain.snapshot()
	if stamp.apply() != OK:
		_refuse("%s could not be applied. The Output panel gives the cause." % stamp.name)
	var history: EditorUndoRedoManager
	for terrain in before:
		if before[terrain].get_content_hash() != terrain.data.get_content_hash():
			history = history if history else Histories.begin("Apply %s" % stamp.name, stamp)
			history.add_do_method(terrain, "restore", terrain.snapshot())
			history.add_undo_method(terrain, "restore", before[terrain])
	if history:
		history.commit_action(false)


func _drape(road: TerrainRoad) -> void:
	var before: Variant = road.curve.get("_data") if road.curve else null
	if road.drape() != OK:
		return _refuse("%s could not be draped. The Output panel gives the cause." % road.name)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Drape %s" % road.name, UndoRedo.MERGE_DISABLE, road)
	for step: Array in [
		[history.add_do_method, road.curve.get("_data")], [history.add_undo_method, before]
	]:
		step[0].call(road.curve, "set", "_data", step[1])
		step[0].call(road.curve, "emit_changed")
	history.commit_action()


func _refuse(message: String) -> void:
	EditorInterface.get_editor_toaster().push_toast(message, EditorToaster.SEVERITY_WARNING)
