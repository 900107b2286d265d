//! Following the cameras, and switching areas off.

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use highground_core::grid::{Area, Cells};
use highground_core::map::{LOOK_COUNT, Layout};
use highground_core::stream::OffAreas;
use highground_core::{Error, Result};

use super::TileTerrain;
use crate::report::attempt;
use crate::view::{Build, View};
use crate::{convert, view};

#[godot_api(secondary)]
impl TileTerrain {
    /// Switches the drawing, collision and navigation of a rectangle of cells on or off, by changing `disabled_areas`.
    #[func]
    fn set_area_enabled(&mut self, area: Rect2i, enabled: bool) {
        self.switch_off("TileTerrain.set_area_enabled", |off| off.switched(cells(area)?, enabled));
    }

    /// Returns `true` while finer ground, paint, cliffs or props are still being built for the cameras. A loading screen can wait for it to be `false`. It follows a camera's move one frame later.
    #[func]
    fn is_streaming(&self) -> bool {
        self.view.has_lod() && !self.view.is_settled()
    }

    /// Returns `false` if any cell of `area` is in `disabled_areas`.
    #[func]
    fn is_area_enabled(&self, area: Rect2i) -> bool {
        attempt("TileTerrain.is_area_enabled", || Ok(!self.off.touches(cells(area)?))).unwrap_or(false)
    }
}

impl TileTerrain {
    pub(super) fn switch_off(&mut self, what: &str, areas: impl FnOnce(&OffAreas) -> Result<OffAreas>) {
        if let Some(off) = attempt(what, || Ok(areas(&self.off)?)) {
            self.off = off;
            self.changed();
        }
    }

    pub(super) fn has_lod(&self, layout: &Layout) -> bool {
        !layout.is_cliff_grid()
            && match self.lod_mode {
                Self::LOD_ON => true,
                Self::LOD_OFF => view::too_large(layout).is_some(),
                _ => layout.is_large(),
            }
    }

    /// A terrain with nothing to follow takes no time in a frame.
    pub(super) fn follow_frames(&mut self) {
        let mut materials = self.material.iter().chain(&self.water_material).cloned();
        let is_needed = self.view.has_lod()
            || self.view.look.mirrors_a_style()
            || materials.any(|it| it.try_cast::<ShaderMaterial>().is_ok());
        self.base().clone().set_process_internal(is_needed);
    }

    pub(super) fn step_frame(&mut self) {
        self.view.look.follow_custom_material();
        if self.view.has_lod() {
            let viewers = view::viewers(&self.to_gd().upcast(), self.frame(), self.render_layers as u32);
            self.with_shown_view(|view, build| view.follow(&viewers, build));
        }
    }

    /// Does nothing while the view is being rebuilt, or lags behind a setting.
    pub(super) fn with_shown_view(&mut self, work: impl FnOnce(&mut View, &Build)) {
        let Some(layout) = self.view.shown().map(|map| *map.layout()) else { return };
        if self.has_lod(&layout) == self.view.has_lod() {
            let styles = self.cliff_styles.iter_shared().take(LOOK_COUNT).collect();
            self.with_view(Some(layout), styles, work);
        }
    }
}

pub(super) fn cells(rect: Rect2i) -> Result<Area<Cells>> {
    match rect.size.x >= 0 && rect.size.y >= 0 {
        true => Ok(convert::area(rect)),
        false => Err(Error::invalid("an area's size", rect.size, "0 or more each way")),
    }
}
