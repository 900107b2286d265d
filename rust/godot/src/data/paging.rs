//! The memory that large maps take, and the pages that their files could not give.

use godot::classes::Os;
use godot::prelude::*;
use highground_core::error::within;
use highground_core::map::{Pager, Region};

use super::TileTerrainData;
use crate::convert;
use crate::report::{attempt, warn};

#[godot_api(secondary)]
impl TileTerrainData {
    /// Sets the memory that the pages of all large maps may take together, from 16 MiB. Those that have gone longest unused make room; edited ones wait in a temporary file under `user://`. Maps of up to 2049 x 2049 samples are held whole, and do not count.
    #[func]
    fn set_memory_budget(megabytes: i64) {
        let checked = || Ok(within("megabytes", megabytes, 16..=1 << 20)?);
        if let Some(megabytes) = attempt("TileTerrainData.set_memory_budget", checked) {
            Pager::shared().set_budget(usize::try_from(megabytes << 20).unwrap_or(usize::MAX));
        }
    }

    /// Returns what `set_memory_budget` set, in MiB. It starts at 256.
    #[func]
    fn get_memory_budget() -> i64 {
        (Pager::shared().budget() >> 20) as i64
    }

    /// Returns how much of `get_memory_budget` is in use, in MiB.
    #[func]
    fn get_memory_used() -> f64 {
        Pager::shared().held_bytes() as f64 / f64::from(1 << 20)
    }

    /// Returns the rectangles of samples that the map's file has failed to give so far. They read as flat and bare, and a save keeps them marked as damaged, until they are edited or `clear_damaged_areas` is called.
    #[func]
    fn get_damaged_areas(&self) -> Array<Rect2i> {
        let on_map = self.layout().samples();
        self.damage().into_iter().map(|it| convert::rect(it.samples().intersection(on_map))).collect()
    }

    /// Accepts the loss of `get_damaged_areas`. They become ordinary flat ground, and the next save is sound.
    #[func(gd_self)]
    fn clear_damaged_areas(this: Gd<Self>) {
        let damage = this.bind().damage();
        attempt("TileTerrainData.clear_damaged_areas", || {
            Self::edit(&this, |map| {
                damage.into_iter().for_each(|region| map.clear(region));
                Ok(())
            })
        });
    }
}

impl TileTerrainData {
    pub fn damage(&self) -> Vec<Region> {
        self.store.as_ref().map(|store| self.map.read().still_damaged(&store.damage())).unwrap_or_default()
    }
}

/// The system's temporary folder may itself be memory.
pub fn spill_to_user_folder() {
    Pager::shared().spill_to(Os::singleton().get_user_data_dir().to_string().into(), |problem| {
        warn(&format!("TileTerrainData: {problem}."));
    });
}
