//! What differs between two versions of a map. Shared parts are skipped unread.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::channel::with_channel;
use super::{Channel, ChannelId, HeightRange, Heights, Holes, Lattice, Layout, Levels, Map, Page, Paint};
use crate::error::{Error, Result};
use crate::grid::{Area, Cells, PageIndex, Texels};

/// Boxes round everything that changed, at most one for each channel of each page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// Cells whose triangles moved, came or went.
    pub cells: Vec<Area<Cells>>,
    pub texels: Vec<Area<Texels>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.texels.is_empty()
    }

    /// One box round all of it.
    pub fn bounds(&self, layout: &Layout) -> Area<Cells> {
        self.touched_cells(layout).fold(Area::EMPTY, Area::union)
    }

    /// A range that holds the changed ground of both versions of the map, and maybe more.
    pub fn height_bounds(&self, maps: [&Map; 2]) -> HeightRange {
        let ranges = maps
            .into_iter()
            .flat_map(|map| self.touched_cells(map.layout()).map(|cells| map.surface_bounds_over(cells)));
        ranges.fold(HeightRange::NONE, HeightRange::union)
    }

    fn touched_cells(&self, layout: &Layout) -> impl Iterator<Item = Area<Cells>> {
        let painted = self.texels.iter().map(|texels| {
            let faded = Area::new(texels.start.offset(-1, -1), texels.end);
            faded.blocks(layout.paint_resolution()).intersection(layout.cells())
        });
        self.cells.iter().copied().chain(painted)
    }
}

impl Map {
    /// What changed since `earlier`, or `None` if the layout did, which changes everything.
    pub fn changes_since(&self, earlier: &Self) -> Option<Changes> {
        if self.layout != earlier.layout {
            return None;
        }
        let mut changes = Changes::default();
        self.tree.unshared(&earlier.tree, &mut |index, pages| {
            let samples = [self.difference::<Heights>(index, pages), self.difference::<Levels>(index, pages)];
            let moved = samples
                .into_iter()
                .flatten()
                .map(|area| area.touching_cells().intersection(self.layout.cells()));
            changes.cells.extend(moved.chain(self.difference::<Holes>(index, pages)));
            changes.texels.extend(self.difference::<Paint>(index, pages));
        });
        Some(changes)
    }

    /// The pages that are not shared with `other`, a map of the same size.
    pub fn pages_unshared_with(&self, other: &Self) -> Vec<PageIndex> {
        let mut pages = Vec::new();
        self.tree.unshared(&other.tree, &mut |index, _| pages.push(index));
        pages
    }

    /// Repeats on this map the step that led from `from` to `to`. Values that the step did not change
    /// are left alone, so undoing a stroke keeps whatever was done beside it since.
    pub fn replay(&mut self, from: &Self, to: &Self) -> Result<()> {
        if !self.layout.has_grids_of(&from.layout) || !self.layout.has_grids_of(&to.layout) {
            return Err(Error::OtherLayout);
        }
        if self.is_same(from) && from.layout == to.layout {
            *self = to.clone();
            return Ok(());
        }
        from.tree.unshared(&to.tree, &mut |index, pages| {
            for id in ChannelId::ALL {
                with_channel!(id, C => self.replay_channel::<C>(index, pages, [from, to]));
            }
        });
        Ok(())
    }

    fn replay_channel<C: Channel>(&mut self, index: PageIndex, pages: [Option<&Page>; 2], maps: [&Self; 2]) {
        let Some(area) = self.difference::<C>(index, pages) else { return };
        let [from, to] = maps.map(|map| map.read::<C>(area));
        self.update::<C>(area, |at, now| if from.get(at) == to.get(at) { now } else { to.get(at) });
    }

    /// The box round the values that differ between two versions of a page.
    fn difference<C: Channel>(&self, index: PageIndex, pages: [Option<&Page>; 2]) -> Option<Area<C::Space>> {
        let blocks = pages.map(|page| page?.block(C::ID));
        if blocks[0].map(Arc::as_ptr) == blocks[1].map(Arc::as_ptr) {
            return None;
        }
        let side = C::Space::page_side(&self.layout);
        let start = Area::of_block(index, side).start;
        let blank = vec![C::Value::zeroed(); side as usize];
        let mut area = Area::EMPTY;
        for z in 0..side {
            let [a, b] = blocks.map(|block| {
                block.map_or(&*blank, |block| &block.values()[(z * side) as usize..][..blank.len()])
            });
            if bytemuck::cast_slice::<_, u8>(a) == bytemuck::cast_slice::<_, u8>(b) {
                continue;
            }
            let mut differing = (0..side).filter(|&x| a[x as usize] != b[x as usize]);
            for x in [differing.next(), differing.next_back()].into_iter().flatten() {
                area = area.union(Area::single(start.offset(x, z)));
            }
        }
        (!area.is_empty()).then_some(area)
    }
}
