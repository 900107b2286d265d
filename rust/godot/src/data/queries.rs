//! The terrain's queries in local metres.

use godot::prelude::*;
use highground_core::grid::Frame;
use highground_core::query::{self, HoleRule};

use super::TileTerrainData;
use crate::convert;
use crate::ground::Ground;
use crate::report::attempt;

#[godot_api(secondary)]
impl TileTerrainData {
    /// Returns what `TileTerrain.get_height` does, in local metres.
    #[func]
    fn get_height(&self, at: Vector3) -> f32 {
        self.ask("TileTerrainData.get_height", |ground| ground.height(at)).unwrap_or(f32::NAN)
    }

    /// Returns what `TileTerrain.get_heights` does, in local metres.
    #[func]
    fn get_heights(&self, points: PackedVector3Array) -> PackedFloat32Array {
        let mut heights = PackedArray::new();
        self.ask("TileTerrainData.get_heights", |ground| ground.heights(&points, &mut heights));
        heights
    }

    /// Returns what `TileTerrain.get_normal` does, in local metres.
    #[func]
    fn get_normal(&self, at: Vector3) -> Vector3 {
        self.ask("TileTerrainData.get_normal", |ground| ground.normal(at)).unwrap_or_default()
    }

    /// Returns what `TileTerrain.get_smooth_normal` does, in local metres.
    #[func]
    fn get_smooth_normal(&self, at: Vector3) -> Vector3 {
        self.ask("TileTerrainData.get_smooth_normal", |ground| ground.smooth_normal(at)).unwrap_or_default()
    }

    /// Returns what `TileTerrain.get_layer` does, in local metres.
    #[func]
    fn get_layer(&self, at: Vector3) -> i64 {
        self.ask("TileTerrainData.get_layer", |ground| ground.layer(at)).unwrap_or(-1)
    }

    /// Returns what `TileTerrain.get_layer_weights` does, in local metres.
    #[func]
    fn get_layer_weights(&self, at: Vector3) -> PackedFloat32Array {
        self.ask("TileTerrainData.get_layer_weights", |ground| ground.layer_weights(at)).unwrap_or_default()
    }

    /// Returns what `TileTerrain.get_color` does, in local metres.
    #[func]
    fn get_color(&self, at: Vector3) -> Color {
        let color =
            self.ask("TileTerrainData.get_color", |ground| Ok(query::color(ground.map, ground.under(at)?)));
        convert::to_color(color.flatten().unwrap_or_default())
    }

    /// Returns what `TileTerrain.get_cliff_level` does, in local metres.
    #[func]
    fn get_cliff_level(&self, at: Vector3) -> i64 {
        self.ask("TileTerrainData.get_cliff_level", |ground| ground.cliff_level(at)).unwrap_or_default()
    }

    /// Returns what `TileTerrain.get_water_height` does, in local metres.
    #[func]
    fn get_water_height(&self, at: Vector3) -> f32 {
        self.ask("TileTerrainData.get_water_height", |ground| ground.water_height(at)).unwrap_or(f32::NAN)
    }

    /// Returns what `TileTerrain.get_water_depth` does, in local metres.
    #[func]
    fn get_water_depth(&self, at: Vector3) -> f32 {
        self.ask("TileTerrainData.get_water_depth", |ground| ground.water_depth(at)).unwrap_or_default()
    }

    /// Returns what `TileTerrain.raycast` does, in local metres.
    #[func]
    fn raycast(
        &self,
        from: Vector3,
        direction: Vector3,
        #[opt(default = f64::INFINITY)] max_distance: f64,
    ) -> VarDictionary {
        self.ask("TileTerrainData.raycast", |ground| {
            ground.raycast(from, direction, max_distance, HoleRule::Open)
        })
        .unwrap_or_default()
    }

    /// Returns what `TileTerrain.get_height_range` does, in local metres.
    #[func]
    fn get_height_range(&self) -> Vector2 {
        self.ask("TileTerrainData.get_height_range", |ground| Ok(ground.height_range()))
            .unwrap_or(Vector2::splat(f32::NAN))
    }

    /// Returns what `TileTerrain.get_extent` does, in local metres.
    #[func]
    fn get_extent(&self) -> Vector2 {
        self.ask("TileTerrainData.get_extent", |ground| Ok(ground.extent())).unwrap_or_default()
    }

    /// Returns what `TileTerrain.get_faces` does, in local metres.
    #[func]
    fn get_faces(&self) -> PackedVector3Array {
        self.ask("TileTerrainData.get_faces", |ground| ground.faces()).unwrap_or_default()
    }
}

impl TileTerrainData {
    fn ask<T>(&self, method: &str, query: impl FnOnce(&Ground) -> highground_core::Result<T>) -> Option<T> {
        attempt(method, || Ok(query(&Ground { map: &self.map.read(), frame: Frame::IDENTITY })?))
    }
}
