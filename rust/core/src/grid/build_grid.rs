use glam::{DVec2, DVec3, IVec2};

use super::{Frame, Local};

pub const MAX_SUBDIVISIONS: i64 = 16;

/// The grid that cliffs are laid out on, and whose cells are divided into those that buildings snap to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BuildGrid {
    /// Its origin is the north-west corner of cell (0, 0).
    pub frame: Frame,
    pub cell_size: f64,
    pub subdivisions: i32,
}

impl BuildGrid {
    /// Cells of a metre, undivided.
    pub fn plain(frame: Frame) -> Self {
        Self { frame, cell_size: 1.0, subdivisions: 1 }
    }

    pub fn build_cell_size(&self) -> f64 {
        self.cell_size / f64::from(self.subdivisions)
    }

    /// The grid whose cells are this one's build cells.
    pub fn divided(&self) -> Self {
        Self { cell_size: self.build_cell_size(), subdivisions: 1, ..*self }
    }

    /// The cell under a global point. A cell's north and west edges belong to it.
    pub fn cell_under(&self, point: DVec3) -> IVec2 {
        (self.frame.under(point).0 / self.cell_size + super::EDGE_TOLERANCE).floor().as_ivec2()
    }

    /// The global position of a place in cells, at the origin's height.
    pub fn position(&self, in_cells: DVec2) -> DVec3 {
        self.frame.to_global(Local(in_cells * self.cell_size).at_height(0.0))
    }
}
