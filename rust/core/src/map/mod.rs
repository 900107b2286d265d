//! The map: copy-on-write pages of plain arrays. Cloning a [`Map`] is a snapshot.

mod blocks;
mod channel;
mod contents;
mod diff;
mod digest;
mod hash;
mod layout;
mod page;
mod paged;
mod pager;
mod patching;
mod prop;
mod props;
mod range;
mod region;
mod relayout;
mod spill;
mod splat;
mod stack;
mod store;
mod summary;
mod texel;
mod tree;
mod water;

use std::sync::Arc;

use bytemuck::Zeroable;

pub(crate) use channel::with_channel;
pub use channel::{
    BaseNormals, Blocked, Channel, ChannelId, Colors, FACE, Features, Heights, Holes, LOOK_COUNT, Levels,
    Looks, MAX_HEIGHT, Occupied, Paint, RAMP, Ramps, SightBlockers, Stamps, Tiers, Tiles, Waters, height,
    level, look,
};
pub use contents::ChannelSet;
pub use diff::Changes;
pub use digest::Digest;
pub use layout::{ANCHOR_CELLS, Lattice, Layout, MAX_SIDE, STEP_RANGE, Scale};
pub use page::{Block, PAGE_SIDE, Page};
pub use paged::PageRef;
pub use pager::{DEFAULT_BUDGET, Pager};
pub use prop::{KIND_COUNT, Pose, Prop, PropId, SCALE_RANGE};
pub use props::MAX_PAGE_PROPS;
pub use range::HeightRange;
pub use region::{CHILDREN, Region};
pub use splat::{LAYER_COUNT, Layer, Splat};
pub use stack::{Stack, VARIATION_COUNT};
pub use store::{Branch, Entry, Origin, Record, Store};
pub use summary::Summary;
pub(crate) use texel::Mix;
pub use texel::{Lean, Rgba};
pub use water::Water;

use crate::error::{Error, Result};
use crate::grid::{Area, Index, PageIndex, Pages, Patch, Space};
use tree::Tree;

/// The most samples, cells or texels that one call may read or write.
pub const MAX_CALL_AREA: usize = 8193 * 8193;

/// Refuses an area that would take gigabytes and minutes to go through.
pub fn affordable<S: Space>(area: Area<S>) -> Result<Area<S>> {
    at_most(area, MAX_CALL_AREA)
}

pub(crate) fn at_most<S: Space>(area: Area<S>, limit: usize) -> Result<Area<S>> {
    match area.count() {
        count if count > limit => Err(Error::TooLarge { count, unit: S::UNIT, limit }),
        _ => Ok(area),
    }
}

/// A large one keeps only some of its pages in memory. Reads and writes load what they need, on any thread.
#[derive(Clone)]
pub struct Map {
    layout: Layout,
    tree: Tree,
}

impl std::fmt::Debug for Map {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Map({:?}, {:016x})", self.layout, self.content_hash())
    }
}

impl Map {
    /// A flat, unpainted map. It takes no memory until it is edited.
    pub fn new(layout: Layout) -> Self {
        Self::with_pager(layout, layout.is_paged().then(Pager::shared))
    }

    /// With no pager, all its pages stay in memory.
    pub fn with_pager(layout: Layout, pager: Option<Arc<Pager>>) -> Self {
        Self { layout, tree: Tree::new(&layout, pager) }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Whether one is an unedited copy of the other. It compares no content.
    pub fn is_same(&self, other: &Self) -> bool {
        self.layout == other.layout
            && self.tree.root.as_ref().map(Arc::as_ptr) == other.tree.root.as_ref().map(Arc::as_ptr)
    }

    /// The page at `index`, which must be on the map, if it holds anything.
    #[inline]
    pub fn page(&self, index: PageIndex) -> Option<PageRef<'_>> {
        self.tree.page(index)
    }

    /// Loads, one at a time, the pages that hold any of `channels`.
    pub fn each_page(
        &self,
        channels: &[ChannelId],
    ) -> impl Iterator<Item = (PageIndex, PageRef<'_>)> + use<'_> {
        self.pages_holding(channels).into_iter().filter_map(|at| Some((at, self.page(at)?)))
    }

    /// The value at `index`, which must be on the map.
    pub fn get<C: Channel>(&self, index: Index<C::Space>) -> C::Value {
        let side = C::Space::page_side(&self.layout);
        let page = index.block(side);
        (self.page(page).as_deref().and_then(Page::values::<C>))
            .map_or_else(Zeroable::zeroed, |values| values[Area::of_block(page, side).position_of(index)])
    }

    /// Copies out `area`. Whatever lies off the map reads as the default.
    pub fn read<C: Channel>(&self, area: Area<C::Space>) -> Patch<C::Value, C::Space> {
        let mut copy = vec![C::Value::zeroed(); area.count()];
        for (page, whole, part) in self.parts::<C>(area) {
            let page = self.page_with(C::ID, page);
            let Some(values) = page.as_deref().and_then(Page::values::<C>) else { continue };
            for row in row_starts(part) {
                copy[area.position_of(row)..][..part.width()]
                    .copy_from_slice(&values[whole.position_of(row)..][..part.width()]);
            }
        }
        Patch { area, values: copy }
    }

    /// The one write path: replaces each value in the part of `area` that is on the map.
    /// A page in which nothing changes stays shared.
    pub fn update<C: Channel>(
        &mut self,
        area: Area<C::Space>,
        mut change: impl FnMut(Index<C::Space>, C::Value) -> C::Value,
    ) {
        let page_bytes = C::ID.page_values(&self.layout) * size_of::<C::Value>();
        let mut fresh = Vec::new();
        for (page, whole, part) in self.parts::<C>(area) {
            let held = self.page_with(C::ID, page);
            let values = held.as_deref().and_then(Page::values::<C>);
            let mut differs = false;
            fresh.clear();
            fresh.reserve(part.count());
            for row in row_starts(part) {
                let start = whole.position_of(row);
                fresh.extend((0..part.width()).map(|x| {
                    let old = values.map_or_else(Zeroable::zeroed, |values| values[start + x]);
                    let new = C::canonical(change(row.offset(x as i32, 0), old));
                    differs |= new != old;
                    new
                }));
            }
            drop(held);
            if !differs {
                continue;
            }
            self.edit_page(page, |page| {
                let slot = &mut page.blocks[C::ID as usize];
                let block = Arc::make_mut(slot.get_or_insert_with(|| Arc::new(Block::zeroed(page_bytes))));
                let values = block.values_mut();
                for (row, fresh) in row_starts(part).zip(fresh.chunks_exact(part.width())) {
                    values[whole.position_of(row)..][..fresh.len()].copy_from_slice(fresh);
                }
                if block.is_zero() {
                    *slot = None;
                }
            });
        }
    }

    /// Takes the values in `area` from `source`.
    pub(crate) fn copy_from<C: Channel>(&mut self, source: &Self, area: Area<C::Space>) {
        let values = source.read::<C>(area);
        self.update::<C>(area, |index, _| values.get(index));
    }

    pub(crate) fn set<C: Channel>(&mut self, index: Index<C::Space>, value: C::Value) {
        self.update::<C>(Area::single(index), |_, _| value);
    }

    /// This map with square corners on the cliffs whose looks have their bits set in `looks`.
    pub fn with_square_looks(&self, looks: u32) -> Self {
        Self { layout: self.layout.with_square_looks(looks), tree: self.tree.clone() }
    }

    /// A cliff grid at another scale, which costs nothing. Any other map stays as it is.
    pub fn with_grid_scale(&self, scale: Scale) -> Self {
        Self { layout: self.layout.with_grid_scale(scale), tree: self.tree.clone() }
    }

    /// Shares the page at `index` with `source`, a map of the same layout.
    pub fn adopt_page(&mut self, source: &Self, index: PageIndex) {
        self.adopt(source, Region::page(index));
    }

    /// Shares all of `region` with `source`, a map of the same layout.
    pub fn adopt(&mut self, source: &Self, region: Region) {
        self.tree.set(region, source.tree.link(region).cloned());
    }

    /// As [`Self::page`], but it loads none that is known to lack `channel`.
    fn page_with(&self, channel: ChannelId, index: PageIndex) -> Option<PageRef<'_>> {
        self.tree.node(Region::page(index)).filter(|node| node.may_have(channel))?.page()
    }

    fn edit_page(&mut self, index: PageIndex, change: impl FnOnce(&mut Page)) {
        self.tree.edit(&self.layout, index, change);
    }

    /// Each page under `area`, with all that it covers and the part of `area` in it.
    fn parts<C: Channel>(
        &self,
        area: Area<C::Space>,
    ) -> impl Iterator<Item = (PageIndex, Area<C::Space>, Area<C::Space>)> + use<C> {
        let side = C::Space::page_side(&self.layout);
        let area = area.intersection(C::Space::bounds(&self.layout));
        area.blocks::<Pages>(side).iter().map(move |page| {
            let whole = Area::of_block(page, side);
            (page, whole, whole.intersection(area))
        })
    }
}

fn row_starts<S: Space>(area: Area<S>) -> impl Iterator<Item = Index<S>> {
    (area.start.z..area.end.z).map(move |z| Index::new(area.start.x, z))
}
