use super::{Earthworks, Selection};
use crate::error::Result;
use crate::grid::{Local, Sample, Samples};
use crate::map::{self, Heights, Map, Water, Waters};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// One level down, which can be waded.
    Shallow = 1,
    Deep = 2,
}

/// The lake that water added at `at` belongs to: the one that is there or beside it, or a new one.
pub fn lake_at(map: &Map, at: Local) -> Water {
    let layout = map.layout();
    let sample = layout.samples().clamp(layout.nearest::<Samples>(at));
    let (here, level) = (map.get::<Waters>(sample), map.get::<map::Levels>(sample));
    let beside = crate::query::water::held_back(map, sample).find(|water| water.level() == level);
    // In whole levels, so that lakes begun on gently rolling ground have one surface and can join.
    let base = (map.get::<Heights>(sample) / layout.level_height()).round() * layout.level_height();
    if here.is_wet() { here } else { beside.unwrap_or(Water::new(level, base)) }
}

/// Digs the selection into a bed of `lake`, and banks it up wherever the ground beside it is too low. A dam
/// is left against any other lake.
pub fn add_water(map: &mut Map, selection: &Selection, lake: Water, depth: Depth) -> Result<()> {
    let layout = *map.layout();
    let area = selection.area::<Samples>(&layout)?;
    let bed = map::level(i64::from(lake.level()) - depth as i64)?;
    let waters = map.read::<Waters>(area.grown(1));
    let is_selected = |sample| area.contains(sample) && selection.holds(&layout, sample);
    let stays_apart =
        |other: Sample| waters.get(other).is_wet() && waters.get(other) != lake && !is_selected(other);
    let is_bed = |sample: Sample| is_selected(sample) && !sample.neighbours().into_iter().any(stays_apart);

    let mut works = Earthworks::begin(map, area);
    works.map.update::<Waters>(area, |sample, old| match is_selected(sample) {
        true if is_bed(sample) => lake,
        true => Water::DRY,
        false => old,
    });
    works.map.update::<Heights>(area, |sample, height| if is_bed(sample) { lake.base() } else { height });
    works.set_levels(|sample| is_bed(sample).then_some(bed))?;
    works.finish(None);
    Ok(())
}

/// Takes the water off the selection. Its bed is filled up to the banks, or left as a dry basin with a dam
/// against the water that remains.
pub fn remove_water(map: &mut Map, selection: &Selection, fill: bool) -> Result<()> {
    let layout = *map.layout();
    let area = selection.area::<Samples>(&layout)?;
    let waters = map.read::<Waters>(area);
    let removed =
        |sample| Some(waters.get(sample)).filter(|water| water.is_wet() && selection.holds(&layout, sample));
    let levels = map.read::<map::Levels>(area);

    let mut works = Earthworks::begin(map, area);
    works.map.update::<Waters>(area, |sample, old| removed(sample).map_or(old, |_| Water::DRY));
    if fill {
        works.set_levels(|sample| removed(sample).map(|water| water.level().max(levels.get(sample))))?;
    }
    works.finish(None);
    Ok(())
}
