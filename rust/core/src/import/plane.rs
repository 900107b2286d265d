use super::{Flips, Rows, Shape};
use crate::error::{Error, Result};

/// One number for each pixel. Every row is its own allocation, so that it can be freed alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    pub rows: Vec<Vec<f32>>,
}

impl Plane {
    /// `source` must have one channel.
    pub fn collect<R: Rows>(mut source: R) -> std::result::Result<Self, R::Error> {
        let shape = source.shape();
        let rows = (0..shape.height).map(|_| {
            let mut row = vec![0.0; shape.width];
            source.read(&mut row).map(|()| row)
        });
        Ok(Self { rows: rows.collect::<std::result::Result<_, _>>()? })
    }

    pub fn from_fn([width, height]: [usize; 2], value: impl Fn(usize, usize) -> f32) -> Self {
        Self { rows: (0..height).map(|y| (0..width).map(|x| value(x, y)).collect()).collect() }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.rows.first().map_or(0, Vec::len), self.rows.len()]
    }

    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.rows.iter().flatten().copied()
    }

    pub fn flip(&mut self, flips: Flips) {
        if flips.x {
            self.rows.iter_mut().for_each(|row| row.reverse());
        }
        if flips.y {
            self.rows.reverse();
        }
    }

    pub fn into_rows(self) -> impl Rows<Error = Error> {
        let [width, height] = self.size();
        Drain { shape: Shape { width, height, channels: 1 }, rows: self.rows.into_iter() }
    }
}

struct Drain {
    shape: Shape,
    rows: std::vec::IntoIter<Vec<f32>>,
}

impl Rows for Drain {
    type Error = Error;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn read(&mut self, row: &mut [f32]) -> Result<()> {
        row.copy_from_slice(&self.rows.next().expect("no more rows are read than the shape has"));
        Ok(())
    }
}
