//! What differs between two versions of a map. Shared parts are skipped unread.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::channel::with_channel;
use super::{
    BaseNormals, Blocked, Channel, ChannelId, Colors, Features, HeightRange, Heights, Holes, Lattice, Layout,
    Levels, Looks, Map, Occupied, PAGE_SIDE, Page, Paint, Ramps, Region, SightBlockers, Tiers, Tiles, Waters,
};
use crate::error::{Error, Result};
use crate::grid::{Area, Cells, PageIndex, Samples, Texels};

/// To compare more pages than this, a paged map could have to load gigabytes.
const MOST_COMPARED: usize = 2048;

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
        let unshared = self.tree.unshared(&earlier.tree);
        if self.tree.pager.is_some() && unshared.len() > MOST_COMPARED {
            return Some(self.rough_changes(earlier, &unshared));
        }
        self.visit_pairs(earlier, unshared, |index, pages| {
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

    /// A few boxes round `pages`, which are in the table's order, for each channel that either map has there.
    fn rough_changes(&self, earlier: &Self, pages: &[PageIndex]) -> Changes {
        use ChannelId as Id;
        let mut changes = Changes::default();
        for group in pages.chunk_by(|&a, &b| Region::over(a, 2) == Region::over(b, 2)) {
            let samples = group.iter().map(|&it| Region::page(it).samples()).fold(Area::EMPTY, Area::union);
            let cells = samples.touching_cells().grown(1).intersection(self.layout.cells());
            let [now, then] = [self, earlier].map(|map| map.channels_in(samples.blocks(PAGE_SIDE)));
            let has = |channels: &[Id]| now.union(then).has_any(channels);
            let side = Texels::page_side(&self.layout);
            let texels = group.iter().map(|&it| Area::of_block(it, side)).fold(Area::EMPTY, Area::union);
            let texels = texels.intersection(self.layout.texels());
            let shaping = [Id::Heights, Id::Levels, Id::Ramps, Id::Looks, Id::Holes, Id::Tiers, Id::Features];
            changes.cells.extend(has(&shaping).then_some(cells));
            changes.water.extend(has(&[Id::Waters]).then_some(cells));
            changes.tiles.extend(has(&[Id::Tiles]).then_some(cells));
            changes.sight.extend(has(&[Id::SightBlockers]).then_some(cells));
            changes.uses.extend(has(&[Id::Blocked, Id::Occupied]).then_some(cells));
            changes.props.extend(has(&[Id::Props]).then_some(cells));
            changes.texels.extend(has(&[Id::Paint]).then_some(texels));
            changes.base.extend(has(&[Id::Colors, Id::BaseNormals]).then_some(texels));
        }
        changes
    }

    fn visit_pairs(
        &self,
        other: &Self,
        pages: Vec<PageIndex>,
        mut visit: impl FnMut(PageIndex, [Option<&Page>; 2]),
    ) {
        for index in pages {
            visit(index, [self.page(index).as_deref(), other.page(index).as_deref()]);
        }
    }

    /// The box round one channel's values that differ from those of `other`, a map of the same layout.
    pub(crate) fn differing<C: Channel>(&self, other: &Self) -> Area<C::Space> {
        let mut area = Area::EMPTY;
        self.visit_pairs(other, self.tree.unshared(&other.tree), |index, pages| {
            area = self.difference::<C>(index, pages).map_or(area, |part| area.union(part));
        });
        area
    }

    /// The pages that are not shared with `other`, a map of the same size.
    pub fn pages_unshared_with(&self, other: &Self) -> Vec<PageIndex> {
        self.tree.unshared(&other.tree)
    }

    /// Whether it is plain, at little cost, that `channels` are those of `other`, a map of the same size.
    pub fn surely_shares(&self, other: &Self, channels: &[ChannelId]) -> bool {
        let pages = self.tree.unshared(&other.tree);
        pages.len() <= 4 && pages.into_iter().all(|index| self.shares_in(other, index, channels))
    }

    /// Whether two versions of a page have the very same blocks of `channels`.
    pub(crate) fn shares_in(&self, other: &Self, index: PageIndex, channels: &[ChannelId]) -> bool {
        let pages = [self, other].map(|map| map.page(index));
        channels.iter().all(|&channel| {
            let [own, others] = pages.each_ref().map(|page| page.as_ref()?.block(channel).map(Arc::as_ptr));
            own == others
        })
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
        from.visit_pairs(to, from.tree.unshared(&to.tree), |index, pages| {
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
