use godot::prelude::*;
use highground_core::generate::Plateaus;

use crate::setters::setters;

/// A starting map for `TileTerrainData.from_plateaus`: plateaus, ramps and lakes, with all its dry ground reachable on foot.
///
/// The same settings give the same map on every machine.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TerrainPlateaus {
    base: Base<Resource>,

    /// The highest cliff level, from 0 to 8. A plateau that has no room for its terraces stays lower.
    #[export(range = (0.0, 8.0, 1.0))]
    #[var(set)]
    #[init(val = Plateaus::default().levels)]
    levels: i64,
    /// About the distance from one plateau to the next. It is never less than 16 cells.
    #[export(range = (16.0, 500.0, 0.1, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = Plateaus::default().feature_size)]
    feature_size: f64,
    /// The most of the map that lakes cover, from 0 to 0.5.
    #[export(range = (0.0, 0.5, 0.01))]
    #[var(set)]
    #[init(val = Plateaus::default().water)]
    water: f64,
    /// If `true`, the map is the same after a half turn, which is fair to two players.
    #[export]
    #[var(set)]
    symmetric: bool,
    /// Chooses the land.
    #[export]
    #[var(set)]
    seed: i64,
}

setters! { TerrainPlateaus;
    set_levels(levels: i64) => Plateaus { levels, ..Plateaus::default() }.checked().map(|_| levels);
    set_feature_size(feature_size: f64) => Plateaus { feature_size, ..Plateaus::default() }.checked().map(|_| feature_size);
    set_water(water: f64) => Plateaus { water, ..Plateaus::default() }.checked().map(|_| water);
    set_symmetric(symmetric: bool) => Ok(symmetric);
    set_seed(seed: i64) => Ok(seed);
}

impl TerrainPlateaus {
    pub fn settings(&self) -> Plateaus {
        let Self { levels, feature_size, water, symmetric, seed, .. } = *self;
        Plateaus { levels, feature_size, water, is_symmetric: symmetric, seed: seed as u64 }
    }

    fn changed(&mut self) {
        self.base_mut().emit_changed();
    }
}
