//! Letting colliders and navigation wait through a burst of edits.

use godot::prelude::*;
use highground_core::error::within;

use super::TileTerrain;
use crate::report::attempt;

#[godot_api(secondary)]
impl TileTerrain {
    /// Leaves the ground's colliders and the navigation as they are through later commits, which makes those cheaper. They catch up at `apply_deferred_updates`, or once `seconds` of physics time have passed since the last call. Meshes, props, fog and queries follow as ever.
    #[func]
    pub fn defer_updates(&mut self, #[opt(default = f64::INFINITY)] seconds: f64) {
        let seconds =
            attempt("TileTerrain.defer_updates", || Ok(within("seconds", seconds, 0.0..=f64::INFINITY)?));
        if let Some(seconds) = seconds {
            self.deferred_for = Some(self.deferred_for.map_or(seconds, |left| left.max(seconds)));
            self.set_stepping(true);
        }
    }

    /// Ends `defer_updates`, and brings colliders and navigation up to date with the last commit.
    #[func]
    fn apply_deferred_updates(&mut self) {
        if self.deferred_for.take().is_some() {
            self.catch_up();
        }
    }

    /// Returns `true` from `defer_updates` until they are applied.
    #[func]
    fn is_deferring_updates(&self) -> bool {
        self.deferred_for.is_some()
    }
}

impl TileTerrain {
    /// No commit tells of an area that is switched off, as the map is the same. But what rests on it must fall.
    pub(super) fn unsettle_switched_areas(&mut self) {
        let (Some(cells), Some(map)) = (self.view.colliders.switched.take(), self.view.shown()) else {
            return;
        };
        let heights = map.surface_bounds_over(cells);
        self.view.waker.unsettle(cells, heights);
        self.set_stepping(true);
    }

    /// It calls nothing back, so it needs no `base_mut`, whose release is a system call.
    pub(super) fn set_stepping(&self, is_on: bool) {
        self.base().clone().set_physics_process_internal(is_on);
    }

    pub(super) fn step_physics(&mut self) {
        let delta = self.base().get_physics_process_delta_time();
        self.deferred_for = self.deferred_for.map(|left| left - delta);
        if self.deferred_for.is_some_and(|left| left <= 0.0) {
            self.apply_deferred_updates();
        }
        let is_deferring = self.deferred_for.is_some();
        self.set_stepping(is_deferring);
        // Threaded physics can be queried only in its step.
        self.view.wake_resting_bodies(is_deferring);
    }
}
