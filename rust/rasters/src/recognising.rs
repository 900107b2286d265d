//! Which format a file is in: its content decides, and its name only where the format has no signature.

use std::io::Seek;

use crate::{
    Error, Format, Hints, asc, error::Result, format::extension, pnm, sgi, source::Source, text, tga,
};

pub fn format(source: &mut Source, file_name: &str, hints: &Hints) -> Result<Format> {
    let mut start = vec![0; source.len.min(256) as usize];
    source.read_at(0, &mut start)?;
    let mut end = vec![0; source.len.min(tga::FOOTER.len() as u64) as usize];
    source.read_at(source.len - end.len() as u64, &mut end)?;
    source.rewind()?;

    let named = Format::from_file_name(file_name);
    // Bare samples can spell a signature by chance, so there has to be a way to insist.
    if named == Some(Format::Raw) && hints.raw_size.is_some() {
        return Ok(Format::Raw);
    }
    if let Some(format) = by_signature(&start).or((end == tga::FOOTER).then_some(Format::Tga)) {
        return Ok(format);
    }
    if let Some(name) = unread_format(&start) {
        return Err(Error::UnreadFormat(name));
    }
    if extension(file_name) == "range" {
        return Err(Error::RangeFile);
    }
    if start.starts_with(b"version https://git-lfs") {
        return Err(Error::damaged("it is a Git LFS pointer, whose content has not been fetched"));
    }
    if start.starts_with(b"PK\x03\x04") || start.starts_with(b"\x1f\x8b\x08") && named != Some(Format::Raw) {
        return Err(Error::unsupported("a zip or gzip archive, until it is unpacked,"));
    }
    match named {
        Some(format @ (Format::Raw | Format::Hgt | Format::Tga | Format::Asc | Format::Pnm)) => Ok(format),
        None if hints.raw_size.is_some() || hints.raw_format.is_some() => Ok(Format::Raw),
        _ if tga::looks_like(&start) => Ok(Format::Tga),
        Some(format) => Err(Error::damaged(format!("it does not begin as {} files do", format.name()))),
        None => Err(Error::UnknownFormat),
    }
}

/// Common pictures that would otherwise be taken for bare samples.
fn unread_format(start: &[u8]) -> Option<&'static str> {
    match start {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("WebP"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some("GIF"),
        // Two letters are too few to go by, so the length of its second header counts too.
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, _, _, _, _, 12 | 40 | 52 | 56 | 64 | 108 | 124, 0, 0, 0, ..] => {
            Some("BMP")
        }
        _ => None,
    }
}

fn by_signature(start: &[u8]) -> Option<Format> {
    let text = start.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(start).trim_ascii_start();
    Some(match start {
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [0x76, 0x2f, 0x31, 0x01, ..] => Format::Exr,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        [0xff, 0xd8, 0xff, 0xc0..=0xff, _, _, ..] => Format::Jpeg,
        [b'D', b'D', b'S', b' ', 124, ..] => Format::Dds,
        [b'8', b'B', b'P', b'S', ..] => Format::Psd,
        _ if start.starts_with(b"#?RADIANCE") || start.starts_with(b"#?RGBE") => Format::Hdr,
        _ if sgi::looks_like(start) => Format::Sgi,
        _ if pnm::looks_like(text) => Format::Pnm,
        _ if asc::looks_like(text) => Format::Asc,
        _ => return None,
    })
}
