//! Keeping the picture and its texture in step with the terrain and the fog.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use highground_core::minimap::{Minimap, Scene};

use super::TerrainMinimap;
use crate::palette::TileTerrainPalette;

#[derive(Default)]
pub struct Picture {
    minimap: Minimap,
    default_palette: Option<Gd<TileTerrainPalette>>,
    texture: Option<Gd<ImageTexture>>,
    is_uploaded: bool,
}

impl Picture {
    pub fn image(&self) -> Gd<Image> {
        let (size, bytes) = match self.minimap.projection() {
            Some(projection) => (projection.size(), self.minimap.rgba()),
            None => (glam::IVec2::ONE, &[0; 4][..]),
        };
        let mut image = Image::new_gd();
        image.set_data(size.x, size.y, false, Format::RGBA8, &bytes.into());
        image
    }
}

impl TerrainMinimap {
    pub(super) fn refresh_picture(&mut self) {
        let Some(source) = self.source() else {
            self.picture.is_uploaded &= std::mem::take(&mut self.picture.minimap).projection().is_none();
            return;
        };
        let swatches = source.swatches(&mut self.picture.default_palette);
        let redone = self.picture.minimap.update(&Scene {
            map: &source.map,
            resolution: self.resolution as i32,
            swatches,
            kinds: &|| source.kinds(),
        });
        self.picture.is_uploaded &= redone == 0;
    }

    pub(super) fn refresh_texture(&mut self) -> Gd<ImageTexture> {
        self.refresh_picture();
        let mut texture = self.picture.texture.get_or_insert_with(ImageTexture::new_gd).clone();
        if !std::mem::replace(&mut self.picture.is_uploaded, true) {
            let image = self.picture.image();
            // Handlers of the texture's `changed` may call back.
            let _base = self.base_mut();
            if texture.get_size() == image.get_size().to_vector2() {
                texture.update(&image);
            } else {
                texture.set_image(&image);
            }
        }
        texture
    }
}
