@tool
extends VBoxContainer
## Asks which layers go on steep, high and low ground, and paints the whole map with them.

signal closed

const MapActions := preload("map_actions.gd")
const Palettes := preload("palettes.gd")
const Widgets := preload("widgets.gd")

const DEGREES := {"min_value": 0, "max_value": 90, "step": 0.5, "suffix": "°"}
const METRES := {
	"min_value": -1e6, "max_value": 1e6, "step": 0.1, "hide_slider": true, "suffix": "m"
}
const SHARE := {"min_value": 0, "max_value": 1, "step": 0.01, "value": 0.6}
## By the start of their properties in TerrainPaintRules. `guess` is in the name of a fitting layer.
const RULES: Dictionary[String, Dictionary] = {
	"slope": {"label": "Steep", "guess": "rock", "range": "Past", "unit": DEGREES},
	"height": {"label": "High", "guess": "snow", "range": "Above", "unit": METRES},
	"low": {"label": "Low", "guess": "sand", "range": "Below", "unit": METRES},
}
## Where the height rules start out, as shares of the way from the lowest ground to the highest.
const SHARES: Dictionary[String, float] = {
	"height_from": 0.7, "height_to": 0.85, "low_from": 0.2, "low_to": 0.1
}
## Flatter maps than this many metres start with no layers for high and low ground.
const LEAST_RELIEF := 8.0

var _terrain: TileTerrain
var _suggested_for := 0
## Each by its property in TerrainPaintRules.
var _layers: Dictionary[String, OptionButton] = {}
var _numbers: Dictionary[String, EditorSpinSlider] = {}
var _about := Widgets.note()
var _paint := Widgets.button("Paint map", "Paints the whole map, as one undo step.", _paint_map)


func _init() -> void:
	add_child(Widgets.heading("Automatic paint"))
	_add_layer("base", "Base", "Replaces all paint and covers the tiles. None keeps them.")
	for rule in RULES:
		_add_rule(rule, RULES[rule])
	_numbers["border_noise"] = Widgets.number(SHARE)
	var tip := "From even fades along the contours to crisp, ragged borders."
	add_child(Widgets.row("Ragged", _numbers["border_noise"], tip))
	add_child(_about)
	var buttons := HBoxContainer.new()
	buttons.add_child(_paint)
	buttons.add_child(Widgets.button("Done", "Goes back to the brushes.", closed.emit))
	add_child(buttons)


func show_terrain(terrain: TileTerrain) -> void:
	_terrain = terrain
	for button: OptionButton in _layers.values():
		_list_layers(button)
	var heights := terrain.get_height_range()
	if _suggested_for != terrain.data.get_instance_id():
		_suggested_for = terrain.data.get_instance_id()
		_suggest(heights)
	_paint.disabled = not Palettes.foreign_scene(terrain.data).is_empty()
	_about.text = "The ground lies between %.1f and %.1f m." % [heights.x, heights.y]


func _add_layer(rule: String, label: String, tip: String) -> void:
	var button := OptionButton.new()
	button.name = label + " layer"
	button.fit_to_longest_item = false
	button.clip_text = true
	_layers[rule + "_layer"] = button
	add_child(Widgets.row(label, button, tip))


func _add_rule(rule: String, entry: Dictionary) -> void:
	var label: String = entry.label
	_add_layer(rule, label, "The layer for %s ground." % label.to_lower())
	var ends := HBoxContainer.new()
	ends.name = label + " range"
	var tip := "The layer starts to show at the first, and covers the ground at the second."
	for end: String in ["_from", "_to"]:
		var slider := Widgets.number(entry.unit)
		slider.size_flags_horizontal = SIZE_EXPAND_FILL
		slider.tooltip_text = tip
		_numbers[rule + end] = slider
		ends.add_child(slider)
	add_child(Widgets.row(entry.range, ends, tip))


func _list_layers(button: OptionButton) -> void:
	var chosen := button.selected
	button.clear()
	button.add_item("None")
	for layer: TileTerrainLayer in Palettes.ground(_terrain).layers.slice(0, Palettes.MOST_LAYERS):
		button.add_item(Palettes.layer_title(layer, button.item_count - 1))
	button.select(chosen if chosen >= 0 and chosen < button.item_count else 0)


func _suggest(heights: Vector2) -> void:
	var usual := TerrainPaintRules.new()
	_numbers["slope_from"].value = usual.slope_from
	_numbers["slope_to"].value = usual.slope_to
	for property in SHARES:
		_numbers[property].value = lerpf(heights.x, heights.y, SHARES[property])
	_layers["base_layer"].select(mini(1, _layers["base_layer"].item_count - 1))
	for rule in RULES:
		var button := _layers[rule + "_layer"]
		button.select(0)
		if rule != "slope" and heights.y - heights.x < LEAST_RELIEF:
			continue
		for index in range(button.item_count - 1, 0, -1):
			if button.get_item_text(index).containsn(RULES[rule].guess):
				button.select(index)


func _paint_map() -> void:
	var rules := TerrainPaintRules.new()
	for property in _layers:
		rules.set(property, _layers[property].selected - 1)
	for property in _numbers:
		rules.set(property, _numbers[property].value)
	MapActions.paint_auto(_terrain, rules)
