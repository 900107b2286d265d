use png::{BitDepth, ColorType, DecodingError, EncodingError, Transformations};

use crate::{
    ByteOrder, Depth, Error, Format, Header,
    error::Result,
    limits,
    reading::{Decoder, Opened},
    sample::Sample,
    source::Source,
    writing::{Picture, Sink},
};

/// Deflate cannot pack more bytes than this into one.
const BEST_RATIO: u64 = 1032;

pub fn open(source: Source) -> Result<Opened> {
    let file_len = source.len;
    let mut decoder = png::Decoder::new(source);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let info = decoder.read_header_info().map_err(unreadable)?;
    let size = [info.width, info.height].map(u64::from);
    limits::size(size[0], size[1])?;
    if size[0] * size[1] * info.bits_per_pixel() as u64 / 8 / BEST_RATIO > file_len {
        return Err(Error::Truncated);
    }
    let reader = decoder.read_info().map_err(unreadable)?;
    let (colour, depth) = reader.output_color_type();
    let sample = if depth == BitDepth::Sixteen { Sample::U16 } else { Sample::U8 };
    let header = Header::new(Format::Png, size, colour.samples(), sample.values())?;
    let whole_len = match reader.info().interlaced {
        true => limits::buffered(
            header.pixels() * (header.channels * sample.bytes()) as u64,
            "an interlaced PNG",
        )?,
        false => 0,
    };
    Ok((header, Box::new(Png { reader, sample, whole_len, whole: Vec::new() })))
}

struct Png<'a> {
    reader: png::Reader<Source<'a>>,
    sample: Sample,
    /// Zero unless the file is interlaced, in which case no row is complete before the last pass.
    whole_len: usize,
    whole: Vec<u8>,
}

impl Decoder for Png<'_> {
    fn row(&mut self, _: &Header, y: u32, out: &mut [f32]) -> Result<()> {
        let bytes = if self.whole_len == 0 {
            self.reader.next_row().map_err(unreadable)?.ok_or(Error::Truncated)?.data()
        } else {
            if y == 0 {
                self.whole = vec![0; self.whole_len];
                self.reader.next_frame(&mut self.whole).map_err(unreadable)?;
            }
            &self.whole[y as usize * out.len() * self.sample.bytes()..]
        };
        self.sample.decode(ByteOrder::Big, bytes, out);
        Ok(())
    }
}

fn unreadable(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) => error.into(),
        other => Error::damaged(other),
    }
}

pub fn write(sink: &mut dyn Sink, mut picture: Picture) -> Result<()> {
    let colours = [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba];
    let mut encoder = png::Encoder::new(sink, picture.width, picture.height);
    encoder.set_color(colours[picture.channels - 1]);
    encoder.set_depth(if picture.depth == Depth::U16 { BitDepth::Sixteen } else { BitDepth::Eight });
    let mut writer = encoder.write_header().map_err(unwritable)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(unwritable)?;
    picture.write_rows(&mut stream, ByteOrder::Big)?;
    stream.finish().map_err(unwritable)?;
    writer.finish().map_err(unwritable)
}

fn unwritable(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => Error::Io(error),
        other => Error::Io(other.into()),
    }
}
