//! Images that go into a map that exists. Each is stretched over `area`, in samples, or over the whole map.

use godot::global::Error as Code;
use godot::prelude::*;

use super::TerrainImporter;
use crate::data::TileTerrainData;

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
        let _ = (this, path, data, area);
        Code::ERR_UNAVAILABLE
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
        let _ = (this, path, data, layer, area);
        Code::ERR_UNAVAILABLE
    }

    /// Replaces the soft paint. The first image's red, green, blue and alpha are layers 0 to 3, the next one's 4 to 7, and so on. If more are in use than `max_layers`, those that cover most are kept: see `get_splat_layers`.
    #[func(gd_self)]
    fn import_splat_maps(
        this: Gd<Self>,
        paths: PackedStringArray,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
    ) -> Code {
        let _ = (this, paths, data, area);
        Code::ERR_UNAVAILABLE
    }

    /// Returns the layer that each channel of the last splat maps became, four to an image, or -1 for one that was left out.
    #[func]
    fn get_splat_layers(&self) -> PackedInt32Array {
        self.splat_layers.clone()
    }

    /// Replaces the colour map under the layers.
    #[func(gd_self)]
    fn import_colors(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
    ) -> Code {
        let _ = (this, path, data, area);
        Code::ERR_UNAVAILABLE
    }

    /// Replaces the normal map under the layers. Green points north, unless `directx_normals` is on.
    #[func(gd_self)]
    fn import_normals(
        this: Gd<Self>,
        path: GString,
        data: Option<Gd<TileTerrainData>>,
        #[opt(default = Rect2i::default())] area: Rect2i,
    ) -> Code {
        let _ = (this, path, data, area);
        Code::ERR_UNAVAILABLE
    }
}
