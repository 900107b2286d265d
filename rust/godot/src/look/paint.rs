//! Soft paint and ground tiles on the graphics card: each has a texture array, with a slice for each part
//! of the map that is painted. The colour and normal maps are further planes of the soft paint's slices,
//! because Compatibility has no sampler to spare.

use godot::classes::image::Format;
use godot::classes::{ImageTexture, Texture2DArray};
use godot::prelude::*;
use highground_core::grid::Chunk;
use highground_core::map::{Changes, Map};
use highground_core::surface::PaintTiling;

use super::slices::{Planes, Room, image};
use super::uniforms::Coat;
use crate::palette::Uniforms;

pub struct PaintTextures {
    coat: Coat,
    tiling: PaintTiling,
    room: Room,
    slices: Gd<Texture2DArray>,
    /// For each tile, its slice plus 1, or 0 if it has none.
    slots: Vec<u16>,
    used_slices: u16,
}

impl PaintTextures {
    pub fn new(map: &Map, coat: Coat) -> Self {
        let tiling = coat.tiling(map.layout());
        let mut painted: Vec<_> = tiling
            .outdated(map, None)
            .into_iter()
            .map(|tile| (tile, Planes::of(map, &tiling, tile)))
            .collect();
        painted.retain(|(_, planes)| !planes.is_empty());
        let room = painted.iter().map(|(_, planes)| planes.room()).fold(Room::default(), Room::union);
        let slots = vec![0; tiling.tiles().count()];
        let mut textures =
            Self { coat, tiling, room, slices: Texture2DArray::new_gd(), slots, used_slices: 0 };
        let mut images = Array::new();
        for (tile, planes) in painted {
            textures.claim_slice(tile);
            images.push(&room.image(&tiling, planes));
        }
        // Room to spare, so that the array is made again only each time the painted area doubles.
        let capacity = (2 * images.len()).clamp(1, tiling.tiles().count());
        images.resize(capacity, &room.image(&tiling, Planes::default()));
        crate::texture_array::fill(&mut textures.slices, &images);
        textures
    }

    /// Uploads the tiles that changed. Returns new uniforms if the old ones no longer do.
    pub fn update(&mut self, map: &Map, changes: &Changes) -> Option<Uniforms> {
        let used_before = self.used_slices;
        for tile in self.tiling.outdated(map, Some(changes)) {
            let planes = Planes::of(map, &self.tiling, tile);
            let slot = self.slots[self.tiling.tiles().position_of(tile)];
            if slot == 0 && planes.is_empty() {
                continue;
            }
            let is_full = i32::from(self.used_slices) == self.slices.get_layers();
            if !self.room.fits(planes.room()) || (slot == 0 && is_full) {
                *self = Self::new(map, self.coat);
                return Some(self.uniforms(map));
            }
            let slot = if slot == 0 { self.claim_slice(tile) } else { slot };
            self.slices.update_layer(&self.room.image(&self.tiling, planes), i32::from(slot) - 1);
        }
        (self.used_slices != used_before).then(|| self.uniforms(map))
    }

    pub fn uniforms(&self, map: &Map) -> Uniforms {
        let tiles = self.tiling.tiles();
        let slots: Vec<u8> = self.slots.iter().flat_map(|slot| slot.to_le_bytes()).collect();
        let mut table = ImageTexture::new_gd();
        table.set_image(&image(tiles.end.x, tiles.end.z, Format::RG8, slots));
        self.coat.uniforms(map.layout(), &self.tiling, self.room, &self.slices, &table)
    }

    fn claim_slice(&mut self, tile: Chunk) -> u16 {
        self.used_slices += 1;
        self.slots[self.tiling.tiles().position_of(tile)] = self.used_slices;
        self.used_slices
    }
}
