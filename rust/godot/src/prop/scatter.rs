use godot::prelude::*;
use highground_core::error::within;
use highground_core::map::SCALE_RANGE;
use highground_core::props::Scatter;

use crate::setters::setters;

/// How `TileTerrain.scatter_props` and the prop brushes choose and place props.
///
/// The places follow from `seed` and the map alone, so scattering over the same ground twice adds nothing.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TerrainScatter {
    base: Base<Resource>,

    /// Entries of the prop palette, of which one is drawn for each prop. List one twice to double its chance.
    #[export]
    #[var(set)]
    #[init(val = [0].into())]
    kinds: PackedInt32Array,
    /// Props to 100 square metres, before `spacing` and the filters take some away.
    #[export(range = (0.1, 200.0, 0.1, or_greater, or_less, exp))]
    #[var(set)]
    #[init(val = Scatter::default().density)]
    density: f64,
    /// The least distance to any other prop. A prop's own `radius` stays clear too.
    #[export(range = (0.0, 16.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = Scatter::default().spacing)]
    spacing: f64,
    /// The smallest scale, from 0.01 to 8.
    #[export(range = (0.01, 8.0, 0.01))]
    #[var(set)]
    #[init(val = Scatter::default().scales[0])]
    min_scale: f64,
    /// The largest scale, from `min_scale` to 8.
    #[export(range = (0.01, 8.0, 0.01))]
    #[var(set)]
    #[init(val = Scatter::default().scales[1])]
    max_scale: f64,
    /// If `true`, each prop is turned at random.
    #[export]
    #[var(set)]
    #[init(val = true)]
    random_turn: bool,
    /// Gentler ground than this many degrees stays clear.
    #[export(range = (0.0, 90.0, 0.5, degrees))]
    #[var(set)]
    min_slope: f64,
    /// Steeper ground than this many degrees stays clear. Cliffs, ramps and holes always do.
    #[export(range = (0.0, 90.0, 0.5, degrees))]
    #[var(set)]
    #[init(val = Scatter::default().slopes[1])]
    max_slope: f64,
    /// If `true`, ground under water stays clear.
    #[export]
    #[var(set)]
    #[init(val = true)]
    avoid_water: bool,
    /// Ground on which one of these palette layers shows most stays clear, such as roads.
    #[export]
    #[var(set)]
    avoid_layers: PackedInt32Array,
    /// Chooses the places.
    #[export]
    #[var(set)]
    seed: i64,
}

setters! { TerrainScatter;
    set_kinds(kinds: PackedInt32Array) => Ok(kinds);
    set_density(density: f64) => within("density", density, 0.001..=10_000.0);
    set_spacing(spacing: f64) => within("spacing", spacing, 0.0..=1000.0);
    set_min_scale(min_scale: f64) => within("min_scale", min_scale as f32, SCALE_RANGE).map(|_| min_scale);
    set_max_scale(max_scale: f64) => within("max_scale", max_scale as f32, SCALE_RANGE).map(|_| max_scale);
    set_random_turn(random_turn: bool) => Ok(random_turn);
    set_min_slope(min_slope: f64) => within("min_slope", min_slope, 0.0..=90.0);
    set_max_slope(max_slope: f64) => within("max_slope", max_slope, 0.0..=90.0);
    set_avoid_water(avoid_water: bool) => Ok(avoid_water);
    set_avoid_layers(avoid_layers: PackedInt32Array) => Ok(avoid_layers);
    set_seed(seed: i64) => Ok(seed);
}

impl TerrainScatter {
    pub fn rules(&self) -> Scatter {
        Scatter {
            kinds: self.kinds.as_slice().iter().map(|&kind| kind.into()).collect(),
            density: self.density,
            spacing: self.spacing,
            scales: [self.min_scale, self.max_scale],
            turns: self.random_turn,
            slopes: [self.min_slope, self.max_slope],
            avoids_water: self.avoid_water,
            avoided_layers: self.avoid_layers.as_slice().iter().map(|&layer| layer.into()).collect(),
            seed: self.seed as u64,
        }
    }

    fn changed(&mut self) {
        self.base_mut().emit_changed();
    }
}
