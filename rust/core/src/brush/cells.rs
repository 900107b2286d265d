//! The tools on a cliff grid, where they change whole cells.

use glam::DVec2;

use super::touch::Touch;
use super::{Brush, Load, Symmetry, Tool};
use crate::cliff_grid::{self, climb, level, level_beside};
use crate::edit::{self, Selection};
use crate::error::Result;
use crate::grid::{Area, Cell, Cells, Direction, Local};
use crate::map::{Lattice, Looks, Map};

/// A ray that hits a wall lands this near its edge, in cells.
const WALL_THICKNESS: f64 = 2e-3;

impl Brush {
    /// The cell that it is aimed at. On a wall that is the upper one, but a ramp goes at the foot.
    pub(super) fn aimed_cell(&self, grid: &Map, at: Local) -> Cell {
        let layout = grid.layout();
        let reach = WALL_THICKNESS * Cells::spacing(layout);
        let touched = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|(x, z)| layout.nearest::<Cells>(Local(at.0 + DVec2::new(x, z) * reach)));
        let sign = if matches!(self.tool, Tool::Ramp | Tool::RemoveRamp) { -1 } else { 1 };
        let on_grid = touched.into_iter().filter(|&cell| layout.cells().contains(cell));
        on_grid.max_by_key(|&cell| sign * level(grid, cell)).unwrap_or_else(|| layout.nearest(at))
    }

    pub(super) fn dab_cells(&self, grid: &mut Map, selection: &Selection, load: &Load) -> Result<()> {
        let (before, layout) = (grid.clone(), *grid.layout());
        let area: Area<Cells> = selection.area(&layout)?;
        let holds = |cell: Cell| area.contains(cell) && selection.holds(&layout, cell);
        match self.tool {
            Tool::Block | Tool::Unblock => {
                return edit::set_blocked(grid, selection, self.tool == Tool::Block);
            }
            Tool::Ramp => cliff_grid::set_ramp(grid, area, |cell, flag| {
                flag || holds(cell) && self.fits_ramp(&before, cell)
            }),
            Tool::RemoveRamp | Tool::CliffErase => {
                cliff_grid::set_ramp(grid, area, |cell, flag| flag && !holds(cell));
            }
            _ => {}
        }
        if matches!(self.tool, Tool::Ramp | Tool::RemoveRamp) {
            return Ok(());
        }
        if self.tool != Tool::CliffLook {
            cliff_grid::set_level(grid, area, |cell, old| if holds(cell) { load.level.into() } else { old });
        }
        let (Some(look), after) = (load.look, grid.clone()) else { return Ok(()) };
        // A wall has the look of its upper cell, which may be just outside.
        let bares_wall_of = |upper: Cell, cell: Cell| {
            let is_worked = self.tool == Tool::CliffLook || level(&after, cell) < level(&before, cell);
            holds(cell) && is_worked && level(&after, cell) < level(&after, upper)
        };
        grid.update::<Looks>(area.grown(1).intersection(layout.cells()).cast(), |sample, old| {
            let cell: Cell = sample.cast();
            let is_reached = holds(cell) || cell.sides().into_iter().any(|other| bares_wall_of(cell, other));
            if is_reached && level(&after, cell) > 0 { look } else { old }
        });
        Ok(())
    }

    /// A cell that could climb two ways takes the first, and its copy might take the other.
    fn fits_ramp(&self, grid: &Map, cell: Cell) -> bool {
        let step = |side: Direction| level_beside(grid, cell, side) - level(grid, cell);
        let ways = Direction::ALL.into_iter().filter(|&side| step(side) == 1 && step(side.opposite()) == 0);
        climb(grid, cell).is_some() && (self.symmetry == Symmetry::None || ways.count() == 1)
    }

    /// The cells that a dab at `at` would make ramps of, or why it would do nothing.
    pub(super) fn preview_cells(&self, grid: &Map, at: Local) -> std::result::Result<Vec<Cell>, String> {
        if !self.tool.works_on_cliff_grid() {
            return Err("A CliffMap takes only the cliff, ramp and block tools.".into());
        }
        let (layout, text) = (grid.layout(), |error: crate::Error| error.to_string());
        let selection = Touch::dab(self, grid, at).and_then(|it| it.selection()).map_err(text)?;
        let area: Area<Cells> = selection.area(layout).map_err(text)?;
        let cells = || area.iter().filter(|&cell| selection.holds(layout, cell));
        let all_on = |limit: i16| cells().all(|cell| level(grid, cell) == limit);
        match self.tool {
            _ if cells().next().is_none() => Err("This is off the grid.".into()),
            Tool::CliffUp if all_on(layout.max_level()) => {
                Err(format!("The grid's Max Level is {}.", layout.max_level()))
            }
            Tool::CliffDown if all_on(0) => Err("A CliffMap goes no lower than level 0.".into()),
            Tool::Ramp => {
                let fitting: Vec<Cell> = cells().filter(|&cell| self.fits_ramp(grid, cell)).collect();
                let reason = || why_no_ramp(grid, layout.cells().clamp(self.aimed_cell(grid, at))).into();
                Some(fitting).filter(|cells| !cells.is_empty()).ok_or_else(reason)
            }
            _ => Ok(Vec::new()),
        }
    }
}

fn why_no_ramp(grid: &Map, cell: Cell) -> &'static str {
    let steps = Direction::ALL.map(|side| level_beside(grid, cell, side) - level(grid, cell));
    if climb(grid, cell).is_some() {
        "A ramp in this corner could climb two ways, so its copies might differ."
    } else if steps.contains(&1) {
        "A ramp needs a cell on its own level behind it."
    } else if steps.iter().any(|&step| step > 1) {
        "This cliff is more than one level high."
    } else if steps.iter().any(|&step| step < 0) {
        "This is the top of the cliff. A ramp goes on the cell at its foot."
    } else {
        "There is no cliff here."
    }
}
