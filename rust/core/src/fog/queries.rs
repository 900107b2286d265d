//! What a team knows of a place, as of the last update.

use super::bits::{self, Bits, Tiles};
use super::{Fog, TILE_SIDE, Team, Teams};
use crate::error::Result;
use crate::grid::{Area, FogCell, FogCells, Local};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Hidden,
    Explored,
    Visible,
}

impl Fog {
    /// Off the grid it is hidden.
    #[inline]
    pub fn state(&self, team: Team, cell: FogCell) -> State {
        let is_set =
            |tiles: &Tiles<Bits>| tiles.get(cell.block(TILE_SIDE)).is_some_and(|it| bits::is_set(it, cell));
        if !self.grid.cells().contains(cell) {
            State::Hidden
        } else if self.all_seeing.contains(team) || is_set(self.vision.visible(team)) {
            State::Visible
        } else if self.explored.everything().contains(team) || is_set(self.explored.of(team)) {
            State::Explored
        } else {
            State::Hidden
        }
    }

    /// The states in `area`, which must be on the grid, as rows of Z.
    pub fn states(&self, team: Team, area: Area<FogCells>) -> Result<Vec<State>> {
        Ok(self.grid.check(area)?.iter().map(|cell| self.state(team, cell)).collect())
    }

    /// Those of `teams` that see the cell that holds `at`, or any whose centre is within `radius` of it.
    pub fn witnesses(&self, teams: Teams, at: Local, radius: f64) -> Teams {
        let around = self.grid.around([Local(at.0 - radius), Local(at.0 + radius)]);
        let near = || around.iter().filter(|&cell| self.grid.position(cell).0.distance(at.0) <= radius);
        let has_eyes = |team: &Team| {
            self.all_seeing.contains(*team) || self.vision.visible(*team).iter().next().is_some()
        };
        let sees = |team: &Team| {
            [self.grid.nearest(at)]
                .into_iter()
                .chain(near())
                .any(|cell| self.state(*team, cell) == State::Visible)
        };
        teams.iter().filter(has_eyes).filter(sees).collect()
    }
}
