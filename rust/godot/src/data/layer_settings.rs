//! The numbers of a palette's layers, kept with a map.

use godot::prelude::*;
use highground_core::map::LAYER_COUNT;
use highground_formats::extras::{Extras, LayerSettings};

use super::{TileTerrainData, announce_edit};
use crate::layer::TileTerrainLayer;
use crate::palette::TileTerrainPalette;
use crate::report::{Outcome, attempt, required};

#[godot_api(secondary)]
impl TileTerrainData {
    /// Keeps a copy of the name, colour, tiling, roughness, normal strength and `triplanar` of each of the palette's layers, which is then saved with the map. Textures are not. `null` drops the copy.
    #[func(gd_self)]
    fn store_layer_settings(mut this: Gd<Self>, palette: Option<Gd<TileTerrainPalette>>) {
        let layers = palette.iter().flat_map(layers_of);
        let settings = layers.map(|layer| layer.as_ref().map(settings_of).unwrap_or_default()).collect();
        this.bind_mut().keep_layer_settings(settings);
        announce_edit(this.upcast());
    }

    /// Returns `true` if the map holds a copy from `store_layer_settings`.
    #[func]
    fn has_layer_settings(&self) -> bool {
        !self.stored_layers.is_empty()
    }

    /// Gives the stored settings to the palette's layers, in order, and adds any layers that it lacks. Their textures stay.
    #[func]
    fn apply_layer_settings(&self, palette: Option<Gd<TileTerrainPalette>>) {
        attempt("TileTerrainData.apply_layer_settings", || {
            apply(&self.layer_settings()?, &mut required("palette", palette)?);
            Ok(())
        });
    }
}

impl TileTerrainData {
    /// Layers with the stored settings and no textures, if there are any.
    pub fn stored_palette(&self) -> Option<Gd<TileTerrainPalette>> {
        let settings = self.layer_settings().ok().filter(|it| !it.is_empty())?;
        let mut palette = TileTerrainPalette::new_gd();
        apply(&settings, &mut palette);
        Some(palette)
    }

    pub(super) fn layer_settings(&self) -> Outcome<Vec<LayerSettings>> {
        Ok(if self.has_layer_settings() {
            Extras::decode(self.stored_layers.as_slice())?.layers
        } else {
            Vec::new()
        })
    }

    pub(super) fn keep_layer_settings(&mut self, layers: Vec<LayerSettings>) {
        let bytes = (!layers.is_empty()).then(|| Extras { layers, ..Extras::default() }.encode());
        self.stored_layers = bytes.unwrap_or_default().into();
    }
}

fn layers_of(palette: &Gd<TileTerrainPalette>) -> Vec<Option<Gd<TileTerrainLayer>>> {
    let layers = palette.get("layers").try_to::<Array<Option<Gd<TileTerrainLayer>>>>().unwrap_or_default();
    layers.iter_shared().take(LAYER_COUNT).collect()
}

fn settings_of(layer: &Gd<TileTerrainLayer>) -> LayerSettings {
    let TileTerrainLayer {
        albedo_color: Color { r, g, b, .. },
        tiling,
        roughness,
        normal_strength,
        triplanar,
        ..
    } = *layer.bind();
    LayerSettings {
        name: layer.get_name().to_string(),
        color: [r, g, b],
        tiling,
        roughness,
        normal_strength,
        triplanar,
    }
}

fn apply(settings: &[LayerSettings], palette: &mut Gd<TileTerrainPalette>) {
    let mut layers = layers_of(palette);
    layers.resize(layers.len().max(settings.len()), None);
    for (layer, settings) in layers.iter_mut().zip(settings) {
        let (layer, [r, g, b]) = (layer.get_or_insert_with(TileTerrainLayer::new_gd), settings.color);
        layer.set_name(&settings.name);
        layer.set("albedo_color", &Color::from_rgb(r, g, b).to_variant());
        layer.set("tiling", &settings.tiling.to_variant());
        layer.set("roughness", &settings.roughness.to_variant());
        layer.set("normal_strength", &settings.normal_strength.to_variant());
        layer.set("triplanar", &settings.triplanar.to_variant());
    }
    palette.set("layers", &Array::from_iter(layers).to_variant());
}
