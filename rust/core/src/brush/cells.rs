//! The tools on a cliff grid, where they change whole cells.

use glam::DVec2;

use super::touch::Touch;
use super::{Brush, Load, Symmetry, Tool};
use crate::cliff_grid::{self, climb, level, ways_up};
use crate::edit::{self, Selection};
use crate::error::Result;
use crate::grid::{Area, Cell, Cells, Local};
use crate::map::{Lattice, Map};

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
        match self.tool {
            Tool::Block | Tool::Unblock => edit::set_blocked(grid, selection, self.tool == Tool::Block),
            Tool::Ramp => self.ramp_cells(grid, selection).map(|cells| {
                cells
                    .into_iter()
                    .for_each(|cell| cliff_grid::set_ramp(grid, Area::single(cell), |_, _| true));
            }),
            Tool::RemoveRamp => cliff_grid::set_ramp_in(grid, selection, false),
            Tool::CliffLook => {
                load.look.map_or(Ok(()), |look| cliff_grid::set_look_in(grid, selection, look))
            }
            Tool::CliffErase => cliff_grid::set_ramp_in(grid, selection, false)
                .and_then(|()| cliff_grid::set_level_in(grid, selection, load.level, load.look)),
            _ => cliff_grid::set_level_in(grid, selection, load.level, load.look),
        }
    }

    /// A cell that could climb two ways takes the first, and its copy might take the other.
    fn ramp_cells(&self, grid: &Map, selection: &Selection) -> Result<Vec<Cell>> {
        let has_one_way = |&cell: &Cell| ways_up(grid, cell).count() == 1;
        let cells = cliff_grid::ramp_cells(grid, selection)?.into_iter();
        Ok(cells.filter(|cell| self.symmetry == Symmetry::None || has_one_way(cell)).collect())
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
                let fitting = self.ramp_cells(grid, &selection).map_err(text)?;
                let reason = || why_no_ramp(grid, layout.cells().clamp(self.aimed_cell(grid, at))).into();
                Some(fitting).filter(|cells| !cells.is_empty()).ok_or_else(reason)
            }
            _ => Ok(Vec::new()),
        }
    }
}

fn why_no_ramp(grid: &Map, cell: Cell) -> &'static str {
    match climb(grid, cell) {
        Some(_) => "A ramp in this corner could climb two ways, so its copies might differ.",
        None => cliff_grid::why_no_ramp(grid, cell),
    }
}
