@tool
## The settings that the tools in tools.gd can have.

const CheckSetting := preload("settings/check_setting.gd")
const ChoiceSetting := preload("settings/choice_setting.gd")
const ColorSetting := preload("settings/color_setting.gd")
const LayerSetting := preload("settings/layer_setting.gd")
const LevelSetting := preload("settings/level_setting.gd")
const LookSetting := preload("settings/look_setting.gd")
const NumberSetting := preload("settings/number_setting.gd")
const PropSetting := preload("settings/prop_setting.gd")
const SpanSetting := preload("settings/span_setting.gd")
const TintSetting := preload("settings/tint_setting.gd")

## By the TerrainBrush property that each sets, in the dock's order. "control" is a script that
## extends settings/setting.gd, and says which further keys it reads.
const ALL: Dictionary[String, Dictionary] = {
	"shape":
	{
		"label": "Shape",
		"tip": "The brush's outline. A square follows the terrain's grid.",
		"control": ChoiceSetting,
		"default": TerrainBrush.SHAPE_CIRCLE,
		"choices": {"Circle": TerrainBrush.SHAPE_CIRCLE, "Square": TerrainBrush.SHAPE_SQUARE},
	},
	"radius":
	{
		"label": "Size",
		"tip": "Metres from the brush's centre to its rim.",
		"control": NumberSetting,
		"default": 5.0,
		"range":
		{"min_value": 0.25, "max_value": 256, "step": 0.05, "exp_edit": true, "suffix": "m"},
	},
	"strength":
	{
		"label": "Strength",
		"tip": "How fast the brush works.",
		"control": NumberSetting,
		"default": 0.5,
		"range": {"min_value": 0.01, "max_value": 1, "step": 0.01},
	},
	"hardness":
	{
		"label": "Hardness",
		"tip": "The share of the brush that has full effect: the cursor's inner ring.",
		"control": NumberSetting,
		"default": 0.3,
		"range": {"min_value": 0, "max_value": 1, "step": 0.01},
	},
	"color":
	{
		"label": "Color",
		"tip": "The colour to paint. The ground keeps its grain.",
		"control": ColorSetting,
		"default": Color(0.72, 0.55, 0.25),
	},
	"color_map_tint":
	{
		"label": "Tint layers",
		"tip": "The terrain's Color Map Tint: how much colour all its paint and tiles take.",
		"control": TintSetting,
		"default": 0.0,
		"range": {"min_value": 0, "max_value": 1, "step": 0.01},
	},
	"target_height":
	{
		"label": "Height",
		"tip": "The global height to flatten to. The terrain's Sculpt Range limits the brush.",
		"control": NumberSetting,
		"default": 0.0,
		"range":
		{"min_value": -10000, "max_value": 10000, "step": 0.01, "hide_slider": true, "suffix": "m"},
	},
	"target_level":
	{
		"label": "Level",
		"tip": "The cliff level to set. A new map is at 0.",
		"control": LevelSetting,
		"default": 1,
		"range": {"min_value": -8, "max_value": 8, "editing_integer": true},
	},
	"noise_seed":
	{
		"label": "Seed",
		"tip": "Chooses the pattern of bumps.",
		"control": NumberSetting,
		"default": 0,
		"range": {"min_value": 0, "max_value": 9999, "editing_integer": true},
	},
	"cliff_look":
	{
		"label": "Look",
		"tip": "One of the terrain's Cliff Styles, which the Inspector can change.",
		"control": LookSetting,
		"default": 0,
	},
	"cliff_parity":
	{
		"label": "Double steps",
		"tip": "Up goes two levels from an even level, and Down two from an odd one.",
		"control": CheckSetting,
		"default": false,
	},
	"keep_tiles_over":
	{
		"label": "Keep what lies over",
		"tip": "Goes under soft paint and earlier layers, instead of clearing them.",
		"control": CheckSetting,
		"default": false,
	},
	"scatter:density":
	{
		"label": "Density",
		"tip": "Props to 100 square metres, before spacing and slope take some away.",
		"control": NumberSetting,
		"default": 10.0,
		"range": {"min_value": 0.1, "max_value": 200, "step": 0.1, "exp_edit": true},
	},
	"scatter:spacing":
	{
		"label": "Spacing",
		"tip": "The least distance to any other prop.",
		"control": NumberSetting,
		"default": 1.5,
		"range": {"min_value": 0, "max_value": 16, "step": 0.05, "suffix": "m"},
	},
	"scatter:scale":
	{
		"label": "Scale",
		"tip": "Each prop gets a scale between these two.",
		"control": SpanSetting,
		"default": [0.8, 1.2],
		"range": {"min_value": 0.05, "max_value": 8, "step": 0.01, "exp_edit": true},
	},
	"scatter:slope":
	{
		"label": "Slope",
		"tip": "Ground that is gentler or steeper stays clear, as do cliffs, ramps and water.",
		"control": SpanSetting,
		"default": [0.0, 35.0],
		"range": {"min_value": 0, "max_value": 90, "step": 0.5, "suffix": "°"},
	},
	"scatter:random_turn":
	{
		"label": "Turn at random",
		"tip": "Each prop faces another way.",
		"control": CheckSetting,
		"default": true,
	},
	"layer":
	{
		"label": "Layers",
		"tip": "Change it under Palette in the Inspector.",
		"control": LayerSetting,
		"default": 1,
	},
	"scatter:kinds":
	{
		"label": "Props",
		"tip": "Ctrl+click to choose several. Change it under Prop Palette in the Inspector.",
		"control": PropSetting,
		"default": [0],
	},
}
