//! What each cell holds.

use godot::prelude::*;
use highground_core::grid::{Area, Cells};
use highground_core::map::{self, Blocked, Looks, Map};
use highground_core::{Error, Result, cliff_grid};

use super::CliffGrid;
use crate::convert;
use crate::report::attempt;

#[godot_api(secondary)]
impl CliffGrid {
    /// Returns `true` if `cell` is on the grid.
    #[func]
    fn has_cell(&self, cell: Vector2i) -> bool {
        self.map.read().layout().cells().contains(convert::cell(cell))
    }

    /// Returns a cell's level. A ramp's is that of its foot.
    #[func]
    fn get_level(&self, cell: Vector2i) -> i64 {
        cliff_grid::level(&self.map.read(), convert::cell(cell)).into()
    }

    /// Sets a cell's level, clamped to between 0 and `max_level`. Like the other setters, it returns `true` if that changed the cell, and gives an error off the grid.
    #[func(gd_self)]
    fn set_level(this: Gd<Self>, cell: Vector2i, level: i64) -> bool {
        Self::relevel(&this, "CliffGrid.set_level", cell, |_| level)
    }

    /// Raises a cell by one level. Returns `false` if it is on `max_level`.
    #[func(gd_self)]
    fn raise(this: Gd<Self>, cell: Vector2i) -> bool {
        Self::relevel(&this, "CliffGrid.raise", cell, |level| level + 1)
    }

    /// Lowers a cell by one level. Returns `false` if it is on level 0.
    #[func(gd_self)]
    fn lower(this: Gd<Self>, cell: Vector2i) -> bool {
        Self::relevel(&this, "CliffGrid.lower", cell, |level| level - 1)
    }

    /// Returns `true` if a cell is flagged as a ramp, whether or not it `is_ramp`.
    #[func]
    fn is_ramp_flagged(&self, cell: Vector2i) -> bool {
        cliff_grid::is_flagged(&self.map.read(), convert::cell(cell))
    }

    /// Sets or clears a cell's ramp flag. It makes a ramp while one neighbour is a level higher and the one opposite is on the cell's own level.
    #[func(gd_self)]
    fn set_ramp(this: Gd<Self>, cell: Vector2i, enabled: bool) -> bool {
        Self::edit_cell(&this, "CliffGrid.set_ramp", cell, |grid, cells| {
            cliff_grid::set_ramp(grid, cells, |_, _| enabled);
            Ok(())
        })
    }

    /// Returns `true` if nothing may walk or be built on a cell.
    #[func]
    fn is_blocked(&self, cell: Vector2i) -> bool {
        self.has_cell(cell) && self.map.read().get::<Blocked>(convert::cell(cell)) != 0
    }

    /// Blocks or opens a cell.
    #[func(gd_self)]
    fn set_blocked(this: Gd<Self>, cell: Vector2i, blocked: bool) -> bool {
        Self::edit_cell(&this, "CliffGrid.set_blocked", cell, |grid, cells| {
            grid.write_block::<Blocked>(cells, &[blocked.into()])
        })
    }

    /// Returns `true` if any cell is blocked.
    #[func]
    fn has_blocked_cells(&self) -> bool {
        self.map.read().holds_anywhere(<Blocked as highground_core::map::Channel>::ID)
    }

    /// Returns the look of the walls that fall away from a cell, an index into the map's `cliff_styles`.
    #[func]
    fn get_look(&self, cell: Vector2i) -> i64 {
        let look = self.has_cell(cell).then(|| self.map.read().get::<Looks>(convert::cell(cell).cast()));
        look.unwrap_or_default().into()
    }

    /// Sets that look, from 0 to 31.
    #[func(gd_self)]
    fn set_look(this: Gd<Self>, cell: Vector2i, look: i64) -> bool {
        Self::edit_cell(&this, "CliffGrid.set_look", cell, |grid, cells| {
            grid.write_block::<Looks>(cells.cast(), &[map::look(look)?])
        })
    }
}

impl CliffGrid {
    fn relevel(this: &Gd<Self>, method: &str, cell: Vector2i, change: impl Fn(i64) -> i64) -> bool {
        Self::edit_cell(this, method, cell, |grid, cells| {
            cliff_grid::set_level(grid, cells, |_, level| change(level));
            Ok(())
        })
    }

    fn edit_cell(
        this: &Gd<Self>,
        method: &str,
        cell: Vector2i,
        change: impl FnOnce(&mut Map, Area<Cells>) -> Result<()>,
    ) -> bool {
        let edit = |grid: &mut Map| {
            let (before, cells) = (grid.clone(), grid.layout().cells());
            if !cells.contains(convert::cell(cell)) {
                let allowed = format_args!("within the grid's {} x {} cells", cells.width(), cells.depth());
                return Err(Error::invalid("cell", cell, allowed));
            }
            change(grid, Area::single(convert::cell(cell))).map(|()| !grid.is_same(&before))
        };
        attempt(method, || Self::edit(this, edit)).unwrap_or_default()
    }
}
