use std::collections::BTreeSet;

use super::CHUNK_SIDE;
use super::ticks::Gauge;
use crate::grid::{Area, Cells, Chunk};
use crate::map::{Layout, Map, PAGE_SIDE};
use crate::props::{Blocking, Kinds};

/// The cells in which the way may differ between two versions of a map, or `None` if all may.
pub(super) fn outdated(map: &Map, earlier: &Map, kinds: &Kinds, gauge: &Gauge) -> Option<Vec<Area<Cells>>> {
    let (layout, changes) = (map.layout(), map.changes_since(earlier)?);
    let under_props = |&cells: &Area<Cells>| {
        // Boxes like this may cover a large map, all of which would be loaded to find the props.
        if cells.count() > (PAGE_SIDE * PAGE_SIDE) as usize {
            return Some(kinds.blocking_reach(layout, cells)).filter(|it| !it.is_empty());
        }
        let props = map.props_in(cells).chain(earlier.props_in(cells));
        let blocking = props.filter(|prop| kinds.of(prop).blocking.contains(Blocking::WALKING));
        blocking.map(|prop| kinds.reach(layout, &prop).ceil() as i32).max().map(|reach| cells.grown(reach))
    };
    let areas = [&changes.cells, &changes.water, &changes.uses].into_iter().flatten().copied();
    Some(
        areas
            .chain(changes.props.iter().filter_map(under_props))
            .map(|it| it.grown(gauge.margin()))
            .collect(),
    )
}

pub(super) fn chunks_under(layout: &Layout, areas: Vec<Area<Cells>>) -> BTreeSet<Chunk> {
    areas.into_iter().flat_map(|cells| cells.intersection(layout.cells()).blocks(CHUNK_SIDE).iter()).collect()
}
