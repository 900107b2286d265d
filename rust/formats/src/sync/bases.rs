//! The maps that another peer may well have too. They are snapshots, so each costs only what has changed since.

use std::collections::VecDeque;

use highground_core::map::Map;

/// A scene's scripts and stamps change a map in its first frames, and on every peer alike.
const FIRST_LOOKS: usize = 8;
const MOST_ADDED: usize = 4;
const MOST_RECENT: usize = 8;

#[derive(Default)]
pub struct Bases {
    looks: usize,
    first: VecDeque<Map>,
    added: VecDeque<Map>,
    recent: VecDeque<Map>,
}

impl Bases {
    /// Keeps the map if it is still new.
    pub fn look_at(&mut self, map: &Map) {
        if self.looks < FIRST_LOOKS {
            self.looks += 1;
            keep(&mut self.first, map, FIRST_LOOKS);
        }
    }

    pub fn add(&mut self, map: &Map) {
        keep(&mut self.added, map, MOST_ADDED);
    }

    /// Keeps a map that the authority has sent, for a while.
    pub fn remember(&mut self, map: &Map) {
        keep(&mut self.recent, map, MOST_RECENT);
    }

    /// A scene that swaps its map as it starts has usually made a copy, so then the first maps stay.
    pub fn start_afresh(&mut self) {
        if std::mem::take(&mut self.looks) == FIRST_LOOKS {
            self.first.clear();
        }
        self.recent.clear();
    }

    /// The likeliest to be near the present map come first.
    pub fn iter(&self) -> impl Iterator<Item = &Map> {
        self.recent.iter().chain(&self.first).chain(&self.added)
    }
}

fn keep(maps: &mut VecDeque<Map>, map: &Map, most: usize) {
    maps.retain(|kept| !kept.is_same(map));
    maps.truncate(most - 1);
    maps.push_front(map.clone());
}
