//! The colour map.

use godot::prelude::*;
use highground_core::{edit, query};

use super::TileTerrain;
use crate::convert;
use crate::region::TerrainRegion;

#[godot_api(secondary)]
impl TileTerrain {
    /// Lays a coat of `color` on the colour map, whose opacity is `strength` times the colour's alpha. It shows where no layer is painted, and elsewhere as far as `color_map_tint` says.
    #[func(gd_self)]
    fn paint_color(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        color: Color,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        Self::edit(&this, "TileTerrain.paint_color", region, falloff, |map, selection, _| {
            edit::paint_color(map, selection, Some(convert::rgba("color", color)?), strength)
        });
    }

    /// Takes away `strength`, from 0 to 1, of the colour map.
    #[func(gd_self)]
    fn erase_color(
        this: Gd<Self>,
        region: Option<Gd<TerrainRegion>>,
        #[opt(default = 1.0)] strength: f64,
        #[opt(default = 0.0)] falloff: f64,
    ) {
        Self::edit(&this, "TileTerrain.erase_color", region, falloff, |map, selection, _| {
            edit::paint_color(map, selection, None, strength)
        });
    }

    /// Returns the colour map under `at`, whatever lies over it, with its coverage as alpha. That is `Color(0, 0, 0, 0)` where it has none, off the map and in a hole.
    #[func]
    fn get_color(&self, at: Vector3) -> Color {
        let color =
            self.ask("TileTerrain.get_color", |ground| Ok(query::color(ground.map, ground.under(at)?)));
        convert::to_color(color.flatten().unwrap_or_default())
    }
}
