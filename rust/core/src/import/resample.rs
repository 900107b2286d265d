//! A Catmull-Rom filter, widened when shrinking so that it does not alias. The corner pixels stay in the corners.

use std::collections::VecDeque;

use super::{Rows, Shape};

/// `source` at another size. No value leaves the range of those that it is made from, so a cliff does not ring,
/// and a value is void only if the nearest pixel is.
pub struct Resampled<R> {
    source: R,
    shape: Shape,
    across: Vec<Taps>,
    /// Source rows at the new width, the last of them being number `taken - 1`.
    window: VecDeque<Vec<f32>>,
    wide_row: Vec<f32>,
    taken: usize,
    given: usize,
}

impl<R: Rows> Resampled<R> {
    pub fn new(source: R, [width, height]: [usize; 2]) -> Self {
        let from = source.shape();
        Self {
            source,
            shape: Shape { width, height, channels: from.channels },
            across: (0..width).map(|x| Taps::new(x, from.width, width)).collect(),
            window: VecDeque::new(),
            wide_row: vec![0.0; from.row_len()],
            taken: 0,
            given: 0,
        }
    }

    fn take_row(&mut self) -> Result<(), R::Error> {
        self.source.read(&mut self.wide_row)?;
        let (channels, wide) = (self.shape.channels, &self.wide_row);
        let mut row = Vec::with_capacity(self.shape.row_len());
        for taps in &self.across {
            row.extend((0..channels).map(|channel| taps.blend(|x| wide[x * channels + channel])));
        }
        self.window.push_back(row);
        self.taken += 1;
        Ok(())
    }
}

impl<R: Rows> Rows for Resampled<R> {
    type Error = R::Error;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&mut self, row: &mut [f32]) -> Result<(), R::Error> {
        let from = self.source.shape();
        if from == self.shape {
            return self.source.read(row);
        }
        let taps = Taps::new(self.given, from.height, self.shape.height);
        self.given += 1;
        while self.taken < taps.first + taps.weights.len() {
            self.take_row()?;
        }
        self.window.drain(..taps.first - (self.taken - self.window.len()));
        let window = self.window.make_contiguous();
        for (at, value) in row.iter_mut().enumerate() {
            *value = taps.blend(|y| window[y - taps.first][at]);
        }
        Ok(())
    }
}

/// The run of pixels along one axis that make one new value.
struct Taps {
    first: usize,
    nearest: usize,
    weights: Vec<f32>,
}

impl Taps {
    fn new(index: usize, from: usize, to: usize) -> Self {
        // An edge depends on the edge alone, so that tiles which met still meet.
        if from == to || from == 1 || index == 0 || index == to - 1 {
            let pixel = index * (from - 1) / (to - 1).max(1);
            return Self { first: pixel, nearest: pixel, weights: vec![1.0] };
        }
        let ratio = (from - 1) as f64 / (to - 1) as f64;
        let (centre, width, last) = (index as f64 * ratio, ratio.max(1.0), from as i64 - 1);
        let (low, high) =
            ((centre - 2.0 * width).floor() as i64 + 1, (centre + 2.0 * width).ceil() as i64 - 1);
        let first = low.max(0);
        let mut weights = vec![0.0; (high.min(last) - first + 1) as usize];
        for pixel in low..=high {
            // Past the edge the ground is mirrored and upside down, so that a slope carries on.
            let (weight, edge) = (catmull_rom((pixel as f64 - centre) / width), pixel.clamp(0, last));
            weights[(edge - first) as usize] += 2.0 * weight;
            weights[((2 * edge - pixel).clamp(first, high.min(last)) - first) as usize] -= weight;
        }
        let sum: f64 = weights.iter().sum();
        let weights = weights.iter().map(|weight| (weight / sum) as f32).collect();
        Self { first: first as usize, nearest: centre.round() as usize, weights }
    }

    fn blend(&self, value_at: impl Fn(usize) -> f32) -> f32 {
        let nearest = value_at(self.nearest);
        let (mut sum, mut low, mut high) = (0.0, nearest, nearest);
        for (pixel, weight) in (self.first..).zip(&self.weights) {
            let value = Some(value_at(pixel)).filter(|value| !value.is_nan()).unwrap_or(nearest);
            sum += weight * (value - nearest);
            (low, high) = (low.min(value), high.max(value));
        }
        if nearest.is_nan() { nearest } else { (nearest + sum).max(low).min(high) }
    }
}

fn catmull_rom(distance: f64) -> f64 {
    match distance.abs() {
        x if x < 1.0 => (1.5 * x - 2.5) * x * x + 1.0,
        x if x < 2.0 => ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0,
        _ => 0.0,
    }
}
