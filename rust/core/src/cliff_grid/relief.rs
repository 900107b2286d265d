//! The shape of some cells of a cliff grid, read once for the many terrain samples over them. Places are in cells.

use glam::DVec2;

use super::rules::plane;
use crate::grid::{Area, Cell, Cells, Patch};

/// The corner rises of the grid's cells under a part of the terrain.
pub struct Relief(pub Patch<[f32; 4], Cells>);

impl Relief {
    pub fn rises(&self, cell: Cell) -> [f32; 4] {
        self.0.get(self.0.area.clamp(cell))
    }

    pub fn is_ramp(&self, cell: Cell) -> bool {
        self.rises(cell) != [self.rises(cell)[0]; 4]
    }

    /// Whether it is a ramp, or is at the foot or the top of one.
    pub fn is_way(&self, cell: Cell) -> bool {
        let leads_here = |side: Cell| self.is_ramp(side) && self.step_between(cell, side) == 0.0;
        self.is_ramp(cell) || cell.sides().into_iter().any(leads_here)
    }

    /// The rise of `cell` at its nearest point to `at`.
    pub fn rise(&self, cell: Cell, at: DVec2) -> f64 {
        plane(self.rises(cell), (at - cell.as_dvec2()).clamp(DVec2::ZERO, DVec2::ONE))
    }

    /// The tallest step between two cells, where they are nearest to each other.
    pub fn step_between(&self, a: Cell, b: Cell) -> f64 {
        let ends = [a.as_dvec2().max(b.as_dvec2()), a.as_dvec2().min(b.as_dvec2()) + 1.0];
        ends.into_iter().map(|at| (self.rise(a, at) - self.rise(b, at)).abs()).fold(0.0, f64::max)
    }

    /// In cells, along the longer axis, so that the band is as square as the slope. It looks no further than `reach`.
    pub fn distance_to_wall(&self, at: DVec2, reach: f64) -> f64 {
        let near = Area::new(cell_at(at - reach).offset(-1, -1), cell_at(at + reach).offset(1, 1));
        let edges = near.iter().flat_map(|cell| [(cell, cell.offset(1, 0)), (cell, cell.offset(0, 1))]);
        let walls = edges.filter(|&(a, b)| self.rises(a) != self.rises(b) || self.is_ramp(a));
        let distance =
            |(a, b): (Cell, Cell)| (at - at.clamp(b.as_dvec2(), a.as_dvec2() + 1.0)).abs().max_element();
        walls.filter(|&(a, b)| self.step_between(a, b) > 0.0).map(distance).fold(f64::INFINITY, f64::min)
    }
}

pub fn cell_at(at: DVec2) -> Cell {
    let cell = at.floor().clamp(DVec2::splat(-1e8), DVec2::splat(1e8)).as_ivec2();
    Cell::new(cell.x, cell.y)
}

/// The cells under the square that reaches `reach` from `at`, each with its share of it.
pub fn overlaps(at: DVec2, reach: f64) -> impl Iterator<Item = (Cell, f64)> {
    let reach = reach.min(2.0);
    let (low, high) = (at - reach, at + reach);
    Area::new(cell_at(low), cell_at(high).offset(1, 1)).iter().map(move |cell: Cell| {
        let inside = high.min(cell.as_dvec2() + 1.0) - low.max(cell.as_dvec2());
        (cell, (inside / (high - low)).element_product())
    })
}
