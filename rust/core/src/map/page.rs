use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::{Channel, ChannelId, Prop};

/// Samples along the side of a page. Hashes and files are defined over this, so it is permanent.
pub const PAGE_SIDE: i32 = 64;

/// One channel's values in one page, as rows of Z. Values past the map's edge are zero.
#[derive(Clone, Debug)]
pub struct Block {
    words: Box<[u32]>,
    hash: OnceLock<u64>,
}

impl Block {
    pub(super) fn zeroed(bytes: usize) -> Self {
        Self { words: vec![0; bytes / size_of::<u32>()].into(), hash: OnceLock::new() }
    }

    pub(super) fn of<T: bytemuck::Pod>(values: &[T]) -> Self {
        Self { words: bytemuck::cast_slice(values).into(), hash: OnceLock::new() }
    }

    pub fn bytes(&self) -> &[u8] {
        self.values()
    }

    pub(super) fn values<T: bytemuck::Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.words)
    }

    pub(super) fn values_mut<T: bytemuck::Pod>(&mut self) -> &mut [T] {
        self.hash.take();
        bytemuck::cast_slice_mut(&mut self.words)
    }

    pub(super) fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| xxh3_64(self.bytes()))
    }

    pub(super) fn is_zero(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }
}

/// A square of the map. A channel that is all default has no block, and a page with no blocks is not kept.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub(super) blocks: [Option<Arc<Block>>; ChannelId::ALL.len()],
}

impl Page {
    #[inline]
    pub fn block(&self, channel: ChannelId) -> Option<&Arc<Block>> {
        self.blocks[channel as usize].as_ref()
    }

    /// The channels that hold anything.
    pub fn blocks(&self) -> impl Iterator<Item = (ChannelId, &Block)> {
        ChannelId::ALL.iter().filter_map(|&id| Some((id, &**self.block(id)?)))
    }

    #[inline]
    pub fn values<C: Channel>(&self) -> Option<&[C::Value]> {
        self.block(C::ID).map(|block| block.values())
    }

    pub fn bytes(&self) -> usize {
        self.blocks().map(|(_, block)| block.bytes().len()).sum()
    }

    /// They include those that were born here and have left.
    pub fn props(&self) -> &[Prop] {
        self.block(ChannelId::Props).map_or(&[], |block| block.values())
    }

    pub(super) fn drop_texels(&mut self) {
        ChannelId::OF_TEXELS.into_iter().for_each(|id| self.blocks[id as usize] = None);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.blocks.iter().all(Option::is_none)
    }
}
