//! Keeping the mask aimed at what the viewed team knows.

use super::bits::NO_BITS;
use super::{Fog, Mask, Rates, Team};
use crate::grid::FogTile;

impl Fog {
    /// The mask, which from now on follows the fog.
    pub fn mask(&mut self) -> &Mask {
        if self.mask.is_none() {
            self.mask = Some(Mask::new(self.grid, None));
            self.redraw(true);
        }
        self.mask.get_or_insert_with(|| Mask::new(self.grid, None))
    }

    pub fn has_mask(&self) -> bool {
        self.mask.is_some()
    }

    /// There is no fade, which would show the new team what the old one saw.
    /// Returns whether the team is another.
    pub fn view(&mut self, team: Team) -> bool {
        let is_other = std::mem::replace(&mut self.viewed_team, team) != team;
        if is_other {
            self.redraw(true);
        }
        is_other
    }

    pub fn fade(&mut self, seconds: f64, rates: Rates) {
        self.mask.iter_mut().for_each(|mask| mask.advance(seconds, rates));
    }

    pub fn end_fades(&mut self) {
        self.mask.iter_mut().for_each(Mask::snap);
    }

    pub(super) fn redraw(&mut self, at_once: bool) {
        let (Some(mask), team) = (&mut self.mask, self.viewed_team) else { return };
        mask.aim_floor(self.all_seeing.contains(team), self.explored.everything().contains(team));
        let known = self.vision.visible(team).iter().chain(self.explored.of(team).iter());
        let tiles: Vec<FogTile> = mask.tiles().chain(known.map(|(tile, _)| tile)).collect();
        self.aim_mask(tiles.into_iter());
        if at_once {
            self.end_fades();
        }
    }

    pub(super) fn aim_mask(&mut self, tiles: impl Iterator<Item = FogTile>) {
        let (Some(mask), team) = (&mut self.mask, self.viewed_team) else { return };
        for tile in tiles {
            let [visible, explored] = [self.vision.visible(team), self.explored.of(team)]
                .map(|bits| bits.get(tile).unwrap_or(&NO_BITS));
            mask.aim(tile, visible, explored);
        }
    }
}
