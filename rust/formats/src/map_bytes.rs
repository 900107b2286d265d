//! A whole map as one run of bytes, as resources and scenes store it.

use highground_core::error::within;
use highground_core::grid::PageIndex;
use highground_core::map::{Block, ChannelId, Layout, Map};
use highground_core::workers;
use xxhash_rust::xxh3::xxh3_64;

use crate::reader::Reader;
use crate::{Error, codec};

const MAGIC: [u8; 4] = *b"HGMP";
const VERSION: u32 = 1;

pub fn encode(map: &Map) -> Vec<u8> {
    let layout = map.layout();
    let mut blocks: Vec<(PageIndex, ChannelId, &Block)> = (map.pages().into_iter())
        .flat_map(|(index, page)| page.blocks().map(move |(channel, block)| (index, channel, block)))
        .collect();
    blocks.sort_by_key(|&(page, channel, _)| (page, channel));

    let header = [
        MAGIC,
        VERSION.to_le_bytes(),
        layout.size().x.to_le_bytes(),
        layout.size().y.to_le_bytes(),
        layout.cell_size().to_le_bytes(),
        layout.level_height().to_le_bytes(),
        layout.paint_resolution().to_le_bytes(),
        (blocks.len() as u32).to_le_bytes(),
    ];
    let mut bytes = header.concat();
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
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub fn decode(bytes: &[u8]) -> Result<Map, Error> {
    let mut reader = open(bytes)?;
    let mut map = Map::new(read_layout(&mut reader)?);
    let mut previous = None;
    for _ in 0..reader.u32()? {
        let block = read_block(&mut reader, &mut map)?;
        if previous.replace(block) >= Some(block) {
            return Err(Error::Malformed("its blocks are repeated or out of order".into()));
        }
    }
    match reader.0.len() {
        0 => Ok(map.check_props().map(|()| map)?),
        extra => Err(Error::Malformed(format!("{extra} bytes follow its last block"))),
    }
}

/// Checks the parts that every version shares, and returns what lies between them.
fn open(bytes: &[u8]) -> Result<Reader<'_>, Error> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Error::NotAMap);
    }
    let (content, checksum) = bytes.split_last_chunk().ok_or(Error::Truncated)?;
    if xxh3_64(content) != u64::from_le_bytes(*checksum) {
        return Err(Error::Checksum);
    }
    let mut reader = Reader(content);
    reader.bytes(MAGIC.len())?;
    match reader.u32()? {
        VERSION => Ok(reader),
        0 => Err(Error::Malformed("its version is 0".into())),
        version => Err(Error::Newer(format!("format {version}, where this one reads up to {VERSION}"))),
    }
}

fn read_layout(reader: &mut Reader) -> Result<Layout, Error> {
    let size = [reader.u32()?, reader.u32()?].map(|side| side.try_into().unwrap_or(i32::MAX));
    let layout = Layout::new(size.into(), reader.f32()?)?.with_level_height(reader.f32()?)?;
    Ok(layout.with_paint_resolution(reader.u32()?.into())?)
}

fn read_block(reader: &mut Reader, map: &mut Map) -> Result<(PageIndex, ChannelId), Error> {
    let page = PageIndex::new(reader.u16()?.into(), reader.u16()?.into());
    let tag = reader.array()?;
    // Skipping a channel would lose it at the next save.
    let channel =
        ChannelId::from_tag(tag).ok_or_else(|| Error::Newer(format!("channel {}", tag.escape_ascii())))?;
    let [packing] = reader.array()?;
    if packing != codec::PLANAR_LZ4 {
        return Err(Error::Newer(format!("packing {packing}")));
    }
    let most = channel.page_values(map.layout());
    let count = if channel == ChannelId::Props { reader.u32()? as usize } else { most };
    within("the number of props in a page", count, 1..=most)?;
    let length = reader.u32()? as usize;
    let bytes = codec::unpack(reader.bytes(length)?, channel.value_bytes(), count * channel.value_bytes())?;
    map.load_block(page, channel, &bytes)?;
    Ok((page, channel))
}
