use glam::DVec2;

use super::{Earthworks, Selection};
use crate::error::Result;
use crate::grid::{Local, Samples};
use crate::map::{self, Looks, Map};
use crate::{cliff_grid, query};

/// Which way a cliff edit goes from the level where it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Up,
    Down,
}

/// Brings every selected sample to one cliff level, as far as dams allow. With `look`, the cliffs take it.
pub fn set_level(map: &mut Map, selection: &Selection, level: i16, look: Option<u8>) -> Result<()> {
    if map.layout().is_cliff_grid() {
        return cliff_grid::set_level_in(map, selection, level, look);
    }
    let layout = *map.layout();
    let mut works = Earthworks::begin(map, selection.area(&layout)?);
    works.set_levels(|sample| selection.holds(&layout, sample).then_some(level))?;
    works.finish(look);
    Ok(())
}

/// Gives the cliffs that touch the selection another look.
pub fn set_look(map: &mut Map, selection: &Selection, look: u8) -> Result<()> {
    if map.layout().is_cliff_grid() {
        return cliff_grid::set_look_in(map, selection, look);
    }
    let layout = *map.layout();
    let area = selection.area::<Samples>(&layout)?;
    // A wall has the look of its upper side, which may be just outside.
    map.update::<Looks>(area.grown(1), |sample, old| {
        let mut near = [sample].into_iter().chain(sample.neighbours()).filter(|&other| area.contains(other));
        if near.any(|other| selection.holds(&layout, other)) { look } else { old }
    });
    Ok(())
}

/// The level one step from that at `at`. With double steps, it is two levels up from an even one and two down from
/// an odd one.
pub fn stepped_level(map: &Map, at: Local, step: Step, double_steps: bool) -> Result<i16> {
    let level = i64::from(level_near(map, at));
    let is_double = double_steps && (level % 2 == 0) == (step == Step::Up);
    let levels = 1 + i64::from(is_double);
    map::level(if step == Step::Up { level + levels } else { level - levels })
}

/// The level at `at`, or at the nearest place on the map.
pub(crate) fn level_near(map: &Map, at: Local) -> i16 {
    query::level(map, Local(at.0.clamp(DVec2::ZERO, map.layout().extent()))).unwrap_or_default()
}
