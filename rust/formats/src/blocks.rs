//! The pages of a map or a cliff grid, as a count and that many blocks.

use highground_core::error::within;
use highground_core::grid::PageIndex;
use highground_core::map::{Block, ChannelId, Map};
use highground_core::workers;

use crate::reader::Reader;
use crate::{Problem, codec};

pub fn write(map: &Map, bytes: &mut Vec<u8>) {
    let mut blocks: Vec<(PageIndex, ChannelId, &Block)> = (map.pages().into_iter())
        .flat_map(|(index, page)| page.blocks().map(move |(channel, block)| (index, channel, block)))
        .collect();
    blocks.sort_by_key(|&(page, channel, _)| (page, channel));

    bytes.extend((blocks.len() as u32).to_le_bytes());
    let packed =
        workers::map(&blocks, |(_, channel, block)| codec::pack(block.bytes(), channel.value_bytes()));
    for ((page, channel, block), packed) in blocks.into_iter().zip(packed) {
        bytes.extend((page.x as u16).to_le_bytes());
        bytes.extend((page.z as u16).to_le_bytes());
        bytes.extend(channel.tag());
        bytes.push(codec::PLANAR_LZ4);
        if channel == ChannelId::Props {
            bytes.extend(((block.bytes().len() / channel.value_bytes()) as u32).to_le_bytes());
        }
        bytes.extend((packed.len() as u32).to_le_bytes());
        bytes.extend(packed);
    }
}

/// Fills `map`, which must be empty.
pub fn read(reader: &mut Reader, mut map: Map) -> Result<Map, Problem> {
    reader.in_order(|reader| read_block(reader, &mut map))?;
    Ok(map.check_props().map(|()| map)?)
}

fn read_block(reader: &mut Reader, map: &mut Map) -> Result<(PageIndex, ChannelId), Problem> {
    let page = PageIndex::new(reader.u16()?.into(), reader.u16()?.into());
    let channel = reader.channel()?;
    codec::read_packing(reader)?;
    let most = channel.page_values(map.layout());
    let count = if channel == ChannelId::Props { reader.u32()? as usize } else { most };
    within("the number of props in a page", count, 1..=most)?;
    let length = reader.u32()? as usize;
    let bytes = codec::unpack(reader.bytes(length)?, channel.value_bytes(), count * channel.value_bytes())?;
    map.load_block(page, channel, &bytes)?;
    Ok((page, channel))
}
