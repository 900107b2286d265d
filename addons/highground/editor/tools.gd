@tool
## What the dock offers. A new tool is a row of GROUPS and an icon.

const SOFT: Array[String] = ["shape", "radius", "strength", "hardness"]
const STEPPED: Array[String] = ["shape", "radius"]
const PLACING: Array[String] = ["scatter:kinds", "scatter:scale", "scatter:random_turn"]
const STREWING: Array[String] = ["scatter:density", "scatter:spacing", "scatter:slope"]

## The tools that a terrain's Sculpt Range holds back.
const SCULPTING: Array[int] = [
	TerrainBrush.TOOL_HEIGHT_RAISE,
	TerrainBrush.TOOL_HEIGHT_LOWER,
	TerrainBrush.TOOL_HEIGHT_TARGET,
	TerrainBrush.TOOL_HEIGHT_NOISE,
]

## A tab and a row of buttons for each group. The tool "Raise" of "Height" has the icon
## height_raise.svg. A tool's "settings" are keys of ALL in settings.gd. A group with
## "on_grid" is offered for a CliffMap too, where a tool's "grid_tip" replaces its "tip". One with
## "shows_cells" has the overlay on a TileTerrain too.
const GROUPS: Array[Dictionary] = [
	{
		"name": "Height",
		"tip": "Hills and hollows within a cliff level.",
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
		"name": "Cliff",
		"tip": "Plateaus and pits, a level at a time.",
		"color": Color(1.0, 0.8, 0.3),
		"on_grid": true,
		"tools":
		[
			{
				"name": "Up",
				"tool": TerrainBrush.TOOL_CLIFF_UP,
				"tip": "Draws a plateau one level above where the stroke starts.",
				"settings": ["shape", "radius", "cliff_look", "cliff_parity"],
			},
			{
				"name": "Down",
				"tool": TerrainBrush.TOOL_CLIFF_DOWN,
				"tip": "Digs one level below where the stroke starts.",
				"settings": ["shape", "radius", "cliff_look", "cliff_parity"],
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
		"tip": "Ways up the cliffs.",
		"color": Color(1.0, 1.0, 0.45),
		"on_grid": true,
		"tools":
		[
			{
				"name": "Add",
				"tool": TerrainBrush.TOOL_RAMP_ADD,
				"tip": "Point at a cliff one level high. The ramp is as wide as the brush.",
				"grid_tip": "Makes ramps of the cells at the foot of a cliff one level high.",
				"settings": ["radius"],
			},
			{
				"name": "Remove",
				"tool": TerrainBrush.TOOL_RAMP_REMOVE,
				"tip": "Turns ramps back into cliffs.",
				"grid_tip": "Clears ramp flags. An orange ring is a flag that makes no ramp.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Water",
		"tip": "Lakes and rivers.",
		"color": Color(0.35, 0.65, 1.0),
		"tools":
		[
			{
				"name": "Shallow",
				"tool": TerrainBrush.TOOL_WATER_SHALLOW,
				"tip": "Digs water that can be waded. Its banks are where the stroke starts.",
				"settings": STEPPED,
			},
			{
				"name": "Deep",
				"tool": TerrainBrush.TOOL_WATER_DEEP,
				"tip": "Digs water that is too deep to wade.",
				"settings": STEPPED,
			},
			{
				"name": "Remove",
				"tool": TerrainBrush.TOOL_WATER_REMOVE,
				"tip": "Fills water in, up to its banks.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Tile",
		"tip": "Ground with crisp edges that follow the grid, such as roads.",
		"color": Color(1.0, 0.95, 0.7),
		"tools":
		[
			{
				"name": "Paint",
				"tool": TerrainBrush.TOOL_TILE_PAINT,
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
				"tip": "Takes the tiles off.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Texture",
		"tip": "Soft paint, which blends and lies over the tiles.",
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
		"name": "Color",
		"tip": "The colour map, which lies under the tiles and the soft paint.",
		"color": Color(0.6, 1.0, 0.75),
		"tools":
		[
			{
				"name": "Paint",
				"tool": TerrainBrush.TOOL_COLOR_PAINT,
				"tip": "Colours unpainted ground. Raise Tint layers to colour painted ground too.",
				"settings": ["shape", "radius", "strength", "hardness", "color", "color_map_tint"],
			},
			{
				"name": "Erase",
				"tool": TerrainBrush.TOOL_COLOR_ERASE,
				"tip": "Wears the colour off.",
				"settings": SOFT,
			},
		],
	},
	{
		"name": "Prop",
		"tip": "Trees, rocks and your own scenes.",
		"color": Color(0.9, 0.65, 1.0),
		"tools":
		[
			{
				"name": "Place",
				"tool": TerrainBrush.TOOL_PROP_PLACE,
				"tip": "Places one prop, which follows the pointer until you let go.",
				"settings": PLACING,
			},
			{
				"name": "Scatter",
				"tool": TerrainBrush.TOOL_PROP_SCATTER,
				"tip": "Strews props. Ctrl+click to mix several kinds.",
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
				"tip": "Removes props.",
				"settings": STEPPED,
			},
		],
	},
	{
		"name": "Hole",
		"tip": "Gaps in the ground, for caves and cellars.",
		"color": Color(1.0, 0.6, 0.45),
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
	{
		"name": "Block",
		"tip": "Cells where nothing may walk or be built.",
		"color": Color(1.0, 0.65, 0.75),
		"on_grid": true,
		"shows_cells": true,
		"tools":
		[
			{
				"name": "Add",
				"tool": TerrainBrush.TOOL_BLOCK_ADD,
				"tip": "Keeps units and buildings off cells. The red does not show in the game.",
				"settings": STEPPED,
			},
			{
				"name": "Remove",
				"tool": TerrainBrush.TOOL_BLOCK_REMOVE,
				"tip": "Opens blocked cells again.",
				"settings": STEPPED,
			},
		],
	},
]
