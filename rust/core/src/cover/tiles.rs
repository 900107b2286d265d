//! The pyramid of tiles that paint is drawn from. A tile of the finest level is a page, and has the paint itself.
//! The others have the far maps.

use crate::detail::{Square, rank};
use crate::grid::{Area, Cells};
use crate::map::{Changes, Layout, Map, PAGE_SIDE};
use crate::stream::Viewer;

/// The most tiles that are wanted at once.
pub const MOST_TILES: usize = 768;
/// The paint itself has the layers' edges and textures, so it reaches further than its texels alone would earn.
const NEAR_FAVOUR: f64 = 1.25;

/// 0 for a page, and one more for each doubling.
pub fn level(tile: Square) -> u32 {
    (tile.side / PAGE_SIDE).ilog2()
}

pub fn top_level(layout: &Layout) -> u32 {
    level(Square::whole(layout, PAGE_SIDE))
}

/// How many tiles there are, of all levels.
pub fn tile_count(layout: &Layout) -> usize {
    (0..=top_level(layout)).map(|level| layout.cells().blocks::<Cells>(PAGE_SIDE << level).count()).sum()
}

/// The tiles where a texel of the next level would take over `pixels`, the most needed first. No more than
/// `most_pages` are of the finest level.
pub fn wanted_tiles(map: &Map, viewers: &[Viewer], pixels: f64, most_pages: usize) -> Vec<Square> {
    let cell = f64::from(map.layout().cell_size());
    let coarser_texel =
        |side: i32| 2.0 * cell * if side == PAGE_SIDE { NEAR_FAVOUR } else { f64::from(side / PAGE_SIDE) };
    let mut pages = 0;
    let fits = |tile: &Square| {
        pages += usize::from(tile.side == PAGE_SIDE);
        tile.side > PAGE_SIDE || pages <= most_pages
    };
    // A tile runs out towards a missing neighbour, so a viewer's own needs all of those.
    let ranked = rank(map, viewers, PAGE_SIDE, PAGE_SIDE, pixels, coarser_texel).map(|(tile, _)| tile);
    ranked.take(4 * MOST_TILES).filter(fits).take(MOST_TILES).collect()
}

/// The tiles that an edit outdates.
pub struct Outdated {
    painted: Vec<Area<Cells>>,
    sculpted: Vec<Area<Cells>>,
}

impl Outdated {
    pub fn by(changes: &Changes, layout: &Layout) -> Self {
        let texels =
            changes.texels.iter().chain(&changes.base).map(|area| area.blocks(layout.paint_resolution()));
        Self {
            painted: texels.chain(changes.tiles.iter().copied()).collect(),
            sculpted: changes.cells.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.painted.is_empty() && self.sculpted.is_empty()
    }

    pub fn has(&self, tile: Square) -> bool {
        let (own, texel) = (Area::of_block(tile.at, tile.side), tile.side / PAGE_SIDE);
        // A tile repeats the first row and column of the next.
        let read = Area::new(own.start, own.end.offset(texel, texel));
        let meets = |areas: &[Area<Cells>]| areas.iter().any(|area| !area.intersection(read).is_empty());
        meets(&self.painted) || (texel > 1 && meets(&self.sculpted))
    }
}
