//! Heights from images and grids.

use godot::classes::image::Format as Pixels;
use godot::classes::{FileAccess, Image};
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::import::Cliffs;
use highground_formats::images::{Audience, Encoding, Heightmap, Inspection, RangeFile, Settings};

use super::sources::{BYTE_ORDERS, RAW_FORMATS, automatic, constant, tile_grid};
use super::{Imported, TerrainImporter};
use crate::data::TileTerrainData;
use crate::exporter::remember_range;
use crate::files;
use crate::job::{Task, code};
use crate::report::Outcome;

#[godot_api(secondary)]
impl TerrainImporter {
    /// Stretches a heightmap over `area` of `data`, in samples, or over all of it. The new heights fade in over `falloff` metres inside the area's edge. The map's cliff levels stay, unless `cliff_levels` is on.
    #[func(gd_self)]
    fn import_heights(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
        #[opt(default = 0.0)] falloff: f64,
    ) -> Code {
        code(Self::lay(&this, "import_heights", data, area, |laying| {
            let heightmap = open(&this, &path.to_string(), laying.audience)?;
            Ok(heightmap.lay(laying.map, &laying.target, falloff)?)
        }))
    }

    /// Describes a heightmap as the settings would read it, without making a map. The keys are `format`, `size` (pixels), `channels`, `white` (the highest value if values run from 0 to 1, or else 0), `encoding`, `raw_format`, `byte_order`, `file_cell_size` (a `Vector2`, zero if it states none), `lowest` and `highest` (metres), `voids` (a count), `map_size`, `cell_size`, and `preview`, a shaded `Image` of at most `preview_size` a side. If the file cannot be read the result is empty, and the reason is kept but not logged.
    #[func(gd_self)]
    fn inspect(this: Gd<Self>, path: GString, #[opt(default = 256)] preview_size: i64) -> VarDictionary {
        let job = this.bind().job.clone();
        let inspection = job.run_unlogged(this.clone().upcast(), |task| {
            task.heard(|audience| Ok(open(&this, &path.to_string(), audience)?.inspect(preview_size)?))
        });
        inspection.map(describe).unwrap_or_default()
    }
}

impl TerrainImporter {
    pub(super) fn heightmap_settings(&self) -> Outcome<Settings> {
        let cliffs = if self.keep_remainder { Cliffs::WithRemainder } else { Cliffs::Flat };
        Ok(Settings {
            encoding: automatic("encoding", self.encoding, &Encoding::ALL)?,
            cell_size: self.cell_size,
            use_file_cell_size: self.use_file_cell_size,
            height_scale: self.height_scale,
            height_offset: self.height_offset,
            voids_as_holes: self.voids_as_holes,
            detect_voids: self.detect_voids,
            void_value: Some(self.void_value).filter(|value| !value.is_nan()),
            size: self.size.to_array(),
            flips: self.flips(),
            smooth_terraces: self.smooth_terraces,
            cliffs: self.cliff_levels.then_some(cliffs),
            level_height: Some(self.level_height).filter(|&metres| metres != 0.0),
        })
    }
}

pub fn import(importer: &Gd<TerrainImporter>, path: &str, task: &Task) -> Outcome<Imported> {
    task.heard(|audience| {
        let heightmap = open(importer, path, audience)?;
        let mut data = TileTerrainData::holding(heightmap.new_map()?);
        heightmap.exact_range().into_iter().for_each(|range| remember_range(&mut data, range));
        Ok(Imported { data, palette: None })
    })
}

fn open<'a>(importer: &Gd<TerrainImporter>, path: &str, audience: Audience<'a>) -> Outcome<Heightmap<'a>> {
    let (settings, file, use_range_file) = {
        let importer = importer.bind();
        (importer.heightmap_settings()?, importer.image_file(path)?, importer.use_range_file)
    };
    let range_file = if use_range_file { shared_range_file(path)? } else { None };
    Ok(Heightmap::open(file, settings, range_file, audience)?)
}

/// That of a file, or the one that all the tiles of a grid agree on.
fn shared_range_file(path: &str) -> Outcome<Option<RangeFile>> {
    let Some(grid) = tile_grid(path)? else { return range_file(path) };
    let ranges = grid.paths().map(|tile| range_file(tile)).collect::<Outcome<Vec<_>>>()?;
    let range = |file: &Option<RangeFile>| file.as_ref().map(|it| it.range);
    if ranges.iter().any(|it| range(it) != range(&ranges[0])) {
        let cause = "its tiles' range files differ; export them with one `height_scale` and `height_offset`, or \
                     turn off `use_range_file`";
        return Err(files::problem(path, cause));
    }
    Ok(ranges.into_iter().next().flatten())
}

fn range_file(heightmap: &str) -> Outcome<Option<RangeFile>> {
    let path = RangeFile::path_beside(heightmap);
    FileAccess::file_exists(&path).then(|| Ok(RangeFile::read(files::open(&path)?, &path)?)).transpose()
}

fn describe(found: Inspection) -> VarDictionary {
    let (header, [width, height]) = (&found.header, found.preview_size.map(|side| side as i32));
    let preview = Image::create_from_data(width, height, false, Pixels::RGBA8, &found.preview.into());
    let file_cell_size = header.cell_size.unwrap_or_default().map(|metres| metres as f32);
    vdict! {
        "format" => header.format.name(),
        "size" => Vector2i::new(header.width as i32, header.height as i32),
        "channels" => header.channels as i64,
        "white" => found.white.unwrap_or_default() as i64,
        "encoding" => constant(Some(found.encoding), &Encoding::ALL),
        "raw_format" => constant(header.raw.map(|raw| raw.0), &RAW_FORMATS),
        "byte_order" => constant(header.raw.map(|raw| raw.1), &BYTE_ORDERS),
        "file_cell_size" => Vector2::from_array(file_cell_size),
        "lowest" => found.heights[0],
        "highest" => found.heights[1],
        "voids" => found.voids as i64,
        "map_size" => Vector2i::from_array(found.layout.size().to_array()),
        "cell_size" => found.layout.cell_size(),
        "preview" => &preview.to_variant(),
    }
}
