//! Rectangles on the world's grid.

use glam::{DVec2, DVec3, IVec2, Vec2Swizzles};

use crate::error::{Error, Result};
use crate::grid::{Area, BuildGrid, Cell, Cells, Index, Space};

/// The most build cells along a footprint's side.
pub const MAX_FOOTPRINT_SIDE: i32 = 256;
/// The farthest that a footprint reaches from the grid's origin, in build cells.
const MAX_REACH: f64 = 1e9;
/// The most cells of any kind that one footprint may cover.
const MAX_CELLS: usize = 2048 * 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BuildCells {}

impl Space for BuildCells {
    const UNIT: &'static str = "build cells";
}

pub type BuildCell = Index<BuildCells>;

/// A rectangle along the grid's axes, in build cells from its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub low: DVec2,
    pub high: DVec2,
}

/// Checks a footprint's size, and gives it along the grid's X and Z.
pub fn footprint_size(size: IVec2, quarter_turns: i64) -> Result<IVec2> {
    if size.min_element() < 1 || size.max_element() > MAX_FOOTPRINT_SIDE {
        let allowed = format_args!("from 1 to {MAX_FOOTPRINT_SIDE} build cells a side");
        return Err(Error::invalid("size", format_args!("({}, {})", size.x, size.y), allowed));
    }
    Ok(if quarter_turns % 2 == 0 { size } else { size.yx() })
}

/// How far off a single-precision position may be, so many metres from the origin.
pub(super) fn rounding(metres: f64) -> f64 {
    metres * 2.0 * f64::from(f32::EPSILON)
}

pub(super) fn affordable<S: Space>(area: Area<S>) -> Result<Area<S>> {
    crate::map::at_most(area, MAX_CELLS)
}

impl Footprint {
    /// `size` build cells round a global centre. A side that only rounding keeps off a build line is put on it,
    /// so that neighbours share theirs exactly.
    pub fn new(grid: &BuildGrid, centre: DVec3, size: DVec2) -> Result<Self> {
        let unit = grid.build_cell_size();
        let at = grid.frame.under(centre).0 / unit;
        if !(at.abs() + size).cmple(DVec2::splat(MAX_REACH)).all() {
            let place = format_args!("at ({}, {})", centre.x as f32, centre.z as f32);
            return Err(Error::invalid("the footprint", place, "within a billion build cells of the grid"));
        }
        let slack = (1e-3 + rounding(centre.with_y(0.0).length()) / unit).min(size.min_element() / 4.0);
        let settled = |side: f64| if (side - side.round()).abs() <= slack { side.round() } else { side };
        Ok(Self { low: (at - size / 2.0).map(settled), high: (at + size / 2.0).map(settled) })
    }

    /// The nearest to `at` that has its sides on build lines.
    pub fn snapped(grid: &BuildGrid, at: DVec3, size: IVec2) -> Result<Self> {
        let low = (Self::new(grid, at, size.as_dvec2())?.low + 0.5).floor();
        Ok(Self { low, high: low + size.as_dvec2() })
    }

    pub fn of_build_cells(cells: Area<BuildCells>) -> Self {
        Self { low: cells.start.as_dvec2(), high: cells.end.as_dvec2() }
    }

    /// One cell of the world's grid.
    pub fn of_cell(grid: &BuildGrid, cell: Cell) -> Self {
        let side = f64::from(grid.subdivisions);
        Self { low: cell.as_dvec2() * side, high: (cell.as_dvec2() + 1.0) * side }
    }

    pub fn size(&self) -> DVec2 {
        self.high - self.low
    }

    /// Global, at the grid's height.
    pub fn centre(&self, grid: &BuildGrid) -> DVec3 {
        grid.divided().position(self.low.midpoint(self.high))
    }

    /// Those that it covers any part of. Touching an edge does not count.
    pub fn build_cells(&self) -> Result<Area<BuildCells>> {
        affordable(self.squares(1.0))
    }

    /// Likewise the cells of the world's grid.
    pub fn cells(&self, grid: &BuildGrid) -> Result<Area<Cells>> {
        affordable(self.squares(grid.subdivisions.into()))
    }

    pub(super) fn squares<S: Space>(&self, side: f64) -> Area<S> {
        let [start, end] = [(self.low / side).floor(), (self.high / side).ceil()].map(|it| it.as_ivec2());
        Area::new(Index::new(start.x, start.y), Index::new(end.x, end.y))
    }
}
