//! Smoothing heights that were rounded to whole steps. Ever wider blurs are tried, and each is taken only where
//! it could have been what was rounded. So gentle slopes lose their stairs, and crags and plains keep their shape.

use std::ops::Range;

use super::voids::bridge;
use super::{Plane, Rows, Shape};
use crate::error::Result;
use crate::progress::Progress;
use crate::workers;

/// Each blur's radius, and the mean overstep of the leeway, in steps, at which it is not taken at all. The last
/// few round off the creases that the leeway leaves.
const BLURS: [(usize, f32); 9] =
    [(1, 0.05), (2, 0.03), (4, 0.02), (8, 0.01), (16, 0.006), (32, 0.003), (4, 0.02), (2, 0.04), (1, 0.08)];
/// How far one value depends on others: two blurs at each radius.
const REACH: usize = 140;
const TILE: usize = 512;
/// Under half a step, so that a smoothed value still rounds to its source.
const LEEWAY: f32 = 0.49;

/// Past 16 bits a float has too little room between the steps.
pub(super) fn fits_step(value: f32, step: f32) -> bool {
    value.is_nan() || (value.abs() <= 65535.0 && (value / step) as i32 as f32 * step == value)
}

/// `plane` must hold multiples of `step`.
pub fn smooth_terraces(plane: &mut Plane, step: f32, progress: Progress) -> Result<()> {
    let height = plane.rows.len();
    for rows in tiles(height) {
        smooth_rows(plane, step, &rows);
        progress.reach(rows.end, height)?;
    }
    Ok(())
}

/// `source` as [`smooth_terraces`] would leave it, or as it is with no `step`. It holds one row of tiles.
pub(super) struct Smoothed<R> {
    source: R,
    step: Option<f32>,
    /// The source's rows from `top` on.
    window: Plane,
    top: usize,
    given: usize,
}

impl<R: Rows> Smoothed<R> {
    pub fn new(source: R, step: Option<f32>) -> Self {
        Self { source, step, window: Plane { rows: Vec::new() }, top: 0, given: 0 }
    }
}

impl<R: Rows> Rows for Smoothed<R> {
    type Error = R::Error;

    fn shape(&self) -> Shape {
        self.source.shape()
    }

    fn read(&mut self, row: &mut [f32]) -> std::result::Result<(), R::Error> {
        let Some(step) = self.step else { return self.source.read(row) };
        if self.given.is_multiple_of(TILE) {
            let (height, top) = (self.shape().height, self.given.saturating_sub(REACH));
            self.window.rows.drain(..top - self.top);
            self.top = top;
            while top + self.window.rows.len() < height.min(self.given + TILE + REACH) {
                self.source.read(row)?;
                self.window.rows.push(row.to_vec());
            }
            smooth_rows(&mut self.window, step, &(self.given - top..height.min(self.given + TILE) - top));
        }
        row.copy_from_slice(&self.window.rows[self.given - self.top]);
        self.given += 1;
        Ok(())
    }
}

fn tiles(side: usize) -> impl Iterator<Item = Range<usize>> {
    (0..side).step_by(TILE).map(move |start| start..side.min(start + TILE))
}

/// Voids stay voids.
fn smooth_rows(plane: &mut Plane, step: f32, rows: &Range<usize>) {
    let columns: Vec<_> = tiles(plane.size()[0]).collect();
    // A few at a time, so that a wide image is not held twice.
    for columns in columns.chunks(16) {
        let smoothed = workers::map(columns, |columns| smooth_tile(plane, step, columns, rows));
        for (columns, tile) in columns.iter().zip(smoothed) {
            for (row, values) in plane.rows[rows.clone()].iter_mut().zip(tile.chunks_exact(columns.len())) {
                let pairs = row[columns.clone()].iter_mut().zip(values);
                pairs.filter(|(old, _)| !old.is_nan()).for_each(|(old, new)| *old = *new);
            }
        }
    }
}

/// Empty if there are only voids.
fn smooth_tile(plane: &Plane, step: f32, columns: &Range<usize>, rows: &Range<usize>) -> Vec<f32> {
    let grown = |it: &Range<usize>, side: usize| it.start.saturating_sub(REACH)..side.min(it.end + REACH);
    let (all_columns, all_rows) = (grown(columns, plane.size()[0]), grown(rows, plane.size()[1]));
    let width = all_columns.len();
    let window = plane.rows[all_rows.clone()].iter().map(|row| row[all_columns.clone()].to_vec());
    let mut window = Plane { rows: window.collect() };
    if bridge(&mut window).is_err() {
        return Vec::new();
    }
    let source: Vec<f32> = window.values().map(|value| (value / step).round()).collect();
    let (mut values, mut sums) = (source.clone(), Vec::new());
    for (radius, most_misfit) in BLURS {
        let mut blurred = values.clone();
        blur(&mut blurred, width, radius, &mut sums);
        let excess = |(blurred, source): (&f32, &f32)| ((blurred - source).abs() - 0.5).max(0.0);
        let mut misfit: Vec<f32> = blurred.iter().zip(&source).map(excess).collect();
        blur(&mut misfit, width, radius, &mut sums);
        for (((value, blurred), misfit), source) in values.iter_mut().zip(blurred).zip(misfit).zip(&source) {
            let trust = (1.0 - misfit / most_misfit).max(0.0);
            *value = (*value + (blurred - *value) * trust).max(source - LEEWAY).min(source + LEEWAY);
        }
    }
    let inner = values.chunks_exact(width).skip(rows.start - all_rows.start).take(rows.len());
    let inner = inner.flat_map(|row| &row[columns.start - all_columns.start..][..columns.len()]);
    inner.map(|value| value * step).collect()
}

/// A box blur that narrows towards the edges, so that an even slope stays even.
fn blur(values: &mut [f32], width: usize, radius: usize, sums: &mut Vec<f64>) {
    let height = values.len() / width;
    let span = |at: usize, side: usize| {
        let reach = radius.min(at).min(side - 1 - at);
        (at - reach, at + reach + 1)
    };
    // The sum of everything above and to the left of each corner.
    sums.resize((width + 1) * (height + 1), 0.0);
    for (y, row) in values.chunks_exact(width).enumerate() {
        let (above, below) = sums[y * (width + 1)..].split_at_mut(width + 1);
        let mut running = 0.0;
        for ((sum, above), &value) in below[1..].iter_mut().zip(&above[1..]).zip(row) {
            running += f64::from(value);
            *sum = above + running;
        }
    }
    for (y, row) in values.chunks_exact_mut(width).enumerate() {
        let (top, bottom) = span(y, height);
        let (above, below) = (&sums[top * (width + 1)..], &sums[bottom * (width + 1)..]);
        for (x, value) in row.iter_mut().enumerate() {
            let (left, right) = span(x, width);
            let sum = below[right] - below[left] - above[right] + above[left];
            *value = (sum / ((right - left) * (bottom - top)) as f64) as f32;
        }
    }
}
