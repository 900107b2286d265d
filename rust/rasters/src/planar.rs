//! Big-endian pictures that keep each row of each channel apart, as SGI and PSD do.

use crate::{
    ByteOrder, Error, Header,
    error::Result,
    reading::{Decoder, Opened},
    sample::Sample,
    source::Source,
};

#[derive(Clone, Copy)]
pub struct Span {
    pub offset: u64,
    pub len: u64,
}

impl Span {
    pub fn in_turn(mut next: u64, lens: impl IntoIterator<Item = u64>) -> Vec<Self> {
        let span = |len| {
            next += len;
            Self { offset: next - len, len }
        };
        lens.into_iter().map(span).collect()
    }
}

/// Fills a row from its compressed bytes, given a sample's length. `None` if they do not fit.
pub type Unpack = fn(&[u8], usize, &mut [u8]) -> Option<()>;

pub struct Layout {
    /// Every row of the first plane from the top, then of the next.
    pub rows: Vec<Span>,
    pub sample: Sample,
    pub unpack: Option<Unpack>,
    /// All the reds, greens and blues, if the one plane holds indices.
    pub palette: Option<[[u8; 256]; 3]>,
}

pub fn open(source: Source, header: Header, layout: Layout) -> Result<Opened> {
    let bytes = vec![0; header.width as usize * layout.sample.bytes()];
    for span in &layout.rows {
        source.require(span.offset + span.len)?;
        // No run is longer than 128 samples, and none takes more than twice its length.
        if !(bytes.len() as u64 / 128..=bytes.len() as u64 * 2 + 16).contains(&span.len) {
            return Err(Error::bad_run());
        }
    }
    Ok((header, Box::new(Planes { source, layout, packed: Vec::new(), bytes })))
}

struct Planes<'a> {
    source: Source<'a>,
    layout: Layout,
    packed: Vec<u8>,
    bytes: Vec<u8>,
}

impl Decoder for Planes<'_> {
    fn row(&mut self, header: &Header, y: u32, out: &mut [f32]) -> Result<()> {
        let Layout { rows, sample, unpack, palette } = &self.layout;
        for (channel, span) in rows[y as usize..].iter().step_by(header.height as usize).enumerate() {
            if let Some(unpack) = unpack {
                self.packed.resize(span.len as usize, 0);
                self.source.read_at(span.offset, &mut self.packed)?;
                unpack(&self.packed, sample.bytes(), &mut self.bytes).ok_or_else(Error::bad_run)?;
            } else {
                self.source.read_at(span.offset, &mut self.bytes)?;
            }
            sample.decode(ByteOrder::Big, &self.bytes, out[channel..].iter_mut().step_by(header.channels));
        }
        if let Some(palette) = palette {
            for pixel in out.as_chunks_mut().0 {
                *pixel = palette.each_ref().map(|levels| levels[pixel[0] as usize].into());
            }
        }
        Ok(())
    }
}
