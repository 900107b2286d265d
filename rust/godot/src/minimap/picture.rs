//! Keeping the picture and its texture in step with the terrain and the fog.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use highground_core::minimap::{FogView, Minimap, Scene, Swatches};

use super::TerrainMinimap;
use crate::fog::{FogOfWarManager, Shown};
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
        let default =
            || self.picture.default_palette.get_or_insert_with(TileTerrainPalette::load_default).clone();
        let swatches = source.terrain.palette().unwrap_or_else(default).bind_mut().swatches();
        let mut manager = self.fog_link.get();
        let mut manager = manager.as_mut().map(|manager| (manager.instance_id(), manager.bind_mut()));
        let redone = self.picture.minimap.update(&Scene {
            map: &source.map,
            frame: source.frame,
            resolution: self.resolution as i32,
            swatches: Swatches { color_map_tint: source.terrain.color_map_tint(), ..swatches },
            kinds: &|| source.terrain.kinds(),
            fog: manager.as_mut().and_then(|(id, manager)| fog_view(*id, manager)),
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

fn fog_view(id: InstanceId, manager: &mut FogOfWarManager) -> Option<FogView<'_>> {
    let [hidden_color, explored_color] = [manager.hidden_color, manager.explored_color]
        .map(|color| glam::Vec4::new(color.r, color.g, color.b, color.a));
    let Shown { mask, frame, .. } = manager.shown()?;
    Some(FogView { id: id.to_i64(), mask, frame, hidden_color, explored_color })
}
