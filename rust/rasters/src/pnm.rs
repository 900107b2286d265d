//! Netpbm's PGM and PPM, as text (P2, P3) and binary (P5, P6).

use std::io::{Read, Seek};

use crate::{
    ByteOrder, Error, Format, Header, Values,
    error::Result,
    plain,
    reading::{Decoder, Opened},
    sample::Sample,
    source::Source,
    text::Words,
};

pub fn looks_like(text: &[u8]) -> bool {
    let [b'P' | b'p', b'1'..=b'7', rest @ ..] = text else { return false };
    let after_gap = rest.trim_ascii_start();
    after_gap.len() < rest.len() && matches!(after_gap, [b'#' | b'0'..=b'9', ..])
}

pub fn open(source: Source) -> Result<Opened> {
    let mut words = Words::new(source)?;
    words.expect()?;
    let (channels, is_text) = match words.word().to_ascii_uppercase().as_str() {
        "P2" => (1, true),
        "P3" => (3, true),
        "P5" => (1, false),
        "P6" => (3, false),
        "P1" | "P4" | "P7" => return Err(Error::unsupported("PBM or PAM")),
        _ => return Err(words.unexpected("P2, P3, P5 or P6")),
    };
    let size = [words.next_whole_number()?, words.next_whole_number()?];
    let max: u32 = words.next_whole_number()?;
    if !(1..=65535).contains(&max) {
        return Err(words.unexpected("a greatest value from 1 to 65535"));
    }
    let header = Header::new(Format::Pnm, size, channels, Values::Unsigned { max })?;
    let count = header.pixels() * channels as u64;
    if is_text {
        words.source.require(count * 2)?;
        return Ok((header, Box::new(Text { words, max })));
    }
    let sample = if max > 255 { Sample::U16 } else { Sample::U8 };
    let mut source = words.source;
    let mut start = source.stream_position()? + 1;
    let mut gap = [0; 2];
    source.read_exact(&mut gap)?;
    // The header ends in one white space, so a line feed after that is a pixel unless there is a byte to spare.
    if gap == *b"\r\n" && source.len > start + count * sample.bytes() as u64 {
        start += 1;
    }
    plain::open(source, header, start, sample, ByteOrder::Big)
}

struct Text<'a> {
    words: Words<'a>,
    max: u32,
}

impl Decoder for Text<'_> {
    fn row(&mut self, header: &Header, y: u32, out: &mut [f32]) -> Result<()> {
        for value in out {
            let number: u32 = self.words.next_whole_number()?;
            if number > self.max {
                return Err(self.words.unexpected(format!("a value up to {}", self.max)));
            }
            *value = number as f32;
        }
        if y + 1 == header.height { self.words.expect_end() } else { Ok(()) }
    }
}
