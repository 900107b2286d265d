use std::io::{Seek, Write};

use crate::{ByteOrder, Error, Format, error::Result, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    U8,
    U16,
    F32,
}

impl Depth {
    /// The value that stands for white.
    pub fn white(self) -> f32 {
        match self {
            Self::U8 => u8::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::F32 => 1.0,
        }
    }

    pub fn bits(self) -> u8 {
        match self {
            Self::U8 => 8,
            Self::U16 => 16,
            Self::F32 => 32,
        }
    }

    /// Appends `values` to `bytes`.
    pub(crate) fn encode<'a>(
        self,
        order: ByteOrder,
        values: impl IntoIterator<Item = &'a f32>,
        bytes: &mut Vec<u8>,
    ) {
        for value in values {
            match (self, order) {
                (Self::U8, _) => bytes.push(value.round() as u8),
                (Self::U16, ByteOrder::Little) => bytes.extend((value.round() as u16).to_le_bytes()),
                (Self::U16, ByteOrder::Big) => bytes.extend((value.round() as u16).to_be_bytes()),
                (Self::F32, ByteOrder::Little) => bytes.extend(value.to_le_bytes()),
                (Self::F32, ByteOrder::Big) => bytes.extend(value.to_be_bytes()),
            }
        }
    }
}

/// Writes a picture to an empty `sink`, asking `row` for each row once, from the top.
///
/// Values are interleaved and as they will be stored, so 0 to 65535 for [`Depth::U16`], which rounds and clamps them.
/// [`Format::written_depths`] and [`Format::written_channels`] say what a format takes. Raw files are little-endian.
pub fn write(
    mut sink: impl Write + Seek,
    format: Format,
    width: u32,
    height: u32,
    channels: usize,
    depth: Depth,
    row: &mut dyn FnMut(u32, &mut [f32]),
) -> Result<(), Error> {
    encode(&mut sink, format, Picture { width, height, channels, depth, row })
}

pub(crate) trait Sink: Write + Seek {}

impl<T: Write + Seek> Sink for T {}

pub(crate) struct Picture<'a> {
    pub width: u32,
    pub height: u32,
    pub channels: usize,
    pub depth: Depth,
    pub row: &'a mut dyn FnMut(u32, &mut [f32]),
}

impl Picture<'_> {
    pub fn for_each_row(&mut self, mut take: impl FnMut(u32, &mut [f32]) -> Result<()>) -> Result<()> {
        let mut values = vec![0.0; self.width as usize * self.channels];
        (0..self.height).try_for_each(|y| {
            (self.row)(y, &mut values);
            take(y, &mut values)
        })
    }

    /// Writes the rows interleaved and uncompressed.
    pub fn write_rows(&mut self, sink: &mut dyn Write, order: ByteOrder) -> Result<()> {
        self.write_arranged(sink, order, |_| ())
    }

    pub fn write_rows_blue_first(&mut self, sink: &mut dyn Write) -> Result<()> {
        let channels = self.channels;
        self.write_arranged(sink, ByteOrder::Little, |values| {
            values.chunks_mut(channels).for_each(|pixel| pixel[..channels.min(3)].reverse());
        })
    }

    fn write_arranged(
        &mut self,
        sink: &mut dyn Write,
        order: ByteOrder,
        arrange: impl Fn(&mut [f32]),
    ) -> Result<()> {
        let (depth, mut bytes) = (self.depth, Vec::new());
        self.for_each_row(|_, values| {
            arrange(values);
            bytes.clear();
            depth.encode(order, &*values, &mut bytes);
            Ok(sink.write_all(&bytes)?)
        })
    }
}

fn encode(sink: &mut dyn Sink, format: Format, mut picture: Picture) -> Result<()> {
    let (name, channels, depth) = (format.name(), picture.channels, picture.depth);
    if format.written_depths().is_empty() {
        return Err(Error::unsupported(format!("writing {name} files")));
    }
    if !format.written_depths().contains(&depth) {
        return Err(Error::unsupported(format!("writing {name} with {} bits to a channel", depth.bits())));
    }
    if !format.written_channels().contains(&channels) {
        return Err(Error::unsupported(format!("writing {name} with {channels} channels")));
    }
    limits::size(picture.width.into(), picture.height.into())?;
    match format {
        Format::Png => crate::png::write(sink, picture)?,
        Format::Dds => crate::dds::write(sink, picture)?,
        Format::Exr => crate::exr::write(sink, picture)?,
        Format::Jpeg => crate::jpeg::write(sink, picture)?,
        Format::Psd => crate::psd::write(sink, picture)?,
        Format::Tga => crate::tga::write(sink, picture)?,
        _ => picture.write_rows(sink, ByteOrder::Little)?,
    }
    Ok(sink.flush()?)
}
