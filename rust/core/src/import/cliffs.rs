//! Heights as cliff levels.

use super::Plane;
use crate::edit::{Earthworks, MAX_STEP};
use crate::error::{Error, Result};
use crate::grid::{Area, Sample, Samples};
use crate::map::{Levels, Map, Ramps, Waters};

/// What becomes of the part of a height that is not a whole level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cliffs {
    Flat,
    WithRemainder,
}

/// Gives each sample of `area` the level nearest to its height, or a higher one where the step up from it would
/// be too tall. Returns how many those were.
pub(super) fn set_levels(map: &mut Map, area: Area<Samples>, heights: &Plane) -> Result<usize> {
    let level_height = f64::from(map.layout().level_height());
    let nearest = |height: f32| (f64::from(height) / level_height).round();
    if let Some(height) = heights.values().find(|&height| nearest(height).abs() > i16::MAX.into()) {
        let allowed = format_args!("enough to reach a height of {height} m in {} levels", i16::MAX);
        return Err(Error::invalid("level_height", map.layout().level_height(), allowed));
    }
    let mut levels: Vec<i16> = heights.values().map(|height| nearest(height) as i16).collect();
    // Two sweeps, the second from the far corner, carry every level as far as it reaches.
    for _ in 0..2 {
        raise_onwards(&mut levels, area.width());
        levels.reverse();
    }
    let raised =
        heights.values().zip(&levels).filter(|&(height, &level)| nearest(height) != level.into()).count();
    let level = |sample: Sample| levels[area.position_of(sample)];
    if area == map.layout().samples() && !map.may_hold::<Waters>(area) && !map.may_hold::<Ramps>(area) {
        map.update::<Levels>(area, |sample, _| level(sample));
    } else {
        let mut works = Earthworks::begin(map, area);
        works.set_levels(|sample| area.contains(sample).then(|| level(sample)))?;
        works.finish(None);
    }
    Ok(raised)
}

/// Raises each level to within a step of its neighbours to the west and in the row before.
fn raise_onwards(levels: &mut [i16], width: usize) {
    for start in (0..levels.len()).step_by(width) {
        let (before, row) = levels.split_at_mut(start);
        let above = &before[start.saturating_sub(width)..];
        let mut west = i16::MIN;
        for (x, level) in row[..width].iter_mut().enumerate() {
            let north = above.get(x.saturating_sub(1)..width.min(x + 2)).unwrap_or_default();
            *level = north.iter().fold(west, |a, &b| a.max(b)).saturating_sub(MAX_STEP).max(*level);
            west = *level;
        }
    }
}
