mod dragging;
mod overlay;
mod subject;
mod symmetry;
mod tools;

use std::sync::Arc;

use godot::classes::Image;
use godot::prelude::*;
use highground_core::brush::{Brush, Symmetry, Theme, Tip, Tool};
use highground_core::error::within;
use highground_core::map::{self, Layer};

use crate::building::DEFAULT_MAX_SLOPE;
use crate::convert::{choice, optional, rgba, to_color};
use crate::generate::height_image;
use crate::prop::TerrainScatter;
use crate::report::{assign, attempt};
use dragging::Drag;
use overlay::Overlay;
use subject::Subject;

/// The brush that the editor paints a `TileTerrain` or a `CliffMap` with. A running game can use it too.
///
/// Find the ground under the pointer with `pick`, then call `begin_stroke`, `continue_stroke` every frame, and `end_stroke`, which returns the step to undo. `radius`, `strength`, `hardness` and `pressure` may change during a stroke; the other properties count from the next one.
///
/// A `CliffMap` takes the cliff, ramp and block tools. There they change the cells whose centres are under the brush, and levels stay between 0 and `CliffGrid.max_level`.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct TerrainBrush {
    /// Its target height is global here.
    brush: Brush,
    drag: Option<Drag>,
    overlay: Option<Overlay>,
    #[init(val = Theme::None)]
    theme: Theme,

    /// What the brush does, as one of the `TOOL_` constants.
    #[var(get, set)]
    tool: PhantomVar<i64>,
    /// The brush's outline, as one of the `SHAPE_` constants.
    #[var(get, set)]
    shape: PhantomVar<i64>,
    /// The picture that `SHAPE_IMAGE` paints with. It spans twice `radius`, with its top to the north. A pixel's effect is its red times its alpha, and tools with no `strength` work where that is a half or more. It is read when it is assigned.
    #[var(set)]
    image: Option<Gd<Image>>,
    /// How far `image` is turned about Y, in radians.
    #[var(get, set)]
    image_rotation: PhantomVar<f64>,
    /// If `true`, each dab turns `image` further by chance, so that a drag leaves no streaks.
    #[var(get, set)]
    image_random_rotation: PhantomVar<bool>,
    /// The copies that every tool makes about the middle of the map, as one of the `SYMMETRY_` constants. A map that has this symmetry keeps it, also where the copies overlap. Those with a diagonal or a quarter turn need a square map.
    #[var(get, set)]
    symmetry: PhantomVar<i64>,
    /// How hard a pen is pressed, from 0 to 1. Leave it at 1 for a mouse.
    #[var(get, set)]
    pressure: PhantomVar<f64>,
    /// If `true`, `pressure` multiplies `strength`.
    #[var(get, set)]
    pressure_scales_strength: PhantomVar<bool>,
    /// If `true`, `pressure` multiplies `radius`.
    #[var(get, set)]
    pressure_scales_radius: PhantomVar<bool>,
    /// The height, texture and colour tools leave ground alone that was gentler than this many degrees when the stroke began. Their effect fades over 3 degrees more.
    #[var(get, set)]
    min_slope: PhantomVar<f64>,
    /// The height, texture and colour tools leave ground alone that was steeper than this many degrees when the stroke began. Their effect fades over 3 degrees more.
    #[var(get, set)]
    max_slope: PhantomVar<f64>,
    /// What `show_overlay` tints the ground by, as one of the `OVERLAY_` constants.
    #[var(get, set)]
    overlay_mode: PhantomVar<i64>,
    /// If `true`, `show_overlay` draws the lines between cells all over, not only round the brush.
    #[var]
    overlay_grid: bool,
    /// The steepest ground that `OVERLAY_BUILDABLE` allows, in degrees.
    #[var(set)]
    #[init(val = DEFAULT_MAX_SLOPE)]
    overlay_max_slope: f64,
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
    /// Chooses the pattern of `TOOL_HEIGHT_NOISE`, and the turns of `image_random_rotation`.
    #[var(get, set)]
    noise_seed: PhantomVar<i64>,
    /// The look that the cliff tools give, as an index into the terrain's `cliff_styles`. At -1 cliffs keep theirs.
    #[var(get, set)]
    cliff_look: PhantomVar<i64>,
    /// If `true`, `TOOL_CLIFF_UP` goes two levels up from an even level, and `TOOL_CLIFF_DOWN` two down from an odd one.
    #[var]
    double_steps: bool,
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
        constant_for(self.brush.tip, &Tip::ALL)
    }

    #[func]
    fn set_shape(&mut self, shape: i64) {
        assign("TerrainBrush.shape", &mut self.brush.tip, choice("shape", shape, &Tip::ALL));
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

    #[func]
    fn set_image(&mut self, image: Option<Gd<Image>>) {
        if let Some(pixels) = attempt("TerrainBrush.image", || image.clone().map(height_image).transpose()) {
            (self.image, self.brush.stencil.image) = (image, pixels.map(Arc::new));
        }
    }

    #[func]
    fn get_image_rotation(&self) -> f64 {
        self.brush.stencil.turn
    }

    #[func]
    fn set_image_rotation(&mut self, radians: f64) {
        assign(
            "TerrainBrush.image_rotation",
            &mut self.brush.stencil.turn,
            within("image_rotation", radians, -1e6..=1e6),
        );
    }

    #[func]
    fn get_image_random_rotation(&self) -> bool {
        self.brush.stencil.spins
    }

    #[func]
    fn set_image_random_rotation(&mut self, enabled: bool) {
        self.brush.stencil.spins = enabled;
    }

    #[func]
    fn get_pressure(&self) -> f64 {
        self.brush.pen.pressure
    }

    #[func]
    fn set_pressure(&mut self, pressure: f64) {
        assign(
            "TerrainBrush.pressure",
            &mut self.brush.pen.pressure,
            within("pressure", pressure, 0.0..=1.0),
        );
    }

    #[func]
    fn get_pressure_scales_strength(&self) -> bool {
        self.brush.pen.scales_strength
    }

    #[func]
    fn set_pressure_scales_strength(&mut self, enabled: bool) {
        self.brush.pen.scales_strength = enabled;
    }

    #[func]
    fn get_pressure_scales_radius(&self) -> bool {
        self.brush.pen.scales_radius
    }

    #[func]
    fn set_pressure_scales_radius(&mut self, enabled: bool) {
        self.brush.pen.scales_radius = enabled;
    }

    #[func]
    fn get_min_slope(&self) -> f64 {
        self.brush.slopes[0]
    }

    #[func]
    fn set_min_slope(&mut self, degrees: f64) {
        assign("TerrainBrush.min_slope", &mut self.brush.slopes[0], within("min_slope", degrees, 0.0..=90.0));
    }

    #[func]
    fn get_max_slope(&self) -> f64 {
        self.brush.slopes[1]
    }

    #[func]
    fn set_max_slope(&mut self, degrees: f64) {
        assign("TerrainBrush.max_slope", &mut self.brush.slopes[1], within("max_slope", degrees, 0.0..=90.0));
    }

    #[func]
    fn get_symmetry(&self) -> i64 {
        constant_for(self.brush.symmetry, &Symmetry::ALL)
    }

    #[func]
    fn set_symmetry(&mut self, symmetry: i64) {
        assign(
            "TerrainBrush.symmetry",
            &mut self.brush.symmetry,
            choice("symmetry", symmetry, &Symmetry::ALL),
        );
    }

    #[func]
    fn get_overlay_mode(&self) -> i64 {
        constant_for(self.theme, &Theme::ALL)
    }

    #[func]
    fn set_overlay_mode(&mut self, mode: i64) {
        assign("TerrainBrush.overlay_mode", &mut self.theme, choice("overlay_mode", mode, &Theme::ALL));
    }

    #[func]
    fn set_overlay_max_slope(&mut self, degrees: f64) {
        let degrees = within("overlay_max_slope", degrees, 0.0..=90.0);
        assign("TerrainBrush.overlay_max_slope", &mut self.overlay_max_slope, degrees);
    }
}

fn constant_for<T: PartialEq>(item: T, items: &[T]) -> i64 {
    items.iter().take_while(|other| **other != item).count() as i64
}
