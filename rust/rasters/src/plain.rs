//! Uncompressed, interleaved rows from the top down, which several formats end in.

use std::io::Read;

use crate::{
    ByteOrder, Header,
    error::Result,
    reading::{Decoder, Opened},
    sample::Sample,
    source::Source,
};

pub fn open(
    mut source: Source,
    header: Header,
    start: u64,
    sample: Sample,
    order: ByteOrder,
) -> Result<Opened> {
    let row_bytes = header.row_len() * sample.bytes();
    source.require(start + row_bytes as u64 * u64::from(header.height))?;
    source.go_to(start)?;
    Ok((header, Box::new(Plain { source, sample, order, bytes: vec![0; row_bytes] })))
}

struct Plain<'a> {
    source: Source<'a>,
    sample: Sample,
    order: ByteOrder,
    bytes: Vec<u8>,
}

impl Decoder for Plain<'_> {
    fn row(&mut self, _: &Header, _: u32, out: &mut [f32]) -> Result<()> {
        self.source.read_exact(&mut self.bytes)?;
        self.sample.decode(self.order, &self.bytes, out);
        Ok(())
    }
}
