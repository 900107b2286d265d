use glam::DVec2;
use godot::classes::Noise;
use godot::prelude::*;
use highground_core::Result;
use highground_core::generate::{self, Fractal, FractalSettings, coordinate};
use highground_core::map::{Layout, Map};
use highground_core::progress::Progress;

use crate::convert::dvec2;
use crate::report::attempt;
use crate::setters::setters;

/// Hills and mountains for `TileTerrainData.from_noise` and `TileTerrain.add_noise`.
///
/// The same settings give the same heights on every machine, unless `source` is set.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TerrainNoise {
    base: Base<Resource>,

    /// The ground stays within this distance above and below 0, and mostly within half of it. A negative height turns the land upside down.
    #[export(range = (0.0, 200.0, 0.1, or_greater, or_less, suffix = "m"))]
    #[var(set)]
    #[init(val = FractalSettings::default().height)]
    height: f64,
    /// About the distance from one of the largest hills to the next.
    #[export(range = (1.0, 2000.0, 0.1, or_greater, or_less, exp, suffix = "m"))]
    #[var(set)]
    #[init(val = FractalSettings::default().feature_size)]
    feature_size: f64,
    /// How many sizes of feature there are, from 1 to 12. Each is half as large as the last.
    #[export(range = (1.0, 12.0, 1.0))]
    #[var(set)]
    #[init(val = FractalSettings::default().octaves)]
    octaves: i64,
    /// Each octave's height as a share of the last one's: 0.3 is rolling, and 0.6 is craggy.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = FractalSettings::default().roughness)]
    roughness: f64,
    /// If `true`, there are ranges with sharp crests instead of round hills.
    #[export]
    #[var(set)]
    ridged: bool,
    /// Chooses the land.
    #[export]
    #[var(set)]
    seed: i64,
    /// Metres added to the map's local X and Z. Maps whose offsets are their positions meet with no seam.
    #[export]
    #[var(set)]
    offset: Vector2,
    /// Replaces the built-in noise: its `get_noise_2d` at each position in metres, times `height`. Of the other settings only `offset` then counts. It runs on one thread, and may differ between machines.
    #[export]
    #[var(set)]
    source: Option<Gd<Noise>>,
}

setters! { TerrainNoise;
    set_height(height: f64) => checked(height, |it| &mut it.height);
    set_feature_size(feature_size: f64) => checked(feature_size, |it| &mut it.feature_size);
    set_octaves(octaves: i64) => checked(octaves, |it| &mut it.octaves);
    set_roughness(roughness: f64) => checked(roughness, |it| &mut it.roughness);
    set_ridged(ridged: bool) => Ok(ridged);
    set_seed(seed: i64) => Ok(seed);
    set_offset(offset: Vector2) => checked(dvec2(offset), |it| &mut it.offset).map(|_| offset);
    set_source(source: Option<Gd<Noise>>) => Ok(source);
}

#[godot_api(secondary)]
impl TerrainNoise {
    /// Returns the height at a map's local `x` and `z`, for mixing into a function of your own.
    #[func]
    fn get_height_at(&self, x: f64, z: f64) -> f64 {
        attempt("TerrainNoise.get_height_at", || {
            Ok(self.heights()?.at(DVec2::new(coordinate("x", x)?, coordinate("z", z)?)))
        })
        .unwrap_or(f64::NAN)
    }
}

pub enum NoiseHeights {
    Fractal(Fractal),
    Engine { source: Gd<Noise>, height: f64, offset: DVec2 },
}

impl NoiseHeights {
    pub fn new_map(&self, layout: Layout, progress: Progress) -> Result<Map> {
        match self {
            Self::Fractal(fractal) => generate::fractal_map(layout, layout.samples(), fractal, progress),
            Self::Engine { .. } => generate::function_map(layout, |at| Ok(self.at(at)), progress),
        }
    }

    pub fn at(&self, at: DVec2) -> f64 {
        match self {
            Self::Fractal(fractal) => fractal.height(at),
            Self::Engine { source, height, offset } => {
                let at = (at + offset).as_vec2();
                f64::from(source.get_noise_2d(at.x, at.y)) * height
            }
        }
    }
}

impl TerrainNoise {
    pub fn heights(&self) -> Result<NoiseHeights> {
        let (height, offset) = (self.height, dvec2(self.offset));
        if let Some(source) = self.source.clone() {
            return Ok(NoiseHeights::Engine { source, height, offset });
        }
        let settings = FractalSettings {
            height,
            feature_size: self.feature_size,
            octaves: self.octaves,
            roughness: self.roughness,
            is_ridged: self.ridged,
            seed: self.seed as u64,
            offset,
        };
        Fractal::new(settings).map(NoiseHeights::Fractal)
    }

    fn changed(&mut self) {
        self.base_mut().emit_changed();
    }
}

/// Passes `value` on if the core takes it for that setting.
fn checked<T: Copy>(value: T, setting: fn(&mut FractalSettings) -> &mut T) -> Result<T> {
    let mut settings = FractalSettings::default();
    *setting(&mut settings) = value;
    settings.checked().map(|_| value)
}
