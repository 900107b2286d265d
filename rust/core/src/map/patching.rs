//! Finding what differs between two maps, and putting it in, for code that treats all channels alike.

use super::channel::with_channel;
use super::{Channel, ChannelId, Lattice, Layout, Map, PAGE_SIDE, Page, PageRef};
use crate::grid::{Area, Cells, PageIndex};

impl Map {
    /// What of this map is sound under any `layout` as it stands. Nothing is resampled or cropped: texels go if
    /// their resolution differs, and if the size does, so do props and pages that are not wholly on both maps.
    pub fn carried_to(&self, layout: Layout) -> Self {
        if layout == self.layout {
            return self.clone();
        }
        let is_resized = layout.size() != self.layout.size();
        let common = layout.cells().intersection(self.layout.cells());
        let mut map = Self::new(layout);
        for (index, page) in self.each_page(ChannelId::ALL) {
            if is_resized && !common.encloses(Area::<Cells>::of_block(index, PAGE_SIDE)) {
                continue;
            }
            map.edit_page(index, |copy| {
                *copy = Page::clone(&page);
                if is_resized {
                    copy.blocks[ChannelId::Props as usize] = None;
                }
                if layout.paint_resolution() != self.layout.paint_resolution() {
                    copy.drop_texels();
                }
            });
        }
        map
    }

    /// The pages, in order, in which `channel` differs from that of `other`, a map of the same layout.
    /// `pages` are those to look at, from [`Self::pages_unequal_to`].
    pub fn blocks_unequal_to(&self, other: &Self, channel: ChannelId, pages: &[PageIndex]) -> Vec<PageIndex> {
        let hash = |page: Option<PageRef>| Some(page?.block(channel)?.hash());
        pages
            .iter()
            .copied()
            .filter(|&page| hash(self.page_with(channel, page)) != hash(other.page_with(channel, page)))
            .collect()
    }

    /// Replaces whole rows of a grid channel's block, from `first_row` on. As in [`Self::update`], a value that
    /// no map can hold becomes one that it can, and what lies off the map is dropped.
    pub fn write_rows(&mut self, page: PageIndex, channel: ChannelId, first_row: usize, bytes: &[u8]) {
        with_channel!(channel, C => self.write_rows_of::<C>(page, first_row, bytes), Props => {})
    }

    pub(super) fn write_rows_of<C: Channel>(&mut self, page: PageIndex, first_row: usize, bytes: &[u8]) {
        let size = size_of::<C::Value>();
        let mut area = Area::of_block(page, C::Space::page_side(&self.layout));
        area.start.z += first_row as i32;
        area.end.z = area.end.z.min(area.start.z + (bytes.len() / size / area.width()) as i32);
        self.update::<C>(area, |index, _| {
            bytemuck::pod_read_unaligned(&bytes[area.position_of(index) * size..][..size])
        });
    }
}
