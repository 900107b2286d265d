//! Edits of the cells whose centres are in a selection.

use super::{climb, level, level_beside, set_level, set_ramp};
use crate::edit::Selection;
use crate::error::Result;
use crate::grid::{Area, Cell, Cells, Direction};
use crate::map::{Looks, Map};

/// With `look`, those cells take it, and so do the cells whose walls this bares.
pub fn set_level_in(grid: &mut Map, selection: &Selection, level: i16, look: Option<u8>) -> Result<()> {
    let (before, (area, holds)) = (grid.clone(), selected(grid, selection)?);
    set_level(grid, area, |cell, old| if holds(cell) { level.into() } else { old });
    let after = grid.clone();
    let has_sunk = |cell: Cell| super::level(&after, cell) < super::level(&before, cell);
    look.map_or(Ok(()), |look| dress(grid, selection, look, has_sunk))
}

pub fn set_look_in(grid: &mut Map, selection: &Selection, look: u8) -> Result<()> {
    dress(grid, selection, look, |_| true)
}

pub fn set_ramp_in(grid: &mut Map, selection: &Selection, enabled: bool) -> Result<()> {
    let (area, holds) = selected(grid, selection)?;
    set_ramp(grid, area, |cell, flag| if holds(cell) { enabled } else { flag });
    Ok(())
}

/// The selected cells that can be ramps.
pub fn ramp_cells(grid: &Map, selection: &Selection) -> Result<Vec<Cell>> {
    let (area, holds) = selected(grid, selection)?;
    Ok(area.iter().filter(|&cell| holds(cell) && climb(grid, cell).is_some()).collect())
}

pub fn why_no_ramp(grid: &Map, cell: Cell) -> &'static str {
    let steps = Direction::ALL.map(|side| level_beside(grid, cell, side) - level(grid, cell));
    if steps.contains(&1) {
        "A ramp needs a cell on its own level behind it."
    } else if steps.iter().any(|&step| step > 1) {
        "This cliff is more than one level high."
    } else if steps.iter().any(|&step| step < 0) {
        "This is the top of the cliff. A ramp goes on the cell at its foot."
    } else {
        "There is no cliff here."
    }
}

/// A wall has the look of its upper cell, which may be just outside. That counts over cells that are `is_worked`.
fn dress(grid: &mut Map, selection: &Selection, look: u8, is_worked: impl Fn(Cell) -> bool) -> Result<()> {
    let (now, (area, holds)) = (grid.clone(), selected(grid, selection)?);
    let is_under =
        |upper: Cell, cell: Cell| holds(cell) && is_worked(cell) && level(&now, cell) < level(&now, upper);
    grid.update::<Looks>(area.grown(1).intersection(now.layout().cells()).cast(), |sample, old| {
        let cell: Cell = sample.cast();
        let is_reached = holds(cell) || cell.sides().into_iter().any(|other| is_under(cell, other));
        if is_reached && level(&now, cell) > 0 { look } else { old }
    });
    Ok(())
}

fn selected<'a>(
    grid: &Map,
    selection: &'a Selection,
) -> Result<(Area<Cells>, impl Fn(Cell) -> bool + use<'a>)> {
    let layout = *grid.layout();
    let area = selection.area(&layout)?;
    Ok((area, move |cell| area.contains(cell) && selection.holds(&layout, cell)))
}
