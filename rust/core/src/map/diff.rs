//! What differs between two versions of a map. Shared parts are skipped unread.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::channel::with_channel;
use super::{
    BaseNormals, Blocked, Channel, ChannelId, Colors, Features, HeightRange, Heights, Holes, Lattice, Layout,
    Levels, Looks, Map, Occupied, Page, Paint, Ramps, SightBlockers, Tiers, Tiles, Waters,
};
use crate::error::{Error, Result};
use crate::grid::{Area, Cells, PageIndex, Samples, Texels};

/// Boxes round everything that changed, at most one for each channel of each page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    /// Cells whose triangles moved, came or went.
    pub cells: Vec<Area<Cells>>,
    /// Texels whose soft paint changed.
    pub texels: Vec<Area<Texels>>,
    /// Texels of the colour map or the normal map that changed.
    pub base: Vec<Area<Texels>>,
    pub water: Vec<Area<Cells>>,
    pub tiles: Vec<Area<Cells>>,
    /// Cells in which a prop came, went or changed.
    pub props: Vec<Area<Cells>>,
    /// Cells with a corner that began or ceased to block sight.
    pub sight: Vec<Area<Cells>>,
    /// Cells that were blocked, occupied or freed.
    pub uses: Vec<Area<Cells>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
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

    pub(crate) fn touched_cells(&self, layout: &Layout) -> impl Iterator<Item = Area<Cells>> {
        let painted = self.texels.iter().chain(&self.base).map(|texels| {
            let faded = Area::new(texels.start.offset(-1, -1), texels.end);
            faded.blocks(layout.paint_resolution()).intersection(layout.cells())
        });
        [&self.cells, &self.water, &self.tiles, &self.props, &self.sight, &self.uses]
            .into_iter()
            .flatten()
            .copied()
            .chain(painted)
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
            let around = |samples: Option<Area<Samples>>, margin: i32| {
                samples.map(|area| area.touching_cells().grown(margin).intersection(self.layout.cells()))
            };
            // A tile's walls and ramps depend on the tiles beside it.
            let reach = if self.layout.is_cliff_grid() { 2 } else { 1 };
            let moved = [
                around(self.difference::<Heights>(index, pages), 0),
                around(self.difference::<Levels>(index, pages), reach),
                around(self.difference::<Ramps>(index, pages), reach),
                around(self.difference::<Looks>(index, pages), reach - 1),
                self.difference::<Holes>(index, pages),
                self.difference::<Tiers>(index, pages),
                self.difference::<Features>(index, pages),
            ];
            changes.cells.extend(moved.into_iter().flatten());
            changes.water.extend(around(self.difference::<Waters>(index, pages), 0));
            changes.tiles.extend(around(self.difference::<Tiles>(index, pages), 0));
            changes.sight.extend(around(self.difference::<SightBlockers>(index, pages), 0));
            changes.uses.extend(self.difference::<Blocked>(index, pages));
            changes.uses.extend(self.difference::<Occupied>(index, pages));
            changes.props.extend(self.prop_difference(index, pages));
            changes.texels.extend(self.difference::<Paint>(index, pages));
            changes.base.extend(self.difference::<Colors>(index, pages));
            changes.base.extend(self.difference::<BaseNormals>(index, pages));
        });
        Some(changes)
    }

    /// The box round one channel's values that differ from those of `other`, a map of the same layout.
    pub(crate) fn differing<C: Channel>(&self, other: &Self) -> Area<C::Space> {
        let mut area = Area::EMPTY;
        self.tree.unshared(&other.tree, &mut |index, pages| {
            area = self.difference::<C>(index, pages).map_or(area, |part| area.union(part));
        });
        area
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
        let (mut replayed, mut outcome) = (self.clone(), Ok(()));
        from.tree.unshared(&to.tree, &mut |index, pages| {
            for id in ChannelId::ALL {
                with_channel!(
                    id,
                    C => replayed.replay_channel::<C>(index, pages, [from, to]),
                    Props => outcome = outcome.clone().and(replayed.replay_props(pages, index))
                );
            }
        });
        outcome.map(|()| *self = replayed)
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
