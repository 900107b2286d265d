@tool
extends "number_setting.gd"
## The terrain's color_map_tint, beside the brush that may seem to do nothing without it.

var _terrain: TileTerrain


func show_terrain(terrain: TileTerrain) -> void:
	_terrain = terrain
	_slider.set_value_no_signal(terrain.color_map_tint)
	_slider.queue_redraw()


func apply(_brush: TerrainBrush, _property: String) -> void:
	pass


func _on_value_changed(tint: float) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Set Color Map Tint", UndoRedo.MERGE_ENDS, _terrain)
	history.add_do_property(_terrain, "color_map_tint", tint)
	history.add_undo_property(_terrain, "color_map_tint", _terrain.color_map_tint)
	history.commit_action()
