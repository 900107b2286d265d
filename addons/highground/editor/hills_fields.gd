@tool
extends VBoxContainer
## The part of the new-terrain form that chooses between flat ground, hills and plateaus.

signal changed

const Waiting := preload("waiting.gd")
const Widgets := preload("widgets.gd")

## Octaves are added until the smallest features are about this many cells wide.
const FINEST_CELLS := 4.0
const MOST_OCTAVES := 12
const HEIGHT := {
	"min_value": 0, "max_value": 10000, "step": 0.1, "hide_slider": true, "suffix": "m"
}
const SPACING := {"min_value": 1, "max_value": 100000, "hide_slider": true, "suffix": "m"}
const LEVELS := {"min_value": 1, "max_value": 8, "editing_integer": true}
const WATER := {"min_value": 0, "max_value": 50, "suffix": "%"}
const MOST_PLATEAU_SAMPLES := 1025 * 1025
const SEED := {"min_value": 0, "max_value": 999999, "editing_integer": true}
const GROUNDS: Dictionary[String, String] = {
	"Flat": "Level ground.",
	"Hills": "Round hills, made from noise.",
	"Ridges": "Ranges with sharp crests, made from noise.",
	"Plateaus": "Cliffs, ramps and lakes, with all the ground reachable.",
}

var _ground := "Flat"
var _numbers := VBoxContainer.new()
var _height := Widgets.number(HEIGHT)
var _spacing := Widgets.number(SPACING)
var _seed := Widgets.number(SEED)
var _levels := Widgets.number(LEVELS)
var _water := Widgets.number(WATER)
var _symmetric := CheckBox.new()


func _init() -> void:
	var buttons := HFlowContainer.new()
	var group := ButtonGroup.new()
	for ground in GROUNDS:
		var button := Widgets.button(ground, GROUNDS[ground], _choose.bind(ground))
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = ground == _ground
		buttons.add_child(button)
	add_child(buttons)
	_add_number("Hill height", _height, "The ground stays within this distance above and below 0.")
	_add_number(
		"Hill spacing", _spacing, "About the distance from one hill or plateau to the next."
	)
	_add_number("Hill seed", _seed, "Each number gives other land.")
	_add_number("Plateau levels", _levels, "The highest cliff level.")
	_add_number("Plateau water", _water, "The most of the map that lakes cover.")
	var defaults := TerrainPlateaus.new()
	_levels.value = defaults.levels
	_water.value = defaults.water * 100.0
	_symmetric.name = "Symmetric"
	_symmetric.text = "Fair to two players"
	_symmetric.tooltip_text = "The map is the same after a half turn."
	_numbers.add_child(_symmetric)
	add_child(_numbers)
	_choose(_ground)


func suggest(height: float, spacing: float) -> void:
	_height.value = height
	_spacing.value = spacing


## Why no map of this size can be made, or "".
func problem(samples: Vector2i) -> String:
	if _ground == "Plateaus" and samples.x * samples.y > MOST_PLATEAU_SAMPLES:
		return "Plateaus are for maps of up to 1024 × 1024 cells. Choose a smaller size."
	return ""


## Null if it is cancelled.
func make_map(samples: Vector2i, cell_size: float) -> TileTerrainData:
	if _ground == "Flat":
		return TileTerrainData.create(samples, cell_size)
	if _ground == "Plateaus":
		return TileTerrainData.from_plateaus(samples, _plateaus(), cell_size)
	var noise := TerrainNoise.new()
	noise.height = _height.value
	noise.feature_size = _spacing.value
	noise.ridged = _ground == "Ridges"
	noise.seed = roundi(_seed.value)
	var halvings := floori(log(noise.feature_size / (FINEST_CELLS * cell_size)) / log(2.0))
	noise.octaves = clampi(halvings + 1, noise.octaves, MOST_OCTAVES)
	var generator := TerrainGenerator.new()
	var work := generator.from_noise.bind(samples, noise, cell_size)
	return Waiting.run("Making %s" % _ground.to_lower(), generator, work)


func _plateaus() -> TerrainPlateaus:
	var plateaus := TerrainPlateaus.new()
	plateaus.levels = roundi(_levels.value)
	plateaus.feature_size = _spacing.value
	plateaus.water = _water.value / 100.0
	plateaus.symmetric = _symmetric.button_pressed
	plateaus.seed = roundi(_seed.value)
	return plateaus


func _add_number(label: String, slider: EditorSpinSlider, tip: String) -> void:
	slider.name = label
	_numbers.add_child(Widgets.row(label.get_slice(" ", 1).capitalize(), slider, tip))


func _choose(ground: String) -> void:
	_ground = ground
	_numbers.visible = ground != "Flat"
	_height.get_parent().visible = ground != "Plateaus"
	for control: Control in [_levels.get_parent(), _water.get_parent(), _symmetric]:
		control.visible = ground == "Plateaus"
	changed.emit()
