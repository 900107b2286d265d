//! DirectDraw surfaces: the largest level of the first one in the file.

mod blocks;
mod layout;
mod writing;

use std::io::Read;

use layout::Layout;
pub use writing::write;

use crate::{
    ByteOrder, Format, Header, Values,
    error::Result,
    plain,
    reading::{Decoder, Opened},
    source::Source,
};

/// With its signature, in 32-bit words.
const HEADER_WORDS: usize = 32;
const HEIGHT: usize = 3;
const WIDTH: usize = 4;
/// Its flags, code, bits to a pixel, and four masks.
const PIXEL_FORMAT: std::ops::Range<usize> = 20..27;
const HAS_ALPHA: u32 = 0x1;
const HAS_CODE: u32 = 0x4;
const IS_RGB: u32 = 0x40;
const IS_GREY: u32 = 0x2_0000;
const DX10: u32 = u32::from_le_bytes(*b"DX10");

pub fn open(mut source: Source) -> Result<Opened> {
    let head: [u8; HEADER_WORDS * 4] = source.array()?;
    let words: Vec<u32> = head.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let size = [words[WIDTH].into(), words[HEIGHT].into()];
    let pixel_format = &words[PIXEL_FORMAT];
    let (layout, start) = if pixel_format[0] & HAS_CODE != 0 && pixel_format[1] == DX10 {
        (Layout::from_dxgi(u32::from_le_bytes(source.array()?))?, head.len() as u64 + 20)
    } else {
        (Layout::from_pixel_format(pixel_format)?, head.len() as u64)
    };
    source.go_to(start)?;
    match layout {
        Layout::Samples(sample, channels) => {
            let header = Header::new(Format::Dds, size, channels, sample.values())?;
            plain::open(source, header, start, sample, ByteOrder::Little)
        }
        Layout::Blocks(coding) => blocks::open(source, size, start, coding),
        Layout::Masks { pixel_len, masks } => {
            let widest = masks.iter().map(|&mask| levels(mask)).max().unwrap_or(0);
            let max = widest.max(255);
            let header = Header::new(Format::Dds, size, masks.len(), Values::Unsigned { max })?;
            source.require(start + header.pixels() * pixel_len as u64)?;
            let bytes = vec![0; header.width as usize * pixel_len];
            Ok((header, Box::new(Masked { source, pixel_len, masks, max, bytes })))
        }
    }
}

/// The greatest value under a mask.
fn levels(mask: u32) -> u32 {
    mask.unbounded_shr(mask.trailing_zeros())
}

struct Masked<'a> {
    source: Source<'a>,
    pixel_len: usize,
    masks: Vec<u32>,
    /// Narrower channels are stretched to this.
    max: u32,
    bytes: Vec<u8>,
}

impl Decoder for Masked<'_> {
    fn row(&mut self, header: &Header, _: u32, out: &mut [f32]) -> Result<()> {
        self.source.read_exact(&mut self.bytes)?;
        for (channel, &mask) in self.masks.iter().enumerate() {
            let scale = f64::from(self.max) / f64::from(levels(mask).max(1));
            let out = out[channel..].iter_mut().step_by(header.channels);
            for (stored, value) in self.bytes.chunks_exact(self.pixel_len).zip(out) {
                let pixel = stored.iter().rev().fold(0, |pixel, &byte| pixel << 8 | u32::from(byte));
                let level = (pixel & mask).unbounded_shr(mask.trailing_zeros());
                *value = (f64::from(level) * scale + 0.5) as u32 as f32;
            }
        }
        Ok(())
    }
}
