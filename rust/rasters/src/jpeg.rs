use std::cell::RefCell;

use jpeg_encoder::{Encoder, EncodingError, ImageBuffer, JpegColorType, SamplingFactor, rgb_to_ycbcr};
use zune_jpeg::{
    JpegDecoder, ScanlineReadStatus,
    errors::DecodeErrors,
    zune_core::{colorspace::ColorSpace, options::DecoderOptions},
};

use crate::{
    ByteOrder, Error, Format, Header,
    error::Result,
    limits,
    reading::{Decoder, Opened},
    sample::Sample,
    source::Source,
    writing::{Picture, Sink},
};

const QUALITY: u8 = 95;

pub fn open(source: Source) -> Result<Opened> {
    let file_len = source.len;
    let options =
        DecoderOptions::default().set_strict_mode(true).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(source, options);
    decoder.decode_headers().map_err(unreadable)?;
    let info = decoder.info().ok_or(Error::Truncated)?;
    let colours = if info.components == 1 { ColorSpace::Luma } else { ColorSpace::RGB };
    decoder.set_options(options.jpeg_set_out_colorspace(colours));
    let size = [info.width.into(), info.height.into()];
    let header = Header::new(Format::Jpeg, size, colours.num_components(), Sample::U8.values())?;
    // A block of 64 pixels takes at least a bit.
    if header.pixels() / 64 / 8 > file_len {
        return Err(Error::Truncated);
    }
    if decoder.buffers_all_coefficients() != Some(false) {
        limits::buffered(header.pixels() * u64::from(info.components) * 2, "a progressive JPEG")?;
    }
    let bytes = vec![0; header.row_len()];
    Ok((header, Box::new(Jpeg { decoder, bytes })))
}

struct Jpeg<'a> {
    decoder: JpegDecoder<Source<'a>>,
    bytes: Vec<u8>,
}

impl Decoder for Jpeg<'_> {
    fn row(&mut self, _: &Header, _: u32, out: &mut [f32]) -> Result<()> {
        let status = self.decoder.scanline_output().read_scanlines(&mut self.bytes, out.len());
        if status.map_err(unreadable)? != (ScanlineReadStatus::RowsProcessed { rows: 1 }) {
            return Err(Error::Truncated);
        }
        Sample::U8.decode(ByteOrder::Big, &self.bytes, out);
        Ok(())
    }
}

pub fn unreadable(error: DecodeErrors) -> Error {
    match error {
        error if error.is_recoverable_eof() => Error::Truncated,
        DecodeErrors::Unsupported(_) => Error::unsupported("a lossless or arithmetic-coded JPEG"),
        other => Error::damaged(other),
    }
}

pub fn write(sink: &mut dyn Sink, picture: Picture) -> Result<()> {
    let mut encoder = Encoder::new(sink, QUALITY);
    // Masks and normals keep as much in their colours as in their brightness.
    encoder.set_sampling_factor(SamplingFactor::F_1_1);
    let Picture { width, height, channels, .. } = picture;
    let latest = RefCell::new(LatestRow { picture, y: None, values: vec![0.0; width as usize * channels] });
    encoder.encode_image(Rows { width: width as u16, height: height as u16, channels, latest }).map_err(
        |error| match error {
            EncodingError::IoError(error) => Error::Io(error),
            other => Error::Io(std::io::Error::other(other)),
        },
    )
}

struct Rows<'a> {
    width: u16,
    height: u16,
    channels: usize,
    latest: RefCell<LatestRow<'a>>,
}

/// The encoder asks for the last row again to fill its blocks.
struct LatestRow<'a> {
    picture: Picture<'a>,
    y: Option<u16>,
    values: Vec<f32>,
}

impl ImageBuffer for Rows<'_> {
    fn get_jpeg_color_type(&self) -> JpegColorType {
        if self.channels == 1 { JpegColorType::Luma } else { JpegColorType::Ycbcr }
    }

    fn width(&self) -> u16 {
        self.width
    }

    fn height(&self) -> u16 {
        self.height
    }

    fn fill_buffers(&self, y: u16, buffers: &mut [Vec<u8>; 4]) {
        let latest = &mut *self.latest.borrow_mut();
        if latest.y.replace(y) != Some(y) {
            (latest.picture.row)(y.into(), &mut latest.values);
        }
        for pixel in latest.values.chunks_exact(self.channels) {
            let byte = |channel: usize| pixel[channel].round() as u8;
            if self.channels == 1 {
                buffers[0].push(byte(0));
            } else {
                let stored: [u8; 3] = rgb_to_ycbcr(byte(0), byte(1), byte(2)).into();
                buffers.iter_mut().zip(stored).for_each(|(buffer, byte)| buffer.push(byte));
            }
        }
    }
}
