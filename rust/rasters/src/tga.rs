//! Truevision TGA. Rows are usually stored from the bottom, so each is sought in turn.

use std::io::{self, Read, Seek};

use crate::{
    Error, Format, Header,
    error::Result,
    reading::{Decoder, Opened},
    sample::Sample,
    source::Source,
    writing::{Picture, Sink},
};

pub const FOOTER: &[u8] = b"TRUEVISION-XFILE.\0";
const HEADER_LEN: usize = 18;
const INDEXED: u8 = 1;
const COLOUR: u8 = 2;
const GREY: u8 = 3;
const RUN_LENGTH: u8 = 8;
const FROM_RIGHT: u8 = 0x10;
const FROM_TOP: u8 = 0x20;

pub fn looks_like(start: &[u8]) -> bool {
    start.len() > HEADER_LEN
        && matches!(start[1..3], [1, 1 | 9] | [0, 2 | 3 | 10 | 11])
        && matches!(start[16], 8 | 15 | 16 | 24 | 32)
}

pub fn open(mut source: Source) -> Result<Opened> {
    let head: [u8; HEADER_LEN] = source.array()?;
    let short = |at: usize| u64::from(u16::from_le_bytes([head[at], head[at + 1]]));
    let (kind, bits, entry_bits, flags) = (head[2] & !RUN_LENGTH, head[16], head[7], head[17]);
    let has_palette = head[1] == 1;
    let channels = match (kind, bits, entry_bits) {
        (GREY, 8 | 16, _) => bits / 8,
        (COLOUR, 15 | 16 | 24 | 32, _) => (bits / 8).max(3),
        (INDEXED, 8 | 16, 15 | 16 | 24 | 32) if has_palette => (entry_bits / 8).max(3),
        _ => {
            return Err(Error::damaged(format!("no TGA is of type {} with {bits} bits to a pixel", head[2])));
        }
    };
    let header = Header::new(Format::Tga, [short(12), short(14)], channels.into(), Sample::U8.values())?;

    let entry_len = usize::from(entry_bits.div_ceil(8));
    let mut palette = vec![0; if has_palette { short(5) as usize * entry_len } else { 0 }];
    source.read_at(HEADER_LEN as u64 + u64::from(head[0]), &mut palette)?;
    let palette = (kind == INDEXED).then(|| Palette {
        first: short(3) as usize,
        colours: palette.chunks_exact(entry_len).map(colour).collect(),
    });

    let (pixel_len, is_packed) = (usize::from(bits.div_ceil(8)), head[2] & RUN_LENGTH != 0);
    let (start, row_len) = (source.stream_position()?, short(12) * pixel_len as u64);
    let mut rows = if is_packed {
        find_packed_rows(&mut source, &header, pixel_len as u64)?
    } else {
        source.require(start + row_len * short(14))?;
        (0..short(14)).map(|y| RowStart { offset: start + y * row_len, skipped: 0 }).collect()
    };
    if flags & FROM_TOP == 0 {
        rows.reverse();
    }
    let is_mirrored = flags & FROM_RIGHT != 0;
    Ok((
        header,
        Box::new(Tga { source, rows, pixel_len, is_packed, is_mirrored, palette, bytes: Vec::new() }),
    ))
}

struct Palette {
    first: usize,
    colours: Vec<[u8; 4]>,
}

struct RowStart {
    offset: u64,
    /// A packet may begin in the row before, which takes this many of its pixels.
    skipped: usize,
}

/// Whether the next packet repeats one pixel, and how many pixels it stands for.
fn packet(source: &mut Source) -> Result<(bool, usize)> {
    let [code] = source.array()?;
    Ok((code >= 0x80, usize::from(code & 0x7f) + 1))
}

fn find_packed_rows(source: &mut Source, header: &Header, pixel_len: u64) -> Result<Vec<RowStart>> {
    let (mut offset, mut done, mut rows) = (source.stream_position()?, 0, Vec::new());
    while done < header.pixels() {
        let (is_run, count) = packet(source)?;
        let end = header.pixels().min(done + count as u64);
        let width = u64::from(header.width);
        for first in (rows.len() as u64 * width..end).step_by(width as usize) {
            rows.push(RowStart { offset, skipped: (first - done) as usize });
        }
        let len = if is_run { pixel_len } else { pixel_len * count as u64 };
        source.read_exact(&mut [0; 128 * 4][..len as usize])?;
        (offset, done) = (offset + 1 + len, end);
    }
    Ok(rows)
}

/// Red, green, blue and alpha from 2, 3 or 4 bytes.
fn colour(stored: &[u8]) -> [u8; 4] {
    match *stored {
        [blue, green, red, alpha] => [red, green, blue, alpha],
        [blue, green, red] => [red, green, blue, 255],
        _ => {
            let bits = u16::from_le_bytes([stored[0], stored[1]]);
            let channel = |shift: u16| (((bits >> shift & 31) * 255 + 15) / 31) as u8;
            [channel(10), channel(5), channel(0), 255]
        }
    }
}

struct Tga<'a> {
    source: Source<'a>,
    /// From the top.
    rows: Vec<RowStart>,
    pixel_len: usize,
    is_packed: bool,
    is_mirrored: bool,
    palette: Option<Palette>,
    bytes: Vec<u8>,
}

impl Tga<'_> {
    fn append(&mut self, pixels: usize) -> io::Result<()> {
        let start = self.bytes.len();
        self.bytes.resize(start + pixels * self.pixel_len, 0);
        self.source.read_exact(&mut self.bytes[start..])
    }

    fn append_packet(&mut self) -> Result<()> {
        let (is_run, count) = packet(&mut self.source)?;
        self.append(if is_run { 1 } else { count })?;
        if is_run {
            let pixel = self.bytes.len() - self.pixel_len..self.bytes.len();
            (1..count).for_each(|_| self.bytes.extend_from_within(pixel.clone()));
        }
        Ok(())
    }
}

impl Decoder for Tga<'_> {
    fn row(&mut self, header: &Header, y: u32, out: &mut [f32]) -> Result<()> {
        let (RowStart { offset, skipped }, width) = (&self.rows[y as usize], header.width as usize);
        let wanted = skipped * self.pixel_len..(skipped + width) * self.pixel_len;
        self.source.go_to(*offset)?;
        self.bytes.clear();
        while self.bytes.len() < wanted.end {
            if self.is_packed { self.append_packet()? } else { self.append(width)? }
        }
        for (x, stored) in self.bytes[wanted].chunks_exact(self.pixel_len).enumerate() {
            let whole = || [stored[0], stored.get(1).copied().unwrap_or(0)];
            let pixel = match &self.palette {
                Some(Palette { first, colours }) => {
                    let index = usize::from(u16::from_le_bytes(whole())).wrapping_sub(*first);
                    *colours.get(index).ok_or_else(Error::bad_index)?
                }
                None if header.channels <= 2 => [whole()[0], whole()[1], 0, 0],
                None => colour(stored),
            };
            let x = if self.is_mirrored { width - 1 - x } else { x };
            let out = &mut out[x * header.channels..][..header.channels];
            out.iter_mut().zip(pixel).for_each(|(value, byte)| *value = byte.into());
        }
        Ok(())
    }
}

pub fn write(sink: &mut dyn Sink, mut picture: Picture) -> Result<()> {
    let channels = picture.channels;
    let mut head = [0; HEADER_LEN];
    head[2] = if channels == 1 { GREY } else { COLOUR };
    head[12..14].copy_from_slice(&(picture.width as u16).to_le_bytes());
    head[14..16].copy_from_slice(&(picture.height as u16).to_le_bytes());
    head[16] = channels as u8 * 8;
    head[17] = FROM_TOP | if channels == 4 { 8 } else { 0 };
    sink.write_all(&head)?;
    picture.write_rows_blue_first(sink)?;
    // No extension area, and no developer area.
    sink.write_all(&[0; 8])?;
    Ok(sink.write_all(FOOTER)?)
}
