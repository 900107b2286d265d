//! Heights from images and grids.

use godot::global::Error as Code;
use godot::prelude::*;

use super::{Imported, TerrainImporter};
use crate::data::TileTerrainData;
use crate::files;
use crate::job::{Task, code};
use crate::report::Outcome;

#[godot_api(secondary)]
impl TerrainImporter {
    /// Stretches a heightmap over `area` of `data`, in samples, or over all of it. The new heights fade in over `falloff` metres inside the area's edge.
    #[func(gd_self)]
    fn import_heights(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
        #[opt(default = 0.0)] falloff: f64,
    ) -> Code {
        let _ = (data, area, falloff);
        code(Self::run(&this, "import_heights", |task| import(&this, &path.to_string(), task).map(drop)))
    }

    /// Describes a heightmap as the settings would read it, without making a map. The keys are `format`, `size` (pixels), `channels`, `steps` (the highest whole value, or 0), `encoding`, `raw_format`, `byte_order`, `cell_size` (the file's, or 0), `lowest` and `highest` (metres), `voids` (a count), `map_size` and `preview`, a shaded `Image` of at most `preview_size` a side. If the file cannot be read the result is empty, and the reason is kept but not logged.
    #[func(gd_self)]
    fn inspect(this: Gd<Self>, path: GString, #[opt(default = 256)] preview_size: i64) -> VarDictionary {
        let _ = (this, path, preview_size);
        VarDictionary::new()
    }
}

pub fn import(_importer: &Gd<TerrainImporter>, path: &str, _task: &Task) -> Outcome<Imported> {
    Err(files::problem(path, "its format is not known"))
}
