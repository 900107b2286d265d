//! The cells that a viewer or a reveal covers, cut as the tiles are, so that counting them needs no shifts.

use super::TILE_SIDE;
use super::bits::ROWS;
use crate::grid::{Area, FogCell, FogCells, FogTile};

/// Rows are worked on this many at a time, which fit in vector registers.
pub(super) const BAND_ROWS: usize = 8;
pub(super) const BANDS: usize = ROWS / BAND_ROWS;

pub(super) type Words = [u64; BAND_ROWS];

#[derive(Clone, Debug)]
pub struct Footprint {
    area: Area<FogCells>,
    bands: Vec<Band>,
}

/// A word for each of some rows of one tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Band {
    pub words: Words,
    /// Its north-west cell.
    pub start: FogCell,
}

impl Band {
    #[inline]
    pub fn tile(&self) -> FogTile {
        self.start.block(TILE_SIDE)
    }
}

/// Which of its tile's bands begins at `start`.
#[inline]
pub(super) fn band_number(start: FogCell) -> usize {
    start.z as usize / BAND_ROWS % BANDS
}

/// Calls `visit` with the first cell of each band that overlaps `area`, which must be on the grid.
#[inline]
pub(super) fn for_each_band(area: Area<FogCells>, mut visit: impl FnMut(FogCell)) {
    let rows = BAND_ROWS as i32;
    for column in area.start.x / TILE_SIDE..(area.end.x + TILE_SIDE - 1) / TILE_SIDE {
        for band in area.start.z / rows..(area.end.z + rows - 1) / rows {
            visit(FogCell::new(column * TILE_SIDE, band * rows));
        }
    }
}

impl Default for Footprint {
    fn default() -> Self {
        Self { area: Area::EMPTY, bands: Vec::new() }
    }
}

impl Footprint {
    /// The box that it lies in.
    pub(super) fn area(&self) -> Area<FogCells> {
        self.area
    }

    pub(super) fn bands(&self) -> &[Band] {
        &self.bands
    }

    /// Empties it, but keeps its memory.
    pub(super) fn clear(&mut self) {
        self.fill_bands(Area::EMPTY, |_| Words::default());
    }

    /// Makes it the cells of `area` that `holds`.
    pub(super) fn fill(&mut self, area: Area<FogCells>, holds: impl Fn(FogCell) -> bool) {
        self.fill_bands(area, |start| {
            std::array::from_fn(|z| {
                let row = Area::new(start.offset(0, z as i32), start.offset(TILE_SIDE, z as i32 + 1));
                row.intersection(area).iter().map(|cell| u64::from(holds(cell)) << (cell.x - start.x)).sum()
            })
        });
    }

    /// `words` is given the first cell of each band over `area`.
    #[inline]
    pub(super) fn fill_bands(&mut self, area: Area<FogCells>, words: impl Fn(FogCell) -> Words) {
        self.area = if area.is_empty() { Area::EMPTY } else { area };
        self.bands.clear();
        for_each_band(self.area, |start| {
            let words = words(start);
            if words.iter().fold(0, |any, word| any | word) != 0 {
                self.bands.push(Band { words, start });
            }
        });
    }
}
