@tool
## The settings that the tools in tools.gd can have.

const AngleSetting := preload("settings/angle_setting.gd")
const CheckSetting := preload("settings/check_setting.gd")
const ChoiceSetting := preload("settings/choice_setting.gd")
const ColorSetting := preload("settings/color_setting.gd")
const ImageSetting := preload("settings/image_setting.gd")
const LayerSetting := preload("settings/layer_setting.gd")
const LevelSetting := preload("settings/level_setting.gd")
const LookSetting := preload("settings/look_setting.gd")
const NumberSetting := preload("settings/number_setting.gd")
const PropSetting := preload("settings/prop_setting.gd")
const SpanSetting := preload("settings/span_setting.gd")
const TintSetting := preload("settings/tint_setting.gd")
const ToggleSetting := preload("settings/toggle_setting.gd")

## By the TerrainBrush property that each sets, in the dock's order. "control" is a script that
## extends settings/setting.gd, and says which further keys it reads. One that "picks" has an
## eyedropper, and "keys" are the actions of keys.gd that make it less and more.
const ALL: Dictionary[String, Dictionary] = {
	"shape":
	{
		"label": "Shape",
		"tip": "The brush's outline. A square follows the terrain's grid.",
		"control": ChoiceSetting,
		"default": TerrainBrush.SHAPE_CIRCLE,
		"choices":
		{
			"Circle": TerrainBrush.SHAPE_CIRCLE,
			"Square": TerrainBrush.SHAPE_SQUARE,
			"Diamond": TerrainBrush.SHAPE_DIAMOND,
			"Image": TerrainBrush.SHAPE_IMAGE,
		},
	},
	"radius":
	{
		"label": "Size",
		"keys": ["smaller", "larger"],
		"tip": "Metres from the brush's centre to its rim.",
		"control": NumberSetting,
		"default": 5.0,
		"range":
		{"min_value": 0.25, "max_value": 256, "step": 0.05, "exp_edit": true, "suffix": "m"},
	},
	"strength":
	{
		"label": "Strength",
		"keys": ["weaker", "stronger"],
		"tip": "How fast the brush works.",
		"control": NumberSetting,
		"default": 0.5,
		"range": {"min_value": 0.01, "max_value": 1, "step": 0.01},
	},
	"pressure_scales_radius":
	{
		"label": "Pen size",
		"tip": "A pen's pressure sets the size.",
		"control": ToggleSetting,
		"default": false,
		"icon": "Pen",
		"beside": "radius",
	},
	"pressure_scales_strength":
	{
		"label": "Pen strength",
		"tip": "A pen's pressure sets the strength.",
		"control": ToggleSetting,
		"default": true,
		"icon": "Pen",
		"beside": "strength",
	},
	"hardness":
	{
		"label": "Hardness",
		"tip": "The share of the brush that has full effect: the cursor's inner ring.",
		"control": NumberSetting,
		"default": 0.3,
		"range": {"min_value": 0, "max_value": 1, "step": 0.01},
	},
	"slope":
	{
		"label": "On slopes",
		"tip": "The brush leaves ground alone that is gentler or steeper.",
		"control": SpanSetting,
		"default": [0.0, 90.0],
		"range": {"min_value": 0, "max_value": 90, "step": 0.5, "suffix": "°"},
	},
	"color":
	{
		"label": "Color",
		"picks": true,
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
		"picks": true,
		"tip": "The global height to flatten to. The terrain's Sculpt Range limits the brush.",
		"control": NumberSetting,
		"default": 0.0,
		"range":
		{"min_value": -10000, "max_value": 10000, "step": 0.01, "hide_slider": true, "suffix": "m"},
	},
	"target_level":
	{
		"label": "Level",
		"picks": true,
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
	"double_steps":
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
		"tip": "Turn at random: each prop faces another way.",
		"control": ToggleSetting,
		"default": true,
		"icon": "Random turn",
		"beside": "scatter:scale",
	},
	"cliff_look":
	{
		"label": "Looks",
		"tip": "Change it under Cliff Styles in the Inspector.",
		"control": LookSetting,
		"default": 0,
	},
	"layer":
	{
		"label": "Layers",
		"picks": true,
		"tip": "Change it under Palette in the Inspector.",
		"control": LayerSetting,
		"default": 1,
	},
	"scatter:kinds":
	{
		"label": "Props",
		"picks": true,
		"tip": "Ctrl+click to choose several. Change it under Prop Palette in the Inspector.",
		"control": PropSetting,
		"default": [0],
	},
	"image_rotation":
	{
		"label": "Angle",
		"tip": "How far the image is turned.",
		"control": AngleSetting,
		"default": 0.0,
		"range": {"min_value": -180, "max_value": 180, "step": 0.5, "suffix": "°"},
	},
	"image_random_rotation":
	{
		"label": "Turn each dab",
		"tip": "Turns each dab by chance, so that a drag leaves no streaks.",
		"control": ToggleSetting,
		"default": true,
		"icon": "Random turn",
		"beside": "image_rotation",
	},
	"image":
	{
		"label": "Images",
		"tip": "The brighter, the stronger. A right click takes one of your own off this list.",
		"control": ImageSetting,
		"default": [],
	},
}
