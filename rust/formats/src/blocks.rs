//! Blocks: one channel of one page each.

use highground_core::error::within;
use highground_core::grid::PageIndex;
use highground_core::map::{Block, ChannelId, Map};
use highground_core::workers;

use crate::reader::Reader;
use crate::{Problem, codec, height_codec};

/// The pages of a map or a cliff grid, as a count and that many blocks.
pub fn write(map: &Map, bytes: &mut Vec<u8>) {
    let (mut pages, start) = (map.pages(), bytes.len());
    pages.sort_unstable();
    bytes.extend([0; 4]);
    let packed = workers::map(&pages, |&at| {
        let page = map.page(at);
        let blocks = page.iter().flat_map(|page| page.blocks());
        Vec::from_iter(
            blocks.map(|(id, block)| [&place(at)[..], &pack(id, block, codec::PLANAR_LZ4)].concat()),
        )
    });
    let count: usize = packed.iter().map(Vec::len).sum();
    bytes[start..].copy_from_slice(&(count as u32).to_le_bytes());
    packed.into_iter().flatten().for_each(|block| bytes.extend(block));
}

/// Fills `map`, which must be empty.
pub fn read(reader: &mut Reader, mut map: Map) -> Result<Map, Problem> {
    reader.in_order(|reader| {
        let page = read_place(reader)?;
        Ok((page, read_block(reader, &mut map, page, &mut { u64::MAX })?))
    })?;
    Ok(map.check_props().map(|()| map)?)
}

pub fn place(page: PageIndex) -> [u8; 4] {
    bytemuck::cast([page.x as u16, page.z as u16])
}

pub fn read_place(reader: &mut Reader) -> Result<PageIndex, Problem> {
    Ok(PageIndex::new(reader.u16()?.into(), reader.u16()?.into()))
}

/// A block, from its tag on.
pub fn pack(channel: ChannelId, block: &Block, packing: u8) -> Vec<u8> {
    let data = match packing {
        height_codec::PREDICTED => height_codec::pack(bytemuck::cast_slice(block.bytes())),
        _ => codec::pack(block.bytes(), channel.value_bytes()),
    };
    let mut bytes = [&channel.tag()[..], &[packing]].concat();
    if channel == ChannelId::Props {
        bytes.extend(((block.bytes().len() / channel.value_bytes()) as u32).to_le_bytes());
    }
    bytes.extend((data.len() as u32).to_le_bytes());
    bytes.extend(data);
    bytes
}

/// Takes what the block unpacks to, in bytes, off `allowance`.
pub fn read_block(
    reader: &mut Reader,
    map: &mut Map,
    page: PageIndex,
    allowance: &mut u64,
) -> Result<ChannelId, Problem> {
    let channel = reader.channel()?;
    let is_predicted = channel == ChannelId::Heights && reader.0.first() == Some(&height_codec::PREDICTED);
    if is_predicted { reader.bytes(1).map(drop) } else { codec::read_packing(reader) }?;
    let most = channel.page_values(map.layout());
    let count = if channel == ChannelId::Props { reader.u32()? as usize } else { most };
    let size = within("the number of props in a page", count, 1..=most)? * channel.value_bytes();
    *allowance = (allowance.checked_sub(size as u64))
        .ok_or_else(|| Problem::Malformed("it holds more than the index says".into()))?;
    let length = reader.u32()? as usize;
    let data = reader.bytes(length)?;
    let bytes = if is_predicted {
        height_codec::unpack(data)
    } else {
        codec::unpack(data, channel.value_bytes(), size)
    }?;
    map.load_block(page, channel, &bytes)?;
    Ok(channel)
}
