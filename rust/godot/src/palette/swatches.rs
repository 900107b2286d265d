//! One colour for each layer, for minimaps.

use glam::Vec3;
use godot::classes::Texture2D;
use godot::prelude::*;
use highground_core::minimap::{Swatches, mean_color};

use super::pixels::unscaled_rgba;
use super::uniforms::MISSING;
use crate::layer::TileTerrainLayer;

/// A texture, and whether it is a tile sheet.
type Source = (Gd<Texture2D>, bool);

/// The textures' mean colours, which are slow to read.
#[derive(Default)]
pub struct Means(Vec<(Source, Option<Vec3>)>);

impl Means {
    pub fn swatches(
        &mut self,
        layers: &[Option<Gd<TileTerrainLayer>>],
        tint: Color,
        cliff_layer: i64,
    ) -> Swatches {
        let earlier = std::mem::take(&mut self.0);
        let mut mean = |source: Source| {
            let known = earlier.iter().chain(&self.0).find(|(known, _)| *known == source).map(|it| it.1);
            let mean = known.unwrap_or_else(|| {
                mean_color(unscaled_rgba(&source.0, true)?.get_data().as_slice(), source.1)
            });
            self.0.push((source, mean));
            mean
        };
        let mut color = |layer: &TileTerrainLayer| {
            let sources = [(layer.tile_sheet.clone(), true), (layer.albedo.clone(), false)];
            let mean = sources.into_iter().find_map(|(texture, is_sheet)| mean((texture?, is_sheet)));
            let plain = (layer.albedo_color != Color::WHITE).then_some(Vec3::ONE);
            Some(mean.or(plain)? * rgb(layer.albedo_color))
        };
        let layers = std::array::from_fn(|index| {
            let layer = layers.get(index).and_then(Option::as_ref);
            layer.and_then(|layer| color(&layer.bind())).unwrap_or(rgb(MISSING)) * rgb(tint)
        });
        Swatches { layers, cliff_layer: cliff_layer.try_into().ok(), color_map_tint: 0.0 }
    }
}

fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r, color.g, color.b)
}
