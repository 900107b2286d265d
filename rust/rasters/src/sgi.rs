//! Silicon Graphics images: a plane for each channel, with rows from the bottom.

use crate::{
    Error, Format, Header,
    error::Result,
    planar::{self, Span},
    reading::Opened,
    sample::Sample,
    source::Source,
};

const HEADER_LEN: u64 = 512;

pub fn looks_like(start: &[u8]) -> bool {
    matches!(start, [0x01, 0xda, 0 | 1, 1 | 2, 0, 1..=3, ..])
}

pub fn open(mut source: Source) -> Result<Opened> {
    let head: [u8; HEADER_LEN as usize] = source.array()?;
    let short = |at: usize| u64::from(u16::from_be_bytes([head[at], head[at + 1]]));
    let (is_packed, dimensions) = (head[2] == 1, short(4));
    let sample = if head[3] == 2 { Sample::U16 } else { Sample::U8 };
    let size = [short(6), if dimensions > 1 { short(8) } else { 1 }];
    let planes = if dimensions > 2 { short(10) } else { 1 };
    if planes == 0 {
        return Err(Error::damaged("it has no channels"));
    }
    if head[104..108] != [0; 4] {
        return Err(Error::unsupported("a dithered or indexed SGI image"));
    }
    let header = Header::new(Format::Sgi, size, planes.min(4) as usize, sample.values())?;

    let count = size[1] * header.channels as u64;
    let mut rows: Vec<Span> = if is_packed {
        let offsets = source.big_endian_table(HEADER_LEN, count, 4)?;
        let lens = source.big_endian_table(HEADER_LEN + size[1] * planes * 4, count, 4)?;
        offsets.into_iter().zip(lens).map(|(offset, len)| Span { offset, len }).collect()
    } else {
        Span::in_turn(HEADER_LEN, (0..count).map(|_| size[0] * sample.bytes() as u64))
    };
    rows.chunks_mut(size[1] as usize).for_each(<[Span]>::reverse);
    let layout = planar::Layout { rows, sample, unpack: is_packed.then_some(unpack), palette: None };
    planar::open(source, header, layout)
}

/// Codes are as wide as the samples.
fn unpack(mut packed: &[u8], sample_len: usize, mut out: &mut [u8]) -> Option<()> {
    while !out.is_empty() {
        let code = *packed.split_off(..sample_len)?.last()?;
        let len = usize::from(code & 0x7f) * sample_len;
        let run = out.split_off_mut(..len).filter(|_| len > 0)?;
        if code >= 0x80 {
            run.copy_from_slice(packed.split_off(..len)?);
        } else {
            let sample = packed.split_off(..sample_len)?;
            run.chunks_exact_mut(sample_len).for_each(|copy| copy.copy_from_slice(sample));
        }
    }
    Some(())
}
