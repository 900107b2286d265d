//! Keeping the ground in one flat piece under the props that ask for it.

use std::collections::BTreeSet;

use super::Kinds;
use crate::edit::Earthworks;
use crate::error::Result;
use crate::grid::{Area, Cell, Cells, Sample, Samples};
use crate::map::{Heights, Levels, Map, Prop};
use crate::query::water::held_back;

/// The samples under a prop, and under any others that share samples with it.
struct Footing {
    samples: BTreeSet<Sample>,
    /// The one that each of those props stands nearest to.
    centres: Vec<Sample>,
}

/// Ends an edit that led from `before` to `map`: a footing that it moved in part follows as a whole, and a
/// prop that it placed levels its ground.
pub fn settle(map: &mut Map, before: &Map, kinds: &Kinds) -> Result<()> {
    settle_rounds(map, before, kinds, Vec::new())
}

/// Levels the ground under those of `props` that are of a kind that does.
pub(crate) fn settle_under(map: &mut Map, props: &[Prop], kinds: &Kinds) -> Result<()> {
    let cells = props.iter().map(|prop| Area::single(prop.cell(map.layout()))).collect();
    settle_rounds(map, &map.clone(), kinds, cells)
}

fn settle_rounds(map: &mut Map, before: &Map, kinds: &Kinds, extra: Vec<Area<Cells>>) -> Result<()> {
    if !kinds.any_levels_ground() {
        return Ok(());
    }
    let touched = |map: &Map| {
        let changes = map.changes_since(before).unwrap_or_default();
        footings(map, kinds, &[changes.cells, changes.props, extra.clone()].concat())
    };
    // Each follows its sample that moved furthest, which is the same whichever way the map is turned.
    let edited = map.clone();
    for footing in touched(map) {
        let levels = footing.samples.iter().map(|&at| (edited.get::<Levels>(at), before.get::<Levels>(at)));
        let moved = levels.map(|(now, then)| (now.abs_diff(then), now)).max().filter(|it| it.0 > 0);
        let standing = footing.centres.iter().map(|&centre| edited.get::<Levels>(centre)).max();
        footing.bring_to(map, moved.map(|it| it.1).or(standing).unwrap_or_default())?;
    }
    // A dam or another footing may have held part of one up. From here on ground only rises, so this ends.
    loop {
        let (start, footings) = (map.clone(), touched(map));
        for footing in &footings {
            let highest = footing.samples.iter().map(|&sample| map.get::<Levels>(sample)).max();
            footing.bring_to(map, highest.unwrap_or_default())?;
        }
        if map.is_same(&start) {
            footings.iter().for_each(|footing| footing.flatten(map));
            return Ok(());
        }
    }
}

fn footings(map: &Map, kinds: &Kinds, areas: &[Area<Cells>]) -> Vec<Footing> {
    let layout = map.layout();
    let under = |prop: &Prop| kinds.footprint(layout, prop).flat_map(Cell::corners).collect::<BTreeSet<_>>();
    let (mut seen, mut footings) = (BTreeSet::new(), Vec::new());
    for (area, first) in
        areas.iter().flat_map(|&area| kinds.levellers(map, area).map(move |prop| (area, prop)))
    {
        let mut samples = under(&first);
        if !samples.iter().any(|&sample| area.corners().contains(sample)) || !seen.insert(first.id()) {
            continue;
        }
        let centre = |prop: &Prop| layout.nearest(prop.pose(layout).at);
        let (mut open, mut centres) = (vec![bounds(&samples)], vec![centre(&first)]);
        while let Some(around) = open.pop() {
            for prop in kinds.levellers(map, around.cast()) {
                let more = under(&prop);
                if !more.is_disjoint(&samples) && seen.insert(prop.id()) {
                    open.push(bounds(&more));
                    centres.push(centre(&prop));
                    samples.extend(more);
                }
            }
        }
        footings.push(Footing { samples, centres });
    }
    footings
}

fn bounds(samples: &BTreeSet<Sample>) -> Area<Samples> {
    samples.iter().copied().map(Area::single).fold(Area::EMPTY, Area::union)
}

impl Footing {
    fn bring_to(&self, map: &mut Map, level: i16) -> Result<()> {
        if self.samples.iter().any(|&sample| map.get::<Levels>(sample) != level) {
            let mut works = Earthworks::begin(map, bounds(&self.samples));
            works.set_levels(|sample| self.samples.contains(&sample).then_some(level))?;
            works.finish(None);
        }
        Ok(())
    }

    /// To the mean height, or as near as the shores under it allow.
    fn flatten(&self, map: &mut Map) {
        let heights = self.samples.iter().map(|&sample| f64::from(map.get::<Heights>(sample)));
        let mean = (heights.sum::<f64>() / self.samples.len() as f64) as f32;
        let waters = self.samples.iter().flat_map(|&sample| held_back(map, sample));
        let height = waters.fold(mean, |height, water| height.max(water.lowest_shore(map.layout())));
        map.update::<Heights>(
            bounds(&self.samples),
            |at, old| if self.samples.contains(&at) { height } else { old },
        );
    }
}
