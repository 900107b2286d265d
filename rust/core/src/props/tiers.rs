//! How far props are drawn. Kinds of about one size share a tier, and the larger they are, the larger the blocks that
//! they are drawn in, so that each tier takes about as many draw calls.

use std::collections::BTreeMap;

use crate::detail::{Square, rank};
use crate::grid::Chunk;
use crate::map::{Layout, Map};
use crate::stream::Viewer;
use crate::surface::Chunking;

/// Cells along the side of the chunks that blocks are made of.
pub const CHUNK_SIDE: i32 = Chunking::PROPS.side();
const LARGEST_BLOCK: f64 = 256.0;
/// A block is at least this many of its props wide, unless that is over this part of their view distance.
const PROPS_ACROSS: f64 = 16.0;
const PART_OF_VIEW: f64 = 1.0 / 6.0;
const MOST_BLOCKS_OF_A_TIER: usize = 160;

/// What decides how far a kind is drawn, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Stature {
    pub size: f32,
    /// 0 is no limit.
    pub view_distance: f32,
}

/// The props of one tier in one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub square: Square,
    /// Its kinds are at most 2 to the power of this in metres, and over half of that.
    magnitude: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Tiers {
    /// Each kind's side of a block and magnitude, if it is drawn.
    of_kinds: Vec<Option<(i32, i32)>>,
    /// The size of each tier's largest kind.
    sizes: BTreeMap<(i32, i32), f32>,
}

impl Block {
    /// A chunk on its own, as on a map with no levels of detail.
    pub fn of_chunk(at: Chunk) -> Self {
        Self { square: Square { side: CHUNK_SIDE, at }, magnitude: 0 }
    }

    fn tier(self) -> (i32, i32) {
        (self.square.side, self.magnitude)
    }
}

impl Tiers {
    /// From each kind's stature. One of no size is not drawn.
    pub fn new(layout: &Layout, kinds: impl Iterator<Item = Stature>) -> Self {
        let mut tiers = Self::default();
        for Stature { size, view_distance } in kinds {
            let widest = if view_distance > 0.0 { f64::from(view_distance) * PART_OF_VIEW } else { f64::MAX };
            let cells = (f64::from(size) * PROPS_ACROSS).min(widest) / f64::from(layout.cell_size());
            let side = (cells.clamp(CHUNK_SIDE.into(), LARGEST_BLOCK) as u32).next_power_of_two() as i32;
            let tier = (size.is_finite() && size > 0.0).then(|| (side, size.log2().ceil() as i32));
            if let Some(largest) = tier.map(|tier| tiers.sizes.entry(tier).or_default()) {
                *largest = size.max(*largest);
            }
            tiers.of_kinds.push(tier);
        }
        tiers
    }

    pub fn holds(&self, block: Block, kind: usize) -> bool {
        self.of_kinds.get(kind) == Some(&Some(block.tier()))
    }

    /// The blocks in which a prop could take `pixels`, the largest-looking first.
    pub fn wanted(&self, map: &Map, viewers: &[Viewer], pixels: f64) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (&(side, magnitude), &size) in &self.sizes {
            let squares =
                rank(map, viewers, side, 0, pixels, |_| size.into()).filter(|(it, _)| it.side == side);
            let block = |(square, pixels)| (Block { square, magnitude }, pixels);
            blocks.extend(squares.take(MOST_BLOCKS_OF_A_TIER).map(block));
        }
        blocks.sort_by(|(_, a): &(_, f64), (_, b)| b.total_cmp(a));
        blocks.into_iter().map(|(block, _)| block).collect()
    }
}
