@tool
extends "palette_setting.gd"
## Any number of the prop palette's kinds.

const Portraits := preload("../portraits.gd")

var _portraits := Portraits.new()


func build(entry: Dictionary) -> void:
	_build_list(entry, [&"PackedScene", &"Mesh"], "a scene or mesh")
	_list.select_mode = ItemList.SELECT_MULTI
	_list.multi_selected.connect(_on_selected.unbind(2))
	add_child(_portraits)
	visibility_changed.connect(func() -> void: _portraits.is_wanted = visible)


func show_terrain(terrain: TileTerrain) -> void:
	_terrain = terrain
	_list.clear()
	var props := Palettes.props(terrain).props
	for index in props.size():
		var prop := props[index]
		var model: Resource = (prop.scene if prop.scene else prop.mesh) if prop else null
		var title := prop.resource_name if prop and prop.resource_name else "Prop %d" % index
		_add_item(title, _portraits.of(model))
		_list.set_item_disabled(index, not model)
	adopt(value)


func adopt(kinds: Variant) -> void:
	_list.deselect_all()
	for index in _list.item_count:
		if index in kinds:
			_list.select(index, false)
	_on_selected()


func get_problem() -> String:
	return "" if value else "Choose a prop in the dock."


func _on_selected() -> void:
	value = Array(_list.get_selected_items())


func _add(models: Array[Resource]) -> void:
	var first := _list.item_count
	if is_instance_valid(_terrain) and Palettes.add_props(_terrain, models):
		value = range(first, first + models.size())
