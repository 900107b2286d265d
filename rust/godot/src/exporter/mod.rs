mod heights;

use godot::global::Error as Code;
use godot::prelude::*;
pub use heights::remember_range;
use highground_core::export::Subject;
use highground_core::map::Layer;
use highground_formats::images::{Audience, Export};

use crate::data::TileTerrainData;
use crate::job::{Job, code};
use crate::palette::TileTerrainPalette;
use crate::report::{Outcome, required};
use crate::{baker, files};
use highground_core::error::within;

/// Writes a map's heights, holes, masks, colour and normals as images, or all of it as a map file.
///
/// A path's extension chooses the format, and the top row is north. A call that fails leaves the old file whole, logs one error, and keeps it for `get_error_message`. Any call may run on a `Thread`, one at a time, and writes the map as it was when the call started.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct TerrainExporter {
    base: Base<RefCounted>,
    job: Job,

    /// Adds cliff levels and ramps to the heights. Otherwise they are the sculpted ones alone.
    #[var]
    #[init(val = true)]
    include_cliffs: bool,
    /// Metres from the value 0 to the value 1, which is white. With 0, floats are metres, and 16-bit files get the range that the map was imported with if it still fits, or else its lowest to its highest point.
    #[var]
    height_scale: f64,
    /// The height of the value 0, when `height_scale` is set.
    #[var]
    height_offset: f64,
    /// Writes the range and the cell size to a `.range` file beside the heights, which `TerrainImporter` reads.
    #[var]
    #[init(val = true)]
    write_range_file: bool,
    /// In files of floats, writes NaN for a sample that has only holes round it.
    #[var]
    holes_as_voids: bool,
    /// Gives a hole mask a pixel for each sample, black where it has only holes round it. Otherwise there is one for each cell, which loses nothing.
    #[var]
    holes_by_sample: bool,
    /// Has masks and splat maps hold what shows, ground tiles and all. Otherwise they hold the soft paint alone.
    #[var]
    include_tiles: bool,
    /// Has normal maps hold the ground's slopes too. Otherwise they hold only what the map's normal map adds.
    #[var]
    #[init(val = true)]
    include_slopes: bool,
    /// Has green point down in normal maps, as for DirectX.
    #[var]
    directx_normals: bool,
    /// For `export_albedo`, as `TileTerrain.color_map_tint`.
    #[var]
    color_map_tint: f32,
}

#[godot_api]
impl TerrainExporter {
    /// Emitted on the main thread as a call gets on, with `ratio` rising to 1.
    #[signal]
    fn progressed(ratio: f32);

    /// Writes a pixel for each sample: floats in `.exr` or `.r32`, 16 bits in `.png`, `.raw`, `.r16`, `.psd` or `.dds`, or 8 bits in `.tga` or `.jpg`. Raw files have the low byte first.
    #[func(gd_self)]
    fn export_heights(this: Gd<Self>, path: GString, data: Option<Gd<TileTerrainData>>) -> Code {
        Self::run(&this, "export_heights", |audience| {
            heights::export(&this, &path.to_string(), &required("data", data)?, audience)
        })
    }

    /// Writes a mask that is black over holes. This and the other images may be `.png`, `.tga`, `.jpg`, `.dds` or `.psd`.
    #[func(gd_self)]
    fn export_holes(this: Gd<Self>, path: GString, data: Option<Gd<TileTerrainData>>) -> Code {
        Self::export_image(&this, "export_holes", &path, data, |it| {
            Ok(Subject::Holes { by_sample: it.holes_by_sample })
        })
    }

    /// Writes the weight of `layer` as grey, a pixel for each paint texel.
    #[func(gd_self)]
    fn export_mask(this: Gd<Self>, path: GString, data: Option<Gd<TileTerrainData>>, layer: i64) -> Code {
        Self::export_image(&this, "export_mask", &path, data, |it| {
            Ok(Subject::Weights { layers: vec![Layer::new(layer)?], with_tiles: it.include_tiles })
        })
    }

    /// Writes the weights of four layers, from `first_layer` on, as red, green, blue and alpha.
    #[func(gd_self)]
    fn export_splat_map(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = 0)] first_layer: i64,
    ) -> Code {
        Self::export_image(&this, "export_splat_map", &path, data, |it| {
            Ok(Subject::Weights {
                layers: Layer::four_from(first_layer)?.into(),
                with_tiles: it.include_tiles,
            })
        })
    }

    /// Writes the colour map.
    #[func(gd_self)]
    fn export_colors(this: Gd<Self>, path: GString, data: Option<Gd<TileTerrainData>>) -> Code {
        Self::export_image(&this, "export_colors", &path, data, |_| Ok(Subject::Colors { with_alpha: true }))
    }

    /// Writes the ground as `palette` colours it, seen from above with no light, props or water, at `pixels_per_cell`. `null` is the default palette. The picture may be 16384 pixels a side.
    #[func(gd_self)]
    fn export_albedo(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        palette: Option<Gd<TileTerrainPalette>>,
        #[opt(default = 4)] pixels_per_cell: i64,
    ) -> Code {
        Self::export_image(&this, "export_albedo", &path, data.clone(), |it| {
            let layout = *TileTerrainData::readable_map(&required("data", data)?)?.layout();
            let tint = within("color_map_tint", it.color_map_tint, 0.0..=1.0)?;
            Ok(Subject::albedo(&layout, pixels_per_cell, |texel| {
                baker::palette::read(&baker::palette::material(palette), &layout, tint, texel)
            })?)
        })
    }

    /// Writes the normals that light the ground: its slopes, with the normal map if it has one.
    #[func(gd_self)]
    fn export_normals(this: Gd<Self>, path: GString, data: Option<Gd<TileTerrainData>>) -> Code {
        Self::export_image(&this, "export_normals", &path, data, |it| {
            Ok(Subject::Normals { with_slopes: it.include_slopes, directx: it.directx_normals })
        })
    }

    /// Does what `TileTerrainData.save_file` does, with progress and cancel. If `path` is a large `.terrain` file that holds an earlier state of the map, only what has changed is written.
    #[func(gd_self)]
    fn export_map(this: Gd<Self>, path: GString, data: Option<Gd<TileTerrainData>>) -> Code {
        Self::run(&this, "export_map", |audience| {
            let to_save = required("data", data)?.bind().to_save()?;
            to_save.write(&path.to_string(), audience.progress)
        })
    }

    /// Returns why the last call failed, or an empty string.
    #[func]
    fn get_error_message(&self) -> GString {
        self.job.error()
    }

    /// Returns sentences on what the last call chose or could not keep.
    #[func]
    fn get_report(&self) -> PackedStringArray {
        self.job.notes()
    }

    /// Returns how far the current call has got, from 0 to 1.
    #[func]
    fn get_progress(&self) -> f32 {
        self.job.progress()
    }

    /// Stops the call that is under way, if any. It leaves the old file, logs nothing, and returns `ERR_SKIP`.
    #[func]
    fn cancel(&self) {
        self.job.cancel();
    }
}

impl TerrainExporter {
    fn run(this: &Gd<Self>, method: &str, body: impl FnOnce(Audience) -> Outcome<()>) -> Code {
        let job = this.bind().job.clone();
        code(job.run(this.clone().upcast(), &format!("TerrainExporter.{method}"), |task| task.heard(body)))
    }

    fn export_image(
        this: &Gd<Self>,
        method: &str,
        path: &GString,
        data: Option<Gd<TileTerrainData>>,
        subject: impl FnOnce(&Self) -> Outcome<Subject>,
    ) -> Code {
        Self::run(this, method, |audience| {
            let (path, subject) = (path.to_string(), subject(&this.bind())?);
            let map = TileTerrainData::readable_map(&required("data", data)?)?;
            write(&path, &Export::image(&map, &path, subject, audience)?)
        })
    }
}

fn write(path: &str, export: &Export) -> Outcome<()> {
    files::write_atomically(path, |file| export.write(file))
}
