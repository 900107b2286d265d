//! Fog cells as bits: a word to each row of a tile, with the lowest bit in the west.

use crate::grid::{Area, FogCell, FogCells, FogTile, FogTiles};

/// Fog cells along the side of a tile. Saved fog is defined over this, so it is permanent.
pub const TILE_SIDE: i32 = 64;
pub(super) const ROWS: usize = TILE_SIDE as usize;

pub type Bits = [u64; ROWS];
pub(super) const NO_BITS: Bits = [0; ROWS];

/// The positions of the bits that are set.
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A word with its lowest `count` bits set.
pub(super) fn low_bits(count: i32) -> u64 {
    u64::MAX.unbounded_shr(64 - count.clamp(0, 64) as u32)
}

/// The column and the row of a cell in its tile.
pub(super) fn place(cell: FogCell) -> (usize, usize) {
    (cell.x as usize % ROWS, cell.z as usize % ROWS)
}

pub(super) fn is_set(bits: &Bits, cell: FogCell) -> bool {
    let (column, row) = place(cell);
    bits[row] >> column & 1 == 1
}

pub(super) fn merge(into: &mut Bits, from: &Bits) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
}

/// Something for each tile that has been used. The rest cost at most four bytes each.
#[derive(Clone, Debug)]
pub(super) struct Tiles<T> {
    area: Area<FogTiles>,
    /// Each tile's position in `used` plus one, or nothing at all while none is.
    slots: Vec<u32>,
    used: Vec<(FogTile, Box<T>)>,
}

impl<T> Default for Tiles<T> {
    fn default() -> Self {
        Self::new(Area::EMPTY)
    }
}

impl<T> Tiles<T> {
    pub fn new(area: Area<FogTiles>) -> Self {
        Self { area, slots: Vec::new(), used: Vec::new() }
    }

    /// `tile` must be on the grid, here and below.
    pub fn get(&self, tile: FogTile) -> Option<&T> {
        self.slot(tile).map(|slot| &*self.used[slot].1)
    }

    pub fn get_mut(&mut self, tile: FogTile) -> Option<&mut T> {
        self.slot(tile).map(|slot| &mut *self.used[slot].1)
    }

    #[inline]
    pub fn get_or(&mut self, tile: FogTile, create: impl FnOnce() -> T) -> &mut T {
        let slot = self.slot(tile).unwrap_or_else(|| self.insert(tile, create));
        &mut self.used[slot].1
    }

    pub fn iter(&self) -> impl Iterator<Item = (FogTile, &T)> {
        self.used.iter().map(|(tile, value)| (*tile, &**value))
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.area);
    }

    #[cold]
    fn insert(&mut self, tile: FogTile, create: impl FnOnce() -> T) -> usize {
        self.slots.resize(self.area.count(), 0);
        self.used.push((tile, Box::new(create())));
        self.slots[self.area.position_of(tile)] = self.used.len() as u32;
        self.used.len() - 1
    }

    #[inline]
    fn slot(&self, tile: FogTile) -> Option<usize> {
        (*self.slots.get(self.area.position_of(tile))? as usize).checked_sub(1)
    }
}

/// A set of cells in a box of the grid, cut into words as the tiles are.
#[derive(Clone, Debug)]
pub struct Footprint {
    area: Area<FogCells>,
    /// For each column of tiles under `area`, a word for each of its rows.
    words: Vec<u64>,
}

impl Default for Footprint {
    fn default() -> Self {
        Self { area: Area::EMPTY, words: Vec::new() }
    }
}

impl Footprint {
    /// The box that it lies in.
    pub fn area(&self) -> Area<FogCells> {
        self.area
    }

    pub fn cells(&self) -> impl Iterator<Item = FogCell> {
        self.pieces().flat_map(|(tile, first_row, words)| {
            let start = Area::of_block(tile, TILE_SIDE).start.offset(0, first_row as i32);
            (0..).zip(words).flat_map(move |(z, &word)| ones(word).map(move |x| start.offset(x as i32, z)))
        })
    }

    /// Empties it, but keeps its memory.
    pub(super) fn clear(&mut self) {
        self.fill_columns(Area::EMPTY, |_, _| ());
    }

    /// Makes it the cells of `area` that `holds`.
    pub(super) fn fill(&mut self, area: Area<FogCells>, holds: impl Fn(FogCell) -> bool) {
        self.fill_columns(area, |left, words| {
            let columns = (area.start.x - left).max(0)..(area.end.x - left).min(TILE_SIDE);
            words.extend((area.start.z..area.end.z).map(|z| {
                columns.clone().fold(0, |word, x| word | u64::from(holds(FogCell::new(left + x, z))) << x)
            }));
        });
    }

    /// `column` is given the X at which a column of tiles begins, and adds that column's words.
    #[inline]
    pub(super) fn fill_columns(&mut self, area: Area<FogCells>, mut column: impl FnMut(i32, &mut Vec<u64>)) {
        self.area = area;
        self.words.clear();
        let tiles = area.blocks::<FogTiles>(TILE_SIDE);
        (tiles.start.x..tiles.end.x).for_each(|x| column(x * TILE_SIDE, &mut self.words));
    }

    /// Each tile that it lies in, with its first row there and the words from that row on.
    #[inline]
    pub(super) fn pieces(&self) -> impl Iterator<Item = (FogTile, usize, &[u64])> {
        let (area, depth) = (self.area, self.area.depth());
        let tiles = area.blocks::<FogTiles>(TILE_SIDE);
        tiles.iter().map(move |tile| {
            let part = Area::of_block(tile, TILE_SIDE).intersection(area);
            let start = (tile.x - tiles.start.x) as usize * depth + (part.start.z - area.start.z) as usize;
            (tile, place(part.start).1, &self.words[start..][..part.depth()])
        })
    }
}
