mod dragging;
mod overlay;
mod subject;

use godot::prelude::*;
use highground_core::brush::{Brush, Tip, Tool};
use highground_core::error::within;
use highground_core::map::{self, Layer};

use crate::convert::{choice, optional, rgba, to_color};
use crate::prop::TerrainScatter;
use crate::report::assign;
use dragging::Drag;
use overlay::Overlay;
use subject::Subject;

/// In the order of the `SHAPE_` constants.
const TIPS: [Tip; 2] = [Tip::Circle, Tip::Square];

/// The brush that the editor paints a `TileTerrain` or a `CliffMap` with. A running game can use it too.
///
/// Find the ground under the pointer with `pick`, then call `begin_stroke`, `continue_stroke` every frame, and `end_stroke`, which returns the step to undo. `radius`, `strength` and `hardness` may change during a stroke; the other properties count from the next one.
///
/// A `CliffMap` takes the cliff, ramp and block tools. There they change the cells whose centres are under the brush, and levels stay between 0 and `CliffGrid.max_level`.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct TerrainBrush {
    /// Its target height is global here.
    brush: Brush,
    drag: Option<Drag>,
    overlay: Option<Overlay>,

    /// What the brush does, as one of the `TOOL_` constants.
    #[var(get, set)]
    tool: PhantomVar<i64>,
    /// The brush's outline, as one of the `SHAPE_` constants.
    #[var(get, set)]
    shape: PhantomVar<i64>,
    /// Metres from the centre to the rim. However small it is, the brush still reaches the nearest sample, cell or texel.
    #[var(get, set)]
    radius: PhantomVar<f64>,
    /// How fast the height, texture and colour tools work, from 0 to 1.
    #[var(get, set)]
    strength: PhantomVar<f64>,
    /// The share of the radius, from 0 to 1, in which the height, texture and colour tools have full effect.
    #[var(get, set)]
    hardness: PhantomVar<f64>,
    /// The palette layer that `TOOL_TEXTURE_PAINT` and `TOOL_TILE_PAINT` paint, from 0 to 15.
    #[var(get, set)]
    layer: PhantomVar<i64>,
    /// What `TOOL_COLOR_PAINT` paints. Its alpha multiplies `strength`.
    #[var(get, set)]
    color: PhantomVar<Color>,
    /// The global height that `TOOL_HEIGHT_TARGET` brings the ground to.
    #[var(get, set)]
    target_height: PhantomVar<f64>,
    /// The cliff level that `TOOL_CLIFF_TARGET` sets.
    #[var(get, set)]
    target_level: PhantomVar<i64>,
    /// Chooses the pattern of `TOOL_HEIGHT_NOISE`.
    #[var(get, set)]
    noise_seed: PhantomVar<i64>,
    /// The look that the cliff tools give, as an index into the terrain's `cliff_styles`. At -1 cliffs keep theirs.
    #[var(get, set)]
    cliff_look: PhantomVar<i64>,
    /// If `true`, `TOOL_CLIFF_UP` goes two levels up from an even level, and `TOOL_CLIFF_DOWN` two down from an odd one.
    #[var]
    cliff_parity: bool,
    /// If `true`, `TOOL_TILE_PAINT` goes under soft paint and the tiles of lower layers, instead of clearing them.
    #[var]
    keep_tiles_over: bool,
    /// What `TOOL_PROP_PLACE` and `TOOL_PROP_SCATTER` place, and how.
    #[var]
    #[init(val = Some(TerrainScatter::new_gd()))]
    scatter: Option<Gd<TerrainScatter>>,
}

#[godot_api]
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
    /// A round brush.
    #[constant]
    const SHAPE_CIRCLE: i64 = 0;
    /// A square brush, along the terrain's grid.
    #[constant]
    const SHAPE_SQUARE: i64 = 1;

    #[func]
    fn get_tool(&self) -> i64 {
        constant_for(self.brush.tool, &Tool::ALL)
    }

    #[func]
    fn set_tool(&mut self, tool: i64) {
        assign("TerrainBrush.tool", &mut self.brush.tool, choice("tool", tool, &Tool::ALL));
    }

    #[func]
    fn get_shape(&self) -> i64 {
        constant_for(self.brush.tip, &TIPS)
    }

    #[func]
    fn set_shape(&mut self, shape: i64) {
        assign("TerrainBrush.shape", &mut self.brush.tip, choice("shape", shape, &TIPS));
    }

    #[func]
    fn get_radius(&self) -> f64 {
        self.brush.radius
    }

    #[func]
    fn set_radius(&mut self, metres: f64) {
        assign("TerrainBrush.radius", &mut self.brush.radius, within("radius", metres, 0.0..=100_000.0));
    }

    #[func]
    fn get_strength(&self) -> f64 {
        self.brush.strength
    }

    #[func]
    fn set_strength(&mut self, strength: f64) {
        assign("TerrainBrush.strength", &mut self.brush.strength, within("strength", strength, 0.0..=1.0));
    }

    #[func]
    fn get_hardness(&self) -> f64 {
        self.brush.hardness
    }

    #[func]
    fn set_hardness(&mut self, hardness: f64) {
        assign("TerrainBrush.hardness", &mut self.brush.hardness, within("hardness", hardness, 0.0..=1.0));
    }

    #[func]
    fn get_layer(&self) -> i64 {
        self.brush.layer.index() as i64
    }

    #[func]
    fn set_layer(&mut self, layer: i64) {
        assign("TerrainBrush.layer", &mut self.brush.layer, Layer::new(layer));
    }

    #[func]
    fn get_color(&self) -> Color {
        to_color(self.brush.color)
    }

    #[func]
    fn set_color(&mut self, color: Color) {
        assign("TerrainBrush.color", &mut self.brush.color, rgba("color", color));
    }

    #[func]
    fn get_target_height(&self) -> f64 {
        self.brush.target_height
    }

    #[func]
    fn set_target_height(&mut self, height: f64) {
        assign(
            "TerrainBrush.target_height",
            &mut self.brush.target_height,
            map::height("target_height", height),
        );
    }

    #[func]
    fn get_target_level(&self) -> i64 {
        self.brush.target_level.into()
    }

    #[func]
    fn set_target_level(&mut self, level: i64) {
        assign("TerrainBrush.target_level", &mut self.brush.target_level, map::level(level));
    }

    #[func]
    fn get_cliff_look(&self) -> i64 {
        self.brush.look.map_or(-1, i64::from)
    }

    #[func]
    fn set_cliff_look(&mut self, look: i64) {
        assign("TerrainBrush.cliff_look", &mut self.brush.look, optional(look, map::look));
    }

    #[func]
    fn get_noise_seed(&self) -> i64 {
        self.brush.seed as i64
    }

    #[func]
    fn set_noise_seed(&mut self, seed: i64) {
        self.brush.seed = seed as u64;
    }
}

fn constant_for<T: PartialEq>(item: T, items: &[T]) -> i64 {
    items.iter().take_while(|other| **other != item).count() as i64
}
