use super::{DX10, HAS_ALPHA, HAS_CODE, HEADER_WORDS, IS_GREY, IS_RGB, PIXEL_FORMAT};
use crate::{
    ByteOrder, Depth,
    error::Result,
    writing::{Picture, Sink},
};

/// The header has its capabilities, size, pitch and pixel format.
const FIELDS_PRESENT: u32 = 0x100f;
const IS_TEXTURE: u32 = 0x1000;
const TWO_DIMENSIONS: u32 = 3;

/// Uncompressed, with one level. Only deep pictures have the DX10 header, which older programs do not read.
pub fn write(sink: &mut dyn Sink, mut picture: Picture) -> Result<()> {
    let Picture { width, height, channels, depth, .. } = picture;
    let dxgi_format = match (depth, channels) {
        (Depth::U8, _) => None,
        (Depth::U16, 1) => Some(56),
        (Depth::U16, _) => Some(11),
        (Depth::F32, 1) => Some(41),
        (Depth::F32, _) => Some(2),
    };
    // Deep colour comes only with alpha.
    let stored_channels = if dxgi_format.is_some() && channels == 3 { 4 } else { channels };
    let pitch = width * stored_channels as u32 * u32::from(depth.bits() / 8);
    let mut words = vec![u32::from_le_bytes(*b"DDS "), 124, FIELDS_PRESENT, height, width, pitch];
    words.resize(PIXEL_FORMAT.start - 1, 0);
    words.push(32);
    words.extend(match (dxgi_format, channels) {
        (Some(_), _) => [HAS_CODE, DX10, 0, 0, 0, 0, 0],
        (None, 1) => [IS_GREY, 0, 8, 0xff, 0, 0, 0],
        (None, 3) => [IS_RGB, 0, 24, 0xff << 16, 0xff00, 0xff, 0],
        (None, _) => [IS_RGB | HAS_ALPHA, 0, 32, 0xff << 16, 0xff00, 0xff, 0xff << 24],
    });
    words.push(IS_TEXTURE);
    words.resize(HEADER_WORDS, 0);
    words.extend(dxgi_format.into_iter().flat_map(|format| [format, TWO_DIMENSIONS, 0, 1, 0]));
    words.into_iter().try_for_each(|word| sink.write_all(&word.to_le_bytes()))?;
    if dxgi_format.is_none() {
        return picture.write_rows_blue_first(sink);
    }
    let (padding, mut bytes) = (vec![depth.white(); stored_channels - channels], Vec::new());
    picture.for_each_row(|_, values| {
        bytes.clear();
        let padded = values.chunks(channels).flat_map(|pixel| pixel.iter().chain(&padding));
        depth.encode(ByteOrder::Little, padded, &mut bytes);
        Ok(sink.write_all(&bytes)?)
    })
}
