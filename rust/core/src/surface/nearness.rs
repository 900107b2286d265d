//! Which changes of the ground matter to cliffs or to water, so that an edit in the open rebuilds neither.

use bytemuck::Zeroable;

use super::Chunking;
use crate::grid::{Area, Cells, Chunk, Samples};
use crate::map::{Changes, Channel, ChannelId, Holes, Lattice, Levels, Map, PAGE_SIDE, Ramps, Waters};

/// How many cells away a step between levels may shape the ground: a ramp's slope, its foot, and their normals.
const REACH: i32 = 3;
/// A larger area is taken to be near everything, as reading it would cost more than it could save.
const MOST_READ: usize = 80 * 80;

impl Changes {
    /// Those of its cells in which triangles may have come or gone. In the others they have only moved up or down.
    pub fn reshaping(&self, maps: [&Map; 2]) -> Self {
        self.keeping(|cells| {
            let around = cells.grown(REACH).corners();
            let is_uneven =
                |map: &Map| varies::<Levels>(map, around) || has_any::<Holes>(map, cells.grown(1));
            maps[0].layout().is_cliff_grid()
                || (!have_same_shape(maps, around) && maps.into_iter().any(is_uneven))
        })
    }

    /// `reshaping`, and the middle of each chunk of dressing in which a wall may have moved.
    pub fn moving_walls(&self, map: &Map, reshaping: &Self) -> Self {
        let (chunking, mut cells) = (Chunking::DRESSING, reshaping.cells.clone());
        for &area in self.cells.iter().filter(|area| !reshaping.cells.contains(area)) {
            let has_walls = |&chunk: &Chunk| {
                let corners = chunking.cells(map.layout(), chunk).intersection(area).corners();
                varies::<Levels>(map, corners) || has_any::<Ramps>(map, corners)
            };
            cells.extend(chunking.under(area).iter().filter(has_walls).map(|chunk| chunking.middle(chunk)));
        }
        Self { cells, ..Self::default() }
    }

    /// Its water, and those of its cells that have a wet corner on either map.
    pub fn near_water(&self, maps: [&Map; 2]) -> Self {
        let near = self.keeping(|cells| maps.iter().any(|map| has_any::<Waters>(map, cells.corners())));
        Self { water: self.water.clone(), ..near }
    }

    /// Of changes [`Self::near_water`], those that may add, remove or move its quads. The others change only its depth.
    pub fn recutting_water(&self, reshaping: &Self) -> Self {
        let cells = self.cells.iter().copied().filter(|area| reshaping.cells.contains(area)).collect();
        Self { cells, water: self.water.clone(), ..Self::default() }
    }

    fn keeping(&self, is_near: impl Fn(Area<Cells>) -> bool) -> Self {
        let is_kept = |cells: &Area<Cells>| cells.count() > MOST_READ || is_near(*cells);
        Self { cells: self.cells.iter().copied().filter(is_kept).collect(), ..Self::default() }
    }
}

/// Whether the pages under `samples` share all that decides which triangles there are.
fn have_same_shape(maps: [&Map; 2], samples: Area<Samples>) -> bool {
    let channels = [ChannelId::Levels, ChannelId::Ramps, ChannelId::Looks, ChannelId::Holes];
    let pages = samples.intersection(maps[0].layout().samples()).blocks(PAGE_SIDE);
    pages.iter().all(|index| maps[0].shares_in(maps[1], index, &channels))
}

fn varies<C: Channel>(map: &Map, area: Area<C::Space>) -> bool {
    values::<C>(map, area).windows(2).any(|pair| pair[0] != pair[1])
}

fn has_any<C: Channel>(map: &Map, area: Area<C::Space>) -> bool {
    values::<C>(map, area).iter().any(|&value| value != Zeroable::zeroed())
}

/// None where the channel holds nothing.
fn values<C: Channel>(map: &Map, area: Area<C::Space>) -> Vec<C::Value> {
    let area = area.intersection(C::Space::bounds(map.layout()));
    if map.may_hold::<C>(area) { map.read::<C>(area).values } else { Vec::new() }
}
