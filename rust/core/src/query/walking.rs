use super::{Spot, water};
use crate::error::{Error, Result, within};
use crate::grid::Local;
use crate::map::{Blocked, Features, Layout, Map, Occupied, RAMP};
use crate::props::{Blocking, Kinds};

/// The deepest water that can be waded, in levels.
pub(crate) const WADING_DEPTH: f64 = 0.4;
/// Heights are single precision, so ground that is meant to be at a slope's limit may be just past it.
const SLACK: f64 = 1e-5;

/// A range of slopes, its ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slopes {
    /// The Y of the steepest and the gentlest normal.
    upward: [f64; 2],
}

impl Slopes {
    /// From `least` to `most` degrees.
    pub fn new(least: f64, most: f64) -> Result<Self> {
        if within("min_slope", least, 0.0..=90.0)? > within("max_slope", most, 0.0..=90.0)? {
            return Err(Error::invalid("min_slope", least, format_args!("at most max_slope, {most}")));
        }
        Ok(Self { upward: [most, least].map(|degrees| libm::cos(degrees.to_radians())) })
    }

    /// The most metres that ground in the range climbs across a cell.
    pub(crate) fn steepest_climb(&self, layout: &Layout) -> f64 {
        let upward = (self.upward[0] - SLACK).max(0.0);
        f64::from(layout.cell_size()) * (1.0 - upward * upward).sqrt() / upward
    }

    pub(crate) fn holds(&self, map: &Map, spot: &Spot) -> bool {
        (self.upward[0] - SLACK..=self.upward[1] + SLACK).contains(&spot.face_normal(map.layout()).y)
    }
}

/// Whether a unit can stand at `at`. It cannot anywhere in a cell that holds a wall.
pub fn is_walkable(map: &Map, kinds: &Kinds, slopes: Slopes, at: Local) -> bool {
    Spot::under(map, at).is_some_and(|spot| {
        let wading_depth = WADING_DEPTH * f64::from(map.layout().level_height());
        // A cliff grid's ramp climbs a level in one cell, however steep that is.
        let is_ramp = || map.layout().is_cliff_grid() || map.get::<Features>(spot.cell) == RAMP;
        !spot.is_cliff(map)
            && (slopes.holds(map, &spot) || is_ramp())
            && map.get::<Blocked>(spot.cell) == 0
            && !spot.is_occupied(map)
            && water::over(map, &spot).is_none_or(|(_, depth)| depth <= wading_depth)
            && !kinds.blocking(map, spot.cell).contains(Blocking::WALKING)
    })
}

impl Spot {
    pub fn is_occupied(&self, map: &Map) -> bool {
        let part = (self.within * 8.0).as_usizevec2().min(glam::USizeVec2::splat(7));
        map.get::<Occupied>(self.cell)[part.y] >> part.x & 1 == 1
    }
}
