//! The content hash: a cached tree of XXH3 hashes. `docs/formats.md` defines it.

use xxhash_rust::xxh3::xxh3_64;

use super::Map;
use super::tree::{Content, Link};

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
        xxh3_64(&[settings.as_flattened(), &hash_below(&self.tree.root).to_le_bytes()].concat())
    }
}

fn hash_below(link: &Link) -> u64 {
    let Some(node) = link else { return 0 };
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
