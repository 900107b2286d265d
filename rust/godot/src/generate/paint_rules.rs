use godot::prelude::*;
use highground_core::Result;
use highground_core::generate::{Band, PaintRules};
use highground_core::map::Layer;

use crate::setters::{layer_or_none, setters};

/// Which layers `TileTerrain.paint_auto` lays where.
///
/// The base goes down first, then low ground, high ground and slopes, each over the last. A layer of -1 turns its rule off. A rule's layer fades in between its `from` and its `to`, which may be in either order.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TerrainPaintRules {
    base: Base<Resource>,

    /// Replaces all soft paint, and covers the ground tiles. With -1 the other rules paint over what is there.
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = index(PaintRules::default().base))]
    base_layer: i64,
    /// The layer for steep ground, or -1. A cliff's wall is no slope of the ground beside it.
    #[export_group(name = "Slope", prefix = "slope_")]
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = index(PaintRules::default().slope.layer))]
    slope_layer: i64,
    /// The slope, in degrees, at which `slope_layer` starts to show.
    #[export(range = (0.0, 90.0, 0.5, degrees))]
    #[var(set)]
    #[init(val = PaintRules::default().slope.from)]
    slope_from: f64,
    /// The slope, in degrees, from which it covers the ground.
    #[export(range = (0.0, 90.0, 0.5, degrees))]
    #[var(set)]
    #[init(val = PaintRules::default().slope.to)]
    slope_to: f64,
    /// The layer for high ground, or -1.
    #[export_group(name = "Height", prefix = "height_")]
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = index(PaintRules::default().height.layer))]
    height_layer: i64,
    /// The global height above which `height_layer` starts to show.
    #[export(range = (-100.0, 100.0, 0.1, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = PaintRules::default().height.from)]
    height_from: f64,
    /// The global height above which it covers the ground.
    #[export(range = (-100.0, 100.0, 0.1, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = PaintRules::default().height.to)]
    height_to: f64,
    /// The layer for low ground, or -1.
    #[export_group(name = "Low", prefix = "low_")]
    #[export(range = (-1.0, 15.0, 1.0))]
    #[var(set)]
    #[init(val = index(PaintRules::default().low.layer))]
    low_layer: i64,
    /// The global height below which `low_layer` starts to show.
    #[export(range = (-100.0, 100.0, 0.1, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = PaintRules::default().low.from)]
    low_from: f64,
    /// The global height below which it covers the ground.
    #[export(range = (-100.0, 100.0, 0.1, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = PaintRules::default().low.to)]
    low_to: f64,
    /// From 0 for even fades that follow the contours, to 1 for crisp and ragged borders. They stay between each rule's `from` and `to`.
    #[export_group(name = "Border", prefix = "border_")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = PaintRules::default().border_noise)]
    border_noise: f64,
    /// About the distance from one of a ragged border's bays to the next.
    #[export(range = (0.5, 100.0, 0.1, or_greater, or_less, exp, suffix = "m"))]
    #[var(set)]
    #[init(val = PaintRules::default().border_size)]
    border_size: f64,
    /// Chooses the noise in the borders.
    #[export]
    #[var(set)]
    border_seed: i64,
}

setters! { TerrainPaintRules;
    set_base_layer(base_layer: i64) => layer_or_none("base_layer", base_layer);
    set_slope_layer(slope_layer: i64) => layer_or_none("slope_layer", slope_layer);
    set_slope_from(slope_from: f64) => checked(slope_from, |it| &mut it.slope.from);
    set_slope_to(slope_to: f64) => checked(slope_to, |it| &mut it.slope.to);
    set_height_layer(height_layer: i64) => layer_or_none("height_layer", height_layer);
    set_height_from(height_from: f64) => checked(height_from, |it| &mut it.height.from);
    set_height_to(height_to: f64) => checked(height_to, |it| &mut it.height.to);
    set_low_layer(low_layer: i64) => layer_or_none("low_layer", low_layer);
    set_low_from(low_from: f64) => checked(low_from, |it| &mut it.low.from);
    set_low_to(low_to: f64) => checked(low_to, |it| &mut it.low.to);
    set_border_noise(border_noise: f64) => checked(border_noise, |it| &mut it.border_noise);
    set_border_size(border_size: f64) => checked(border_size, |it| &mut it.border_size);
    set_border_seed(border_seed: i64) => Ok(border_seed);
}

impl TerrainPaintRules {
    pub fn rules(&self) -> PaintRules {
        let band = |layer, from, to| Band { layer: Layer::new(layer).ok(), from, to };
        PaintRules {
            base: Layer::new(self.base_layer).ok(),
            low: band(self.low_layer, self.low_from, self.low_to),
            height: band(self.height_layer, self.height_from, self.height_to),
            slope: band(self.slope_layer, self.slope_from, self.slope_to),
            border_noise: self.border_noise,
            border_size: self.border_size,
            seed: self.border_seed as u64,
        }
    }

    fn changed(&mut self) {
        self.base_mut().emit_changed();
    }
}

fn index(layer: Option<Layer>) -> i64 {
    layer.map_or(-1, |layer| layer.index() as i64)
}

/// Passes `value` on if the core takes it for that rule.
fn checked(value: f64, rule: fn(&mut PaintRules) -> &mut f64) -> Result<f64> {
    let mut rules = PaintRules::default();
    *rule(&mut rules) = value;
    rules.checked().map(|_| value)
}
