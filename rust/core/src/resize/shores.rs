//! Mending what falls between the samples of a resized map: terraces, and the dams of lakes.

use super::cursor::Cursor;
use super::stretch::Stretch;
use crate::error::Result;
use crate::generate::edit_by_page;
use crate::grid::{Area, Sample, Samples};
use crate::import::limit_steps;
use crate::map::{ChannelId, Heights, Levels, Map, Water, Waters};
use crate::progress::Progress;

pub(super) fn keep(stretch: &Stretch, map: &mut Map, progress: Progress) -> Result<()> {
    let (samples, has_water) = (map.layout().samples(), map.holds_anywhere(ChannelId::Waters));
    if has_water {
        edit_by_page(map, samples, progress.part(0.0, 0.4), |map, part| carry_dams(stretch, map, part))?;
    }
    let is_shrunk = map.layout().size().cmplt(stretch.source.layout().size()).any();
    if is_shrunk && map.holds_anywhere(ChannelId::Levels) {
        let before = map.clone();
        limit_steps(map, progress.part(0.4, 0.9))?;
        if has_water {
            edit_by_page(map, samples, progress.part(0.9, 1.0), |map, part| dry_raised(&before, map, part))?;
        }
    }
    Ok(())
}

/// A sample beside a lake is raised to the shore that the source has on the way to it. So a lake that had no dam gets
/// none. Of two lakes that have come to touch, the lower gives up a sample for it.
fn carry_dams(stretch: &Stretch, map: &mut Map, part: Area<Samples>) {
    let (layout, source, nearest) = (*map.layout(), stretch.source, stretch.nearest::<Samples>());
    if !map.may_hold::<Waters>(part.grown(1)) {
        return;
    }
    let (waters, mut old_waters) = (map.read::<Waters>(part.grown(1)), Cursor::<Waters>::new(source));
    let rank = |water: Water| (water.is_wet(), water.surface(&layout), water.level());
    for sample in part.iter() {
        let outranks = |&other: &Sample| rank(waters.get(other)) > rank(waters.get(sample));
        for beside in sample.neighbours().into_iter().filter(outranks) {
            let mut way = line(nearest(beside), nearest(sample));
            let Some(shore) = way.find(|&at| !old_waters.get(at).is_wet()) else { continue };
            let (here, level) =
                (Area::single(sample), source.get::<Levels>(shore).min(waters.get(beside).level()));
            let height = source.get::<Heights>(shore).min(waters.get(beside).lowest_shore(&layout));
            map.set::<Waters>(sample, Water::DRY);
            map.update::<Levels>(here, |_, old| old.max(level));
            map.update::<Heights>(here, |_, old| old.max(height));
        }
    }
}

/// A bed that a terrace has lifted out of its lake is a shore.
fn dry_raised(before: &Map, map: &mut Map, part: Area<Samples>) {
    if !map.may_hold::<Waters>(part) {
        return;
    }
    let (layout, waters) = (*map.layout(), map.read::<Waters>(part));
    let [old, new] = [before, &*map].map(|it| it.read::<Levels>(part));
    let is_out =
        |at| waters.get(at).is_wet() && new.get(at) > old.get(at) && new.get(at) >= waters.get(at).level();
    map.update::<Heights>(part, |at, height| {
        if is_out(at) { height.max(waters.get(at).lowest_shore(&layout)) } else { height }
    });
    map.update::<Waters>(part, |at, water| if is_out(at) { Water::DRY } else { water });
}

/// The samples after `from`, up to `to`. Each is a neighbour of the last.
fn line(from: Sample, to: Sample) -> impl Iterator<Item = Sample> {
    let (x, z) = (to.x - from.x, to.z - from.z);
    let steps = x.abs().max(z.abs());
    (1..=steps).map(move |step| from.offset(x * step / steps, z * step / steps))
}
