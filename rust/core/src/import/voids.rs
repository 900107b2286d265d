//! A void is spanned by a membrane: Laplace's equation, relaxed from coarse to fine. Every step is an average, so
//! the membrane has no pit or peak.

use std::ops::Range;

use super::{Flips, Plane};
use crate::error::{Error, Result};
use crate::progress::Progress;

/// About how many values are relaxed at each size, of a whole image and of one of the many tiles of a large one.
const EFFORT: usize = 20_000_000;
const TILE_EFFORT: usize = 200_000;

/// The pixels that had no value, as runs in each row.
#[derive(Debug, Default)]
pub struct Voids {
    rows: Vec<Vec<Range<u16>>>,
}

impl Voids {
    pub(super) fn of(rows: &[Vec<f32>]) -> Self {
        let runs = |row: &Vec<f32>| {
            let mut runs: Vec<Range<u16>> = Vec::new();
            for (x, _) in (0u16..).zip(row).filter(|(_, value)| value.is_nan()) {
                match runs.last_mut() {
                    Some(run) if run.end == x => run.end += 1,
                    _ => runs.push(x..x + 1),
                }
            }
            runs
        };
        Self { rows: rows.iter().map(runs).collect() }
    }

    pub(super) fn flip(&mut self, flips: Flips, width: usize) {
        if flips.x {
            let mirrored = |x: u16| (width - usize::from(x)) as u16;
            self.rows.iter_mut().flatten().for_each(|run| *run = mirrored(run.end)..mirrored(run.start));
        }
        if flips.y {
            self.rows.reverse();
        }
    }

    pub fn count(&self) -> usize {
        self.rows.iter().flatten().map(ExactSizeIterator::len).sum()
    }

    /// Each run with its row.
    pub fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, runs)| runs.iter().map(move |run| (y, run.start.into()..run.end.into())))
    }
}

/// Replaces every NaN of a plane that is at least 2 x 2, and returns where they were.
pub fn fill_voids(plane: &mut Plane, progress: Progress) -> Result<Voids> {
    fill(plane, EFFORT, progress)
}

/// [`fill_voids`], for a tile of a large image.
pub(super) fn bridge(tile: &mut Plane) -> Result<Voids> {
    fill(tile, TILE_EFFORT, Progress::UNHEARD)
}

fn fill(plane: &mut Plane, effort: usize, progress: Progress) -> Result<Voids> {
    let (voids, [width, height]) = (Voids::of(&plane.rows), plane.size());
    let count = voids.count();
    if count == width * height {
        return Err(Error::invalid("every pixel", "a void", "a height in at least one place"));
    }
    if count == 0 {
        return Ok(voids);
    }
    if width.max(height) <= 2 {
        let mean = mean(plane.values());
        voids.runs().for_each(|(y, run)| plane.rows[y][run].fill(mean));
    } else {
        start_from_coarser(plane, &voids, effort, progress.part(0.0, 0.3))?;
    }
    let sweeps = (effort / count).clamp(12, 1000);
    for sweep in 0..sweeps {
        relax(plane, &voids);
        progress.part(0.3, 1.0).reach(sweep + 1, sweeps)?;
    }
    Ok(voids)
}

fn start_from_coarser(plane: &mut Plane, voids: &Voids, effort: usize, progress: Progress) -> Result<()> {
    let [width, height] = plane.size();
    let [across, down] = [width, height].map(|side| if side > 2 { 2 } else { 1 });
    let size = [width.div_ceil(across), height.div_ceil(down)];
    let mut coarse = Plane::from_fn(size, |x, y| {
        let rows = &plane.rows[y * down..height.min((y + 1) * down)];
        mean(rows.iter().flat_map(|row| &row[x * across..width.min((x + 1) * across)]).copied())
    });
    fill(&mut coarse, effort, progress)?;
    let between = |fine: usize, factor: usize, side: usize| {
        let at = ((fine as f32 + 0.5) / factor as f32 - 0.5).clamp(0.0, (side - 1) as f32);
        (at as usize, (at as usize + 1).min(side - 1), at.fract())
    };
    for (y, run) in voids.runs() {
        let (north, south, southwards) = between(y, down, size[1]);
        for x in run {
            let (west, east, eastwards) = between(x, across, size[0]);
            let [a, b] = [north, south]
                .map(|y| &coarse.rows[y])
                .map(|it| it[west] + (it[east] - it[west]) * eastwards);
            plane.rows[y][x] = a + (b - a) * southwards;
        }
    }
    Ok(())
}

fn relax(plane: &mut Plane, voids: &Voids) {
    let [width, height] = plane.size();
    let beside = |at: usize, side: usize| (at.abs_diff(1), if at + 1 < side { at + 1 } else { at - 1 });
    for (y, run) in voids.runs() {
        let mut row = std::mem::take(&mut plane.rows[y]);
        let (north, south) = beside(y, height);
        let (north, south) = (&plane.rows[north], &plane.rows[south]);
        for x in run {
            let (west, east) = beside(x, width);
            row[x] = ((north[x] + south[x]) + (row[east] + row[west])) * 0.25;
        }
        plane.rows[y] = row;
    }
}

/// NaN if all of them are.
fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let known = values.filter(|value| !value.is_nan());
    let (sum, count) = known.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / count) as f32
}
