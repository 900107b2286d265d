//! Cutting the ground that is clear of obstacles into rectangles.

use super::survey::Survey;
use super::ticks::{Gauge, Rectangle, Tick};
use crate::grid::{Area, Cells};

/// The places along one axis at which anything begins or ends.
struct Lines {
    ticks: Vec<i32>,
    /// For each tick from the first, its place in `ticks` if it has one.
    places: Vec<u16>,
}

/// Rectangles that cover all of `cells` where an agent fits, and do not overlap.
pub(super) fn clearing(survey: &Survey, gauge: &Gauge, cells: Area<Cells>) -> Vec<Rectangle> {
    let bounds = gauge.rectangle(cells);
    let grown = survey.obstacles(gauge).into_iter().map(|it| it.grown(gauge.clearance).intersection(bounds));
    let obstacles: Vec<Rectangle> = grown.filter(|it| !it.is_empty()).collect();
    let columns = Lines::new(bounds, &obstacles, |tick| tick.x);
    let rows = Lines::new(bounds, &obstacles, |tick| tick.z);

    let (width, depth) = (columns.ticks.len() - 1, rows.ticks.len() - 1);
    let mut taken = vec![false; width * depth];
    let take = |taken: &mut [bool], [left, right]: [usize; 2], [top, bottom]: [usize; 2]| {
        (top..bottom).for_each(|row| taken[row * width..][left..right].fill(true));
    };
    for Rectangle { start, end } in obstacles {
        take(&mut taken, [start.x, end.x].map(|x| columns.place(x)), [start.z, end.z].map(|z| rows.place(z)));
    }

    let (mut rectangles, mut next) = (Vec::new(), 0);
    while let Some(skipped) = taken[next..].iter().position(|&is_taken| !is_taken) {
        next += skipped;
        let (left, top) = (next % width, next / width);
        let tick = |column: usize, row: usize| Tick::new(columns.ticks[column], rows.ticks[row]);
        let (mut right, mut best) = (width, (0.0, left, top));
        for row in top..depth {
            right = left + taken[row * width..][left..right].iter().take_while(|&&it| !it).count();
            if right == left {
                break;
            }
            let merit = merit(Area::new(tick(left, top), tick(right, row + 1)));
            if merit > best.0 {
                best = (merit, right, row + 1);
            }
        }
        let (_, right, bottom) = best;
        take(&mut taken, [left, right], [top, bottom]);
        rectangles.push(Area::new(tick(left, top), tick(right, bottom)));
    }
    rectangles
}

/// Large and square, because Godot's search is misled by long, thin polygons.
fn merit(rectangle: Rectangle) -> f32 {
    let (width, depth) = (rectangle.width() as f32, rectangle.depth() as f32);
    width * depth * width.min(depth)
}

impl Lines {
    fn new(bounds: Rectangle, obstacles: &[Rectangle], along: impl Fn(Tick) -> i32) -> Self {
        let first = along(bounds.start);
        let mut places = vec![0; (along(bounds.end) - first + 1) as usize];
        for end in obstacles.iter().chain([&bounds]).flat_map(|it| [it.start, it.end]) {
            places[(along(end) - first) as usize] = 1;
        }
        let mut ticks = Vec::new();
        for (place, tick) in places.iter_mut().zip(first..).filter(|(place, _)| **place == 1) {
            *place = ticks.len() as u16;
            ticks.push(tick);
        }
        Self { ticks, places }
    }

    fn place(&self, tick: i32) -> usize {
        self.places[(tick - self.ticks[0]) as usize].into()
    }
}
