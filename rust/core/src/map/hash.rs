//! The content hash: a cached tree of XXH3 hashes. `docs/formats.md` defines it.

use xxhash_rust::xxh3::xxh3_64;

use super::tree::{Content, Link, Node, Span};
use super::{ChannelId, Map};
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
        let mut bytes = [settings.as_flattened(), &hash_below(&self.tree.root).to_le_bytes()].concat();
        bytes.extend(layout.is_cliff_grid().then(|| layout.max_level().to_le_bytes()).into_iter().flatten());
        xxh3_64(&bytes)
    }

    /// The pages, in order, whose content differs from that of `other`, a map of the same size. It goes by hashes,
    /// so it skips equal parts even if the two share no memory.
    pub fn pages_unequal_to(&self, other: &Self) -> Vec<PageIndex> {
        let mut pages = Vec::new();
        find_unequal([&self.tree.root, &other.tree.root], self.tree.span(), &mut pages);
        pages.sort_unstable();
        pages
    }

    pub(super) fn page_hash(&self, page: PageIndex) -> Option<u64> {
        self.tree.leaf(page).map(hash_of)
    }

    /// A hash of the size and some channels alone. It goes through every page, but reads only changed blocks.
    pub(crate) fn hash_of(&self, channels: &[ChannelId]) -> u64 {
        let mut words = self.layout.size().to_array().map(|side| side as u64).to_vec();
        for (index, page) in self.pages() {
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

fn find_unequal(links: [&Link; 2], span: Span, pages: &mut Vec<PageIndex>) {
    if hash_below(links[0]) == hash_below(links[1]) {
        return;
    }
    let branches = links.map(|link| match &link.as_ref()?.content {
        Content::Branch(children) => Some(children),
        Content::Leaf(_) => None,
    });
    let Some(children) = branches[0].or(branches[1]) else { return pages.push(span.start) };
    for slot in 0..children.len() {
        find_unequal(
            branches.map(|it| it.map_or(&None, |children| &children[slot])),
            span.child(slot),
            pages,
        );
    }
}

fn hash_below(link: &Link) -> u64 {
    link.as_deref().map_or(0, hash_of)
}

fn hash_of(node: &Node) -> u64 {
    *node.hash.get_or_init(|| match &node.content {
        Content::Branch(children) => {
            xxh3_64(children.each_ref().map(|child| hash_below(child).to_le_bytes()).as_flattened())
        }
        Content::Leaf(page) => {
            // Only the channels present count, so adding a channel leaves the hashes of old maps alone.
            let parts =
                page.blocks().flat_map(|(id, block)| id.tag().into_iter().chain(block.hash().to_le_bytes()));
            xxh3_64(&parts.collect::<Vec<u8>>())
        }
    })
}
