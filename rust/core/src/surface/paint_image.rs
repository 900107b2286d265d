//! Soft paint as images for the shader. Godot cannot update part of a texture, so paint is cut into tiles.

use glam::IVec2;

use super::chunks::chunks_under;
use crate::grid::{Area, Chunk, Chunks, Index, Texels};
use crate::map::{Changes, Layout, Map, PAGE_SIDE, Paint};

/// Layers in one RGBA plane.
const PLANE_LAYERS: usize = 4;
/// Tiles grow until there are at most this many, because each is a slice of one texture array.
const MAX_TILES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaintTiling {
    tiles: Area<Chunks>,
    /// Texels from one tile to the next. A tile's image repeats the first row and column of the next.
    stride: i32,
}

impl PaintTiling {
    pub fn new(layout: &Layout) -> Self {
        let mut side = PAGE_SIDE;
        while layout.cells().blocks::<Chunks>(side).count() > MAX_TILES {
            side *= 2;
        }
        Self { tiles: layout.cells().blocks(side), stride: side * layout.paint_resolution() }
    }

    pub fn tiles(&self) -> Area<Chunks> {
        self.tiles
    }

    pub fn stride(&self) -> i32 {
        self.stride
    }

    /// The size of a tile's image, whose planes are stacked downwards.
    pub fn image_size(&self, planes: usize) -> IVec2 {
        IVec2::new(1, planes as i32) * (self.stride + 1)
    }

    /// The tiles that `changes` outdate, in order; every painted one for `None`.
    pub fn outdated(&self, map: &Map, changes: Option<&Changes>) -> Vec<Chunk> {
        let Some(changes) = changes else {
            return self.tiles.iter().filter(|&tile| map.may_hold::<Paint>(self.texels(tile))).collect();
        };
        let holders =
            |area: &Area<Texels>| Area::new(area.start.offset(-1, -1), area.end).blocks(self.stride);
        chunks_under(changes.texels.iter().map(|area| holders(area).intersection(self.tiles)))
    }

    /// A tile's weights as RGBA planes: as many as its highest layer needs, so none if it is unpainted.
    pub fn planes(&self, map: &Map, tile: Chunk) -> Vec<Vec<u8>> {
        let splats = map.read::<Paint>(self.texels(tile)).values;
        let mut planes = Vec::new();
        for (at, splat) in splats.iter().enumerate() {
            for (layer, weight) in splat.layers() {
                let (plane, colour) = (layer.index() / PLANE_LAYERS, layer.index() % PLANE_LAYERS);
                if plane >= planes.len() {
                    planes.resize(plane + 1, vec![0; splats.len() * PLANE_LAYERS]);
                }
                planes[plane][at * PLANE_LAYERS + colour] = weight;
            }
        }
        planes
    }

    fn texels(&self, tile: Chunk) -> Area<Texels> {
        Area::with_size(Index::new(tile.x * self.stride, tile.z * self.stride), IVec2::splat(self.stride + 1))
    }
}
