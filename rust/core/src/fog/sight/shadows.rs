//! Sight over short distances. The cells round the viewer are a word to a row, and each cell that stops sight
//! adds its shadow from a table.

use std::sync::LazyLock;

use crate::fog::bits::{low_bits, ones};
use crate::fog::footprint::{BAND_ROWS, band_number, for_each_band};
use crate::fog::obstacles::{KindsSource, Obstacles};
use crate::fog::{Eye, Footprint, TILE_SIDE};

/// The bit of the viewer's column.
const MIDDLE: i32 = 31;
const OWN_COLUMN: u64 = 1 << MIDDLE;

pub static SHORT: LazyLock<Shadows<16>> = LazyLock::new(Shadows::new);
pub static LONG: LazyLock<Shadows<32>> = LazyLock::new(Shadows::new);

/// Tables for the `ROWS` rows from the viewer's outwards. North mirrors south.
pub struct Shadows<const ROWS: usize> {
    /// By row and then bit: the cells whose segments cross that cell.
    shadows: Vec<[Half<ROWS>; 64]>,
    /// By range.
    discs: Vec<Half<ROWS>>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Half<const ROWS: usize>([u64; ROWS]);

impl<const ROWS: usize> Half<ROWS> {
    fn of(holds: impl Fn(i32, i32) -> bool) -> Self {
        let columns = 1 - ROWS as i32..ROWS as i32;
        Self(std::array::from_fn(|z| {
            columns.clone().fold(0, |word, x| word | u64::from(holds(x, z as i32)) << (MIDDLE + x))
        }))
    }
}

impl<const ROWS: usize> Shadows<ROWS> {
    fn new() -> Self {
        let side = ROWS as i32;
        let shadow = |x, z| Half::of(|target_x, target_z| crosses([target_x, target_z], [x, z]));
        Self {
            shadows: (0..side).map(|z| std::array::from_fn(|bit| shadow(bit as i32 - MIDDLE, z))).collect(),
            discs: (0..side * side).map(|range| Half::of(|x, z| x * x + z * z <= range)).collect(),
        }
    }

    pub fn look(&self, obstacles: &mut Obstacles, kinds: KindsSource, eye: &Eye, seen: &mut Footprint) {
        // Both halves, with room for the bands that stick out of them.
        let [mut above, mut stops, mut lit] = [[[0; ROWS]; 3]; 3];
        let [above, stops, lit] = [&mut above, &mut stops, &mut lit].map(|rows| rows.as_flattened_mut());
        let (area, middle) = (eye.area(obstacles.grid()), 3 * ROWS / 2);
        let corner = eye.cell.offset(-MIDDLE, -(middle as i32));

        for_each_band(area, |start| {
            let planes = eye.level.and_then(|level| obstacles.planes(start.block(TILE_SIDE), level, kinds));
            let (Some(planes), shift) = (planes, Shift::new(start.x - corner.x)) else { return };
            for (window, plane) in [(&mut *above, &planes.above), (&mut *stops, &planes.stops)] {
                let rows = &mut window[(start.z - corner.z) as usize..][..BAND_ROWS];
                rows.iter_mut().zip(plane[band_number(start)]).for_each(|(row, word)| *row |= shift.of(word));
            }
        });
        above[middle] &= !OWN_COLUMN;
        stops[middle] &= !OWN_COLUMN;

        let disc = &self.discs[eye.range as usize].0;
        let south = self.shade(std::array::from_fn(|z| stops[middle + z] & disc[z]));
        let north = self.shade(std::array::from_fn(|z| stops[middle - z] & disc[z]));
        let on_grid = low_bits(area.end.x - corner.x) & !low_bits(area.start.x - corner.x);
        for z in 0..ROWS {
            lit[middle + z] = disc[z] & !(south[z] | above[middle + z]) & on_grid;
            lit[middle - z] = disc[z] & !(north[z] | above[middle - z]) & on_grid;
        }
        if let Some(is_in_cone) = eye.cone.map(|cone| cone.test()) {
            for (z, row) in (-(middle as i32)..).zip(&mut *lit) {
                *row = ones(*row).map(|bit| u64::from(is_in_cone(bit as i32 - MIDDLE, z)) << bit).sum();
            }
        }
        seen.fill_bands(area, |start| {
            let (rows, shift) =
                (&lit[(start.z - corner.z) as usize..][..BAND_ROWS], Shift::new(corner.x - start.x));
            std::array::from_fn(|z| if start.z + (z as i32) < area.end.z { shift.of(rows[z]) } else { 0 })
        });
    }

    /// The cells of one half that `stops` hide.
    #[inline]
    fn shade(&self, stops: [u64; ROWS]) -> [u64; ROWS] {
        let (mut hidden, mut casters) = ([0; ROWS], [0; ROWS]);
        hidden[0] = outwards(stops[0]);
        casters[0] = stops[0] & !hidden[0];
        for z in 1..ROWS {
            // A cell is sealed if both cells on the viewer's side of it stop sight. Giving it a shadow stops the
            // segments through their corner, unless the cell before that corner has stopped them all already.
            let (row, inner) = (stops[z], stops[z - 1]);
            hidden[z] = (outwards(row) | OWN_COLUMN) & inner;
            casters[z] = (row | hidden[z]) & !(hidden[z] & (outwards(inner) | OWN_COLUMN));
        }
        let rows = casters.iter().rfold(0, |rows, &row| rows << 1 | u64::from(row != 0));
        for z in ones(rows) {
            for bit in ones(casters[z]) {
                hidden.iter_mut().zip(&self.shadows[z][bit].0).for_each(|(hidden, shadow)| *hidden |= shadow);
            }
        }
        hidden
    }
}

/// Moves each bit a column away from the viewer's.
#[inline]
fn outwards(row: u64) -> u64 {
    (row & !(OWN_COLUMN - 1)) << 1 | (row & ((OWN_COLUMN << 1) - 1)) >> 1
}

/// Whether the segment from the origin to `target` goes through the inside of a `cell` between them.
fn crosses(target: [i32; 2], cell: [i32; 2]) -> bool {
    let is_between = (0..2).all(|axis| (target[axis].min(0)..=target[axis].max(0)).contains(&cell[axis]));
    let is_near = 2 * (cell[0] * target[1] - cell[1] * target[0]).abs() < target[0].abs() + target[1].abs();
    is_between && is_near && cell != target && cell != [0, 0]
}

/// A move of under 64 columns to the east, or to the west if it is negative.
#[derive(Clone, Copy)]
struct Shift {
    east: u32,
    west: u32,
}

impl Shift {
    #[inline]
    fn new(columns: i32) -> Self {
        Self { east: columns.max(0) as u32, west: (-columns).max(0) as u32 }
    }

    #[inline]
    fn of(self, word: u64) -> u64 {
        word << self.east >> self.west
    }
}
