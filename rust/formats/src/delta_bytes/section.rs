//! All that changed in one channel. Its pages are compressed together, so that a crater on the corner of four
//! costs little more than one in the middle of a page.

use highground_core::grid::PageIndex;
use highground_core::map::{ChannelId, Layout, Map};
use highground_core::workers;
use miniz_oxide::deflate::core::{self as deflate, CompressionStrategy, CompressorOxide, TDEFLFlush};
use miniz_oxide::inflate;

use super::window::Window;
use super::{check_size, props};
use crate::Problem;
use crate::reader::Reader;

/// Past this many bytes, time matters more than size.
const THOROUGH_UP_TO: usize = 64 << 10;

/// The changes to one channel, before they are written.
pub enum Contents {
    Props(props::Turnover),
    Blocks(ChannelId, Vec<PageIndex>),
}

impl Contents {
    /// `None` if the channel is the same in all of `pages`.
    pub fn between(start: &Map, result: &Map, channel: ChannelId, pages: &[PageIndex]) -> Option<Self> {
        let pages = result.blocks_unequal_to(start, channel, pages);
        (!pages.is_empty()).then(|| match channel {
            ChannelId::Props => Self::Props(props::Turnover::between(start, result, &pages)),
            _ => Self::Blocks(channel, pages),
        })
    }

    /// What it counts for against the limit.
    pub fn weight(&self, layout: &Layout) -> u64 {
        match self {
            Self::Props(turnover) => props::weight(turnover.counts()),
            Self::Blocks(channel, pages) => pages.len() as u64 * block_bytes(*channel, layout),
        }
    }

    pub fn write(&self, start: &Map, result: &Map, bytes: &mut Vec<u8>) {
        let data = match self {
            Self::Props(turnover) => {
                bytes.extend(ChannelId::Props.tag());
                bytes.extend(turnover.counts().map(u32::to_le_bytes).as_flattened());
                turnover.data()
            }
            Self::Blocks(channel, pages) => {
                bytes.extend(channel.tag());
                bytes.extend((pages.len() as u32).to_le_bytes());
                let encode = |&page: &PageIndex| Window::encode(start, result, *channel, page);
                // Waking the workers takes longer than a crater does.
                let windows = if pages.len() > 4 {
                    workers::map(pages, encode)
                } else {
                    pages.iter().map(encode).collect()
                };
                windows.iter().for_each(|(window, _)| window.write(bytes));
                windows.into_iter().flat_map(|(_, data)| data).collect()
            }
        };
        let packed = pack(&data);
        bytes.extend((packed.len() as u32).to_le_bytes());
        bytes.extend(packed);
    }
}

/// The changes to one channel, as they were read, and still packed.
pub struct Section<'a> {
    pub channel: ChannelId,
    prop_counts: [u32; 2],
    windows: Vec<Window>,
    packed: &'a [u8],
}

impl<'a> Section<'a> {
    /// Adds to `weight`, and refuses a section that takes it over the limit.
    pub fn read(reader: &mut Reader<'a>, layout: &Layout, weight: &mut u64) -> Result<Self, Problem> {
        let channel = reader.channel()?;
        let (mut prop_counts, mut windows) = ([0; 2], Vec::new());
        let mut weigh = |more| {
            *weight += more;
            check_size(*weight)
        };
        if channel == ChannelId::Props {
            prop_counts = [reader.u32()?, reader.u32()?];
            weigh(props::weight(prop_counts))?;
        } else {
            reader.in_order(|reader| {
                weigh(block_bytes(channel, layout))?;
                let window = Window::read(reader, channel, layout)?;
                windows.push(window);
                Ok(window.page)
            })?;
        }
        let length = reader.u32()? as usize;
        Ok(Self { channel, prop_counts, windows, packed: reader.bytes(length)? })
    }

    pub fn apply(&self, map: &mut Map) -> Result<(), Problem> {
        let misfit = || {
            Problem::Malformed(format!(
                "its {} data does not fit what it lists",
                self.channel.tag().escape_ascii()
            ))
        };
        let most = props::data_bytes(self.prop_counts)
            + self.windows.iter().map(|window| window.most_data_bytes(self.channel)).sum::<usize>();
        let data = inflate::decompress_to_vec_with_limit(self.packed, most).map_err(|_| misfit())?;
        let mut reader = Reader(&data);
        let outcome = match self.channel {
            ChannelId::Props => props::apply(&mut reader, self.prop_counts, map),
            channel => self.windows.iter().try_for_each(|window| window.apply(&mut reader, channel, map)),
        };
        match outcome {
            Err(Problem::Truncated) => Err(misfit()),
            Ok(()) if !reader.0.is_empty() => Err(misfit()),
            other => other,
        }
    }
}

fn pack(data: &[u8]) -> Vec<u8> {
    let with = |level, strategy: CompressionStrategy| {
        let flags = deflate::create_comp_flags_from_zip_params(level, 0, strategy as i32);
        let mut packed = Vec::new();
        deflate::compress_to_output(&mut CompressorOxide::new(flags), data, TDEFLFlush::Finish, |part| {
            packed.extend(part);
            true
        });
        packed
    };
    if data.len() > THOROUGH_UP_TO {
        return with(1, CompressionStrategy::Default);
    }
    // Among the small misses of soft paint, matches other than runs often cost more than they save.
    std::cmp::min_by_key(with(6, CompressionStrategy::Filtered), with(6, CompressionStrategy::RLE), Vec::len)
}

fn block_bytes(channel: ChannelId, layout: &Layout) -> u64 {
    (channel.page_values(layout) * channel.value_bytes()) as u64
}
