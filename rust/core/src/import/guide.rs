//! Filling the voids of an image that is seen only a band at a time. A small copy of all of it, with its own voids
//! filled, says where the membrane goes beyond the part in hand.

use std::ops::Range;

use super::voids::bridge;
use super::{Metres, Plane, Rows, fill_voids};
use crate::error::Result;
use crate::progress::Progress;

const MOST_A_SIDE: usize = 1024;
const TILE: usize = 256;

pub(super) struct Guide {
    heights: Plane,
    /// The pixels of the source that make one of its own, each way.
    shrink: [usize; 2],
    source: [usize; 2],
    /// That of the image to be filled.
    size: [usize; 2],
}

impl Guide {
    pub fn of<R: Rows>(mut rows: R, metres: Metres, size: [usize; 2]) -> std::result::Result<Self, R::Error> {
        let source = [rows.shape().width, rows.shape().height];
        let shrink = source.map(|side| side.div_ceil(MOST_A_SIDE));
        let (mut heights, mut row) = (Plane { rows: Vec::new() }, vec![0.0; source[0]]);
        for top in (0..source[1]).step_by(shrink[1]) {
            let mut sums = vec![(0.0, 0.0); source[0].div_ceil(shrink[0])];
            for _ in top..source[1].min(top + shrink[1]) {
                rows.read(&mut row)?;
                for (sum, values) in sums.iter_mut().zip(row.chunks(shrink[0])) {
                    let known = values.iter().filter(|value| !value.is_nan());
                    *sum = known.fold(*sum, |(sum, count), &value| (sum + f64::from(value), count + 1.0));
                }
            }
            heights
                .rows
                .push(sums.iter().map(|(sum, count)| metres.of((sum / count) as f32) as f32).collect());
        }
        fill_voids(&mut heights, Progress::UNHEARD)?;
        Ok(Self { heights, shrink, source, size })
    }

    /// Fills `rows` of a `window` that starts at the image's row `top`, a tile at a time. Each tile starts from the
    /// finished ones to its north and west, so there is no seam.
    pub fn fill(
        &self,
        window: &mut Plane,
        top: usize,
        rows: Range<usize>,
        margin: usize,
        progress: Progress,
    ) -> Result<()> {
        let [width, depth] = window.size();
        for start in (0..width).step_by(TILE) {
            let columns = start..width.min(start + TILE);
            if !window.rows[rows.clone()].iter().any(|row| row[columns.clone()].iter().any(|it| it.is_nan()))
            {
                continue;
            }
            progress.reach(start, width)?;
            let (west, east) = (start.saturating_sub(1), width.min(columns.end + margin));
            let is_cut = |x: usize, y: usize| {
                x < start || (x + 1 == east && east < width) || (y + 1 == depth && top + depth < self.size[1])
            };
            let mut tile = Plane::from_fn([east - west, depth], |x, y| match window.rows[y][west + x] {
                void if void.is_nan() && is_cut(west + x, y) => self.height([west + x, top + y]),
                known => known,
            });
            bridge(&mut tile)?;
            for y in rows.clone() {
                window.rows[y][columns.clone()]
                    .copy_from_slice(&tile.rows[y][start - west..][..columns.len()]);
            }
        }
        Ok(())
    }

    fn height(&self, pixel: [usize; 2]) -> f32 {
        let [(west, east, eastwards), (north, south, southwards)] = [0, 1].map(|axis| {
            let in_source =
                pixel[axis] as f32 * (self.source[axis] - 1) as f32 / (self.size[axis] - 1) as f32;
            let last = self.heights.size()[axis] - 1;
            let at = ((in_source + 0.5) / self.shrink[axis] as f32 - 0.5).clamp(0.0, last as f32);
            (at as usize, last.min(at as usize + 1), at.fract())
        });
        let [a, b] = [north, south]
            .map(|y| &self.heights.rows[y])
            .map(|it| it[west] + (it[east] - it[west]) * eastwards);
        a + (b - a) * southwards
    }
}
