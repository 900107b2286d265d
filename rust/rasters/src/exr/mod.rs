//! OpenEXR, a band of blocks at a time.

mod channels;
mod writing;

use std::io::Seek;

use exr::{
    block::{UncompressedBlock, chunk::Chunk},
    math::Vec2,
    meta::{MetaData, attribute::SampleType},
};
pub use writing::write;

use crate::{
    ByteOrder, Error, Format, Header, Hints, Values,
    error::Result,
    limits,
    reading::{Decoder, Opened},
    sample::Sample,
    source::Source,
};

/// The order in which the `exr` crate hands over and takes samples.
const NATIVE: ByteOrder = if cfg!(target_endian = "big") { ByteOrder::Big } else { ByteOrder::Little };

pub fn open<'a>(mut source: Source<'a>, hints: &Hints) -> Result<Opened<'a>> {
    let meta = MetaData::read_from_buffered(&mut source, false).map_err(failed)?;
    let tables_start = source.stream_position()?;
    MetaData::validate(&meta.headers, false).map_err(failed)?;
    let (part, chosen) = channels::choose(&meta.headers, hints.channel_name.as_deref())?;
    let layer = &meta.headers[part];
    let sample_of = |index: usize| match layer.channels.list[index].sample_type {
        SampleType::U32 => Sample::U32,
        SampleType::F16 => Sample::F16,
        SampleType::F32 => Sample::F32,
    };
    let bytes_before = |index| (0..index).map(|earlier| sample_of(earlier).bytes()).sum();
    let channels: Vec<_> = chosen.into_iter().map(|index| (sample_of(index), bytes_before(index))).collect();
    let is_whole = channels.iter().all(|&(sample, _)| sample == Sample::U32);
    let values = if is_whole { Sample::U32.values() } else { Values::Float };
    let (Vec2(width, height), block) = (layer.layer_size, layer.max_block_pixel_size());
    let header = Header::new(Format::Exr, [width as u64, height as u64], channels.len(), values)?;
    let band_pixels = width.max(block.0) as u64 * block.1 as u64;
    limits::buffered(
        band_pixels.saturating_mul(layer.channels.bytes_per_pixel as u64),
        "a row of EXR tiles",
    )?;

    // Whatever order the blocks are in, their offsets are listed from the top, the largest level first.
    let blocks_before: u64 = meta.headers[..part].iter().map(|earlier| earlier.chunk_count as u64).sum();
    let (start, count) =
        (tables_start + blocks_before * 8, width.div_ceil(block.0) * height.div_ceil(block.1));
    source.require(start + count as u64 * 8)?;
    source.go_to(start)?;
    let offsets = (0..count).map(|_| source.array().map(u64::from_le_bytes)).collect::<Result<Vec<_>>>()?;
    offsets.iter().try_for_each(|&offset| source.require(offset))?;
    if offsets.contains(&0) {
        return Err(Error::Truncated);
    }
    Ok((header, Box::new(Exr { source, meta, part, channels, offsets, band: Vec::new() })))
}

struct Exr<'a> {
    source: Source<'a>,
    meta: MetaData,
    part: usize,
    /// Each with the bytes of a pixel that belong to the channels stored before it.
    channels: Vec<(Sample, usize)>,
    offsets: Vec<u64>,
    band: Vec<UncompressedBlock>,
}

impl Decoder for Exr<'_> {
    fn row(&mut self, header: &Header, y: u32, out: &mut [f32]) -> Result<()> {
        let layer = &self.meta.headers[self.part];
        let (Vec2(block_width, block_height), y) = (layer.max_block_pixel_size(), y as usize);
        if y.is_multiple_of(block_height) {
            let across = (header.width as usize).div_ceil(block_width);
            self.band.clear();
            for (column, &offset) in self.offsets[y / block_height * across..][..across].iter().enumerate() {
                self.source.go_to(offset)?;
                let chunk = Chunk::read(&mut self.source, &self.meta).map_err(failed)?;
                let block = UncompressedBlock::decompress_chunk(chunk, &self.meta, false).map_err(failed)?;
                let place = (block.index.layer, block.index.level, block.index.pixel_position);
                if place != (self.part, Vec2(0, 0), Vec2(column * block_width, y)) {
                    return Err(Error::damaged("a block is out of place"));
                }
                self.band.push(block);
            }
        }
        for block in &self.band {
            let (left, width) = (block.index.pixel_position.0, block.index.pixel_size.0);
            let line_len = width * layer.channels.bytes_per_pixel;
            let line = block.data.chunks_exact(line_len).nth(y % block_height).ok_or(Error::Truncated)?;
            for (channel, &(sample, before)) in self.channels.iter().enumerate() {
                let out = out[left * header.channels + channel..].iter_mut().step_by(header.channels);
                sample.decode(NATIVE, &line[before * width..][..sample.bytes() * width], out);
            }
        }
        Ok(())
    }
}

fn failed(error: exr::error::Error) -> Error {
    match error {
        exr::error::Error::Io(error) => error.into(),
        exr::error::Error::NotSupported(what) => Error::unsupported(format!("this kind of EXR ({what})")),
        exr::error::Error::Invalid(what) if what.contains("missing bytes") => Error::Truncated,
        other => Error::damaged(other),
    }
}
