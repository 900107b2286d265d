//! Comparing screenshots.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files;

/// The most that two pictures may differ per pixel and channel, on average, out of 255.
const MEAN_TOLERANCE: f64 = 6.0;
/// The most that the average of any channel may differ in any one block, out of 255. Averaging forgives
/// filtering and edges, while a small wrong patch, which the mean would hide, still shows.
const BLOCK_TOLERANCE: f64 = 16.0;
const BLOCK_SIZE: usize = 32;

pub struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn load(path: &Path) -> Result<Self> {
        Self::decode(files::read(path)?).with_context(|| format!("cannot decode {}", path.display()))
    }

    fn decode(bytes: Vec<u8>) -> Result<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let mut buffer = vec![0; reader.output_buffer_size().context("it is too large")?];
        let frame = reader.next_frame(&mut buffer)?;
        let channels = frame.color_type.samples();
        ensure!(channels >= 3, "it is not in colour");
        let pixels = buffer.chunks_exact(channels).map(|it| [it[0], it[1], it[2]]).collect();
        Ok(Self { width: frame.width as usize, pixels })
    }
}

pub fn require_alike(a: &Picture, b: &Picture) -> Result<()> {
    require_within(a, b, MEAN_TOLERANCE, BLOCK_TOLERANCE)
}

/// For one renderer drawing the same thing twice. Only water, which moves, may differ much.
pub fn require_same(a: &Picture, b: &Picture) -> Result<()> {
    require_within(a, b, 0.5, 4.0)
}

fn require_within(a: &Picture, b: &Picture, mean_limit: f64, block_limit: f64) -> Result<()> {
    ensure!(a.width == b.width && a.pixels.len() == b.pixels.len(), "their sizes differ");
    let columns = a.width.div_ceil(BLOCK_SIZE);
    let rows = (a.pixels.len() / a.width).div_ceil(BLOCK_SIZE);
    let mut blocks = vec![([0.0; 3], 0.0); columns * rows];
    let mut total = 0.0;
    for (index, (ours, theirs)) in a.pixels.iter().zip(&b.pixels).enumerate() {
        let (sums, count) =
            &mut blocks[index / a.width / BLOCK_SIZE * columns + index % a.width / BLOCK_SIZE];
        *count += 1.0;
        for channel in 0..3 {
            let difference = f64::from(ours[channel]) - f64::from(theirs[channel]);
            sums[channel] += difference;
            total += difference.abs();
        }
    }

    let mean = total / (3 * a.pixels.len()) as f64;
    let by_block =
        blocks.iter().map(|(sums, count)| sums.map(f64::abs).into_iter().fold(0.0, f64::max) / count);
    let (block, worst) = by_block.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).context("they are empty")?;
    ensure!(
        mean <= mean_limit && worst <= block_limit,
        "they differ by {mean:.1} on average ({mean_limit} allowed), and by {worst:.1} in the block at \
         ({}, {}) ({block_limit} allowed)",
        block % columns * BLOCK_SIZE,
        block / columns * BLOCK_SIZE,
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(colour: impl Fn(usize, usize) -> [u8; 3]) -> Picture {
        Picture { width: 330, pixels: (0..330 * 200).map(|i| colour(i % 330, i / 330)).collect() }
    }

    fn is_like_grey(other: &Picture) -> bool {
        require_alike(&picture(|_, _| [100; 3]), other).is_ok()
    }

    #[test]
    fn slight_noise_is_alike() {
        assert!(is_like_grey(&picture(|x, y| [96 + ((x + y) % 9) as u8; 3])));
    }

    #[test]
    fn a_brighter_picture_is_not() {
        assert!(!is_like_grey(&picture(|_, _| [108; 3])));
    }

    #[test]
    fn one_wrong_patch_is_found_and_placed() {
        let patched = picture(|x, y| [100, if x / 32 == 2 && y / 32 == 3 { 130 } else { 100 }, 100]);
        let error = require_alike(&picture(|_, _| [100; 3]), &patched).unwrap_err().to_string();
        assert!(error.contains("by 30.0 in the block at (64, 96)"), "{error}");
    }
}
