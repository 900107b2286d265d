//! Fog cells as bits: a word to each row of a tile, with the lowest bit in the west.

use crate::grid::{Area, FogCell, FogTile, FogTiles};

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

/// Up to this many tiles are never swept, which is all of a map of 1025 x 1025.
const UNSWEPT: usize = 512;

/// Something for each tile that has been used. The rest cost at most four bytes each.
#[derive(Clone, Debug)]
pub(super) struct Tiles<T> {
    area: Area<FogTiles>,
    /// Each tile's position in `used` plus one, or nothing at all while none is.
    slots: Vec<u32>,
    used: Vec<(FogTile, Box<T>)>,
    /// How many the last sweep left.
    swept: usize,
}

impl<T> Default for Tiles<T> {
    fn default() -> Self {
        Self::new(Area::EMPTY)
    }
}

impl<T> Tiles<T> {
    pub fn new(area: Area<FogTiles>) -> Self {
        Self { area, slots: Vec::new(), used: Vec::new(), swept: 0 }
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

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    pub fn len(&self) -> usize {
        self.used.len()
    }

    /// Whether there are enough new tiles to pay for a [`Self::retain`].
    pub fn is_due_for_sweep(&self) -> bool {
        self.used.len() > UNSWEPT + self.swept + self.swept / 2
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(FogTile, &T) -> bool) {
        let mut kept = 0;
        self.used.retain(|(tile, value)| {
            let is_kept = is_kept(*tile, value);
            kept += u32::from(is_kept);
            self.slots[self.area.position_of(*tile)] = if is_kept { kept } else { 0 };
            is_kept
        });
        self.swept = self.used.len();
    }

    pub fn remove(&mut self, tile: FogTile) -> Option<T> {
        let slot = self.slot(tile)?;
        let (_, value) = self.used.swap_remove(slot);
        self.slots[self.area.position_of(tile)] = 0;
        if let Some((moved, _)) = self.used.get(slot) {
            self.slots[self.area.position_of(*moved)] = slot as u32 + 1;
        }
        Some(*value)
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
