//! Ground textures, which are held whole.

use highground_core::import::Rows;
use highground_core::import::srgb;
use highground_core::progress::Progress;
use highground_rasters::Values;

use super::pictures::{fraction, white};
use super::{ImageFile, Result};
use crate::texture_sets::Pixels;

impl ImageFile<'_> {
    /// Its width and height.
    pub fn size(&self) -> Result<[usize; 2]> {
        let shape = self.open(Progress::UNHEARD)?.shape();
        Ok([shape.width, shape.height])
    }

    /// Returns it at no more than `max_side`, and whether it had to shrink. A colour in floats is linear.
    pub fn pixels(&self, max_side: usize, is_color: bool, progress: Progress) -> Result<(Pixels, bool)> {
        let mut image = self.open(progress)?;
        let (shape, white) = (image.shape(), white(image.header()));
        let is_linear = is_color && image.header().values == Values::Float;
        let colours = if shape.channels < 3 { 1 } else { 3 };
        let pixels = Pixels::gather([shape.width, shape.height], shape.channels, max_side, |row| {
            image.read(row).map(|()| {
                row.iter_mut().for_each(|value| *value = fraction(*value, white));
                for pixel in row.chunks_exact_mut(shape.channels).take_while(|_| is_linear) {
                    pixel[..colours].iter_mut().for_each(|value| *value = srgb(*value));
                }
            })
        })?;
        Ok((pixels, shape.width.max(shape.height) > max_side))
    }
}
