//! Images that go into a map that exists. Each is stretched over `area`, in samples, or over the whole map.

use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::import::Target;
use highground_core::map::Layer;
use highground_formats::images::{Audience, Laying};

use super::TerrainImporter;
use crate::convert;
use crate::data::TileTerrainData;
use crate::job::code;
use crate::report::{Outcome, required};

#[godot_api(secondary)]
impl TerrainImporter {
    /// Replaces the holes in `area` of `data`, in samples, or in all of it. A black pixel opens the cells that touch it.
    #[func(gd_self)]
    fn import_holes(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
    ) -> Code {
        code(Self::lay(&this, "import_holes", data, area, |laying| {
            let file = this.bind().image_file(&path.to_string())?;
            Ok(laying.holes(&file)?)
        }))
    }

    /// Sets the soft paint of `layer` from a grey image: white is all of it. Other layers give way only where there is no room.
    #[func(gd_self)]
    fn import_mask(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        layer: i64,
        #[opt(default = Rect2i::default())] area: Rect2i,
    ) -> Code {
        code(Self::lay(&this, "import_mask", data, area, |laying| {
            let file = this.bind().image_file(&path.to_string())?;
            Ok(laying.mask(&file, Layer::new(layer)?)?)
        }))
    }

    /// Replaces the soft paint. The first image's red, green, blue and alpha are layers 0 to 3, the next one's 4 to 7, and so on. If more are in use than `max_layers`, those that cover most are kept: see `get_splat_layers`.
    #[func(gd_self)]
    fn import_splat_maps(
        this: Gd<Self>,
        paths: PackedStringArray,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
    ) -> Code {
        let layers = Self::lay(&this, "import_splat_maps", data, area, |laying| {
            let file = |path: &GString| this.bind().image_file(&path.to_string());
            let files = paths.as_slice().iter().map(file).collect::<Outcome<Vec<_>>>()?;
            let max_layers = this.bind().max_layers;
            Ok(laying.splats(&files, max_layers)?)
        });
        let number = |layer: &Option<Layer>| layer.map_or(-1, |layer| layer.index() as i32);
        this.bind().found().splat_layers = layers.iter().flatten().map(number).collect();
        code(layers.map(drop))
    }

    /// Returns the layer that each channel of the last splat maps became, four to an image, or -1 for one that was left out.
    #[func]
    fn get_splat_layers(&self) -> PackedInt32Array {
        self.found().splat_layers.clone()
    }

    /// Replaces the colour map under the layers.
    #[func(gd_self)]
    fn import_colors(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
    ) -> Code {
        code(Self::lay(&this, "import_colors", data, area, |laying| {
            let file = this.bind().image_file(&path.to_string())?;
            Ok(laying.colors(&file)?)
        }))
    }

    /// Replaces the normal map under the layers. Green points north, unless `directx_normals` is on.
    #[func(gd_self)]
    fn import_normals(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
    ) -> Code {
        code(Self::lay(&this, "import_normals", data, area, |laying| {
            let file = this.bind().image_file(&path.to_string())?;
            let directx = this.bind().directx_normals;
            Ok(laying.normals(&file, directx)?)
        }))
    }
}

impl TerrainImporter {
    /// Runs a method that changes a map, all or nothing.
    pub(super) fn lay<T>(
        this: &Gd<Self>,
        method: &str,
        data: Option<Gd<TileTerrainData>>,
        area: Rect2i,
        body: impl FnOnce(Laying) -> Outcome<T>,
    ) -> Result<T, Code> {
        Self::run(this, method, |task| {
            let (flips, area) =
                (this.bind().flips(), (area != Rect2i::default()).then(|| convert::area(area)));
            task.heard(|audience| {
                TileTerrainData::edit_aside(&required("data", data)?, audience.progress, |map, progress| {
                    let target = Target::new(map.layout(), area, flips)?;
                    body(Laying { map, target, audience: Audience { progress, ..audience } })
                })
            })
        })
    }
}
