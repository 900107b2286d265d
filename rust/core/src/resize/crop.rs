//! Cutting a rectangle out of a map, which may reach past its edges.

use glam::IVec2;

use super::{layout_like, props};
use crate::error::{Error, Result};
use crate::generate::edit_by_page;
use crate::grid::{Area, Index, PageIndex, Samples};
use crate::map::{Channel, ChannelId, Lattice, Map, PAGE_SIDE, with_channel};
use crate::progress::Progress;

/// The channels whose last values go on past the old edge. So no wall stands there, and no lake loses its dam.
const CARRIED_ON: [ChannelId; 7] = {
    use ChannelId::{Colors, Heights, Levels, Looks, Paint, Tiles, Waters};
    [Heights, Levels, Looks, Waters, Paint, Tiles, Colors]
};

/// `area` of `source` as a map of its own, value for value.
pub fn cropped(source: &Map, area: Area<Samples>, progress: Progress) -> Result<Map> {
    let old = source.layout();
    let size = IVec2::new(area.width() as i32, area.depth() as i32);
    let layout = layout_like(old, size, old.cell_size())?;
    if area.intersection(old.samples()).is_empty() {
        let value = format_args!("{} x {} samples at {:?}", size.x, size.y, area.start);
        let allowed = format_args!("at least partly on the map's {} x {}", old.size().x, old.size().y);
        return Err(Error::invalid("area", value, allowed));
    }
    if area == old.samples() {
        return Ok(source.clone());
    }
    let channels: Vec<_> = ChannelId::ALL.iter().filter(|&&id| source.holds_anywhere(id)).collect();
    let mut map = Map::new(layout);
    edit_by_page(&mut map, layout.samples(), progress.part(0.0, 0.95), |map, part| {
        for id in &channels {
            with_channel!(id, C => copy::<C>(source, map, part.start.block(PAGE_SIDE), area.start), Props => {});
        }
    })?;
    props::carry(source, &mut map, |at| at - area.start.as_dvec2(), progress.part(0.95, 1.0))?;
    Ok(map)
}

fn copy<C: Channel>(source: &Map, map: &mut Map, page: PageIndex, corner: Index<Samples>) {
    let (bounds, per_cell) = (C::Space::bounds(source.layout()), C::Space::per_cell(source.layout()));
    let moved = |index: Index<C::Space>| index.offset(corner.x * per_cell, corner.z * per_cell);
    let part = Area::of_block(page, C::Space::page_side(map.layout()));
    let under = Area::new(bounds.clamp(moved(part.start)), bounds.clamp(moved(part.last())).offset(1, 1));
    if source.may_hold::<C>(under) {
        let (values, goes_on) = (source.read::<C>(under), CARRIED_ON.contains(&C::ID));
        map.update::<C>(part, |index, blank| match moved(index) {
            at if goes_on || bounds.contains(at) => values.get(bounds.clamp(at)),
            _ => blank,
        });
    }
}
