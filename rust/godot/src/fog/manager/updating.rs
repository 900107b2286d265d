//! The order of an update, and of a frame.

use godot::prelude::*;
use highground_core::fog::{Grid, Rates, Update};
use highground_core::grid::Frame;

use super::{FogOfWarManager, Shown, subjects};
use crate::any_terrain::AnyTerrain;
use crate::report::{Outcome, attempt};

/// Frame times that should add up to the interval may fall this many seconds short of it.
const INTERVAL_TOLERANCE: f64 = 1e-6;

#[godot_api(secondary)]
impl FogOfWarManager {
    /// Works out what every team sees, from the viewers and the terrain as they are now, committed or not. `delta` is the seconds that pass for timed reveals. At -1 it is the game's time since the last update; in lockstep, give the length of a turn.
    #[func(gd_self)]
    fn update(mut this: Gd<Self>, #[opt(default = -1.0)] delta: f64) {
        let frame = attempt("FogOfWarManager.update", || this.bind_mut().update_state(delta));
        frame.into_iter().for_each(|frame| Self::announce_update(this.clone(), frame));
    }

    /// Ends every fade, so that the picture shows the state as it is. Call it after the first update of a game, when the camera cuts, or while the tree is paused.
    #[func]
    fn finish_fading(&mut self) {
        self.fog.end_fades();
        self.show_picture();
    }

    #[func(gd_self)]
    fn _end_frame(mut this: Gd<Self>, delta: f64) {
        // A game may set the terrain or its map later, so having none is no error here.
        let frame = this.bind_mut().update_if_due(delta);
        frame.into_iter().for_each(|frame| Self::announce_update(this.clone(), frame));
        if this.is_instance_valid() {
            let mut this = this.bind_mut();
            if this.has_new_subjects {
                this.tell_subjects_now();
            }
            let rates = Rates { rise: this.rise_rate, fall: this.fall_rate };
            this.fog.fade(delta, rates);
            this.show_picture();
        }
    }
}

impl FogOfWarManager {
    /// The mask, which is kept up from the first call on. `None` with no map, and while editing.
    pub fn shown(&mut self) -> Option<Shown<'_>> {
        let frame = self.is_on().then(|| self.fit().ok())??;
        Some(Shown { mask: self.fog.mask(), frame })
    }

    /// Where the fog cells are for the terrain as it is now.
    pub(super) fn current_grid(&self) -> Outcome<(Grid, Frame)> {
        let terrain = AnyTerrain::keeper_of(&self.terrain_link)?;
        terrain.with_ground(|ground| {
            Ok((
                Grid::new(ground.map.layout(), self.cell_stride)?,
                Grid::frame(ground.map.layout(), &ground.frame),
            ))
        })
    }

    pub(super) fn fit(&mut self) -> Outcome<Frame> {
        let (grid, frame) = self.current_grid()?;
        if self.fog.fit(grid) {
            self.viewers.unplace();
        }
        Ok(frame)
    }

    fn update_if_due(&mut self, delta: f64) -> Option<Frame> {
        self.since_update = self.since_update.map(|seconds| seconds + delta);
        let is_due = self.since_update.is_none_or(|since| since + INTERVAL_TOLERANCE >= self.update_interval);
        let is_automatic = self.auto_update || godot::classes::Engine::singleton().is_editor_hint();
        (is_due && is_automatic && self.is_on() && self.world.is_some())
            .then(|| self.update_state(-1.0).ok())?
    }

    fn update_state(&mut self, delta: f64) -> Outcome<Frame> {
        let (terrain, frame) = (AnyTerrain::keeper_of(&self.terrain_link)?, self.fit()?);
        let map = terrain.with_ground(|ground| Ok(ground.map.clone()))?;
        self.viewers.place(&mut self.fog, &frame);
        self.fog.update(&Update {
            map: &map,
            kinds: &|| terrain.kinds(),
            eye_height: self.hills_block_sight.then_some(self.eye_height),
            elapsed: if delta == -1.0 { self.since_update.unwrap_or_default() } else { delta },
            snaps: self.snap_near_viewers,
        })?;
        self.since_update = Some(0.0);
        Ok(frame)
    }

    /// Handlers run with nothing bound, so they may call back or free the manager.
    fn announce_update(mut this: Gd<Self>, frame: Frame) {
        let news = this.bind_mut().look_for_subjects(Some(frame));
        subjects::tell(news);
        if this.is_instance_valid() {
            this.signals().updated().emit();
        }
    }
}
