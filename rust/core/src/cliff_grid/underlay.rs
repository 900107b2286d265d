use glam::DVec2;

use crate::grid::{Area, Cells, Frame, Local};
use crate::map::{Layout, Map};
use crate::query;

/// The terrain that a cliff grid's walls stand on.
#[derive(Clone, Debug)]
pub struct Underlay {
    /// Without the grid's stamp.
    pub terrain: Map,
    /// Where the grid stands in the terrain's local metres. Their origins are at one height.
    pub frame: Frame,
    /// How far into the higher cell the terrain's slope can reach, in metres.
    pub rim_depth: f64,
}

impl Underlay {
    /// The terrain's height at a place in the grid's local metres. Past its edge it goes on level.
    pub fn height(&self, at: Local) -> f32 {
        let at = Local::under(self.frame.to_global(at.at_height(0.0))).0;
        let at = Local(at.clamp(DVec2::ZERO, self.terrain.layout().extent()));
        query::height_over_holes(&self.terrain, at).unwrap_or_default() as f32
    }

    /// The cells of a grid under which the ground has moved since `earlier`, or `None` if it may have everywhere.
    pub fn changes_since(&self, earlier: &Self, grid: &Layout) -> Option<Vec<Area<Cells>>> {
        let is_alike = (self.frame, self.rim_depth) == (earlier.frame, earlier.rim_depth);
        let changes = is_alike.then(|| self.terrain.changes_since(&earlier.terrain))??;
        let on_grid = |cells: &Area<Cells>| {
            let place = |corner| self.frame.under(self.terrain.layout().position(corner).at_height(0.0)).0;
            let [low, high] = super::stamp::box_round(cells.cast::<crate::grid::Samples>(), place);
            let margin = self.rim_depth + f64::from(grid.cell_size());
            grid.between(Local(low - margin), Local(high + margin))
        };
        Some(changes.cells.iter().map(on_grid).collect())
    }
}
