//! Soft paint, the colour and normal maps, and ground tiles as images for the shader. Godot cannot update part of a texture, so each
//! is cut into square tiles of many texels.

use glam::IVec2;

use super::Coats;
use super::chunks::chunks_under;
use crate::grid::{Area, Cells, Chunk, Chunks, Index, Texels};
use crate::map::{
    BaseNormals, Changes, Channel, Colors, Layout, Lean, Map, PAGE_SIDE, Paint, Rgba, Stack, Tiles,
};

/// Layers in one RGBA plane.
const PLANE_LAYERS: usize = 4;
/// Tiles grow until there are at most this many, because each is a slice of one texture array.
const MAX_TILES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Content {
    Weights,
    Coats,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaintTiling {
    content: Content,
    tiles: Area<Chunks>,
    /// Texels from one tile to the next. A tile's image repeats the first row and column of the next.
    stride: i32,
}

impl PaintTiling {
    /// For soft paint, with a weight for each layer.
    pub fn new(layout: &Layout) -> Self {
        Self::of(Content::Weights, layout, layout.paint_resolution())
    }

    /// For ground tiles, with a texel for each cell: its [`Coats::bytes`] and, in a second plane, any chosen
    /// variation plus 1.
    pub fn for_coats(layout: &Layout) -> Self {
        Self::of(Content::Coats, layout, 1)
    }

    fn of(content: Content, layout: &Layout, texels_per_cell: i32) -> Self {
        let mut side = PAGE_SIDE;
        while layout.cells().blocks::<Chunks>(side).count() > MAX_TILES {
            side *= 2;
        }
        Self { content, tiles: layout.cells().blocks(side), stride: side * texels_per_cell }
    }

    /// With a tile for each page, however many there are.
    pub fn by_page(self, layout: &Layout) -> Self {
        let per_cell = if self.content == Content::Weights { layout.paint_resolution() } else { 1 };
        Self { tiles: layout.cells().blocks(PAGE_SIDE), stride: PAGE_SIDE * per_cell, ..self }
    }

    /// How many planes hold the weights of this many layers.
    pub fn planes_for(layers: usize) -> usize {
        layers.div_ceil(PLANE_LAYERS)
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
            return self.tiles.iter().filter(|&tile| self.may_be_painted(map, tile)).collect();
        };
        let holders = |area: Area<Texels>| {
            Area::new(area.start.offset(-1, -1), area.end).blocks(self.stride).intersection(self.tiles)
        };
        match self.content {
            Content::Weights => {
                chunks_under(changes.texels.iter().chain(&changes.base).copied().map(holders))
            }
            Content::Coats => chunks_under(changes.tiles.iter().map(|cells| holders(cells.cast()))),
        }
    }

    /// A tile as RGBA planes: as many as it needs, so none if it is unpainted.
    pub fn planes(&self, map: &Map, tile: Chunk) -> Vec<Vec<u8>> {
        match self.content {
            Content::Weights => self.weight_planes(map, tile),
            Content::Coats => self.coat_planes(map, tile),
        }
    }

    /// A tile's planes of the colour map, premultiplied, and of the normal map, if it has them. In the second,
    /// X and Z each have a byte for either sign, so that zeroes are level.
    pub fn base_planes(&self, map: &Map, tile: Chunk) -> [Option<Vec<u8>>; 2] {
        let bytes = |parts: [f32; 4]| parts.map(|part| (part * 255.0 + 0.5) as u8);
        let signed = |lean: Lean| {
            let normal = lean.normal();
            bytes([normal.x, -normal.x, normal.z, -normal.z])
        };
        [
            self.plane::<Colors>(map, tile, |color: Rgba| bytes(color.premultiplied().to_array())),
            self.plane::<BaseNormals>(map, tile, signed),
        ]
    }

    fn plane<C>(&self, map: &Map, tile: Chunk, bytes: impl Fn(C::Value) -> [u8; 4]) -> Option<Vec<u8>>
    where
        C: Channel<Space = Texels>,
    {
        let texels = self.texels(tile);
        (self.content == Content::Weights && map.may_hold::<C>(texels))
            .then(|| map.read::<C>(texels).values.into_iter().map(bytes).collect::<Vec<_>>().into_flattened())
    }

    fn may_be_painted(&self, map: &Map, tile: Chunk) -> bool {
        match self.content {
            Content::Weights => {
                let texels = self.texels(tile);
                map.may_hold::<Paint>(texels)
                    || map.may_hold::<Colors>(texels)
                    || map.may_hold::<BaseNormals>(texels)
            }
            Content::Coats => map.may_hold::<Tiles>(self.texels(tile).cast::<Cells>().corners()),
        }
    }

    fn coat_planes(&self, map: &Map, tile: Chunk) -> Vec<Vec<u8>> {
        let cells = self.texels(tile).cast::<Cells>();
        if !self.may_be_painted(map, tile) {
            return Vec::new();
        }
        let stacks = map.read::<Tiles>(cells.corners());
        let mut planes = vec![vec![[0; 4]; cells.count()]; 2];
        for (at, cell) in cells.iter().enumerate() {
            let corners = cell.corners().map(|corner| stacks.get(corner));
            if corners != [Stack::default(); 4] {
                planes[0][at] = Coats::new(cell, corners).bytes();
                planes[1][at][0] = corners[0].variation().map_or(0, |variation| variation + 1);
            }
        }
        while planes.pop_if(|plane| plane.iter().all(|&texel| texel == [0; 4])).is_some() {}
        planes.into_iter().map(Vec::into_flattened).collect()
    }

    fn weight_planes(&self, map: &Map, tile: Chunk) -> Vec<Vec<u8>> {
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
