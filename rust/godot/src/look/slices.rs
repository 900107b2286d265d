//! The images that are the slices of the paint's texture arrays.

use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use highground_core::grid::Chunk;
use highground_core::map::Map;
use highground_core::surface::PaintTiling;

/// What one slice holds.
#[derive(Default)]
pub struct Planes {
    pub own: Vec<Vec<u8>>,
    /// The colour map's and the normal map's.
    pub base: [Option<Vec<u8>>; 2],
}

/// The planes that every slice of an array has room for.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Room {
    pub own: usize,
    pub base: [bool; 2],
}

impl Planes {
    pub fn of(map: &Map, tiling: &PaintTiling, tile: Chunk) -> Self {
        Self { own: tiling.planes(map, tile), base: tiling.base_planes(map, tile) }
    }

    pub fn is_empty(&self) -> bool {
        self.room() == Room::default()
    }

    pub fn room(&self) -> Room {
        Room { own: self.own.len(), base: self.base.each_ref().map(Option::is_some) }
    }
}

impl Room {
    pub fn union(self, other: Self) -> Self {
        Self { own: self.own.max(other.own), base: [0, 1].map(|at| self.base[at] || other.base[at]) }
    }

    pub fn fits(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// `planes` must fit.
    pub fn image(self, tiling: &PaintTiling, planes: Planes) -> Gd<Image> {
        let plane_bytes = tiling.image_size(1).element_product() as usize * 4;
        let (mut bytes, mut count) = (planes.own.concat(), self.own);
        for (plane, _) in planes.base.into_iter().zip(self.base).filter(|&(_, has_room)| has_room) {
            bytes.resize(count * plane_bytes, 0);
            bytes.extend(plane.unwrap_or_default());
            count += 1;
        }
        let size = tiling.image_size(count.max(1));
        bytes.resize(count.max(1) * plane_bytes, 0);
        image(size.x, size.y, Format::RGBA8, bytes)
    }
}

pub fn image(width: i32, height: i32, format: Format, bytes: Vec<u8>) -> Gd<Image> {
    let mut image = Image::new_gd();
    image.set_data(width, height, false, format, &bytes.into());
    image
}
