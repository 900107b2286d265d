use bytemuck::Zeroable;

use crate::grid::{Area, Index};
use crate::map::{Channel, Lattice, Map, Page, PageRef};

/// Reads scattered values of one channel. It keeps the last page in hand, and holds no other.
pub struct Cursor<'a, C: Channel> {
    map: &'a Map,
    area: Area<C::Space>,
    page: Option<PageRef<'a>>,
}

impl<'a, C: Channel> Cursor<'a, C> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, area: Area::EMPTY, page: None }
    }

    /// `index` must be on the map.
    pub fn get(&mut self, index: Index<C::Space>) -> C::Value {
        if !self.area.contains(index) {
            let side = C::Space::page_side(self.map.layout());
            let page = index.block(side);
            self.area = Area::of_block(page, side);
            self.page = self.map.may_hold::<C>(self.area).then(|| self.map.page(page)).flatten();
        }
        let values = self.page.as_deref().and_then(Page::values::<C>);
        values.map_or_else(Zeroable::zeroed, |values| values[self.area.position_of(index)])
    }
}
