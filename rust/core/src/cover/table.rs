//! The image in which `terrain_pages.gdshaderinc` looks tiles up: a hash table, so its size is not the map's.

use glam::IVec2;

use super::level;
use crate::detail::Square;
use crate::grid::Chunk;
use crate::map::Layout;

const SIDE: i32 = 64;
const BUCKETS: usize = (SIDE * SIDE) as usize;
/// Three planes of RGBA, stacked downwards: each bucket's key, slices and corners.
pub const TABLE_SIZE: IVec2 = IVec2::new(SIDE, 3 * SIDE);
/// So that a search soon meets an empty bucket.
pub const MOST_LISTED: usize = BUCKETS / 4;

#[derive(Clone, Copy)]
pub struct Listed {
    pub tile: Square,
    /// Its slices of the two texture arrays, each plus 1, or 0 if it has none.
    pub slices: [u16; 2],
    /// From 0 to 1.
    pub presence: f32,
}

/// A corner shows as much as the faintest tile round it, so the picture has no edge wherever tiles are missing.
pub fn table(layout: &Layout, listed: impl Iterator<Item = Listed>) -> Vec<u8> {
    let mut texels = vec![[0u8; 4]; 3 * BUCKETS];
    let (keys, rest) = texels.split_at_mut(BUCKETS);
    let (slices, corners) = rest.split_at_mut(BUCKETS);
    let mut presence = [0u8; BUCKETS];
    let mut placed = Vec::new();
    for entry in listed.take(MOST_LISTED) {
        let bucket = find(keys, entry.tile);
        keys[bucket] = key(entry.tile);
        slices[bucket] = bytemuck::cast(entry.slices);
        presence[bucket] = (entry.presence * 255.0 + 0.5) as u8;
        placed.push((entry.tile, bucket));
    }
    for (tile, bucket) in placed {
        let on_map = layout.cells().blocks(tile.side);
        let beside = |x, z| presence[find(keys, Square { at: on_map.clamp(tile.at.offset(x, z)), ..tile })];
        let own = presence[bucket];
        let ([west, east], [north, south]) = ([-1, 1].map(|x| beside(x, 0)), [-1, 1].map(|z| beside(0, z)));
        corners[bucket] =
            [(-1, -1, west, north), (1, -1, east, north), (-1, 1, west, south), (1, 1, east, south)]
                .map(|(x, z, across, along)| own.min(across).min(along).min(beside(x, z)));
    }
    texels.into_flattened()
}

fn key(tile: Square) -> [u8; 4] {
    let Chunk { x, z, .. } = tile.at;
    [x as u8, z as u8, ((x >> 8) + 16 * (z >> 8)) as u8, level(tile) as u8 + 1]
}

/// The bucket that holds `tile`, or the empty one in which it belongs.
fn find(keys: &[[u8; 4]], tile: Square) -> usize {
    let (mut at, key) =
        ((tile.at.x * 1597 + tile.at.z * 2531 + level(tile) as i32 * 1013) as usize, key(tile));
    while ![key, [0; 4]].contains(&keys[at % BUCKETS]) {
        at += 1;
    }
    at % BUCKETS
}
