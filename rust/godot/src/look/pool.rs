//! A texture array of a fixed size, whose slices are lent to tiles.

use std::collections::BTreeMap;

use godot::classes::{ImageTexture, Texture2DArray};
use godot::prelude::*;
use highground_core::detail::Square;
use highground_core::map::Layout;
use highground_core::surface::PaintTiling;

use super::slices::{Planes, Room};
use super::uniforms::Coat;
use crate::palette::Uniforms;

pub struct Pool {
    coat: Coat,
    pub tiling: PaintTiling,
    pub room: Room,
    slices: Gd<Texture2DArray>,
    lent: BTreeMap<Square, u16>,
    free: Vec<u16>,
}

impl Pool {
    /// With no room, it takes no memory to speak of.
    pub fn new(coat: Coat, layout: &Layout, room: Room, capacity: usize) -> Self {
        let tiling = coat.tiling(layout).by_page(layout);
        let capacity = if room == Room::default() { 1 } else { capacity };
        let (mut slices, mut images) = (Texture2DArray::new_gd(), Array::new());
        images.resize(capacity, &room.image(&tiling, Planes::default()));
        slices.create_from_images(&images);
        Self { coat, tiling, room, slices, lent: BTreeMap::new(), free: (0..capacity as u16).rev().collect() }
    }

    pub fn tiles(&self) -> impl Iterator<Item = Square> {
        self.lent.keys().copied()
    }

    /// A tile's slice plus 1, or 0 if it has none.
    pub fn slot(&self, tile: Square) -> u16 {
        self.lent.get(&tile).map_or(0, |slice| slice + 1)
    }

    pub fn is_full_for(&self, tile: Square, planes: &Planes) -> bool {
        self.free.is_empty() && !planes.is_empty() && self.slot(tile) == 0
    }

    /// The planes must fit its room. If they are empty, the tile needs no slice.
    pub fn store(&mut self, tile: Square, planes: Planes) {
        self.release(tile);
        if let Some(slice) = self.free.pop_if(|_| !planes.is_empty()) {
            self.lent.insert(tile, slice);
            self.slices.update_layer(&self.room.image(&self.tiling, planes), slice.into());
        }
    }

    pub fn release(&mut self, tile: Square) {
        self.free.extend(self.lent.remove(&tile));
    }

    /// The shader reads the planes that are `used`.
    pub fn uniforms(&self, layout: &Layout, used: Room, table: &Gd<ImageTexture>) -> Uniforms {
        self.coat.uniforms(layout, &self.tiling, used, &self.slices, table)
    }
}
