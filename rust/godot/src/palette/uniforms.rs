//! A palette as the uniforms of `terrain.gdshaderinc`.

use godot::prelude::*;
use highground_core::map::LAYER_COUNT;

use super::arrays::Arrays;
use crate::layer::TileTerrainLayer;

pub type Uniforms = Vec<(&'static str, Variant)>;

pub const UNIFORM_NAMES: [&str; 9] = [
    "highground_albedo",
    "highground_normals",
    "highground_layer_settings",
    "highground_layer_colors",
    "highground_cliff_layer",
    "highground_pieces",
    "highground_layer_pieces",
    "highground_far_tint",
    "highground_layer_speculars",
];

/// What a layer that is missing, or has nothing to show, is drawn in.
pub const MISSING: Color = Color::from_rgb(0.5, 0.5, 0.5);

pub fn of(
    layers: &[Option<Gd<TileTerrainLayer>>],
    arrays: &Arrays,
    tint: Color,
    cliff_layer: i64,
) -> Uniforms {
    let describe = |index: usize| {
        let slice = arrays.slice(index);
        let (settings, color) = match layers.get(index).and_then(Option::as_ref).map(Gd::bind) {
            None => (Vector4::new(1.0, 1.0, 0.0, 0.0), MISSING),
            Some(layer) => {
                let normal_strength = if slice.has_normals { layer.normal_strength } else { 0.0 };
                // At 0 the shader would not read the slice, which holds the specular map too.
                let normal_strength = normal_strength.max(if slice.has_specular { 1e-6 } else { 0.0 });
                let settings = Vector4::new(
                    1.0 / layer.tiling,
                    layer.roughness,
                    normal_strength,
                    layer.triplanar.into(),
                );
                let is_missing = !slice.has_albedo
                    && arrays.sheets.slices(index).is_empty()
                    && layer.albedo_color == Color::WHITE;
                (settings, if is_missing { MISSING } else { layer.albedo_color })
            }
        };
        let color = color * tint;
        (settings, Vector4::new(color.r, color.g, color.b, slice.index as f32))
    };
    let (settings, colors): (Vec<_>, Vec<_>) = (0..LAYER_COUNT).map(describe).unzip();
    let pieces = (0..LAYER_COUNT).map(|layer| arrays.sheets.slices(layer));
    let pieces = pieces.map(|slices| Vector2::new(slices.start as f32, slices.len() as f32));
    let specular =
        |index: usize| layers.get(index).and_then(Option::as_ref).map_or(0.5, |it| it.bind().specular);
    let values = [
        arrays.albedo.to_variant(),
        arrays.normals.to_variant(),
        PackedVector4Array::from(settings).to_variant(),
        PackedVector4Array::from(colors).to_variant(),
        cliff_layer.to_variant(),
        arrays.sheets.pieces.to_variant(),
        pieces.collect::<PackedVector2Array>().to_variant(),
        Vector3::new(tint.r, tint.g, tint.b).to_variant(),
        (0..LAYER_COUNT).map(specular).collect::<PackedFloat32Array>().to_variant(),
    ];
    UNIFORM_NAMES.into_iter().zip(values).collect()
}
