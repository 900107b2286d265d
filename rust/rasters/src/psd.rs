//! The flattened picture that ends a Photoshop document. The crates for PSD hold it whole, and not at 32 bits.

use std::io::{Read, Seek, SeekFrom};

use crate::{
    ByteOrder, Error, Format, Header,
    error::Result,
    pack_bits::PackBits,
    planar::{self, Span},
    reading::Opened,
    sample::Sample,
    source::Source,
    writing::{Picture, Sink},
};

const GREY: u64 = 1;
const INDEXED: u64 = 2;
const RGB: u64 = 3;
const MULTICHANNEL: u64 = 7;
const DUOTONE: u64 = 8;
/// Photoshop's own limit.
const LONGEST_WRITTEN_SIDE: u32 = 30_000;

pub fn open(mut source: Source) -> Result<Opened> {
    source.go_to(4)?;
    // The large document format has some wider lengths.
    let widening = match source.big_endian(2)? {
        version @ (1 | 2) => version as usize,
        version => return Err(Error::unsupported(format!("PSD version {version}"))),
    };
    source.go_to(12)?;
    let (stored_planes, height, width) =
        (source.big_endian(2)?, source.big_endian(4)?, source.big_endian(4)?);
    let (bits, mode) = (source.big_endian(2)?, source.big_endian(2)?);
    let sample = match (bits, mode) {
        (8, _) => Sample::U8,
        (16, mode) if mode != INDEXED => Sample::U16,
        (32, mode) if mode != INDEXED => Sample::F32,
        _ => return Err(Error::unsupported(format!("a PSD with {bits} bits to a channel"))),
    };
    let planes = match (mode, stored_planes) {
        (GREY | DUOTONE, 1..) => stored_planes.min(2),
        (RGB, 3..) | (MULTICHANNEL, 1..) => stored_planes.min(4),
        (INDEXED, 1..) => 1,
        _ => return Err(Error::unsupported("a PSD that is not greyscale, indexed or RGB")),
    };
    let channels = if mode == INDEXED { 3 } else { planes as usize };
    let header = Header::new(Format::Psd, [width, height], channels, sample.values())?;

    let colours_end = section_end(&mut source, 4)?;
    let palette =
        (mode == INDEXED).then(|| Ok::<_, Error>([source.array()?, source.array()?, source.array()?]));
    source.go_to(colours_end)?;
    check_resources(&mut source)?;
    let layers_end = section_end(&mut source, 4 * widening)?;
    source.go_to(layers_end)?;

    let (start, count, entry_len) = (layers_end + 2, height * planes, 2 * widening);
    let (rows, unpack) = match source.big_endian(2)? {
        0 => (Span::in_turn(start, (0..count).map(|_| width * sample.bytes() as u64)), None),
        1 => {
            let lens = source.big_endian_table(start, count, entry_len)?;
            (Span::in_turn(start + height * stored_planes * entry_len as u64, lens), Some(unpack as _))
        }
        _ => return Err(Error::unsupported("a PSD whose flattened picture is ZIP-compressed")),
    };
    planar::open(source, header, planar::Layout { rows, sample, unpack, palette: palette.transpose()? })
}

fn unpack(packed: &[u8], _: usize, out: &mut [u8]) -> Option<()> {
    PackBits::new(packed).read_exact(out).ok()
}

fn section_end(source: &mut Source, length_len: usize) -> Result<u64> {
    let end = source.big_endian(length_len)?.saturating_add(source.stream_position()?);
    source.require(end).map(|()| end)
}

/// A layered document may hold a blank in place of the flattened picture, and says so in its version resource.
fn check_resources(source: &mut Source) -> Result<()> {
    const VERSION_INFO: u64 = 1057;
    let end = section_end(source, 4)?;
    while source.stream_position()? + 12 <= end && source.array()? == *b"8BIM" {
        let id = source.big_endian(2)?;
        let name_len = source.big_endian(1)?;
        source.seek(SeekFrom::Current((name_len | 1) as i64))?;
        let len = source.big_endian(4)?;
        let next = source.stream_position()? + len.next_multiple_of(2);
        if id == VERSION_INFO && len > 4 && source.array::<5>()?[4] == 0 {
            return Err(Error::unsupported("a layered PSD saved without Maximize Compatibility"));
        }
        source.go_to(next.min(end))?;
    }
    source.go_to(end)
}

pub fn write(sink: &mut dyn Sink, mut picture: Picture) -> Result<()> {
    let Picture { width, height, channels, depth, .. } = picture;
    if width.max(height) > LONGEST_WRITTEN_SIDE {
        return Err(Error::TooLarge(format!("a PSD holds at most {LONGEST_WRITTEN_SIDE} pixels a side")));
    }
    let mut head = b"8BPS\0\x01\0\0\0\0\0\0".to_vec();
    head.extend((channels as u16).to_be_bytes());
    head.extend([height, width].map(u32::to_be_bytes).as_flattened());
    head.extend([0, depth.bits(), 0, if channels == 1 { GREY } else { RGB } as u8]);
    // No colour table, resources or layers, and no compression.
    head.extend([0; 14]);
    sink.write_all(&head)?;
    let mut bytes = Vec::new();
    picture.for_each_row(|y, values| {
        for channel in 0..channels {
            bytes.clear();
            depth.encode(ByteOrder::Big, values[channel..].iter().step_by(channels), &mut bytes);
            let rows_before = channel as u64 * u64::from(height) + u64::from(y);
            sink.seek(SeekFrom::Start(head.len() as u64 + rows_before * bytes.len() as u64))?;
            sink.write_all(&bytes)?;
        }
        Ok(())
    })
}
