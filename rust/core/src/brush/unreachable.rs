//! Walkable ground that is cut off from the rest.

use glam::IVec2;

use crate::grid::{Area, Cell, Cells, Direction, Patch};
use crate::map::Map;
use crate::navigation::{Rules, step_grid, walkable_grid};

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
    let steps = Patch { area: window, values: step_grid(map, rules, window)? };
    let mut unvisited = walkable_grid(map, rules, window)?;
    let mut marks = Patch { area: window, values: vec![false; window.count()] };
    let mut mark = |cells: &[Cell]| cells.iter().for_each(|&it| marks.values[window.position_of(it)] = true);
    let mut visit = |cell: Cell| std::mem::take(&mut unvisited[window.position_of(cell)]) != 0;
    let mut largest = (Vec::new(), false);
    for seed in window.iter() {
        if !visit(seed) {
            continue;
        }
        let (mut stretch, mut leads_out, mut next) = (vec![seed], false, 0);
        while let Some(&cell) = stretch.get(next) {
            next += 1;
            for side in Direction::ALL.into_iter().filter(|&side| steps.get(cell) >> side as u8 & 1 == 1) {
                let beside = cell.beside(side);
                leads_out |= !window.contains(beside);
                stretch.extend((window.contains(beside) && visit(beside)).then_some(beside));
            }
        }
        let mut lesser = (stretch, leads_out);
        if lesser.0.len() > largest.0.len() {
            std::mem::swap(&mut lesser, &mut largest);
        }
        if !lesser.1 {
            mark(&lesser.0);
        }
    }
    Ok(marks)
}
