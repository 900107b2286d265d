//! TIFF, BigTIFF and GeoTIFF: the first picture in the file.
//!
//! The `tiff` crate reads the tags. It would decode only whole strips, of which there may be just one, and drops a
//! fourth channel that is not marked as alpha, so the strips and tiles are streamed here.

mod chunks;
mod geography;
mod pixels;

use std::{cell::RefCell, io::Read, rc::Rc};

use chunks::Compression;
use pixels::Pixels;
use tiff::{TiffError, decoder::Limits, tags::Tag};

use crate::{
    ByteOrder, Error, Format, Header,
    error::Result,
    limits,
    planar::Span,
    reading::{Decoder, Opened},
    source::Source,
};

/// About what a decompressor and its buffer take.
const BYTES_PER_STREAM: u64 = 64 << 10;

struct Tags<'s, 'a>(tiff::decoder::Decoder<&'s mut Source<'a>>);

impl Tags<'_, '_> {
    fn numbers(&mut self, tag: Tag) -> Result<Vec<u64>> {
        Ok(self.0.find_tag_unsigned_vec(tag).map_err(unreadable)?.unwrap_or_default())
    }

    fn number_or(&mut self, tag: Tag, default: u64) -> Result<u64> {
        Ok(self.numbers(tag)?.first().copied().unwrap_or(default))
    }
}

pub fn open(mut source: Source) -> Result<Opened> {
    let order = if source.array()? == *b"MM" { ByteOrder::Big } else { ByteOrder::Little };
    source.go_to(0)?;
    let mut tag_limits = Limits::default();
    // A value takes a byte in the file at the least, and 32 once it is read.
    tag_limits.decoding_buffer_size =
        tag_limits.decoding_buffer_size.min(source.len.saturating_mul(32) as usize);
    let decoder = tiff::decoder::Decoder::new(&mut source).map_err(unreadable)?;
    let mut tags = Tags(decoder.with_limits(tag_limits));

    let size = [tags.number_or(Tag::ImageWidth, 0)?, tags.number_or(Tag::ImageLength, 0)?];
    let compression = Compression::read(&mut tags)?;
    let pixels = Pixels::read(&mut tags, order, &compression)?;
    let mut header = Header::new(Format::Tiff, size, pixels.channels, pixels.values)?;
    header.void = geography::void(&mut tags);
    header.cell_size = geography::cell_size(&mut tags, header.height);

    let (chunk_size, offsets, lens) = match tags.0.get_chunk_type() {
        tiff::decoder::ChunkType::Strip => {
            let rows = tags.number_or(Tag::RowsPerStrip, size[1])?.min(size[1]);
            ([size[0], rows], Tag::StripOffsets, Tag::StripByteCounts)
        }
        tiff::decoder::ChunkType::Tile => {
            let tile = [tags.number_or(Tag::TileWidth, 0)?, tags.number_or(Tag::TileLength, 0)?];
            (tile, Tag::TileOffsets, Tag::TileByteCounts)
        }
    };
    let [chunk_width, chunk_height] = limits::size(chunk_size[0], chunk_size[1])?;
    let spans = tags.numbers(offsets)?.into_iter().zip(tags.numbers(lens)?);
    let spans: Vec<Span> = spans.map(|(offset, len)| Span { offset, len }).collect();
    let (across, down) = (header.width.div_ceil(chunk_width) as usize, header.height.div_ceil(chunk_height));
    let row_len = pixels.stored_len(chunk_width as usize);
    for (index, span) in spans.iter().enumerate() {
        source.require(span.offset.saturating_add(span.len))?;
        let top = (index / across) as u32 % down * chunk_height;
        let needed = row_len as u64 * u64::from(chunk_height.min(header.height - top));
        if span.len > 0 && needed / compression.best_ratio() > span.len {
            return Err(Error::Truncated);
        }
    }
    let held_whole = if compression.is_jpeg() { row_len as u64 * chunk_size[1] } else { 0 };
    limits::buffered(
        (across * pixels.planes) as u64 * (BYTES_PER_STREAM + held_whole),
        "a row of TIFF tiles",
    )?;

    let (source, band, bytes) = (Rc::new(RefCell::new(source)), Vec::new(), vec![0; row_len]);
    Ok((
        header,
        Box::new(Tiff { source, compression, pixels, chunk_width, chunk_height, spans, band, bytes }),
    ))
}

/// A chunk is a strip or a tile.
struct Tiff<'a> {
    source: Rc<RefCell<Source<'a>>>,
    compression: Compression,
    pixels: Pixels,
    chunk_width: u32,
    chunk_height: u32,
    spans: Vec<Span>,
    /// The chunks that the current row crosses, plane by plane. GDAL leaves out those that are all void.
    band: Vec<Option<Box<dyn Read + 'a>>>,
    bytes: Vec<u8>,
}

impl Decoder for Tiff<'_> {
    fn row(&mut self, header: &Header, y: u32, out: &mut [f32]) -> Result<()> {
        let across = header.width.div_ceil(self.chunk_width) as usize;
        if y.is_multiple_of(self.chunk_height) {
            let (down, band) = (header.height.div_ceil(self.chunk_height), y / self.chunk_height);
            self.band.clear();
            for spans in
                self.spans.chunks(across).skip(band as usize).step_by(down as usize).take(self.pixels.planes)
            {
                for &span in spans {
                    let size = [self.chunk_width, self.chunk_height];
                    let stream = (span.len > 0).then(|| self.compression.stream(&self.source, span, size));
                    self.band.push(stream.transpose()?);
                }
            }
        }
        for (plane, streams) in self.band.chunks_mut(across).enumerate() {
            for (stream, out) in
                streams.iter_mut().zip(out.chunks_mut(self.chunk_width as usize * header.channels))
            {
                if let Some(stream) = stream {
                    stream.read_exact(&mut self.bytes)?;
                    self.pixels.decode(&mut self.bytes, plane, out);
                } else {
                    let out = out[plane..].iter_mut().step_by(self.pixels.planes);
                    out.for_each(|value| *value = header.void.unwrap_or(0.0) as f32);
                }
            }
        }
        Ok(())
    }
}

fn unreadable(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) => error.into(),
        TiffError::UnsupportedError(what) => Error::unsupported(format!("this kind of TIFF ({what})")),
        TiffError::FormatError(cause) => Error::damaged(cause),
        TiffError::LimitsExceeded => Error::damaged("a tag claims too many values"),
        other => Error::damaged(other),
    }
}
