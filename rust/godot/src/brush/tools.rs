//! The numbers of the tools and the shapes.

use godot::prelude::*;

use super::TerrainBrush;

#[godot_api(secondary)]
impl TerrainBrush {
    /// Raises the ground for as long as it is held.
    #[constant]
    const TOOL_HEIGHT_RAISE: i64 = 0;
    /// Lowers the ground for as long as it is held.
    #[constant]
    const TOOL_HEIGHT_LOWER: i64 = 1;
    /// Brings the ground towards `target_height`.
    #[constant]
    const TOOL_HEIGHT_TARGET: i64 = 2;
    /// Evens out the sculpted ground, and leaves cliffs sharp.
    #[constant]
    const TOOL_HEIGHT_SMOOTH: i64 = 3;
    /// Adds bumps about half the radius across.
    #[constant]
    const TOOL_HEIGHT_NOISE: i64 = 4;
    /// Paints `layer`.
    #[constant]
    const TOOL_TEXTURE_PAINT: i64 = 5;
    /// Wears the paint off.
    #[constant]
    const TOOL_TEXTURE_ERASE: i64 = 6;
    /// Sets the cliff level one above that where the stroke began.
    #[constant]
    const TOOL_CLIFF_UP: i64 = 7;
    /// Sets the cliff level one below that where the stroke began.
    #[constant]
    const TOOL_CLIFF_DOWN: i64 = 8;
    /// Sets the cliff level `target_level`.
    #[constant]
    const TOOL_CLIFF_TARGET: i64 = 9;
    /// Cuts holes.
    #[constant]
    const TOOL_HOLE_CUT: i64 = 10;
    /// Closes holes.
    #[constant]
    const TOOL_HOLE_FILL: i64 = 11;
    /// Drags along the cliff level and look from where the stroke began.
    #[constant]
    const TOOL_CLIFF_SMUDGE: i64 = 12;
    /// Sets the cliff level 0. On a `CliffMap` it clears ramp flags too.
    #[constant]
    const TOOL_CLIFF_ERASE: i64 = 13;
    /// Gives cliffs `cliff_look`, and changes no level.
    #[constant]
    const TOOL_CLIFF_LOOK: i64 = 14;
    /// Makes a ramp over the nearest cliff, as wide as the brush; on a `CliffMap`, of each cell under the brush that can be one. `get_problem` says why if none fits.
    #[constant]
    const TOOL_RAMP_ADD: i64 = 15;
    /// Turns ramps back into cliffs.
    #[constant]
    const TOOL_RAMP_REMOVE: i64 = 16;
    /// Digs water that can be waded, with banks on the level where the stroke began.
    #[constant]
    const TOOL_WATER_SHALLOW: i64 = 17;
    /// Digs water that is a level deeper.
    #[constant]
    const TOOL_WATER_DEEP: i64 = 18;
    /// Fills water in, up to its banks.
    #[constant]
    const TOOL_WATER_REMOVE: i64 = 19;
    /// Lays `layer` as a ground tile.
    #[constant]
    const TOOL_TILE_PAINT: i64 = 20;
    /// Drags along the tiles from where the stroke began.
    #[constant]
    const TOOL_TILE_SMUDGE: i64 = 21;
    /// Takes the tiles off.
    #[constant]
    const TOOL_TILE_ERASE: i64 = 22;
    /// Places one prop from `scatter`, which follows the pointer until the stroke ends.
    #[constant]
    const TOOL_PROP_PLACE: i64 = 23;
    /// Strews props as `scatter` says.
    #[constant]
    const TOOL_PROP_SCATTER: i64 = 24;
    /// Drags the nearest prop within `radius`.
    #[constant]
    const TOOL_PROP_MOVE: i64 = 25;
    /// Removes props.
    #[constant]
    const TOOL_PROP_ERASE: i64 = 26;
    /// Blocks cells, so that nothing walks or is built on them.
    #[constant]
    const TOOL_BLOCK_ADD: i64 = 27;
    /// Opens blocked cells.
    #[constant]
    const TOOL_BLOCK_REMOVE: i64 = 28;
    /// Paints `color` on the colour map, under the layers. See `TileTerrain.color_map_tint`.
    #[constant]
    const TOOL_COLOR_PAINT: i64 = 29;
    /// Wears the colour map off.
    #[constant]
    const TOOL_COLOR_ERASE: i64 = 30;
    /// Lays an even slope, twice `radius` wide, from the ground where the stroke began to the ground where the brush is. It follows the brush until the stroke ends, and ignores `shape` and `strength`.
    #[constant]
    const TOOL_HEIGHT_SLOPE: i64 = 31;
    /// A round brush.
    #[constant]
    const SHAPE_CIRCLE: i64 = 0;
    /// A square brush, along the terrain's grid.
    #[constant]
    const SHAPE_SQUARE: i64 = 1;
    /// A square brush that stands on its corner, for cliffs that run diagonally.
    #[constant]
    const SHAPE_DIAMOND: i64 = 2;
    /// A brush in the shape of `image`. It ignores `hardness`.
    #[constant]
    const SHAPE_IMAGE: i64 = 3;
}
