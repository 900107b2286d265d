//! The shape of some cells of a cliff grid, read once for the many terrain samples over them. Places are in cells.

use glam::DVec2;

use super::rules::plane;
use crate::grid::{Area, Cell, Cells, Patch};

pub struct Relief(Patch<Facts, Cells>);

#[derive(Clone, Copy, Default)]
struct Facts {
    rises: [f32; 4],
    /// It is a ramp, or is at the foot or the top of one.
    is_way: bool,
    /// On its east side and its south side.
    has_walls: [bool; 2],
    /// No cell that could affect it is on another level, which is true of most.
    is_calm: bool,
}

impl Relief {
    /// A cell affects those up to `reach` from it.
    pub fn read(cells: Area<Cells>, reach: i32, rises: impl Fn(Cell) -> [f32; 4]) -> Self {
        let values = cells.iter().map(|cell| Facts { rises: rises(cell), ..Facts::default() }).collect();
        let bare = Self(Patch { area: cells, values });
        let is_ramp = |cell: Cell| bare.facts(cell).rises != [bare.facts(cell).rises[0]; 4];
        let facts = |cell: Cell| {
            let rises = bare.facts(cell).rises;
            if Area::single(cell).grown(reach).iter().all(|other| bare.facts(other).rises == [rises[0]; 4]) {
                return Facts { rises, is_calm: true, ..Facts::default() };
            }
            let is_walled = |other: Cell| bare.step_between(cell, other) > 0.0;
            Facts {
                rises,
                is_way: is_ramp(cell)
                    || cell.sides().into_iter().any(|side| is_ramp(side) && !is_walled(side)),
                has_walls: [cell.offset(1, 0), cell.offset(0, 1)].map(is_walled),
                is_calm: false,
            }
        };
        Self(Patch { area: cells, values: cells.iter().map(facts).collect() })
    }

    /// The rise of the nearest ramp or end of one, within `reach` along the longer axis, and how far away it is.
    pub fn nearest_way(&self, at: DVec2, reach: f64) -> Option<(f64, f64)> {
        let ways = overlaps(at, reach).map(|(cell, _)| cell).filter(|&cell| self.facts(cell).is_way);
        let away = |cell: Cell| (at - at.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0)).abs().max_element();
        ways.map(|cell| (self.rise(cell, at), away(cell))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub fn is_way(&self, cell: Cell) -> bool {
        self.facts(cell).is_way
    }

    /// The cell's level, if all the ground near it is on that.
    pub fn calm_level(&self, cell: Cell) -> Option<f64> {
        Some(self.facts(cell)).filter(|facts| facts.is_calm).map(|facts| facts.rises[0].into())
    }

    /// The rise of `cell` at its nearest point to `at`.
    pub fn rise(&self, cell: Cell, at: DVec2) -> f64 {
        plane(self.facts(cell).rises, (at - cell.as_dvec2()).clamp(DVec2::ZERO, DVec2::ONE))
    }

    /// The tallest step between two cells, where they are nearest to each other.
    pub fn step_between(&self, a: Cell, b: Cell) -> f64 {
        let (own, other) = (self.facts(a).rises, self.facts(b).rises);
        if own == [own[0]; 4] && other == [other[0]; 4] {
            return (own[0] - other[0]).abs().into();
        }
        let ends = [a.as_dvec2().max(b.as_dvec2()), a.as_dvec2().min(b.as_dvec2()) + 1.0];
        ends.into_iter().map(|at| (self.rise(a, at) - self.rise(b, at)).abs()).fold(0.0, f64::max)
    }

    /// In cells. It looks no further than `reach`.
    pub fn distance_to_wall(&self, at: DVec2, reach: f64) -> f64 {
        let mut nearest = f64::INFINITY;
        if self.facts(cell_at(at)).is_calm {
            return nearest;
        }
        Area::new(cell_at(at - reach).offset(-1, -1), cell_at(at + reach).offset(1, 1)).iter().for_each(
            |cell| {
                for (has_wall, start) in self.facts(cell).has_walls.into_iter().zip(DVec2::AXES) {
                    if has_wall {
                        let within = at - cell.as_dvec2();
                        nearest = nearest.min((within - within.clamp(start, DVec2::ONE)).length());
                    }
                }
            },
        );
        nearest
    }

    fn facts(&self, cell: Cell) -> &Facts {
        &self.0.values[self.0.area.position_of(self.0.area.clamp(cell))]
    }
}

pub fn cell_at(at: DVec2) -> Cell {
    // A cast costs far less than `floor`.
    let floor = |value: f64| {
        (value as i32 - i32::from(value < f64::from(value as i32) && value > -1e8)).clamp(-1 << 28, 1 << 28)
    };
    Cell::new(floor(at.x), floor(at.y))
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
