use glam::DVec2;

use super::Selection;
use crate::error::Result;
use crate::grid::Local;
use crate::map::{self, Levels, Map};
use crate::query;

/// Brings every selected sample to one cliff level.
pub fn set_level(map: &mut Map, selection: &Selection, level: i16) -> Result<()> {
    selection.update::<Levels>(map, |_, _, _| level)
}

/// Brings every selected sample to the level `steps` above the one at the selection's centre.
pub fn step_level(map: &mut Map, selection: &Selection, steps: i64) -> Result<()> {
    set_level(map, selection, level_beside(map, selection.centre(), steps)?)
}

/// The level `steps` above the one at `at`, or at the nearest place on the map.
pub(crate) fn level_beside(map: &Map, at: Local, steps: i64) -> Result<i16> {
    let nearest = Local(at.0.clamp(DVec2::ZERO, map.layout().extent()));
    map::level(query::level(map, nearest).map_or(0, i64::from) + steps)
}
