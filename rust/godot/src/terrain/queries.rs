//! Queries in global coordinates. They see an edit at once.

use godot::prelude::*;
use highground_core::map::SightBlockers;
use highground_core::query::{self, HoleRule, Slopes};

use super::TileTerrain;
use crate::ground::Ground;
use crate::report::{Outcome, Refusal, attempt};

#[godot_api(secondary)]
impl TileTerrain {
    /// Returns the ground's global height under `at`, or `NAN` off the map or in a hole. Exactly on a cliff's wall it is the upper side's.
    #[func]
    fn get_height(&self, at: Vector3) -> f32 {
        self.ask("TileTerrain.get_height", |ground| ground.height(at)).unwrap_or(f32::NAN)
    }

    /// Returns `get_height` for each of `points`, many times faster than asking for them one by one.
    #[func]
    fn get_heights(&self, points: PackedVector3Array) -> PackedFloat32Array {
        let mut heights = PackedArray::new();
        self.ask("TileTerrain.get_heights", |ground| ground.heights(&points, &mut heights));
        heights
    }

    /// Returns the normal of the triangle under `at`, or `Vector3.ZERO` off the map or in a hole.
    #[func]
    fn get_normal(&self, at: Vector3) -> Vector3 {
        self.ask("TileTerrain.get_normal", |ground| ground.normal(at)).unwrap_or_default()
    }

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

    /// Returns the cliff level under `at`, or 0 off the map. Exactly on a wall it is the upper side's.
    #[func]
    fn get_cliff_level(&self, at: Vector3) -> i64 {
        self.ask("TileTerrain.get_cliff_level", |ground| ground.cliff_level(at)).unwrap_or_default()
    }

    /// Returns the `position`, `normal` and `distance` at which a ray first meets the ground or a cliff's wall, or an empty dictionary. It passes through holes and through the ground from below, and needs no physics.
    #[func]
    fn raycast(
        &self,
        from: Vector3,
        direction: Vector3,
        #[opt(default = f64::INFINITY)] max_distance: f64,
    ) -> VarDictionary {
        self.ask("TileTerrain.raycast", |ground| {
            ground.raycast(from, direction, max_distance, HoleRule::Open)
        })
        .unwrap_or_default()
    }

    /// Returns `true` if a unit can stand at `at`: on ground no steeper than `max_walkable_slope`, in a cell with no wall and no blocking prop, in water no deeper than 0.4 of a level.
    #[func]
    fn is_walkable(&self, at: Vector3) -> bool {
        let walkable = self.ask("TileTerrain.is_walkable", |ground| {
            let slopes = Slopes::new(0.0, self.max_walkable_slope)?;
            Ok(query::is_walkable(ground.map, &self.kinds(), slopes, ground.under(at)?))
        });
        walkable.unwrap_or_default()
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

    /// Returns three global positions for each clockwise triangle of the ground and the plain walls. The map may have at most 2048 x 2048 cells.
    #[func]
    fn get_faces(&self) -> PackedVector3Array {
        self.ask("TileTerrain.get_faces", |ground| ground.faces()).unwrap_or_default()
    }
}

impl TileTerrain {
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
