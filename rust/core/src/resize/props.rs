use std::collections::BTreeSet;

use glam::DVec2;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::Result;
use crate::grid::{Area, Local, PageIndex};
use crate::map::{ChannelId, Map, PAGE_SIDE, Pose, Prop, PropId};
use crate::progress::Progress;

/// Gives `map` the props of `source` that `moved`, from cells to cells, puts on it. An id names a page, so only a prop
/// that stands in the one that it was born in keeps its own.
pub fn carry(source: &Map, map: &mut Map, moved: impl Fn(DVec2) -> DVec2, progress: Progress) -> Result<()> {
    let (layout, pages) = (*map.layout(), source.pages_holding(&[ChannelId::Props]));
    for (number, &page) in pages.iter().enumerate() {
        progress.reach(number, pages.len())?;
        let mut props: Vec<(PageIndex, PropId, Prop)> = Vec::new();
        for old in source.props_in(Area::of_block(page, PAGE_SIDE)) {
            let at = Local(moved(old.in_cells()) * f64::from(layout.cell_size()));
            if let Ok(prop) = Prop::new(&layout, old.kind() as i64, Pose { at, ..old.pose(source.layout()) })
            {
                props.push((prop.cell(&layout).block(PAGE_SIDE), old.id(), prop));
            }
        }
        props.sort_by_key(|&(page, ..)| page);
        for group in props.chunk_by(|a, b| a.0 == b.0) {
            let page = group[0].0;
            let mut taken: BTreeSet<_> =
                map.props_in(Area::of_block(page, PAGE_SIDE)).map(|it| it.id()).collect();
            let name = |&(_, old, prop): &(PageIndex, PropId, Prop)| {
                let fresh = (0..)
                    .map(|seed| PropId::new(page, xxh3_64_with_seed(bytemuck::bytes_of(&prop), seed) as u32));
                let mut ids = Some(old).filter(|id| id.birth_page() == page).into_iter().chain(fresh);
                prop.named(ids.find(|&id| taken.insert(id)).unwrap_or(old))
            };
            map.exchange_props(&[], &group.iter().map(name).collect::<Vec<_>>())?;
        }
    }
    Ok(())
}
