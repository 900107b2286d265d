@tool
extends VBoxContainer
## The part of the new-terrain form that chooses between flat ground and hills.

const Waiting := preload("waiting.gd")
const Widgets := preload("widgets.gd")

## Octaves are added until the smallest features are about this many cells wide.
const FINEST_CELLS := 4.0
const MOST_OCTAVES := 12
const HEIGHT := {
	"min_value": 0, "max_value": 10000, "step": 0.1, "hide_slider": true, "suffix": "m"
}
const SPACING := {"min_value": 1, "max_value": 100000, "hide_slider": true, "suffix": "m"}
const SEED := {"min_value": 0, "max_value": 999999, "editing_integer": true}
const GROUNDS: Dictionary[String, String] = {
	"Flat": "Level ground.",
	"Hills": "Round hills, made from noise.",
	"Ridges": "Ranges with sharp crests, made from noise.",
}

var _ground := "Flat"
var _numbers := VBoxContainer.new()
var _height := Widgets.number(HEIGHT)
var _spacing := Widgets.number(SPACING)
var _seed := Widgets.number(SEED)


func _init() -> void:
	var buttons := HBoxContainer.new()
	var group := ButtonGroup.new()
	for ground in GROUNDS:
		var button := Widgets.button(ground, GROUNDS[ground], _choose.bind(ground))
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = ground == _ground
		buttons.add_child(button)
	add_child(buttons)
	_add_number("Hill height", _height, "The ground stays within this distance above and below 0.")
	_add_number("Hill spacing", _spacing, "About the distance from one large hill to the next.")
	_add_number("Hill seed", _seed, "Each number gives other land.")
	add_child(_numbers)
	_choose(_ground)


func suggest(height: float, spacing: float) -> void:
	_height.value = height
	_spacing.value = spacing


## Null if it is cancelled.
func make_map(samples: Vector2i, cell_size: float) -> TileTerrainData:
	if _ground == "Flat":
		return TileTerrainData.create(samples, cell_size)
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


func _add_number(label: String, slider: EditorSpinSlider, tip: String) -> void:
	slider.name = label
	_numbers.add_child(Widgets.row(label.get_slice(" ", 1).capitalize(), slider, tip))


func _choose(ground: String) -> void:
	_ground = ground
	_numbers.visible = ground != "Flat"
