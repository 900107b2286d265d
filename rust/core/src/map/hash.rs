//! The content hash: a cached tree of XXH3 hashes. `docs/formats.md` defines it.

use xxhash_rust::xxh3::xxh3_64;

use super::tree::{Content, Node};
use super::{CHILDREN, ChannelId, Map, Page, Region};
use crate::grid::PageIndex;

impl Map {
    /// A hash of everything in the map. It depends on content alone, not on how the map came by it.
    pub fn content_hash(&self) -> u64 {
        let layout = &self.layout;
        let settings = [
            layout.size().x.to_le_bytes(),
            layout.size().y.to_le_bytes(),
            layout.cell_size().to_le_bytes(),
            layout.level_height().to_le_bytes(),
            layout.paint_resolution().to_le_bytes(),
        ];
        let mut bytes =
            [settings.as_flattened(), &hash_below(self.tree.root.as_deref()).to_le_bytes()].concat();
        bytes.extend(layout.is_cliff_grid().then(|| layout.max_level().to_le_bytes()).into_iter().flatten());
        xxh3_64(&bytes)
    }

    /// The pages, in order, whose content differs from that of `other`, a map of the same size. It goes by hashes,
    /// so it skips equal parts even if the two share no memory.
    pub fn pages_unequal_to(&self, other: &Self) -> Vec<PageIndex> {
        let mut pages = Vec::new();
        find_unequal([self, other].map(|map| map.tree.root.as_deref()), self.tree.region(), &mut pages);
        pages.sort_unstable();
        pages
    }

    /// A hash of the size and some channels alone. It goes through every page, but reads only changed blocks.
    pub(crate) fn hash_of(&self, channels: &[ChannelId]) -> u64 {
        let mut words = self.layout.size().to_array().map(|side| side as u64).to_vec();
        for (index, page) in self.each_page(channels) {
            for (id, block) in page.blocks().filter(|(id, _)| channels.contains(id)) {
                words.extend([
                    index.x as u64,
                    index.z as u64,
                    u32::from_le_bytes(id.tag()).into(),
                    block.hash(),
                ]);
            }
        }
        xxh3_64(bytemuck::cast_slice(&words))
    }
}

fn find_unequal(nodes: [Option<&Node>; 2], region: Region, pages: &mut Vec<PageIndex>) {
    if hash_below(nodes[0]) == hash_below(nodes[1]) {
        return;
    }
    if region.height == 0 {
        return pages.push(region.at);
    }
    (0..CHILDREN)
        .for_each(|slot| find_unequal(nodes.map(|node| node?.child(slot)), region.child(slot), pages));
}

fn hash_below(node: Option<&Node>) -> u64 {
    node.map_or(0, Node::hash)
}

pub(super) fn of_children(hashes: [u64; CHILDREN]) -> u64 {
    xxh3_64(hashes.map(u64::to_le_bytes).as_flattened())
}

impl Node {
    pub fn hash(&self) -> u64 {
        *self.facts.hash.get_or_init(|| match &self.content {
            Content::Branch(children) => of_children(children.each_ref().map(|it| hash_below(it.as_deref()))),
            Content::Leaf(page) => page.hash(),
            Content::Stored(branch) => branch.origin.entry.summary.hash,
            Content::Paged(leaf) => leaf.summary().hash,
        })
    }
}

impl Page {
    /// Only the channels present count, so adding a channel leaves the hashes of old maps alone.
    pub fn hash(&self) -> u64 {
        let parts =
            self.blocks().flat_map(|(id, block)| id.tag().into_iter().chain(block.hash().to_le_bytes()));
        xxh3_64(&parts.collect::<Vec<u8>>())
    }
}
