//! The record of one page: its place, and then its blocks.

use std::io::{self, Write};

use highground_core::grid::PageIndex;
use highground_core::map::{ChannelId, Layout, Map, Page};
use highground_core::workers;

use super::index::Entry;
use super::record::Sink;
use crate::reader::Reader;
use crate::{Problem, blocks, codec, height_codec};

/// Pages are packed this many at a time, so that a whole file is never held in memory.
pub const BATCH: usize = 256;

/// Appends those of `pages` that hold anything.
pub fn write<W: Write>(
    sink: &mut Sink<W>,
    map: &Map,
    pages: &[PageIndex],
) -> io::Result<Vec<(PageIndex, Entry)>> {
    let mut entries = Vec::with_capacity(pages.len());
    for batch in pages.chunks(BATCH) {
        let packed = workers::map(batch, |&at| Some((at, pack(at, map.page(at)?), map.summary(at)?)));
        for (at, (bytes, unpacked), summary) in packed.into_iter().flatten() {
            entries.push((
                at,
                Entry { record: sink.append(&bytes)?, summary, stored: bytes.len() as u64, unpacked },
            ));
        }
    }
    Ok(entries)
}

fn pack(at: PageIndex, page: &Page) -> (Vec<u8>, u64) {
    let mut bytes = [blocks::place(at), (page.blocks().count() as u32).to_le_bytes()].concat();
    for (channel, block) in page.blocks() {
        let packing = if channel == ChannelId::Heights { height_codec::PREDICTED } else { codec::PLANAR_LZ4 };
        bytes.extend(blocks::pack(channel, block, packing));
    }
    (bytes, page.blocks().map(|(_, block)| block.bytes().len() as u64).sum())
}

/// A map that holds this page alone.
pub fn unpack(layout: Layout, at: PageIndex, entry: &Entry, bytes: &[u8]) -> Result<Map, Problem> {
    let (reader, mut map, mut allowance) = (&mut Reader(bytes), Map::new(layout), entry.unpacked);
    if blocks::read_place(reader)? != at || entry.stored != bytes.len() as u64 {
        return Err(Problem::Malformed("the index leads to another page".into()));
    }
    reader.in_order(|reader| blocks::read_block(reader, &mut map, at, &mut allowance))?;
    match map.summary(at) {
        Some(summary) if summary.hash == entry.summary.hash && reader.0.is_empty() => Ok(map),
        _ => Err(Problem::Malformed("it is not what the index says".into())),
    }
}
