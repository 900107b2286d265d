//! The record of one page, which is its place and then its blocks, and those derived from pages.

use highground_core::cover::Cover;
use highground_core::grid::PageIndex;
use highground_core::lod::Landform;
use highground_core::map::{ChannelId, Digest, Entry, Layout, Map, Page, Region};

use super::record::MAX_LENGTH;
use crate::reader::Reader;
use crate::{Problem, blocks, codec, height_codec};

pub fn pack(at: PageIndex, page: &Page) -> Vec<u8> {
    let mut bytes = [blocks::place(at), (page.blocks().count() as u32).to_le_bytes()].concat();
    for (channel, block) in page.blocks() {
        let packing = if channel == ChannelId::Heights { height_codec::PREDICTED } else { codec::PLANAR_LZ4 };
        bytes.extend(blocks::pack(channel, block, packing));
    }
    bytes
}

pub fn unpack(layout: Layout, at: PageIndex, entry: &Entry, bytes: &[u8]) -> Result<Page, Problem> {
    let (reader, mut map, mut allowance) =
        (&mut Reader(bytes), Map::with_pager(layout, None), entry.unpacked);
    if blocks::read_place(reader)? != at || entry.stored != bytes.len() as u64 {
        return Err(Problem::Malformed("the index leads to another page".into()));
    }
    reader.in_order(|reader| blocks::read_block(reader, &mut map, at, &mut allowance))?;
    let is_right =
        |page: &&Page| (page.hash(), page.channels()) == (entry.summary.hash, entry.summary.channels);
    let page = map.page(at).as_deref().filter(is_right).filter(|_| reader.0.is_empty()).cloned();
    page.ok_or_else(|| Problem::Malformed("it is not what the index says".into()))
}

/// A branch's derived records. A small map has none, as they are soon made from its pages.
pub fn derive(map: &Map, region: Region) -> Vec<([u8; 4], Vec<u8>)> {
    fn packed<D: Digest>(map: &Map, region: Region) -> Option<([u8; 4], Vec<u8>)> {
        Some((D::TAG, lz4_flex::block::compress_prepend_size(&map.digest::<D>(region)?.to_bytes())))
    }
    let kinds = [packed::<Landform>, packed::<Cover>];
    kinds.iter().filter(|_| map.layout().is_large()).filter_map(|pack| pack(map, region)).collect()
}

pub fn unpack_derived(bytes: &[u8]) -> Option<Vec<u8>> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?);
    (length <= MAX_LENGTH).then(|| lz4_flex::block::decompress_size_prepended(bytes).ok())?
}
