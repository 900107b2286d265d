//! Splitting rectangles until each lies near the ground.
//!
//! Godot's search gives up after 4096 polygons, which is 64 to a chunk on a map of 256 x 256 cells. So the worst
//! rectangle is split first, and the more of them a chunk has, the more of the tolerance it uses.

use std::collections::BinaryHeap;

use super::survey::Survey;
use super::ticks::{Gauge, Rectangle, Tick, corners};
use crate::error::{Result, within};
use crate::grid::Area;

/// How far, in tolerances, a corner may be from the plane of the other three. Godot takes a polygon to be flat.
const TWIST: f32 = 1.5;
/// A chunk with this many rectangles uses all of the tolerance.
const CROWDED: f32 = 80.0;
/// The share of it that the emptiest chunk uses.
const LEAST_SHARE: f32 = 0.25;

pub(super) struct Draping<'a> {
    pub survey: &'a Survey,
    pub gauge: &'a Gauge,
    /// Metres.
    pub tolerance: f32,
}

/// A line to split a rectangle along.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cut {
    AtX(i32),
    AtZ(i32),
}

pub fn height_tolerance(metres: f64) -> Result<f64> {
    within("navigation_height_tolerance", metres, 0.01..=1000.0)
}

impl Draping<'_> {
    pub fn drape(&self, mut rectangles: Vec<Rectangle>) -> Vec<Rectangle> {
        let allowed = |count: usize| self.tolerance * (count as f32 / CROWDED).clamp(LEAST_SHARE, 1.0);
        // The bits of a positive number sort as it does.
        let misfit = |rectangles: &[Rectangle], index: usize| {
            let misfit = self.misfit(rectangles[index], allowed(rectangles.len()));
            misfit.map(|(error, cut)| (error.to_bits(), index, cut))
        };
        let mut worst: BinaryHeap<_> =
            (0..rectangles.len()).filter_map(|it| misfit(&rectangles, it)).collect();
        while let Some((_, index, cut)) =
            worst.pop().filter(|it| f32::from_bits(it.0) > allowed(rectangles.len()))
        {
            let Rectangle { start, end } = rectangles[index];
            let (first_end, second_start) = match cut {
                Cut::AtX(x) => (Tick::new(x, end.z), Tick::new(x, start.z)),
                Cut::AtZ(z) => (Tick::new(end.x, z), Tick::new(start.x, z)),
            };
            rectangles[index].end = first_end;
            rectangles.push(Area::new(second_start, end));
            worst.extend([index, rectangles.len() - 1].into_iter().filter_map(|it| misfit(&rectangles, it)));
        }
        rectangles
    }

    /// How far a rectangle is from the ground and where to split it, if that is more than `allowed`.
    fn misfit(&self, rectangle: Rectangle, allowed: f32) -> Option<(f32, Cut)> {
        let Rectangle { start, end } = rectangle;
        let heights = corners(rectangle).map(|corner| self.height(corner.x, corner.z));
        let [north_west, north_east, south_west, south_east] = heights;
        let twist = (north_west + south_east - north_east - south_west).abs() / TWIST;
        if twist > self.tolerance {
            return Some((twist, self.halving(rectangle)?));
        }

        let (width, depth) = (rectangle.width() as f32, rectangle.depth() as f32);
        let (mut worst, mut x, mut z) = (allowed.max(twist), start.x, start.z);
        for row in self.lines(start.z, end.z) {
            let share = (row - start.z) as f32 / depth;
            let west = north_west + (south_west - north_west) * share;
            let climb = (north_east + (south_east - north_east) * share - west) / width;
            for column in self.lines(start.x, end.x) {
                let error = (self.height(column, row) - west - climb * (column - start.x) as f32).abs();
                if error > worst {
                    (worst, x, z) = (error, column, row);
                }
            }
        }
        if worst <= allowed.max(twist) {
            return self.halving(rectangle).filter(|_| twist > allowed).map(|cut| (twist, cut));
        }
        // Across the way that the ground bends most, which puts a cut on a ramp's end.
        let bend = |from: f32, to: f32, share: f32| (self.height(x, z) - from - (to - from) * share).abs();
        let along_x = bend(self.height(start.x, z), self.height(end.x, z), (x - start.x) as f32 / width);
        let along_z = bend(self.height(x, start.z), self.height(x, end.z), (z - start.z) as f32 / depth);
        let cuts = [
            (start.x < x && x < end.x).then_some(Cut::AtX(x)),
            (start.z < z && z < end.z).then_some(Cut::AtZ(z)),
        ];
        let first = usize::from(along_x * width < along_z * depth);
        Some((worst, cuts[first].or(cuts[1 - first])?))
    }

    /// Across the longer side, on a cell's edge if there is one near the middle.
    fn halving(&self, rectangle: Rectangle) -> Option<Cut> {
        let middle = |from: i32, to: i32| {
            let edge = (from.midpoint(to) + self.gauge.per_cell() / 2) & -self.gauge.per_cell();
            [edge, from.midpoint(to)].into_iter().find(|&it| from < it && it < to)
        };
        if rectangle.width() >= rectangle.depth() {
            middle(rectangle.start.x, rectangle.end.x).map(Cut::AtX)
        } else {
            middle(rectangle.start.z, rectangle.end.z).map(Cut::AtZ)
        }
    }

    /// Both ends, and the cells' edges between them.
    fn lines(&self, from: i32, to: i32) -> impl Iterator<Item = i32> + use<> {
        let halvings = self.gauge.halvings;
        (from >> halvings..((to - 1) >> halvings) + 2).map(move |edge| (edge << halvings).max(from).min(to))
    }

    #[inline]
    fn height(&self, x: i32, z: i32) -> f32 {
        self.survey.height(self.gauge, Tick::new(x, z))
    }
}
