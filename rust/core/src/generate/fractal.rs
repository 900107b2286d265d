//! Noise that looks like land. The ridges follow Musgrave's ridged multifractal, and the damping of detail on
//! slopes, which passes for erosion, follows Quilez.

use glam::DVec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::simplex::Walker;
use crate::error::{Result, within};
use crate::map;

pub const MAX_OCTAVES: i64 = 12;
/// How far from the origin noise may be asked for, in metres.
pub const MAX_COORDINATE: f64 = 1e9;

/// From one of the noise's peaks to the next.
const WAVELENGTH: f64 = 1.3;
/// Doubles the frequency and turns it, so that no two octaves' grids line up.
const NEXT_OCTAVE: DVec2 = DVec2::new(1.6, 1.2);
/// How much steep ground suppresses the detail on it.
const DAMPING: f64 = 0.05;
/// How far slopes push the next octave aside, which draws bumps out into spurs and gullies.
const DRIFT: f64 = 0.006;
/// Rounds a crest just enough that it does not show the grid as a saw's teeth.
const CREST: f64 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FractalSettings {
    /// The ground stays within this many metres of 0.
    pub height: f64,
    /// About the metres from one of the largest hills to the next.
    pub feature_size: f64,
    /// Each has features half as large as the last.
    pub octaves: i64,
    /// Each octave's height as a share of the last one's.
    pub roughness: f64,
    pub is_ridged: bool,
    pub seed: u64,
    /// Metres added to every position.
    pub offset: DVec2,
}

impl Default for FractalSettings {
    fn default() -> Self {
        Self {
            height: 20.0,
            feature_size: 160.0,
            octaves: 6,
            roughness: 0.45,
            is_ridged: false,
            seed: 0,
            offset: DVec2::ZERO,
        }
    }
}

impl FractalSettings {
    pub fn checked(self) -> Result<Self> {
        map::height("height", self.height)?;
        within("feature_size", self.feature_size, 0.01..=1_000_000.0)?;
        within("octaves", self.octaves, 1..=MAX_OCTAVES)?;
        within("roughness", self.roughness, 0.0..=1.0)?;
        coordinate("offset.x", self.offset.x)?;
        coordinate("offset.y", self.offset.y)?;
        Ok(self)
    }
}

pub fn coordinate(name: &'static str, metres: f64) -> Result<f64> {
    within(name, metres, -MAX_COORDINATE..=MAX_COORDINATE)
}

#[derive(Clone, Debug)]
pub struct Fractal {
    settings: FractalSettings,
    octaves: Vec<Octave>,
}

#[derive(Clone, Copy, Debug)]
struct Octave {
    seed: u64,
    /// Its share of the height.
    share: f64,
    /// Turns and scales a position into its grid.
    scale: DVec2,
    /// Keeps the origin off the grid's corners, where the noise is 0 for every seed.
    shift: DVec2,
    /// Turns a slope on its grid back, and scales it by its height beside the first octave's.
    slope_scale: DVec2,
}

/// What the octaves so far have made at a position.
struct Point {
    at: DVec2,
    sum: f64,
    slope: DVec2,
    /// How much of the next octave it takes.
    detail: f64,
}

impl Fractal {
    pub fn new(settings: FractalSettings) -> Result<Self> {
        let settings = settings.checked()?;
        let (mut octaves, mut share, mut scale) = (Vec::new(), 1.0, DVec2::X);
        for index in 0..settings.octaves {
            let seed = xxh3_64_with_seed(&index.to_le_bytes(), settings.seed);
            let shift = DVec2::new((seed & 0xffff) as f64, (seed >> 48) as f64) / 4096.0;
            let slope_scale = DVec2::new(scale.x, -scale.y) * share;
            octaves.push(Octave { seed, share, scale, shift, slope_scale });
            (share, scale) = (share * settings.roughness, NEXT_OCTAVE.rotate(scale));
        }
        let total: f64 = octaves.iter().map(|octave| octave.share).sum();
        octaves.iter_mut().for_each(|octave| octave.share /= total);
        Ok(Self { settings, octaves })
    }

    /// The height in metres at a position in metres, which must be within [`MAX_COORDINATE`].
    pub fn height(&self, at: DVec2) -> f64 {
        self.heights([at])[0]
    }

    /// The same for many positions, which is much quicker if each is near the last.
    pub fn heights(&self, positions: impl IntoIterator<Item = DVec2>) -> Vec<f64> {
        let FractalSettings { height, feature_size, is_ridged, offset, .. } = self.settings;
        // A ridge runs along every crossing of zero, and those are twice as many as the peaks.
        let frequency = WAVELENGTH / feature_size * if is_ridged { 0.5 } else { 1.0 };
        let start = |at| Point { at: (at + offset) * frequency, sum: 0.0, slope: DVec2::ZERO, detail: 1.0 };
        let mut points: Vec<Point> = positions.into_iter().map(start).collect();
        // An octave waits for the last one's slope, but the processor can overlap the points.
        for octave in &self.octaves {
            let mut noise = Walker::new(octave.seed);
            for Point { at, sum, slope, detail } in &mut points {
                let (round, climb) = noise.at(octave.scale.rotate(*at + *slope * DRIFT) + octave.shift);
                let shape = if is_ridged { ridge(round) } else { round };
                *sum += octave.share * *detail * shape / (1.0 + DAMPING * slope.length_squared());
                *slope += octave.slope_scale.rotate(climb) * (*detail * octave.share);
                // Valleys fill with what the tops lose, and are smoother.
                *detail *= (0.95 + 0.45 * shape).min(1.0);
            }
        }
        points.iter().map(|point| point.sum * height).collect()
    }
}

/// Folds noise into crests where it was 0, with hollow sides.
fn ridge(round: f64) -> f64 {
    let below_crest = (round * round + CREST).sqrt().min(1.0);
    (1.0 - below_crest) * (2.0 - 0.6 * below_crest) - 1.0
}
