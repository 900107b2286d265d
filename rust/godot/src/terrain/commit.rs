//! Keeping what the engine shows in step with the map and the settings.

use std::sync::atomic::Ordering;

use godot::classes::{Engine, ShaderMaterial};
use godot::prelude::*;
use highground_core::map::Map;

use super::TileTerrain;
use crate::ground::Ground;
use crate::view::{Build, Extent};

impl TileTerrain {
    pub(super) fn enter_world(&mut self) {
        self.is_in_world = true;
        self.base_mut().set_notify_transform(true);
        self.follow_resources();
        self.place();
        // At once, so that the ground is there for the scene's first `_ready` and first physics step.
        self.take_in_changes();
    }

    pub(super) fn exit_world(&mut self) {
        self.is_in_world = false;
        self.place();
    }

    pub(super) fn settings_changed(&mut self) {
        if self.is_in_world {
            self.follow_resources();
            self.place();
            self.queue_update();
        }
    }

    /// Signals from any thread end up here, so it only leaves a message for the main one.
    pub(super) fn queue_update(&self) {
        if self.is_in_world && !self.is_update_queued.swap(true, Ordering::Relaxed) {
            self.to_gd().call_deferred("_update", &[]);
        }
    }

    pub(super) fn run_queued_update(&mut self) {
        self.is_update_queued.store(false, Ordering::Relaxed);
        if !self.is_in_world {
            return;
        }
        self.place();
        if self.auto_commit {
            self.take_in_changes();
        } else {
            // The settings apply all the same, to the map as it was last committed.
            self.show(self.view.shown().cloned());
        }
    }

    pub(super) fn take_in_changes(&mut self) {
        let frame = self.frame();
        if frame != self.view.frame {
            self.place();
        }
        let map = self.map.as_ref().map(|map| self.overlay.view(&map.read()).into_owned());
        let (Some(Extent { cells, heights }), Some(map)) = (self.show(map), self.view.shown()) else {
            return;
        };
        let area = Ground { map, frame }.bounds(cells, heights.low, heights.high);
        if self.view.colliders.is_disturbed() {
            self.unsettled = Some(self.unsettled.map_or(area, |earlier| earlier.merge(area)));
            self.base_mut().set_physics_process_internal(true);
        }
        self.signals().committed().emit(area);
    }

    /// It waits for a physics step, because threaded physics can be queried only then.
    pub(super) fn wake_resting_bodies(&mut self) {
        self.base_mut().set_physics_process_internal(false);
        if let Some(area) = self.unsettled.take() {
            self.view.colliders.wake(area);
        }
    }

    fn show(&mut self, map: Option<Map>) -> Option<Extent> {
        let build = Build {
            chunk_size: self.chunk_size as i32,
            has_colliders: self.collision_enabled,
            palette: self.palette.as_ref(),
            material: self.material.as_ref(),
        };
        self.view.show(map, &build)
    }

    fn follow_resources(&mut self) {
        let resources = [
            self.data.clone().map(Gd::upcast),
            self.palette.clone().map(Gd::upcast),
            self.material.clone().map(Gd::upcast),
            self.physics_material.clone().map(Gd::upcast),
        ];
        let method = self.base().callable("_on_resource_changed");
        self.watch.follow(resources.into_iter().flatten(), &method);
        let has_custom_shader =
            self.material.clone().is_some_and(|material| material.try_cast::<ShaderMaterial>().is_ok());
        self.base_mut().set_process_internal(has_custom_shader);
    }

    pub(super) fn refresh_warnings(&mut self) {
        if self.is_in_world && Engine::singleton().is_editor_hint() {
            self.base_mut().update_configuration_warnings();
        }
    }
}
