//! Long work on a copy of the map, from any thread, while the map itself stays in use.

use godot::prelude::*;
use highground_core::edit;
use highground_core::generate::digest_edits;
use highground_core::map::{Map, Region};
use highground_core::progress::Progress;

use super::{TileTerrainData, announce_edit};
use crate::job::is_main_thread;
use crate::report::{Outcome, Refusal};

impl TileTerrainData {
    /// A snapshot.
    pub fn readable_map(this: &Gd<Self>) -> Outcome<Map> {
        let data = this.bind();
        data.check_unlocked().map(|()| data.map.read().clone())
    }

    /// Runs `change` on a copy, and if it succeeds repeats it on the map, keeping what was edited meanwhile.
    pub fn edit_aside<'a, T>(
        this: &Gd<Self>,
        progress: Progress<'a>,
        change: impl FnOnce(&mut Map, Progress<'a>) -> Outcome<T>,
    ) -> Outcome<T> {
        let before = Self::readable_map(this)?;
        let (mut after, share) = (before.clone(), if before.layout().is_paged() { 0.75 } else { 1.0 });
        let value = change(&mut after, progress.part(0.0, share))?;
        digest_edits(&after, progress.part(share, 1.0))?;
        // Or the main thread would work out the hashes and ranges of all that changed.
        after.summary(Region::root(after.layout()));
        let shared = this.bind().shared_map();
        let (_, changed) = shared.edit(|map| {
            if !map.layout().has_grids_of(before.layout()) {
                return Err(Refusal::State("the map's size or paint resolution changed meanwhile"));
            }
            if map.is_same(&before) {
                *map = after;
                return Ok(());
            }
            if !after.layout().has_grids_of(before.layout()) {
                return Err(Refusal::State("the map was edited meanwhile, and that edit would be lost"));
            }
            Ok(edit::replay(map, &before, &after)?)
        })?;
        if changed && is_main_thread() {
            announce_edit(this.clone().upcast());
        } else if changed {
            // Terrains listen, and nodes belong to the main thread.
            this.clone().call_deferred("_announce_edit", &[]);
        }
        Ok(value)
    }
}

#[godot_api(secondary)]
impl TileTerrainData {
    #[func(gd_self)]
    fn _announce_edit(this: Gd<Self>) {
        announce_edit(this.upcast());
    }
}
