@tool
## What the dock offers. A new tool is a row of GROUPS and an icon.

const NumberSetting := preload("settings/number_setting.gd")
const ChoiceSetting := preload("settings/choice_setting.gd")
const LayerSetting := preload("settings/layer_setting.gd")

const SOFT: Array[String] = ["shape", "radius", "strength", "hardness"]
const STEPPED: Array[String] = ["shape", "radius"]

## A row of buttons for each group. The tool "Raise" of "Height" has the icon height_raise.svg.
## A tool's "settings" are keys of SETTINGS.
const GROUPS: Array[Dictionary] = [
	{
		"name": "Height",
		"color": Color(0.45, 0.85, 1.0),
		"tools":
		[
			{
				"name": "Raise",
				"tool": TerrainBrush.TOOL_HEIGHT_RAISE,
				"tip": "Raises the ground for as long as you hold the button.",
				"settings": SOFT,
			},
			{
				"name": "Lower",
				"tool": TerrainBrush.TOOL_HEIGHT_LOWER,
				"tip": "Lowers the ground for as long as you hold the button.",
				"settings": SOFT,
			},
			{
				"name": "Target",
				"tool": TerrainBrush.TOOL_HEIGHT_TARGET,
				"tip": "Flattens the ground to one height.",
				"settings": ["shape", "radius", "strength", "hardness", "target_height"],
			},
			{
				"name": "Smooth",
				"tool": TerrainBrush.TOOL_HEIGHT_SMOOTH,
				"tip": "Evens out bumps. Cliffs stay sharp.",
				"settings": SOFT,
			},
			{
				"name": "Noise",
				"tool": TerrainBrush.TOOL_HEIGHT_NOISE,
				"tip": "Roughens the ground. A larger brush makes larger bumps.",
				"settings": ["shape", "radius", "strength", "hardness", "noise_seed"],
			},
		],
	},
	{
		"name": "Texture",
		"color": Color(1.0, 1.0, 1.0),
		"tools":
		[
			{
				"name": "Paint",
				"tool": TerrainBrush.TOOL_TEXTURE_PAINT,
				"tip": "Paints a layer of the palette.",
				"settings": ["shape", "radius", "strength", "hardness", "layer"],
			},
			{
				"name": "Erase",
				"tool": TerrainBrush.TOOL_TEXTURE_ERASE,
				"tip": "Wears the paint off.",
				"settings": SOFT,
			},
		],
	},
	{
		"name": "Cliff",
		"color": Color(1.0, 0.8, 0.3),
		"tools":
		[
			{
				"name": "Up",
				"tool": TerrainBrush.TOOL_CLIFF_UP,
				"tip": "Draws a plateau one level above where the stroke starts.",
				"settings": STEPPED,
			},
			{
				"name": "Down",
				"tool": TerrainBrush.TOOL_CLIFF_DOWN,
				"tip": "Digs one level below where the stroke starts.",
				"settings": STEPPED,
			},
			{
				"name": "Target",
				"tool": TerrainBrush.TOOL_CLIFF_TARGET,
				"tip": "Brings the ground to one cliff level.",
				"settings": ["shape", "radius", "target_level"],
			},
		],
	},
	{
		"name": "Hole",
		"color": Color(1.0, 0.45, 0.45),
		"tools":
		[
			{
				"name": "Cut",
				"tool": TerrainBrush.TOOL_HOLE_CUT,
				"tip": "Cuts cells out of the ground and its collider.",
				"settings": STEPPED,
			},
			{
				"name": "Fill",
				"tool": TerrainBrush.TOOL_HOLE_FILL,
				"tip": "Closes holes. The ground comes back as it was.",
				"settings": STEPPED,
			},
		],
	},
]

## By the TerrainBrush property that each sets, in the dock's order. "control" is a script that
## extends settings/setting.gd, and says which further keys it reads.
const SETTINGS: Dictionary[String, Dictionary] = {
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
		"control": NumberSetting,
		"default": 1,
		"range": {"min_value": -999, "max_value": 999, "editing_integer": true},
	},
	"noise_seed":
	{
		"label": "Seed",
		"tip": "Chooses the pattern of bumps.",
		"control": NumberSetting,
		"default": 0,
		"range": {"min_value": 0, "max_value": 9999, "editing_integer": true},
	},
	"layer":
	{
		"label": "Layer",
		"tip": "Layers are added and changed under Palette in the Inspector.",
		"control": LayerSetting,
		"default": 1,
	},
}
