//! The scene dock's warnings. Each names its fix.

use godot::classes::Engine;
use godot::prelude::*;

use super::CliffMap;
use super::stamping::MAX_REFINED_SIDE;
use crate::view;

impl CliffMap {
    pub(super) fn warnings(&self) -> Vec<String> {
        let Some(grid) = &self.grid else {
            return vec!["There is no grid yet. Create one in the Highground dock, or assign Grid.".into()];
        };
        let mut warnings = Vec::from_iter(view::too_large(grid.bind().cells().layout()));
        if grid.bind().data().bind().is_unreadable() {
            warnings.push(
                "The grid could not be read, and is locked so that it is not saved over. The Output panel gives the \
                 cause: restore the file from a backup, or update Highground if it is from a newer version."
                    .into(),
            );
        }
        match &self.laid {
            None if self.terrain_link.get().is_some() => {
                warnings.push("The terrain has no map yet. Create one, or clear Terrain.".into());
            }
            Some(laid) if laid.stamp.refinement(MAX_REFINED_SIDE) > 1 => warnings.push(
                "The terrain's cells are too coarse to show these cliffs well. Apply the recommended resolution in \
                 the Highground dock, or use a WorldGrid with larger cells."
                    .into(),
            ),
            _ => {}
        }
        let palette = self.terrain_link.get().and_then(|terrain| terrain.bind().palette.clone());
        let is_painted = self.terrain_mode == Self::TERRAIN_MODE_PAINTED_SLOPES;
        if is_painted && palette.is_some_and(|it| self.cliff_layer >= it.bind().layer_count() as i64) {
            warnings.push(
                "The terrain's palette has no such Cliff Layer, so the slopes are grey. Choose another, or add that layer."
                    .into(),
            );
        }
        warnings
    }

    pub(super) fn refresh_warnings(&mut self) {
        if Engine::singleton().is_editor_hint() && self.shown_warnings != self.warnings() {
            self.shown_warnings = self.warnings();
            self.base_mut().update_configuration_warnings();
        }
    }
}
