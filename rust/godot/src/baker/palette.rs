//! The uniforms of the ground's shader, as the core paints with them.

use glam::Vec3;
use godot::classes::{Image, ShaderMaterial};
use godot::prelude::*;
use highground_core::bake::{LayerLook, Palette, Texture};
use highground_core::map::Layout;

use crate::palette::TileTerrainPalette;
use crate::texture_array;

/// A copy, because the arrays of the palette itself may have let go of their images.
pub fn fresh(palette: Option<Gd<TileTerrainPalette>>) -> Gd<TileTerrainPalette> {
    palette.unwrap_or_else(TileTerrainPalette::load_default).duplicate_resource()
}

/// A material with no shader, which holds a palette's uniforms.
pub fn material(palette: Option<Gd<TileTerrainPalette>>) -> Gd<ShaderMaterial> {
    let (uniforms, mut material) = (fresh(palette).bind_mut().uniforms(), ShaderMaterial::new_gd());
    uniforms.iter().for_each(|(name, it)| material.set_shader_parameter(*name, it));
    material
}

/// `texel` is the metres that a painted pixel covers.
pub fn read(material: &Gd<ShaderMaterial>, layout: &Layout, color_map_tint: f32, texel: f32) -> Palette {
    let uniform = |name: &str| material.get_shader_parameter(&format!("highground_{name}"));
    let [albedos, sheets] =
        ["albedo", "pieces"].map(|name| texture_array::images(&uniform(name)).unwrap_or_default());
    let [settings, colors] = ["layer_settings", "layer_colors"]
        .map(|name| uniform(name).try_to::<PackedVector4Array>().unwrap_or_default());
    let pieces = uniform("layer_pieces").try_to::<PackedVector2Array>().unwrap_or_default();
    let layer = |index: usize| {
        let (settings, color) =
            (settings.get(index).unwrap_or(Vector4::ONE), colors.get(index).unwrap_or(Vector4::ONE));
        let Vector2i { x: first, y: count } = pieces.get(index).unwrap_or_default().to_vector2i();
        let piece = |at: i32| mipmap(sheets.get(at as usize), layout.cell_size() / texel);
        LayerLook {
            albedo: mipmap(albedos.get(color.w as usize), 1.0 / (settings.x * texel)),
            pieces: (first..first + count).map(piece).collect(),
            repeats_per_metre: settings.x,
            color: Vec3::new(color.x, color.y, color.z),
            is_triplanar: settings.w > 0.5,
        }
    };
    Palette {
        layers: std::array::from_fn(layer),
        cliff_layer: uniform("cliff_layer").try_to::<i64>().ok().and_then(|it| it.try_into().ok()),
        variation: uniform("variation").try_to().unwrap_or(1.0),
        color_map_tint,
    }
}

/// The level of a square RGBA image that is nearest to `pixels` wide.
fn mipmap(image: Option<Gd<Image>>, pixels: f32) -> Texture {
    let Some(image) = image else { return Texture::new(&[]) };
    let level =
        ((image.get_width() as f32 / pixels).log2().round() as i32).clamp(0, image.get_mipmap_count());
    let (start, side) =
        (image.get_mipmap_offset(level) as usize, (image.get_width() >> level).max(1) as usize);
    Texture::new(&image.get_data().as_slice()[start..][..4 * side * side])
}
