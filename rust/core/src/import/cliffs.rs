//! Heights as cliff levels.

use super::Plane;
use super::heights::{strips, write};
use crate::edit::{Earthworks, MAX_STEP};
use crate::error::{Error, Result};
use crate::grid::{Area, Sample, Samples};
use crate::map::{Heights, Layout, Levels, Map, Ramps, Waters};
use crate::progress::Progress;

/// What becomes of the part of a height that is not a whole level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cliffs {
    Flat,
    WithRemainder,
}

/// Gives each sample of `area` the level nearest to its height, or a higher one where the step up from it would
/// be too tall. Returns how many those were.
pub(super) fn set_levels(map: &mut Map, area: Area<Samples>, heights: &Plane) -> Result<usize> {
    let layout = *map.layout();
    let mut levels = nearest_levels(&layout, heights.values())?;
    // Two sweeps, the second from the far corner, carry every level as far as it reaches.
    for _ in 0..2 {
        raise_onwards(&mut levels, area.width());
        levels.reverse();
    }
    let raised = count_raised(&layout, heights.values(), &levels);
    let level = |sample: Sample| levels[area.position_of(sample)];
    if has_free_hand(map, area) {
        map.update::<Levels>(area, |sample, _| level(sample));
    } else {
        let mut works = Earthworks::begin(map, area);
        works.set_levels(|sample| area.contains(sample).then(|| level(sample)))?;
        works.finish(None);
    }
    Ok(raised)
}

/// Whether new levels in `area` have no other ground to meet, and no dam or ramp to keep.
pub(super) fn has_free_hand(map: &Map, area: Area<Samples>) -> bool {
    area == map.layout().samples() && !map.may_hold::<Waters>(area) && !map.may_hold::<Ramps>(area)
}

/// As [`set_levels`], a strip at a time, for a whole map whose sculpted heights are the ones to be turned into levels.
pub(super) fn terrace_all(map: &mut Map, cliffs: Cliffs, progress: Progress) -> Result<usize> {
    let (layout, mut raised) = (*map.layout(), 0);
    for strip in strips(layout.samples()) {
        progress.part(0.0, 0.3).reach(strip.start.z as usize, layout.samples().depth())?;
        let levels = nearest_levels(&layout, map.read::<Heights>(strip).values.into_iter())?;
        map.write_block::<Levels>(strip, &levels)?;
    }
    limit_steps(map, progress.part(0.3, 0.7))?;
    for strip in strips(layout.samples()) {
        progress.part(0.7, 1.0).reach(strip.start.z as usize, layout.samples().depth())?;
        let heights = map.read::<Heights>(strip).values;
        raised += count_raised(&layout, heights.iter().copied(), &map.read::<Levels>(strip).values);
        let rows: Vec<_> = heights.chunks_exact(strip.width()).map(<[f32]>::to_vec).collect();
        write(map, strip, &rows, Some(cliffs))?;
    }
    Ok(raised)
}

/// Raises each level of a map by the least that leaves no step too tall.
pub(crate) fn limit_steps(map: &mut Map, progress: Progress) -> Result<()> {
    let samples = map.layout().samples();
    let mut strips: Vec<_> = strips(samples).collect();
    for is_back in [false, true] {
        for (number, &strip) in strips.iter().enumerate() {
            progress.nth(is_back.into(), 2).reach(number, strips.len())?;
            // With the last row of the strip before, which is finished.
            let area = strip.grown(1).intersection(samples);
            let mut levels = map.read::<Levels>(area);
            let sweep = &mut levels.values;
            if is_back {
                sweep.reverse();
            }
            raise_onwards(sweep, area.width());
            if is_back {
                sweep.reverse();
            }
            map.update::<Levels>(strip, |sample, _| levels.get(sample));
        }
        strips.reverse();
    }
    Ok(())
}

fn nearest(layout: &Layout, height: f32) -> f64 {
    (f64::from(height) / f64::from(layout.level_height())).round()
}

fn nearest_levels(layout: &Layout, heights: impl Iterator<Item = f32>) -> Result<Vec<i16>> {
    let level = |height: f32| match nearest(layout, height) {
        level if level.abs() <= i16::MAX.into() => Ok(level as i16),
        _ => {
            let allowed = format_args!("enough to reach a height of {height} m in {} levels", i16::MAX);
            Err(Error::invalid("level_height", layout.level_height(), allowed))
        }
    };
    heights.map(level).collect()
}

fn count_raised(layout: &Layout, heights: impl Iterator<Item = f32>, levels: &[i16]) -> usize {
    heights.zip(levels).filter(|&(height, &level)| nearest(layout, height) != level.into()).count()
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
