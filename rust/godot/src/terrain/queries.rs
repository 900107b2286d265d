//! Queries in global coordinates. They see an edit at once.

use godot::prelude::*;
use highground_core::map::SightBlockers;
use highground_core::query::{self, Slopes};

use super::TileTerrain;
use crate::ground::Ground;
use crate::report::{Outcome, Refusal, attempt};

#[godot_api(secondary)]
impl TileTerrain {
    /// Returns the levels of the corners of the cliff tile under `at`, above the lowest and clockwise from the north-west, such as `"1100"`. It is empty where there is no wall, or one of more than two levels.
    #[func]
    fn get_cliff_pattern(&self, at: Vector3) -> GString {
        let found = self.ask("TileTerrain.get_cliff_pattern", |ground| {
            Ok(query::cliffs::pattern(ground.map, ground.under(at)?))
        });
        found.flatten().map(|pattern| GString::from(&pattern.to_string())).unwrap_or_default()
    }

    /// Returns `true` if `set_sight_blocker` has been called on the sample nearest to `at`. For props, see `get_prop_blocking`.
    #[func]
    fn is_sight_blocker(&self, at: Vector3) -> bool {
        let sample = |ground: &Ground| Ok(query::sample(ground.map, ground.under(at)?));
        let blocks =
            |ground: &Ground| Ok(sample(ground)?.is_some_and(|it| ground.map.get::<SightBlockers>(it) != 0));
        self.ask("TileTerrain.is_sight_blocker", blocks).unwrap_or_default()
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
