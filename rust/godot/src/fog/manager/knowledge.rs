//! What teams know besides what their viewers see: alliances, reveals, and what is saved.

use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::edit::Selection;
use highground_core::fog::{Fog, Team, Teams};
use highground_formats::fog_bytes;

use super::FogOfWarManager;
use crate::any_terrain::AnyTerrain;
use crate::region::TerrainRegion;
use crate::report::{Outcome, attempt, attempt_with_code, required};

#[godot_api(secondary)]
impl FogOfWarManager {
    /// Stands for every team in `reveal_all`, `cancel_reveal_all`, `explore_all` and `reset`.
    #[constant]
    const ALL_TEAMS: i64 = -1;

    /// From the next update on, each of two teams sees and explores through the other's viewers and reveals, or with `allied` false no longer does. What a team has explored stays its own either way. An ally's allies are not yours.
    #[func]
    fn set_allied(&mut self, team: i64, other_team: i64, #[opt(default = true)] allied: bool) {
        attempt("FogOfWarManager.set_allied", || {
            let (a, b) = (Team::new("team", team)?, Team::new("other_team", other_team)?);
            [(a, b), (b, a)].into_iter().for_each(|(from, to)| self.fog.share_vision(from, to, allied));
            Ok(())
        });
    }

    /// Like `set_allied`, but only one way: `to_team` sees what `from_team` does.
    #[func]
    fn set_vision_shared(&mut self, from_team: i64, to_team: i64, #[opt(default = true)] shared: bool) {
        attempt("FogOfWarManager.set_vision_shared", || {
            pair(from_team, to_team).map(|(from, to)| self.fog.share_vision(from, to, shared))
        });
    }

    /// Returns `true` if `to_team` sees what `from_team` does.
    #[func]
    fn is_vision_shared(&self, from_team: i64, to_team: i64) -> bool {
        let pair = attempt("FogOfWarManager.is_vision_shared", || pair(from_team, to_team));
        pair.is_some_and(|(from, to)| self.fog.sources(to).contains(from))
    }

    /// Gives `to_team` all that `from_team` has explored so far.
    #[func]
    fn share_explored(&mut self, from_team: i64, to_team: i64) {
        attempt("FogOfWarManager.share_explored", || {
            pair(from_team, to_team).map(|(from, to)| self.fog.share_explored(from, to))
        });
    }

    /// Makes the fog cells whose centres are in `region`, or else the one under its middle, visible to `team`, whatever is in the way, for `duration` seconds from the next update. At 0 it lasts one update, and at `INF` until `cancel_reveal`. Unless it `explores` it leaves nothing explored. Returns its id, or -1 if it is refused.
    #[func]
    fn reveal(
        &mut self,
        region: Option<Gd<TerrainRegion>>,
        duration: f64,
        #[opt(default = 0)] team: i64,
        #[opt(default = true)] explores: bool,
    ) -> i64 {
        let id = attempt("FogOfWarManager.reveal", || {
            let (region, team) = (required("region", region)?, Team::new("team", team)?);
            let selection = Selection::new(region.bind().region.to_local(&self.fit()?), 0.0)?;
            AnyTerrain::keeper_of(&self.terrain_link)?.with_ground(|ground| {
                self.fog.reveal(ground.map.layout(), &selection, team, duration, explores)
            })
        });
        id.unwrap_or(-1)
    }

    /// Ends a `reveal` at the next update. Returns `false` if it had already ended.
    #[func]
    fn cancel_reveal(&mut self, id: i64) -> bool {
        self.fog.cancel_reveal(id)
    }

    /// Makes the whole map visible to `team` at once, as for a spectator, until `cancel_reveal_all` or `reset`. It explores and discovers nothing, and allies do not share it.
    #[func]
    fn reveal_all(&mut self, #[opt(default = -1)] team: i64) {
        self.change_teams("FogOfWarManager.reveal_all", team, |this, teams| this.fog.reveal_all(teams, true));
    }

    /// Ends `reveal_all` for `team`.
    #[func]
    fn cancel_reveal_all(&mut self, #[opt(default = -1)] team: i64) {
        self.change_teams("FogOfWarManager.cancel_reveal_all", team, |this, teams| {
            this.fog.reveal_all(teams, false)
        });
    }

    /// Makes the whole map explored for `team` at once.
    #[func]
    fn explore_all(&mut self, #[opt(default = -1)] team: i64) {
        self.change_teams("FogOfWarManager.explore_all", team, |this, teams| this.fog.explore_all(teams));
    }

    /// Makes `team` forget what it has explored and the `FogVisibility` nodes that it has seen, and ends its reveals. Viewers and alliances stay, so what is in sight is explored again at the next update.
    #[func]
    fn reset(&mut self, #[opt(default = -1)] team: i64) {
        self.change_teams("FogOfWarManager.reset", team, |this, teams| {
            this.fog.reset(teams);
            this.forget_subjects(teams);
        });
    }

    /// Returns what every team has explored, as compressed, versioned and checksummed bytes. Viewers, alliances and reveals are not in them.
    #[func]
    fn save_explored(&mut self) -> PackedByteArray {
        let bytes =
            attempt("FogOfWarManager.save_explored", || Ok(fog_bytes::encode(self.fitted()?.explored())));
        bytes.unwrap_or_default().into()
    }

    /// Replaces what every team has explored with what `save_explored` returned. The fog must have as many cells as it had then.
    #[func]
    fn load_explored(&mut self, bytes: PackedByteArray) -> Code {
        attempt_with_code("FogOfWarManager.load_explored", || {
            let explored = fog_bytes::decode(bytes.as_slice())?;
            Ok(self.fitted()?.load(explored)?)
        })
    }

    /// Returns a hash of what every team has explored, to find a desync by. It is the same on every machine, and costs the same on any map.
    #[func]
    fn get_explored_hash(&mut self) -> i64 {
        attempt("FogOfWarManager.get_explored_hash", || Ok(self.fitted()?.explored().hash() as i64))
            .unwrap_or(0)
    }

    /// Returns a hash of what every team has in sight, which shows a desync on explored ground too. It takes time in step with the ground that has been seen.
    #[func]
    fn get_vision_hash(&self) -> i64 {
        self.fog.vision_hash() as i64
    }
}

impl FogOfWarManager {
    fn fitted(&mut self) -> Outcome<&mut Fog> {
        self.fit().map(|_| &mut self.fog)
    }

    fn change_teams(&mut self, method: &str, team: i64, change: impl FnOnce(&mut Self, Teams)) {
        let teams = || Ok(if team == Self::ALL_TEAMS { Teams::ALL } else { Team::new("team", team)?.into() });
        if let Some(teams) = attempt(method, teams) {
            // These hold for any map, so there need not be one yet.
            self.fit().ok();
            change(self, teams);
            self.tell_subjects_now();
        }
    }
}

fn pair(from_team: i64, to_team: i64) -> Outcome<(Team, Team)> {
    Ok((Team::new("from_team", from_team)?, Team::new("to_team", to_team)?))
}
