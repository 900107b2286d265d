@tool
## What the dock offers. A new tool is a row of GROUPS and an icon.

const SOFT: Array[String] = [
	"shape",
	"radius",
	"strength",
	"hardness",
	"slope",
	"pressure_scales_radius",
	"pressure_scales_strength",
]
## These take the place of "hardness" while the shape is an image.
const IMAGE: Array[String] = ["image", "image_rotation", "image_random_rotation"]
const STEPPED: Array[String] = ["shape", "radius"]
const FLATTENING: Array[String] = ["target_height"]
const ROUGHENING: Array[String] = ["noise_seed"]
const PAINTING: Array[String] = ["layer"]
const COLORING: Array[String] = ["color", "color_map_tint"]
const PLACING: Array[String] = ["scatter:kinds", "scatter:scale", "scatter:random_turn"]
const STREWING: Array[String] = ["scatter:density", "scatter:spacing", "scatter:slope"]

## The tools that a terrain's Sculpt Range holds back.
const SCULPTING: Array[int] = [
	TerrainBrush.TOOL_HEIGHT_RAISE,
	TerrainBrush.TOOL_HEIGHT_LOWER,
	TerrainBrush.TOOL_HEIGHT_TARGET,
	TerrainBrush.TOOL_HEIGHT_NOISE,
	TerrainBrush.TOOL_HEIGHT_SLOPE,
]

## A tab and a row of buttons for each group. The tool "Raise" of "Height" has the icon
## height_raise.svg. A tool's "settings" are keys of ALL in settings.gd. A group with
## "on_grid" is offered for a CliffMap too, where a tool's "grid_tip" replaces its "tip". One with
## "shows_cells" has the overlay on a TileTerrain too. "ctrl" and "shift" name the tool of the same
## group that holding that key swaps in.
const GROUPS: Array[Dictionary] = [
	{
		"name": "Height",
		"key": KEY_H,
		"tip": "Hills and hollows within a cliff level.",
		"color": Color(0.45, 0.85, 1.0),
		"shift": "Smooth",
		"tools":
		[
			{
				"name": "Raise",
				"tool": TerrainBrush.TOOL_HEIGHT_RAISE,
				"ctrl": "Lower",
				"tip": "Raises the ground for as long as you hold the button.",
				"settings": SOFT,
			},
			{
				"name": "Lower",
				"tool": TerrainBrush.TOOL_HEIGHT_LOWER,
				"ctrl": "Raise",
				"tip": "Lowers the ground for as long as you hold the button.",
				"settings": SOFT,
			},
			{
				"name": "Target",
				"tool": TerrainBrush.TOOL_HEIGHT_TARGET,
				"tip": "Flattens the ground to one height.",
				"settings": SOFT + FLATTENING,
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
				"settings": SOFT + ROUGHENING,
			},
			{
				"name": "Slope",
				"tool": TerrainBrush.TOOL_HEIGHT_SLOPE,
				"tip": "Drag from one place to another, to join them with an even slope.",
				"settings": ["radius", "hardness"],
			},
		],
	},
	{
		"name": "Cliff",
		"key": KEY_C,
		"tip": "Plateaus and pits, a level at a time.",
		"color": Color(1.0, 0.8, 0.3),
		"on_grid": true,
		"tools":
		[
			{
				"name": "Up",
				"tool": TerrainBrush.TOOL_CLIFF_UP,
				"ctrl": "Down",
				"tip": "Draws a plateau one level above where the stroke starts.",
				"settings": ["shape", "radius", "cliff_look", "double_steps"],
			},
			{
				"name": "Down",
				"tool": TerrainBrush.TOOL_CLIFF_DOWN,
				"ctrl": "Up",
				"tip": "Digs one level below where the stroke starts.",
				"settings": ["shape", "radius", "cliff_look", "double_steps"],
			},
			{
				"name": "Target",
				"tool": TerrainBrush.TOOL_CLIFF_TARGET,
				"tip": "Brings the ground to one cliff level, with terraces round it.",
				"grid_tip": "Sets cells to one level.",
				"settings": ["shape", "radius", "target_level", "cliff_look"],
			},
			{
				"name": "Smudge",
				"tool": TerrainBrush.TOOL_CLIFF_SMUDGE,
				"tip": "Drags along the level and look from where the stroke starts.",
				"settings": STEPPED,
			},
			{
				"name": "Erase",
				"tool": TerrainBrush.TOOL_CLIFF_ERASE,
				"tip": "Brings the ground back to level 0.",
				"grid_tip": "Brings cells back to level 0, and clears their ramp flags.",
				"settings": STEPPED,
			},
			{
				"name": "Look",
				"tool": TerrainBrush.TOOL_CLIFF_LOOK,
				"tip": "Gives cliffs another look, and changes no level.",
				"grid_tip": "Gives walls another look. Painted slopes on a terrain have none.",
				"settings": ["shape", "radius", "cliff_look"],
			},
		],
	},
	{
		"name": "Ramp",
		"key": KEY_A,
		"tip": "Ways up the cliffs.",
		"color": Color(1.0, 1.0, 0.45),
		"on_grid": true,
		"tools":
		[
			{
				"name": "Add",
				"tool": TerrainBrush.TOOL_RAMP_ADD,
				"ctrl": "Remove",
				"tip": "Point at a cliff one level high. The ramp is as wide as the brush.",
				"grid_tip": "Makes ramps of the cells at the foot of a cliff one level high.",
				"settings": ["radius"],
			},
			{
				"name": "Remove",
				"tool": TerrainBrush.TOOL_RAMP_REMOVE,
				"ctrl": "Add",
				"tip": "Turns ramps back into cliffs.",
				"grid_tip": "Clears ramp flags. An orange ring is a flag that makes no ramp.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Water",
		"key": KEY_L,
		"tip": "Lakes and rivers.",
		"color": Color(0.35, 0.65, 1.0),
		"tools":
		[
			{
				"name": "Shallow",
				"tool": TerrainBrush.TOOL_WATER_SHALLOW,
				"ctrl": "Remove",
				"tip": "Digs water that can be waded. Its banks need a ramp as a way in.",
				"settings": STEPPED,
			},
			{
				"name": "Deep",
				"tool": TerrainBrush.TOOL_WATER_DEEP,
				"ctrl": "Remove",
				"tip": "Digs water that is too deep to wade.",
				"settings": STEPPED,
			},
			{
				"name": "Remove",
				"tool": TerrainBrush.TOOL_WATER_REMOVE,
				"ctrl": "Shallow",
				"tip": "Fills water in, up to its banks.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Tile",
		"key": KEY_G,
		"tip": "Ground with crisp edges that follow the grid, such as roads.",
		"color": Color(1.0, 0.95, 0.7),
		"tools":
		[
			{
				"name": "Paint",
				"tool": TerrainBrush.TOOL_TILE_PAINT,
				"ctrl": "Erase",
				"tip": "Lays a layer as tiles, whose edges are found by themselves.",
				"settings": ["shape", "radius", "keep_tiles_over", "layer"],
			},
			{
				"name": "Smudge",
				"tool": TerrainBrush.TOOL_TILE_SMUDGE,
				"tip": "Drags along the tiles from where the stroke starts.",
				"settings": STEPPED,
			},
			{
				"name": "Erase",
				"tool": TerrainBrush.TOOL_TILE_ERASE,
				"ctrl": "Paint",
				"tip": "Takes the tiles off.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Texture",
		"key": KEY_S,
		"tip": "Soft paint, which blends and lies over the tiles.",
		"color": Color(1.0, 1.0, 1.0),
		"tools":
		[
			{
				"name": "Paint",
				"tool": TerrainBrush.TOOL_TEXTURE_PAINT,
				"ctrl": "Erase",
				"tip": "Paints a layer of the palette.",
				"settings": SOFT + PAINTING,
			},
			{
				"name": "Erase",
				"tool": TerrainBrush.TOOL_TEXTURE_ERASE,
				"ctrl": "Paint",
				"tip": "Wears the paint off.",
				"settings": SOFT,
			},
		],
	},
	{
		"name": "Color",
		"key": KEY_N,
		"tip": "The colour map, which lies under the tiles and the soft paint.",
		"color": Color(0.6, 1.0, 0.75),
		"tools":
		[
			{
				"name": "Paint",
				"tool": TerrainBrush.TOOL_COLOR_PAINT,
				"ctrl": "Erase",
				"tip": "Colours unpainted ground. Raise Tint layers to colour painted ground too.",
				"settings": SOFT + COLORING,
			},
			{
				"name": "Erase",
				"tool": TerrainBrush.TOOL_COLOR_ERASE,
				"ctrl": "Paint",
				"tip": "Wears the colour off.",
				"settings": SOFT,
			},
		],
	},
	{
		"name": "Prop",
		"key": KEY_D,
		"tip": "Trees, rocks and your own scenes.",
		"color": Color(0.9, 0.65, 1.0),
		"tools":
		[
			{
				"name": "Place",
				"tool": TerrainBrush.TOOL_PROP_PLACE,
				"ctrl": "Erase",
				"tip": "Places one prop, which follows the pointer until you let go.",
				"settings": PLACING,
			},
			{
				"name": "Scatter",
				"tool": TerrainBrush.TOOL_PROP_SCATTER,
				"ctrl": "Erase",
				"tip": "Strews props. Ctrl+click thumbnails to mix kinds.",
				"settings": STEPPED + PLACING + STREWING,
			},
			{
				"name": "Move",
				"tool": TerrainBrush.TOOL_PROP_MOVE,
				"tip": "Drags the nearest prop within the brush.",
				"settings": ["radius"],
			},
			{
				"name": "Erase",
				"tool": TerrainBrush.TOOL_PROP_ERASE,
				"ctrl": "Scatter",
				"tip": "Removes props.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Hole",
		"key": KEY_J,
		"tip": "Gaps in the ground, for caves and cellars.",
		"color": Color(1.0, 0.6, 0.45),
		"tools":
		[
			{
				"name": "Cut",
				"tool": TerrainBrush.TOOL_HOLE_CUT,
				"ctrl": "Fill",
				"tip": "Cuts cells out of the ground and its collider.",
				"settings": STEPPED,
			},
			{
				"name": "Fill",
				"tool": TerrainBrush.TOOL_HOLE_FILL,
				"ctrl": "Cut",
				"tip": "Closes holes. The ground comes back as it was.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Block",
		"key": KEY_B,
		"tip": "Cells where nothing may walk or be built.",
		"color": Color(1.0, 0.65, 0.75),
		"on_grid": true,
		"shows_cells": true,
		"tools":
		[
			{
				"name": "Add",
				"tool": TerrainBrush.TOOL_BLOCK_ADD,
				"ctrl": "Remove",
				"tip": "Keeps units and buildings off cells. The red does not show in the game.",
				"settings": STEPPED,
			},
			{
				"name": "Remove",
				"tool": TerrainBrush.TOOL_BLOCK_REMOVE,
				"ctrl": "Add",
				"tip": "Opens blocked cells again.",
				"settings": STEPPED,
			},
		],
	},
]
