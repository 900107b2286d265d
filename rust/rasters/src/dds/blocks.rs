//! Block compression: four rows at a time.

use std::io::Read;

use crate::{
    Format, Header, Values,
    error::Result,
    reading::{Decoder, Opened},
    sample::Sample,
    source::Source,
};

#[derive(Clone, Copy)]
pub enum Coding {
    Bc1,
    Bc2,
    Bc3,
    Bc4 { is_signed: bool },
    Bc5 { is_signed: bool },
    Bc6 { is_signed: bool },
    Bc7,
}

/// Sixteen pixels, interleaved, in as much of it as they need.
type Block = [f32; 64];

impl Coding {
    fn block_len(self) -> usize {
        if matches!(self, Self::Bc1 | Self::Bc4 { .. }) { 8 } else { 16 }
    }

    fn channels(self) -> usize {
        match self {
            Self::Bc4 { .. } => 1,
            Self::Bc5 { .. } | Self::Bc6 { .. } => 3,
            _ => 4,
        }
    }

    fn decode(self, stored: &[u8]) -> Block {
        let colours = |decode: fn(&[u8], &mut [u8], usize)| {
            let mut bytes = [0; 64];
            decode(stored, &mut bytes, 16);
            bytes.map(f32::from)
        };
        let mut block = [0.0; 64];
        match self {
            Self::Bc1 => block = colours(bcdec_rs::bc1),
            Self::Bc2 => block = colours(bcdec_rs::bc2),
            Self::Bc3 => block = colours(bcdec_rs::bc3),
            Self::Bc7 => block = colours(bcdec_rs::bc7),
            Self::Bc6 { is_signed } => bcdec_rs::bc6h_float(stored, &mut block, 12, is_signed),
            Self::Bc4 { is_signed } => block[..16].copy_from_slice(&channel(stored, is_signed).map(byte)),
            // It is the format of normal maps, which leave their third axis to be worked out.
            Self::Bc5 { is_signed } => {
                let axes = channel(stored, is_signed).into_iter().zip(channel(&stored[8..], is_signed));
                for ((x, y), pixel) in axes.zip(block.as_chunks_mut().0) {
                    *pixel = [x, y, (1.0 - x * x - y * y).max(0.0).sqrt()].map(byte);
                }
            }
        }
        block
    }
}

/// From -1 to 1.
fn channel(stored: &[u8], is_signed: bool) -> [f32; 16] {
    let mut values = [0.0; 16];
    bcdec_rs::bc4_float(stored, &mut values, 4, is_signed);
    if is_signed { values } else { values.map(|value| value * 2.0 - 1.0) }
}

fn byte(value: f32) -> f32 {
    ((value + 1.0) * 127.5).round()
}

pub fn open(source: Source, size: [u64; 2], start: u64, coding: Coding) -> Result<Opened> {
    let values = if matches!(coding, Coding::Bc6 { .. }) { Values::Float } else { Sample::U8.values() };
    let header = Header::new(Format::Dds, size, coding.channels(), values)?;
    let band_len = header.width.div_ceil(4) as usize * coding.block_len();
    source.require(start + band_len as u64 * size[1].div_ceil(4))?;
    Ok((header, Box::new(Blocks { source, coding, stored: vec![0; band_len], band: Vec::new() })))
}

struct Blocks<'a> {
    source: Source<'a>,
    coding: Coding,
    stored: Vec<u8>,
    band: Vec<Block>,
}

impl Decoder for Blocks<'_> {
    fn row(&mut self, header: &Header, y: u32, out: &mut [f32]) -> Result<()> {
        if y.is_multiple_of(4) {
            self.source.read_exact(&mut self.stored)?;
            self.band.clear();
            self.band
                .extend(self.stored.chunks(self.coding.block_len()).map(|block| self.coding.decode(block)));
        }
        let line_len = 4 * header.channels;
        for (out, block) in out.chunks_mut(line_len).zip(&self.band) {
            out.copy_from_slice(&block[y as usize % 4 * line_len..][..out.len()]);
        }
        Ok(())
    }
}
