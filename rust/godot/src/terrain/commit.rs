//! Keeping what the engine shows in step with the map and the settings.

use std::sync::atomic::Ordering;

use godot::classes::Engine;
use godot::prelude::*;
use highground_core::map::{LOOK_COUNT, Layout, Map};

use super::{TileTerrain, finding};
use crate::cliff::CliffStyle;
use crate::ground::Ground;
use crate::look::can_draw;
use crate::names::static_name;
use crate::scene;
use crate::view::{Build, Extent, View};

impl TileTerrain {
    /// After any setting has changed. Queries follow at once, in the tree or not.
    pub(super) fn changed(&mut self) {
        self.map = self.data.as_ref().map(|data| data.bind().shared_map());
        self.follow_styles();
        if self.is_in_world {
            self.follow_resources();
            self.place();
            self.queue_update();
        }
    }

    /// Returns the styles as they are now.
    pub(super) fn follow_styles(&mut self) -> Vec<Option<Gd<CliffStyle>>> {
        let styles: Vec<_> = self.cliff_styles.iter_shared().take(LOOK_COUNT).collect();
        if !styles.is_empty() || !self.style_watch.is_empty() {
            let method = self.base().callable("_on_style_changed");
            self.style_watch.follow(styles.iter().flatten().map(|style| style.clone().upcast()), &method);
        }
        let squares: Vec<bool> =
            styles.iter().map(|it| it.as_ref().is_some_and(|it| it.bind().is_square())).collect();
        let is_square = |look: &usize| squares.get(*look).or(squares.first()) == Some(&true);
        self.overlay.square_looks = (0..LOOK_COUNT).filter(is_square).map(|look| 1 << look).sum();
        self.relist();
        styles
    }

    pub(super) fn enter_world(&mut self) {
        self.is_in_world = true;
        self.base_mut().set_notify_transform(true);
        scene::set_group(&mut self.base_mut(), finding::GROUP, true);
        self.follow_resources();
        self.place();
        // At once, so that the ground is there for the scene's first `_ready` and first physics step.
        self.take_in_changes();
    }

    pub(super) fn exit_world(&mut self) {
        self.is_in_world = false;
        self.relist();
        scene::set_group(&mut self.base_mut(), finding::GROUP, false);
        self.place();
    }

    pub fn queue_update(&self) {
        self.are_settings_stale.store(true, Ordering::Relaxed);
        self.queue_commit();
    }

    /// Signals from any thread end up here, so it only leaves a message for the main one.
    pub(super) fn queue_commit(&self) {
        if self.is_in_world && !self.is_update_queued.swap(true, Ordering::Relaxed) {
            self.base().clone().call_deferred(static_name!(c"_update"), &[]);
        }
    }

    pub(super) fn run_queued_update(&mut self) {
        self.is_update_queued.store(false, Ordering::Relaxed);
        if !self.is_in_world {
            return;
        }
        let are_settings_stale = self.are_settings_stale.swap(false, Ordering::Relaxed);
        if are_settings_stale {
            self.place();
        } else {
            self.refresh_warnings();
        }
        if self.auto_commit && (are_settings_stale || !self.is_committed()) {
            self.take_in_changes();
        } else if are_settings_stale {
            self.show_last_commit();
        } else {
            self.check_paths_later();
        }
    }

    /// Whether the map is the very one that is shown. It compares no content.
    fn is_committed(&self) -> bool {
        let both = self.map.as_ref().zip(self.view.shown());
        both.is_some_and(|(map, shown)| self.overlay.view(&map.read()).is_same(shown))
    }

    pub(super) fn insist_on_meshes(&mut self) {
        if !std::mem::replace(&mut self.has_meshes_headless, true) && !can_draw() {
            self.catch_up();
        }
    }

    /// After updates have been deferred.
    pub(super) fn catch_up(&mut self) {
        match self.rebuilding {
            Some(_) => self.queue_update(),
            None => self.show_last_commit(),
        }
    }

    fn show_last_commit(&mut self) {
        let styles = self.follow_styles();
        self.show(self.view.shown().map(|map| self.overlay.restyled(map)), styles);
    }

    pub(super) fn take_in_changes(&mut self) {
        if self.rebuilding.is_some() {
            return self.queue_update();
        }
        let (frame, styles) = (self.frame(), self.follow_styles());
        if frame != self.view.frame {
            self.place();
        }
        let map = self.map.as_ref().map(|map| self.overlay.view(&map.read()).into_owned());
        let (Some(Extent { cells, heights, moved }), Some(map)) = (self.show(map, styles), self.view.shown())
        else {
            return;
        };
        let area = Ground { map, frame }.bounds(cells, heights.low, heights.high);
        if self.deferred_for.is_some() || self.view.is_disturbed() {
            moved.into_iter().for_each(|cells| self.view.waker.unsettle(cells, heights));
            self.set_stepping(true);
        }
        self.signals().committed().emit(area);
    }

    fn show(&mut self, map: Option<Map>, cliff_styles: Vec<Option<Gd<CliffStyle>>>) -> Option<Extent> {
        let layout = map.as_ref().map(|map| *map.layout());
        let extent = self.with_view(layout, cliff_styles, |view, build| view.show(map, build));
        self.follow_frames();
        self.rebuild_navigation();
        self.follow_focus();
        self.unsettle_switched_areas();
        extent
    }

    /// The scripts of styles and props run in here and may call back, so the view is taken out meanwhile.
    pub(super) fn with_view<T>(
        &mut self,
        layout: Option<Layout>,
        cliff_styles: Vec<Option<Gd<CliffStyle>>>,
        work: impl FnOnce(&mut View, &Build) -> T,
    ) -> T {
        let prop_palette = self.prop_palette_in_use();
        let build = Build {
            parent: self.to_gd().upcast(),
            parts: self.parts(),
            has_meshes: can_draw() || self.has_meshes_headless,
            underlay: self.underlay(),
            chunk_size: self.chunk_size as i32,
            has_lod: layout.is_some_and(|layout| self.has_lod(&layout)),
            pixel_error: self.lod_pixel_error,
            prop_pixels: self.lod_prop_pixels,
            has_occluders: self.occluders_enabled,
            off: self.off.clone(),
            solid: layout.map(|layout| self.solid(&layout)).unwrap_or_default(),
            has_colliders: self.collision_enabled,
            is_deferred: self.deferred_for.is_some(),
            palette: self.palette.clone(),
            material: self.material.clone(),
            color_map_tint: self.color_map_tint,
            receives_shadows: self.receive_shadows,
            water_material: self.water_material.clone(),
            cliff_styles,
            cliff_revision: self.cliff_revision,
            prop_palette: &prop_palette,
        };
        let mut view = std::mem::take(&mut self.view);
        self.rebuilding = Some(false);
        let base = self.base_mut();
        let outcome = work(&mut view, &build);
        drop(base);
        self.view = view;
        if self.rebuilding.take() == Some(true) {
            self.place();
        }
        outcome
    }

    pub(super) fn follow_resources(&mut self) {
        let method = self.base().callable("_on_data_changed");
        self.data_watch.follow(self.data.clone().map(Gd::upcast), &method);
        let resources = [
            self.palette.clone().map(Gd::upcast),
            self.prop_palette.clone().map(Gd::upcast),
            self.material.clone().map(Gd::upcast),
            self.physics_material.clone().map(Gd::upcast),
        ];
        let method = self.base().callable("_on_resource_changed");
        self.watch.follow(resources.into_iter().flatten(), &method);
        self.follow_frames();
    }

    pub(super) fn refresh_warnings(&mut self) {
        if self.is_in_world && Engine::singleton().is_editor_hint() {
            self.base_mut().update_configuration_warnings();
        }
    }
}
