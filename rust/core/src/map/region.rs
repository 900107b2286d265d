//! Places in the page table.

use super::{Layout, PAGE_SIDE};
use crate::grid::{Area, PageIndex, Pages, Samples};

const FAN_BITS: u32 = 2;
const FAN: i32 = 1 << FAN_BITS;
/// The children of a region, as rows of Z.
pub const CHILDREN: usize = (FAN * FAN) as usize;

/// A square of pages. At height 0 it is one, and each step up covers four times as many each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region {
    pub height: u32,
    /// Counted in regions of this height.
    pub at: PageIndex,
}

impl Region {
    pub fn page(at: PageIndex) -> Self {
        Self { height: 0, at }
    }

    /// The least one that covers a map.
    pub fn root(layout: &Layout) -> Self {
        let side = layout.pages().width().max(layout.pages().depth());
        Self { height: side.next_power_of_two().ilog2().div_ceil(FAN_BITS), at: PageIndex::new(0, 0) }
    }

    /// The region of `height` that holds a page.
    pub fn over(page: PageIndex, height: u32) -> Self {
        Self { height, at: PageIndex::new(page.x >> (height * FAN_BITS), page.z >> (height * FAN_BITS)) }
    }

    pub fn child(self, slot: usize) -> Self {
        let first = PageIndex::new(self.at.x * FAN, self.at.z * FAN);
        Self { height: self.height - 1, at: first.offset(slot as i32 % FAN, slot as i32 / FAN) }
    }

    /// Which child of its parent it is.
    pub fn slot(self) -> usize {
        ((self.at.z & (FAN - 1)) * FAN + (self.at.x & (FAN - 1))) as usize
    }

    pub fn pages(self) -> Area<Pages> {
        Area::of_block(self.at, FAN.pow(self.height))
    }

    /// They may reach past the map's edge.
    pub fn samples(self) -> Area<Samples> {
        Area::of_block(self.at, PAGE_SIDE * FAN.pow(self.height))
    }

    /// The children that hold any of `pages`.
    pub(super) fn children_over(self, pages: Area<Pages>) -> impl Iterator<Item = Self> {
        let (part, height) = (pages.intersection(self.pages()), self.height - 1);
        part.blocks(FAN.pow(height)).iter().map(move |at| Self { height, at })
    }
}
