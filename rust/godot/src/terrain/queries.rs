//! Queries in global coordinates. They see an edit at once.

use godot::prelude::*;
use highground_core::map::SightBlockers;
use highground_core::query::{self, Slopes};

use super::TileTerrain;
use crate::ground::Ground;
use crate::report::{Outcome, Refusal, attempt};

#[godot_api(secondary)]
impl TileTerrain {
    /// Returns the normal that the ground under `at` is lit with, which turns without jumps, or `Vector3.ZERO` off the map or in a hole.
    #[func]
    fn get_smooth_normal(&self, at: Vector3) -> Vector3 {
        self.ask("TileTerrain.get_smooth_normal", |ground| ground.smooth_normal(at)).unwrap_or_default()
    }

    /// Returns the palette layer that shows most under `at`, or -1 off the map or in a hole.
    #[func]
    fn get_layer(&self, at: Vector3) -> i64 {
        self.ask("TileTerrain.get_layer", |ground| ground.layer(at)).unwrap_or(-1)
    }

    /// Returns how much of each of the 16 layers shows under `at`, summing to 1, or an empty array off the map or in a hole.
    #[func]
    fn get_layer_weights(&self, at: Vector3) -> PackedFloat32Array {
        self.ask("TileTerrain.get_layer_weights", |ground| ground.layer_weights(at)).unwrap_or_default()
    }

    /// Returns `true` if `set_sight_blocker` has been called on the sample nearest to `at`. For props, see `get_prop_blocking`.
    #[func]
    fn is_sight_blocker(&self, at: Vector3) -> bool {
        let sample = |ground: &Ground| Ok(query::sample(ground.map, ground.under(at)?));
        let blocks =
            |ground: &Ground| Ok(sample(ground)?.is_some_and(|it| ground.map.get::<SightBlockers>(it) != 0));
        self.ask("TileTerrain.is_sight_blocker", blocks).unwrap_or_default()
    }

    /// Returns the global heights of the lowest and the highest sample, cliff levels included.
    #[func]
    fn get_height_range(&self) -> Vector2 {
        self.ask("TileTerrain.get_height_range", |ground| Ok(ground.height_range()))
            .unwrap_or(Vector2::splat(f32::NAN))
    }

    /// Returns the map's width and depth in metres, along the terrain's own X and Z.
    #[func]
    fn get_extent(&self) -> Vector2 {
        self.ask("TileTerrain.get_extent", |ground| Ok(ground.extent())).unwrap_or_default()
    }
}

impl TileTerrain {
    pub fn walkable_slopes(&self) -> highground_core::Result<Slopes> {
        Slopes::new(0.0, self.max_walkable_slope)
    }

    pub fn with_ground<T>(&self, query: impl FnOnce(&Ground) -> highground_core::Result<T>) -> Outcome<T> {
        let map = self.map.as_ref().ok_or(Refusal::NoData)?.read();
        Ok(query(&Ground { map: &self.overlay.view(&map), frame: self.frame() })?)
    }

    pub(super) fn ask<T>(
        &self,
        method: &str,
        query: impl FnOnce(&Ground) -> highground_core::Result<T>,
    ) -> Option<T> {
        attempt(method, || self.with_ground(query))
    }
}
