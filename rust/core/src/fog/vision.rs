//! What each team sees now. Each cell counts the footprints over it, so a move costs only its own two.

use super::bits::{self, Bits, NO_BITS, Tiles};
use super::footprint::{BANDS, Band, Words, band_number};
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

/// A number for each cell of a tile. Each band has a word to a row for each binary digit.
#[derive(Default)]
struct Counts(Vec<[Words; BANDS]>);

impl Counts {
    /// Adds 1 to the cells that are set in `band`, or takes 1 away.
    #[inline]
    fn step<const ADDS: bool>(&mut self, band: &Band) {
        let (mut carries, number) = (band.words, band_number(band.start));
        for digit in &mut self.0 {
            let words = digit[number];
            digit[number] = std::array::from_fn(|row| words[row] ^ carries[row]);
            carries = std::array::from_fn(|row| if ADDS { words[row] } else { !words[row] } & carries[row]);
        }
        if ADDS && carries.iter().fold(0, |any, carry| any | carry) != 0 {
            self.0.push(std::array::from_fn(|it| if it == number { carries } else { Words::default() }));
        }
    }

    fn covered(&self) -> Bits {
        let mut covered = NO_BITS;
        self.0.iter().for_each(|digit| bits::merge(&mut covered, bytemuck::cast_ref(digit)));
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

    pub fn tile_count(&self) -> usize {
        self.tallies.iter().map(Tiles::len).chain(self.visible.iter().map(Tiles::len)).sum()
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
        self.step::<true>(team, explores, footprint);
    }

    pub fn remove(&mut self, team: Team, explores: bool, footprint: &Footprint) {
        self.step::<false>(team, explores, footprint);
    }

    fn step<const ADDS: bool>(&mut self, team: Team, explores: bool, footprint: &Footprint) {
        for band in footprint.bands() {
            let create = || Tally { counts: Default::default(), covered: [NO_BITS; 2], is_unsettled: false };
            let tally = self.tallies[team.index()].get_or(band.tile(), create);
            tally.counts[usize::from(explores)].step::<ADDS>(band);
            if !std::mem::replace(&mut tally.is_unsettled, true) {
                self.unsettled.push((team, band.tile()));
            }
        }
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
        for tallies in self.tallies.iter_mut().filter(|it| it.is_due_for_sweep()) {
            tallies.retain(|_, tally| tally.covered != [NO_BITS; 2]);
        }
        for visible in self.visible.iter_mut().filter(|it| it.is_due_for_sweep()) {
            visible.retain(|_, bits| *bits != NO_BITS);
        }
        changed
    }
}
