//! A strip or tile as a stream of uncompressed bytes.

use std::{
    cell::RefCell,
    io::{self, BufRead, BufReader, Cursor, Read},
    rc::Rc,
};

use tiff::tags::Tag;
use weezl::{BitOrder, LzwStatus, decode::Configuration};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{colorspace::ColorSpace, options::DecoderOptions},
};

use super::{Tags, pixels::Y_CB_CR};
use crate::{Error, error::Result, jpeg, limits, pack_bits::PackBits, planar::Span, source::Source};

pub enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Jpeg { tables: Vec<u8>, is_y_cb_cr: bool },
}

impl Compression {
    pub(super) fn read(tags: &mut Tags) -> Result<Self> {
        let unsupported = |name: &str| Err(Error::unsupported(format!("a TIFF with {name} compression")));
        match tags.number_or(Tag::Compression, 1)? {
            1 => Ok(Self::None),
            5 => Ok(Self::Lzw),
            7 => Ok(Self::Jpeg {
                tables: tags.0.get_tag_u8_vec(Tag::JPEGTables).unwrap_or_default(),
                is_y_cb_cr: tags.number_or(Tag::PhotometricInterpretation, 1)? == Y_CB_CR,
            }),
            8 | 32946 => Ok(Self::Deflate),
            32773 => Ok(Self::PackBits),
            2..=4 => unsupported("fax"),
            34887 => unsupported("LERC"),
            34925 => unsupported("LZMA"),
            50000 => unsupported("Zstandard"),
            50001 => unsupported("WebP"),
            number => unsupported(&format!("type {number}")),
        }
    }

    pub fn is_jpeg(&self) -> bool {
        matches!(self, Self::Jpeg { .. })
    }

    /// The most bytes that one can stand for.
    pub fn best_ratio(&self) -> u64 {
        match self {
            Self::None => 1,
            Self::PackBits => 64,
            Self::Deflate => 1032,
            Self::Lzw | Self::Jpeg { .. } => 4096,
        }
    }

    pub fn stream<'a>(&self, source: &Shared<'a>, span: Span, size: [u32; 2]) -> Result<Box<dyn Read + 'a>> {
        let stored = BufReader::new(Stretch { source: source.clone(), left: span });
        Ok(match self {
            Self::None => Box::new(stored),
            Self::PackBits => Box::new(PackBits::new(stored)),
            Self::Deflate => Box::new(Deflate(flate2::bufread::ZlibDecoder::new(stored))),
            Self::Lzw => {
                let configuration = Configuration::with_tiff_size_switch(BitOrder::Msb, 8);
                Box::new(Lzw { stored, decoder: configuration.with_yield_on_full_buffer(true).build() })
            }
            Self::Jpeg { tables, is_y_cb_cr } => {
                limits::buffered(span.len, "a JPEG in a TIFF")?;
                Box::new(Cursor::new(decode_jpeg(stored, tables, *is_y_cb_cr, size)?))
            }
        })
    }
}

type Shared<'a> = Rc<RefCell<Source<'a>>>;

/// Part of a file in which other parts are being read in turn.
struct Stretch<'a> {
    source: Shared<'a>,
    left: Span,
}

impl Read for Stretch<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.left.len.min(out.len() as u64);
        self.source.borrow_mut().read_at(self.left.offset, &mut out[..len as usize])?;
        self.left = Span { offset: self.left.offset + len, len: self.left.len - len };
        Ok(len as usize)
    }
}

struct Deflate<R>(flate2::bufread::ZlibDecoder<R>);

impl<R: BufRead> Read for Deflate<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput => io::Error::new(io::ErrorKind::InvalidData, error),
            _ => error,
        })
    }
}

struct Lzw<R> {
    stored: R,
    decoder: weezl::decode::Decoder,
}

impl<R: BufRead> Read for Lzw<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            let step = self.decoder.decode_bytes(self.stored.fill_buf()?, out);
            self.stored.consume(step.consumed_in);
            let status = step.status.map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))?;
            if step.consumed_out > 0 || !matches!(status, LzwStatus::Ok) {
                return Ok(step.consumed_out);
            }
        }
    }
}

fn decode_jpeg(
    mut stored: impl Read,
    tables: &[u8],
    is_y_cb_cr: bool,
    [width, height]: [u32; 2],
) -> Result<Vec<u8>> {
    // The tables and the chunk each have the two-byte marks of a whole JPEG's start and end.
    let mut whole = tables[..tables.len().saturating_sub(2)].to_vec();
    if !whole.is_empty() {
        stored.read_exact(&mut [0; 2])?;
    }
    stored.read_to_end(&mut whole)?;
    let options = DecoderOptions::default().set_max_width(width as usize).set_max_height(height as usize);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(whole), options);
    decoder.decode_headers().map_err(jpeg::unreadable)?;
    let colours = decoder.input_colorspace().filter(|_| !is_y_cb_cr).unwrap_or(ColorSpace::RGB);
    decoder.set_options(options.jpeg_set_out_colorspace(colours));
    decoder.decode().map_err(jpeg::unreadable)
}
