use crate::error::Error;
use crate::grid::{Area, Space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
}

impl Shape {
    pub fn row_len(self) -> usize {
        self.width * self.channels
    }
}

/// An image that is read once, from the top.
pub trait Rows {
    type Error: From<Error>;

    fn shape(&self) -> Shape;

    /// Fills `row` with the next one, channels interleaved. NaN is a void.
    fn read(&mut self, row: &mut [f32]) -> Result<(), Self::Error>;
}

impl<R: Rows> Rows for &mut R {
    type Error = R::Error;

    fn shape(&self) -> Shape {
        (**self).shape()
    }

    fn read(&mut self, row: &mut [f32]) -> Result<(), Self::Error> {
        (**self).read(row)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Flips {
    pub x: bool,
    pub y: bool,
}

pub(super) fn size_of_area<S: Space>(area: Area<S>) -> [usize; 2] {
    [area.width(), area.depth()]
}
