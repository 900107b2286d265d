//! Walkable ground that is cut off from the rest.

use std::cmp::Reverse;

use glam::IVec2;

use crate::grid::{Area, Cell, Cells, Patch};
use crate::map::Map;
use crate::navigation::{Rules, stretches};

/// The most cells along a side that are searched at once.
const WINDOW: i32 = 1024;
/// The window moves in steps of this many cells.
const STRIDE: i32 = 256;

/// The cells to search for a pointer at `around`: the whole map, unless that is large.
pub fn window(map: &Map, around: Cell) -> Area<Cells> {
    let cells = map.layout().cells();
    let start = |at: i32, end: i32| {
        ((at + STRIDE / 2) / STRIDE * STRIDE - WINDOW / 2).clamp(0, (end - WINDOW).max(0))
    };
    let start = Cell::new(start(around.x, cells.end.x), start(around.z, cells.end.z));
    Area::with_size(start, IVec2::splat(WINDOW)).intersection(cells)
}

/// Marks the walkable cells of `window` from which no way leads to its largest stretch of walkable ground, nor out
/// of it. Of two stretches that are equally large, the first in rows of Z counts.
pub fn cut_off(map: &Map, rules: &Rules, window: Area<Cells>) -> crate::Result<Patch<bool, Cells>> {
    let mut found = stretches(map, rules, window)?;
    found.sort_by_key(|stretch| Reverse(stretch.cells.len()));
    let mut marks = Patch { area: window, values: vec![false; window.count()] };
    for cell in found.into_iter().skip(1).filter(|stretch| !stretch.leads_out).flat_map(|it| it.cells) {
        marks.values[window.position_of(cell)] = true;
    }
    Ok(marks)
}
