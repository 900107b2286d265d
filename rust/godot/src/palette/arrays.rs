//! Packs textures of any size and format into the arrays that the shader reads.

use godot::classes::image::Format;
use godot::classes::{Texture2D, Texture2DArray};
use godot::prelude::*;

use super::pixels::{mipmapped, plain, rgba, with_alpha, with_dullness};
use super::sheets::Sheets;
use crate::layer::TileTerrainLayer;

pub const MAX_TEXTURE_SIZE: i32 = 4096;
const FLAT_NORMAL: Color = Color::from_rgb(128.0 / 255.0, 128.0 / 255.0, 1.0);

#[derive(Clone, Default, PartialEq)]
struct Textures {
    albedo: Option<Gd<Texture2D>>,
    normal: Option<Gd<Texture2D>>,
    roughness: Option<(Gd<Texture2D>, usize)>,
    specular: Option<Gd<Texture2D>>,
    sheet: Option<Gd<Texture2D>>,
}

/// Everything that the arrays depend on.
#[derive(PartialEq)]
pub struct Sources {
    layers: Vec<Textures>,
    size: i32,
}

impl Sources {
    pub fn of(layers: &[Option<Gd<TileTerrainLayer>>], size: i32) -> Self {
        let textures = |layer: &TileTerrainLayer| Textures {
            albedo: layer.albedo.clone(),
            normal: layer.normal_map.clone(),
            roughness: layer.roughness_channel(),
            specular: layer.specular_map.clone(),
            sheet: layer.tile_sheet.clone(),
        };
        let layers = layers
            .iter()
            .map(|layer| layer.as_ref().map(|layer| textures(&layer.bind())).unwrap_or_default());
        Self { layers: layers.collect(), size }
    }

    pub fn textures(&self) -> impl Iterator<Item = &Gd<Texture2D>> {
        self.repeating().chain(self.layers.iter().flat_map(|layer| &layer.sheet))
    }

    fn repeating(&self) -> impl Iterator<Item = &Gd<Texture2D>> {
        self.layers.iter().flat_map(|layer| {
            let roughness = layer.roughness.iter().map(|(texture, _)| texture);
            layer.albedo.iter().chain(&layer.normal).chain(roughness).chain(&layer.specular)
        })
    }

    fn common_size(&self) -> i32 {
        let largest = || self.repeating().map(|texture| texture.get_width().max(texture.get_height())).max();
        if self.size > 0 { self.size } else { largest().unwrap_or(1).clamp(1, MAX_TEXTURE_SIZE) }
    }
}

/// Where a layer is in the arrays, and which of its textures could be read.
#[derive(Clone, Copy)]
pub struct Slice {
    pub index: usize,
    pub has_albedo: bool,
    pub has_normals: bool,
    pub has_specular: bool,
}

pub struct Arrays {
    pub sources: Sources,
    /// Set when a texture's pixels change.
    pub is_stale: bool,
    /// sRGB colour, with roughness in alpha.
    pub albedo: Gd<Texture2DArray>,
    pub normals: Gd<Texture2DArray>,
    pub sheets: Sheets,
    pub problems: Vec<String>,
    /// One for each layer, and a plain one for layers that the palette lacks.
    slices: Vec<Slice>,
}

impl Arrays {
    pub fn pack(sources: Sources) -> Self {
        let size = sources.common_size();
        let has_specular = sources.layers.iter().any(|layer| layer.specular.is_some());
        let normal_size =
            if has_specular || sources.layers.iter().any(|layer| layer.normal.is_some()) { size } else { 1 };
        let (mut albedos, mut normals, mut slices, mut problems) =
            (Array::new(), Array::new(), Vec::new(), Vec::new());
        for (index, layer) in sources.layers.iter().chain([&Textures::default()]).enumerate() {
            let mut read = |texture: &Gd<Texture2D>, role: &str| {
                let image = rgba(texture, size, role == "albedo");
                // A noise texture has no image until its thread is done, and then emits `changed`.
                if image.is_none() && !texture.is_class("NoiseTexture2D") {
                    problems.push(format!(
                        "The {role} texture of layer {index} has no image that can be read, so it is left out. Assign another."
                    ));
                }
                image
            };
            let albedo = layer.albedo.as_ref().and_then(|texture| read(texture, "albedo"));
            let normal = layer.normal.as_ref().and_then(|texture| read(texture, "normal"));
            let roughness = layer.roughness.as_ref().and_then(|(texture, channel)| {
                let image = match texture {
                    texture if Some(texture) == layer.albedo.as_ref() && *channel == 3 => albedo.clone(),
                    texture if Some(texture) == layer.normal.as_ref() => normal.clone(),
                    texture => read(texture, "roughness"),
                };
                Some((image?.get_data(), *channel))
            });
            let specular = layer.specular.as_ref().and_then(|texture| read(texture, "specular"));
            slices.push(Slice {
                index,
                has_albedo: albedo.is_some(),
                has_normals: normal.is_some(),
                has_specular: specular.is_some(),
            });

            let albedo = albedo.unwrap_or_else(|| plain(size, Color::WHITE));
            albedos.push(&mipmapped(with_alpha(albedo, roughness), Format::RGBA8));
            let normal = normal.unwrap_or_else(|| plain(normal_size, FLAT_NORMAL));
            normals.push(&match has_specular {
                true => mipmapped(with_dullness(normal, specular), Format::RGBA8),
                false => mipmapped(normal, Format::RG8),
            });
        }
        let [albedo, normals] = [albedos, normals].map(|images| {
            let mut array = Texture2DArray::new_gd();
            crate::texture_array::fill(&mut array, &images);
            array
        });
        let largest = if sources.size > 0 { sources.size } else { MAX_TEXTURE_SIZE };
        let sheets = sources.layers.iter().map(|layer| layer.sheet.as_ref());
        let sheets = Sheets::pack(sheets, largest, &mut problems);
        Self { sources, is_stale: false, albedo, normals, sheets, problems, slices }
    }

    pub fn slice(&self, layer: usize) -> Slice {
        self.slices[layer.min(self.slices.len() - 1)]
    }
}
