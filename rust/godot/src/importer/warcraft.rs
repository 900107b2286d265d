//! Warcraft III terrain.

use std::io::Read;

use godot::prelude::*;
use highground_core::Error;
use highground_formats::w3e;

use super::{Imported, TerrainImporter};
use crate::data::TileTerrainData;
use crate::files;
use crate::job::Task;
use crate::layer::TileTerrainLayer;
use crate::palette::TileTerrainPalette;
use crate::report::Outcome;

pub fn import(importer: &Gd<TerrainImporter>, path: &str, task: &Task) -> Outcome<Imported> {
    let cell_size = importer.bind().cell_size as f32;
    let mut bytes = Vec::new();
    let read = files::open(path)?.take(w3e::MAX_BYTES).read_to_end(&mut bytes);
    read.map_err(|error| files::problem(path, format_args!("it cannot be read: {error}")))?;
    let file = w3e::File::parse(&bytes).map_err(|error| files::problem(path, error))?;
    let converted = file.convert(cell_size)?;
    if !task.reach(0.9) {
        return Err(Error::Cancelled.into());
    }
    converted.palette.report().into_iter().for_each(|report| task.note(report));
    Ok(Imported { data: TileTerrainData::holding(converted.map), palette: Some(palette(&converted.palette)) })
}

pub fn refuse_archive(path: &str) -> Outcome<Imported> {
    files::open(path)?;
    Err(files::problem(path, w3e::Error::Archive))
}

/// The layers are tinted copies of the default palette's, and share their textures.
fn palette(plan: &w3e::Palette) -> Gd<TileTerrainPalette> {
    let defaults: Array<Option<Gd<TileTerrainLayer>>> = TileTerrainPalette::load_default().get("layers").to();
    let layer = |ground: &w3e::Ground| {
        let default = defaults.get(ground.finish as usize).flatten();
        let mut layer = default.map_or_else(TileTerrainLayer::new_gd, |it| it.duplicate_resource());
        let [red, green, blue] = ground.tint;
        layer.bind_mut().albedo_color = Color::from_rgb(red, green, blue);
        layer.set_name(&ground.name);
        Some(layer)
    };
    let mut palette = TileTerrainPalette::new_gd();
    palette.set("layers", &plan.layers.iter().map(layer).collect::<Array<_>>().to_variant());
    palette.set("cliff_layer", &plan.cliff_layer.map_or(-1, |layer| layer as i64).to_variant());
    palette
}
