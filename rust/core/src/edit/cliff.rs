use super::Selection;
use crate::error::Result;
use crate::grid::Local;
use crate::map::{self, Levels, Map};
use crate::query;

/// Brings every selected sample to one cliff level.
pub fn set_level(map: &mut Map, selection: &Selection, level: i16) -> Result<()> {
    selection.update::<Levels>(map, |_, _, _| level)
}

/// The level `steps` above the one at `at`, or at the nearest place on the map.
pub fn level_beside(map: &Map, at: Local, steps: i64) -> Result<i16> {
    map::level(i64::from(query::nearest_level(map, at)) + steps)
}
