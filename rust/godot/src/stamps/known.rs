//! A road that its terrain knows of, so that other stamps spare its bed once the map holds it.

use std::sync::Arc;

use godot::prelude::*;
use highground_core::roads::Stamp;

use crate::link::Link;
use crate::terrain::TileTerrain;

/// The terrain knows of it until this is dropped.
pub struct KnownRoad {
    pub terrain: Link<TileTerrain>,
    pub stamp: Arc<Stamp>,
}

impl KnownRoad {
    /// `None` for a stamp that is no road.
    pub fn new(terrain: &Gd<TileTerrain>, stamp: &Arc<Stamp>) -> Option<Self> {
        stamp.is_road().then(|| {
            terrain.clone().bind_mut().set_road(stamp, true);
            Self { terrain: Link::to(Some(terrain.clone())), stamp: stamp.clone() }
        })
    }
}

impl Drop for KnownRoad {
    fn drop(&mut self) {
        self.terrain.get().into_iter().for_each(|mut it| it.bind_mut().set_road(&self.stamp, false));
    }
}
