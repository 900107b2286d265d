//! Terrains exported from Unity.

use std::io::Read;

use godot::classes::DirAccess;
use godot::prelude::*;
use highground_core::map::{LAYER_COUNT, Layer};
use highground_formats::images::Audience;
use highground_formats::texture_sets::TextureSet;
use highground_formats::unity::{self, Export, Terrain};

use super::folder::Folder;
use super::textures::Packer;
use super::{Imported, TerrainImporter};
use crate::data::TileTerrainData;
use crate::files;
use crate::report::Outcome;

#[godot_api(secondary)]
impl TerrainImporter {
    /// Returns the map of a terrain that was exported from Unity, or `null`; `get_palette` then has its layers. `path` is its raw heightmap, or the folder with that, its splat maps and its textures. Set `unity_size` first.
    #[func(gd_self)]
    fn import_unity(this: Gd<Self>, path: GString) -> Option<Gd<TileTerrainData>> {
        let outcome = Self::run(&this, "import_unity", |task| task.heard(|it| import(&this, &path, it)));
        let (imported, layers) = outcome.ok().unzip();
        let number = |layer: &Option<Layer>| layer.map_or(-1, |layer| layer.index() as i32);
        this.bind().found().splat_layers = layers.iter().flatten().map(number).collect();
        this.bind().found().palette = imported.as_ref().and_then(|it| it.palette.clone());
        imported.map(|it| it.data)
    }
}

fn import(
    importer: &Gd<TerrainImporter>,
    path: &GString,
    audience: Audience,
) -> Outcome<(Imported, Vec<Option<Layer>>)> {
    let is_folder = !path.is_empty() && DirAccess::dir_exists_absolute(path);
    if !is_folder {
        files::open(&path.to_string())?;
    }
    let place = if is_folder { path.clone() } else { path.get_base_dir() };
    let folder = Folder::list(&if place.is_empty() { "res://".into() } else { place.to_string() })?;
    let mut packer = Packer::new(importer, &folder, audience)?;
    let read = |file: &str| {
        let mut bytes = Vec::new();
        let read = files::open(&folder.path_of(file))
            .map(|file| file.take(unity::MAX_BYTES).read_to_end(&mut bytes));
        if matches!(read, Ok(Ok(_))) { bytes } else { Vec::new() }
    };
    let export = Export { name: &folder.name(), files: &folder.files, images: &folder.images(), read: &read };
    let blame = |error: unity::Error| files::problem(&folder.path_of(&error.path), error.cause);
    let heightmap =
        if is_folder { export.heightmap().map_err(blame)?.clone() } else { path.get_file().to_string() };

    let order: Vec<String> = importer.bind().unity_layers.as_slice().iter().map(GString::to_string).collect();
    let unity::Layers { sets, notes } = export.layers(&heightmap, &order).map_err(blame)?;
    let terrain = {
        let importer = importer.bind();
        let splat_maps = export.splat_maps(&heightmap).map_err(blame)?.into_iter();
        Terrain {
            heights: importer.image_file(&folder.path_of(&heightmap))?,
            splat_maps: splat_maps
                .map(|file| importer.image_file(&folder.path_of(file)))
                .collect::<Outcome<_>>()?,
            settings: importer.heightmap_settings()?,
            size: Some(importer.unity_size)
                .filter(|&it| it != Vector3::ZERO)
                .map(|it| it.to_array().map(f64::from)),
            max_layers: importer.max_layers,
        }
    };
    let most = terrain.max_layers.clamp(1, LAYER_COUNT as i64) as usize;
    let (map, channels) = terrain.read(audience.part(0.0, 0.5))?;
    notes.into_iter().for_each(audience.note);

    let sets = unity::kept_sets(sets, &map, &channels, most, audience.note);
    let layer = |(index, set): (usize, &TextureSet)| {
        packer.layer(set, audience.progress.part(0.5, 1.0).nth(index, sets.len()))
    };
    let layers = sets.iter().enumerate().map(layer).collect::<Outcome<Vec<_>>>()?;
    let palette = (!layers.is_empty()).then(|| packer.palette(layers));
    Ok((Imported { data: TileTerrainData::holding(map), palette }, channels))
}
