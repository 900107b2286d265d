use std::collections::BTreeSet;

use super::CHUNK_SIDE;
use super::ticks::Gauge;
use crate::grid::{Area, Cells, Chunk};
use crate::map::Map;
use crate::props::{Blocking, Kinds};

/// The chunks in which the way may differ between two versions of a map, or `None` if all may.
pub(super) fn outdated(map: &Map, earlier: &Map, kinds: &Kinds, gauge: &Gauge) -> Option<BTreeSet<Chunk>> {
    let (layout, changes) = (map.layout(), map.changes_since(earlier)?);
    let under_props = |&cells: &Area<Cells>| {
        let props = map.props_in(cells).chain(earlier.props_in(cells));
        let blocking = props.filter(|prop| kinds.of(prop).blocking.contains(Blocking::WALKING));
        blocking.map(|prop| kinds.reach(layout, &prop).ceil() as i32).max().map(|reach| cells.grown(reach))
    };
    let areas = [&changes.cells, &changes.water, &changes.uses].into_iter().flatten().copied();
    let chunks =
        |cells: Area<Cells>| cells.grown(gauge.margin()).intersection(layout.cells()).blocks(CHUNK_SIDE);
    Some(areas.chain(changes.props.iter().filter_map(under_props)).map(chunks).flat_map(Area::iter).collect())
}
