use exr::{
    block::{BlockIndex, UncompressedBlock, writer::ChunksWriter},
    compression::Compression,
    math::Vec2,
    meta::{
        BlockDescription,
        attribute::{ChannelDescription, LineOrder, SampleType},
        header::Header,
    },
};

use super::{NATIVE, failed};
use crate::{
    Depth,
    error::Result,
    writing::{Picture, Sink},
};

pub fn write(sink: &mut dyn Sink, picture: Picture) -> Result<()> {
    let (width, height, channels) = (picture.width as usize, picture.height as usize, picture.channels);
    // Channels are stored in the order of their names, which is the reverse of ours.
    let names = if channels == 1 { &["Y"] } else { &["A", "B", "G", "R"][4 - channels..] };
    let described = names.iter().map(|&name| ChannelDescription::named(name, SampleType::F32)).collect();
    let mut header = Header::new("".into(), (width, height), described).with_encoding(
        Compression::ZIP16,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    header.own_attributes.layer_name = None;
    let block_height = header.max_block_pixel_size().1;
    let mut values = vec![0.0; width * channels];
    let written = exr::block::write(sink, [header].into_iter().collect(), true, |meta, writer| {
        for (number, top) in (0..height).step_by(block_height).enumerate() {
            let (rows, mut data) = (top..height.min(top + block_height), Vec::new());
            let pixel_size = Vec2(width, rows.len());
            for y in rows {
                (picture.row)(y as u32, &mut values);
                for channel in (0..channels).rev() {
                    Depth::F32.encode(NATIVE, values[channel..].iter().step_by(channels), &mut data);
                }
            }
            let index = BlockIndex { layer: 0, pixel_position: Vec2(0, top), pixel_size, level: Vec2(0, 0) };
            writer
                .write_chunk(number, UncompressedBlock { index, data }.compress_to_chunk(&meta.headers)?)?;
        }
        Ok(())
    });
    written.map_err(failed)
}
