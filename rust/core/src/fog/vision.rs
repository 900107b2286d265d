//! What each team sees now. Each cell counts the footprints over it, so a move costs only its own two.

use super::bits::{self, Bits, NO_BITS, ROWS, Tiles};
use super::{Explored, Footprint, Grid, TEAM_COUNT, Team, Teams};
use crate::grid::FogTile;

pub(super) struct Vision {
    tallies: [Tiles<Tally>; TEAM_COUNT],
    visible: [Tiles<Bits>; TEAM_COUNT],
    /// The teams whose viewers each team sees through, its own among them.
    sources: [Teams; TEAM_COUNT],
    unsettled: Vec<(Team, FogTile)>,
}

/// One team's own footprints in a tile: those that only light, and those that explore.
struct Tally {
    counts: [Counts; 2],
    covered: [Bits; 2],
    is_unsettled: bool,
}

/// A number for each cell of a tile, as a plane of bits for each binary digit.
#[derive(Default)]
struct Counts(Vec<Bits>);

impl Counts {
    /// Adds 1 to the cells that are set in `words`, or with a `flip` of all ones takes 1 away.
    #[inline]
    fn step(&mut self, first_row: usize, words: &[u64], flip: u64) {
        let carries = &mut [0; ROWS][..words.len()];
        carries.copy_from_slice(words);
        for digit in 0.. {
            if digit == self.0.len() {
                self.0.push(NO_BITS);
            }
            let mut any = 0;
            for (word, carry) in self.0[digit][first_row..].iter_mut().zip(&mut *carries) {
                (*word, *carry) = (*word ^ *carry, (*word ^ flip) & *carry);
                any |= *carry;
            }
            if any == 0 {
                break;
            }
        }
    }

    fn covered(&self) -> Bits {
        let mut covered = NO_BITS;
        self.0.iter().for_each(|plane| bits::merge(&mut covered, plane));
        covered
    }
}

impl Vision {
    pub fn new(grid: &Grid) -> Self {
        Self {
            tallies: std::array::from_fn(|_| Tiles::new(grid.tiles())),
            visible: std::array::from_fn(|_| Tiles::new(grid.tiles())),
            sources: std::array::from_fn(|team| Teams(1 << team)),
            unsettled: Vec::new(),
        }
    }

    /// One with the same alliances, and nothing in sight.
    pub fn emptied(&self, grid: &Grid) -> Self {
        Self { sources: self.sources, ..Self::new(grid) }
    }

    pub fn visible(&self, team: Team) -> &Tiles<Bits> {
        &self.visible[team.index()]
    }

    pub fn sources(&self, team: Team) -> Teams {
        self.sources[team.index()]
    }

    pub fn share(&mut self, from: Team, to: Team, is_shared: bool) {
        if from != to && self.sources(to).contains(from) != is_shared {
            self.sources[to.index()].set(from, is_shared);
            self.unsettled.extend(self.tallies[from.index()].iter().map(|(tile, _)| (to, tile)));
        }
    }

    /// Makes what is in sight explored again at the next settling.
    pub fn unsettle(&mut self, teams: Teams) {
        for team in teams.iter() {
            self.unsettled.extend(self.visible[team.index()].iter().map(|(tile, _)| (team, tile)));
        }
    }

    pub fn add(&mut self, team: Team, explores: bool, footprint: &Footprint) {
        self.step(team, explores, footprint, 0);
    }

    pub fn remove(&mut self, team: Team, explores: bool, footprint: &Footprint) {
        self.step(team, explores, footprint, u64::MAX);
    }

    #[inline]
    fn step(&mut self, team: Team, explores: bool, footprint: &Footprint, flip: u64) {
        footprint.pieces().for_each(|(tile, first_row, words)| {
            let create = || Tally { counts: Default::default(), covered: [NO_BITS; 2], is_unsettled: false };
            let tally = self.tallies[team.index()].get_or(tile, create);
            tally.counts[usize::from(explores)].step(first_row, words, flip);
            if !std::mem::replace(&mut tally.is_unsettled, true) {
                self.unsettled.push((team, tile));
            }
        });
    }

    /// Turns counts into what is visible and explored. Returns the tiles that may have changed, and for whom.
    pub fn settle(&mut self, explored: &mut Explored) -> Vec<(Team, FogTile)> {
        let mut changed = Vec::new();
        for (giver, tile) in self.unsettled.drain(..) {
            if let Some(tally) = self.tallies[giver.index()].get_mut(tile) {
                (tally.covered, tally.is_unsettled) = (tally.counts.each_ref().map(Counts::covered), false);
            }
            let takers = Teams::ALL.iter().filter(|team| self.sources[team.index()].contains(giver));
            changed.extend(takers.map(|team| (team, tile)));
        }
        changed.sort_unstable();
        changed.dedup();
        for &(team, tile) in &changed {
            let [mut lit, mut exploring] = [NO_BITS; 2];
            for tally in self.sources(team).iter().filter_map(|giver| self.tallies[giver.index()].get(tile)) {
                bits::merge(&mut lit, &tally.covered[0]);
                bits::merge(&mut exploring, &tally.covered[1]);
            }
            bits::merge(&mut lit, &exploring);
            *self.visible[team.index()].get_or(tile, || NO_BITS) = lit;
            explored.mark(team, tile, &exploring);
        }
        changed
    }
}
