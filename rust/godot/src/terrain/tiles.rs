//! Ground tiles.

use godot::prelude::*;
use highground_core::map::{Layer, Tiles};
use highground_core::{edit, query};

use super::TileTerrain;
use crate::convert::optional;
use crate::region::TerrainRegion;

#[godot_api(secondary)]
impl TileTerrain {
    /// Lays the palette's `layer` on the samples in `region` as a ground tile, whose edges are found by themselves. It clears the soft paint there, and the tiles of lower layers, which would lie over it; with `keep_over` it goes under them instead.
    #[func(gd_self)]
    fn paint_tile(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        layer: i64,
        #[opt(default = false)] keep_over: bool,
    ) {
        Self::edit(&this, "TileTerrain.paint_tile", region, 0.0, |map, selection, _| {
            edit::paint_tile(map, selection, Layer::new(layer)?, keep_over)
        });
    }

    /// Takes the tiles of `layer`, or at -1 all tiles, off the samples in `region`.
    #[func(gd_self)]
    fn erase_tile(this: Gd<Self>, region: Option<Gd<TerrainRegion>>, #[opt(default = -1)] layer: i64) {
        Self::edit(&this, "TileTerrain.erase_tile", region, 0.0, |map, selection, _| {
            edit::erase_tile(map, selection, optional(layer, Layer::new)?)
        });
    }

    /// Returns the layers of up to three tiles on the sample nearest to `at`, from the top down.
    #[func]
    fn get_tiles(&self, at: Vector3) -> PackedInt32Array {
        let stack = self.ask("TileTerrain.get_tiles", |ground| {
            Ok(query::sample(ground.map, ground.under(at)?).map(|sample| ground.map.get::<Tiles>(sample)))
        });
        stack.flatten().unwrap_or_default().layers().map(|layer| layer.index() as i32).collect()
    }
}
