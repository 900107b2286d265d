//! A starting map of plateaus and lakes, all of whose ground can be walked to.
//!
//! Noise is cut into levels, and ramps are put where they join ground that is apart. Whatever is still cut off
//! is worn down, and the ramps are laid again. Wearing only ever lowers ground or dries water, so it ends.

use glam::DVec2;

use super::access::{self, Stretches};
use crate::error::{Error, Result, within};
use crate::grid::{Area, Patch, Sample, Samples};
use crate::map::{Layout, Levels, Map, Water, Waters};
use crate::noise;

const MAX_LEVELS: i64 = 8;
/// Every round surveys the whole map.
const MAX_SAMPLES: usize = 1025 * 1025;
/// Cells from one cliff to the next, which leaves room for a ramp and a way past it.
const TERRACE: i32 = 5;
/// Smaller plateaus would hold no ramp.
const LEAST_FEATURE_CELLS: f64 = 16.0;
/// The share of the dry ground that is above level 0.
const HIGH_SHARE: f64 = 0.48;
/// How far round cut-off ground is worn, in cells.
const WEAR: i32 = 2;
/// A lake, in a map of levels. Its bed is deep, so that it cannot be waded.
const LAKE: i16 = -2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plateaus {
    pub seed: u64,
    /// The highest level.
    pub levels: i64,
    /// About the metres from one plateau to the next.
    pub feature_size: f64,
    /// The most of the map that is under water.
    pub water: f64,
    /// Whether a half turn leaves the map as it is.
    pub is_symmetric: bool,
}

impl Default for Plateaus {
    fn default() -> Self {
        Self { seed: 0, levels: 2, feature_size: 64.0, water: 0.1, is_symmetric: false }
    }
}

impl Plateaus {
    pub fn checked(self) -> Result<Self> {
        within("levels", self.levels, 0..=MAX_LEVELS)?;
        within("feature_size", self.feature_size, 1.0..=1e6)?;
        within("water", self.water, 0.0..=0.5)?;
        Ok(self)
    }

    pub fn map(self, layout: Layout) -> Result<Map> {
        let (samples, settings) = (layout.samples(), self.checked()?);
        if samples.count() > MAX_SAMPLES {
            let size = format_args!("({}, {})", samples.width(), samples.depth());
            return Err(Error::invalid("size", size, "no more samples than 1025 x 1025 for plateaus"));
        }
        let feature_cells = (settings.feature_size / f64::from(layout.cell_size())).max(LEAST_FEATURE_CELLS);
        let mut levels = settings.cut(samples, feature_cells);
        loop {
            terrace(&mut levels);
            let mut map = Map::new(layout);
            map.update::<Levels>(samples, |at, _| levels.get(at));
            let lake = Water::new(0, 0.0);
            map.update::<Waters>(samples, |at, dry| if levels.get(at) == LAKE { lake } else { dry });
            access::add_ramps(&mut map, 0.7 * feature_cells, settings.seed, settings.is_symmetric)?;
            let strays = Stretches::of(&map)?.strays();
            if strays.is_empty() {
                return Ok(map);
            }
            strays.iter().for_each(|stray| settings.wear(&mut levels, stray));
        }
    }

    /// Each level takes a fixed share of the noise, so that every seed gives as much of it.
    fn cut(&self, samples: Area<Samples>, feature_cells: f64) -> Patch<i16, Samples> {
        // Turned, so that the noise's lattice does not line up with the map's.
        let scale = DVec2::new(1.6, 0.7) / feature_cells;
        let bump = |at: Sample| noise::bumps(scale.rotate(at.as_dvec2()), self.seed);
        let values = Vec::from_iter(samples.iter().map(|at| bump(at) + bump(self.twin(samples, at))));
        let mut sorted = values.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let at_share = |share: f64| sorted[((share * sorted.len() as f64) as usize).min(sorted.len() - 1)];
        let share_above = |level: i64| {
            let left = 1.0 - level as f64 / self.levels as f64;
            HIGH_SHARE * left * left
        };
        let feet =
            Vec::from_iter((0..self.levels).map(|it| at_share(1.0 - (1.0 - self.water) * share_above(it))));
        let shore = at_share(self.water);
        let level =
            |value: f64| if value < shore { LAKE } else { feet.partition_point(|&it| it < value) as i16 };
        Patch { area: samples, values: values.into_iter().map(level).collect() }
    }

    /// Opens up the ground round `stray`, or takes it down a level if nothing hems it in.
    fn wear(&self, levels: &mut Patch<i16, Samples>, stray: &[Sample]) {
        let area = levels.area;
        let floor = stray.iter().map(|&at| levels.get(at)).min().unwrap_or_default().max(0);
        let around = |at: &Sample| Area::single(*at).grown(WEAR).intersection(area).iter();
        let is_hemming = |at: &Sample| levels.get(*at) > floor || (floor == 0 && levels.get(*at) == LAKE);
        let hem = Vec::from_iter(stray.iter().flat_map(around).filter(is_hemming));
        let (worn, level) = match hem.is_empty() {
            true => {
                (stray.iter().flat_map(around).filter(|&at| levels.get(at) == floor).collect(), floor - 1)
            }
            false => (hem, floor),
        };
        for at in worn.into_iter().flat_map(|at| [at, self.twin(area, at)]) {
            levels.values[area.position_of(at)] = level.max(0);
        }
    }

    fn twin(&self, samples: Area<Samples>, at: Sample) -> Sample {
        if self.is_symmetric { access::turned(samples, at) } else { at }
    }
}

/// Lowers what is too near a lower level or a lake.
fn terrace(levels: &mut Patch<i16, Samples>) {
    let area = levels.area;
    let (side, corner) = (10, 14);
    // Tenths of a cell inside the foot of level 1, by a chamfer distance in two sweeps. A lake counts as level -1.
    let run = side * TERRACE;
    let mut depths = Vec::from_iter(levels.values.iter().map(|&it| i32::from(it.max(-1)) * run));
    let mut sweep = |at: Sample, way: i32| {
        for (x, z, cost) in [(-1, 0, side), (0, -1, side), (-1, -1, corner), (1, -1, corner)] {
            let other = at.offset(x * way, z * way);
            if area.contains(other) {
                let reached = depths[area.position_of(other)] + cost;
                depths[area.position_of(at)] = depths[area.position_of(at)].min(reached);
            }
        }
    };
    area.iter().for_each(|at| sweep(at, 1));
    area.iter().for_each(|at| sweep(access::turned(area, at), -1));
    for (level, depth) in levels.values.iter_mut().zip(depths).filter(|(level, _)| **level > 0) {
        *level = (depth + run - 1).div_euclid(run).max(0) as i16;
    }
}
