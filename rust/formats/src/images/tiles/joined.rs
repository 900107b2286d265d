//! The rows of a grid's pixels. Only one row of its tiles is open at a time.

use std::collections::VecDeque;
use std::io;

use highground_rasters::{Error as Unread, Header, Raster};

use super::{Error, Tiled};

pub struct Joined {
    tiled: Tiled,
    /// With their paths. `None` where a tile is missing.
    open: Vec<Option<(String, Box<dyn Raster>)>>,
    /// The next row of tiles.
    next: usize,
    rows_left: usize,
    /// What the last row of tiles had in the rows that it shares with the open one.
    shared: VecDeque<Vec<f32>>,
    pixels: Vec<f32>,
}

impl Joined {
    pub fn new(tiled: Tiled) -> Self {
        Self { tiled, open: Vec::new(), next: 0, rows_left: 0, shared: VecDeque::new(), pixels: Vec::new() }
    }

    fn open_next(&mut self) -> Result<(), Unread> {
        let Tiled { grid, source, hints, header, sides: [widths, heights], .. } = &self.tiled;
        let (paths, &height) =
            grid.rows.get(self.next).zip(heights.get(self.next)).ok_or(Unread::Truncated)?;
        self.open.clear();
        for (path, &width) in paths.iter().zip(widths) {
            let open = |path: &String| {
                let raster = source.raster(path, hints).map_err(|error| match error {
                    Error::File { cause, .. } => blame(path, cause),
                    Error::Rule(rule) => blame(path, rule),
                })?;
                let own = raster.header();
                if [own.width as usize, own.height as usize] != [width, height] {
                    let size = format!("{} x {} pixels", own.width, own.height);
                    return Err(blame(path, format!("it is {size}, and its place needs {width} x {height}")));
                }
                if (own.channels, own.values) != (header.channels, header.values) {
                    return Err(blame(path, "its channels or bits differ from the first tile's"));
                }
                Ok((path.clone(), raster))
            };
            self.open.push(path.as_ref().map(open).transpose()?);
        }
        (self.next, self.rows_left) = (self.next + 1, height);
        Ok(())
    }

    /// Lays the open tiles' next row into the places of `out` that are still empty.
    fn lay_row(&mut self, out: &mut [f32]) -> Result<(), Unread> {
        let (channels, mut left) = (self.tiled.header.channels, 0);
        for (tile, &width) in self.open.iter_mut().zip(&self.tiled.sides[0]) {
            if let Some((path, raster)) = tile {
                self.pixels.resize(width * channels, 0.0);
                raster.next_row(&mut self.pixels).map_err(|error| blame(path, error))?;
                // Each tile may have its own marker.
                let void = raster.header().void.filter(|_| channels == 1).map(|void| void as f32);
                for (out, &value) in out[left * channels..].iter_mut().zip(&self.pixels) {
                    if out.is_nan() && Some(value) != void {
                        *out = value;
                    }
                }
            }
            left += width - self.tiled.overlap;
        }
        self.rows_left = self.rows_left.checked_sub(1).ok_or(Unread::Truncated)?;
        Ok(())
    }
}

impl Raster for Joined {
    fn header(&self) -> &Header {
        &self.tiled.header
    }

    fn next_row(&mut self, out: &mut [f32]) -> Result<(), Unread> {
        if self.next == 0 {
            self.open_next()?;
        } else if self.rows_left == self.tiled.overlap && self.next < self.tiled.grid.rows.len() {
            while self.rows_left > 0 {
                out.fill(f32::NAN);
                self.lay_row(out)?;
                self.shared.push_back(out.to_vec());
            }
            self.open_next()?;
        }
        match self.shared.pop_front() {
            Some(row) => out.copy_from_slice(&row),
            None => out.fill(f32::NAN),
        }
        self.lay_row(out)
    }
}

fn blame(path: &str, cause: impl std::fmt::Display) -> Unread {
    Unread::Io(io::Error::other(format!("in the tile {path}, {cause}")))
}
