//! What a team knows of a place, as of the last update.

use xxhash_rust::xxh3::xxh3_64;

use super::bits::{self, Bits, Tiles};
use super::explored::tile_hash;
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
        if !self.grid.cells().contains(cell) {
            State::Hidden
        } else if self.all_seeing.contains(team) || is_set(self.vision.visible(team), cell) {
            State::Visible
        } else if self.explored.everything().contains(team) || is_set(self.explored.of(team), cell) {
            State::Explored
        } else {
            State::Hidden
        }
    }

    /// The states in `area`, which must be on the grid, as rows of Z.
    pub fn states(&self, team: Team, area: Area<FogCells>) -> Result<Vec<State>> {
        Ok(self.grid.check(area)?.iter().map(|cell| self.state(team, cell)).collect())
    }

    pub fn is_all_seeing(&self, team: Team) -> bool {
        self.all_seeing.contains(team)
    }

    /// Those of `teams` whose viewers or reveals cover the cell that holds `at`, or any whose centre is within
    /// `radius` of it.
    pub fn witnesses(&self, teams: Teams, at: Local, radius: f64) -> Teams {
        let around = self.grid.around([Local(at.0 - radius), Local(at.0 + radius)]);
        let own = Some(self.grid.nearest(at)).filter(|&cell| self.grid.cells().contains(cell));
        let near = || around.iter().filter(|&cell| self.grid.position(cell).0.distance(at.0) <= radius);
        let sees = |team: &Team| {
            let visible = self.vision.visible(*team);
            !visible.is_empty() && own.into_iter().chain(near()).any(|cell| is_set(visible, cell))
        };
        teams.iter().filter(sees).collect()
    }

    /// A hash of what every team's viewers and reveals cover.
    pub fn vision_hash(&self) -> u64 {
        let of_team = |team| {
            self.vision
                .visible(team)
                .iter()
                .map(|(tile, bits)| tile_hash(tile, bits))
                .fold(0, u64::wrapping_add)
        };
        xxh3_64(bytemuck::cast_slice(&Teams::ALL.iter().map(of_team).collect::<Vec<u64>>()))
    }
}

#[inline]
fn is_set(tiles: &Tiles<Bits>, cell: FogCell) -> bool {
    tiles.get(cell.block(TILE_SIDE)).is_some_and(|bits| bits::is_set(bits, cell))
}
