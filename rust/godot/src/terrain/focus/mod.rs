//! What the terrain keeps ready round chosen nodes and areas.

use highground_core::map::Layout;
use highground_core::stream::Solid;

use super::TileTerrain;

#[derive(Default)]
pub struct Focuses {}

impl TileTerrain {
    /// Called for every `Build`.
    pub(super) fn solid(&mut self, _layout: &Layout) -> Solid {
        Solid::Everywhere
    }

    /// Called after every commit and change of a setting. In a physics frame, call
    /// `self.with_shown_view(|view, build| view.follow_solid(build))`.
    pub(super) fn follow_focus(&mut self) {}

    pub(super) fn focus_warning(&self) -> Option<String> {
        None
    }
}
