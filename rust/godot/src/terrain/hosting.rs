//! What a `CliffMap` asks of a terrain: to be its floor, or to carry its stamp. Stamp nodes lay previews on it.

use std::sync::Arc;

use godot::prelude::*;
use highground_core::cliff_grid::{Stamp, Underlay};
use highground_core::grid::{Area, Frame, Samples};
use highground_core::map::{Map, Scale};
use highground_core::overlay::{Modifier, PreviewKey};
use highground_core::roads;

use super::TileTerrain;
use crate::data::TileTerrainData;
use crate::link::Link;
use crate::report::{Outcome, Refusal};
use crate::view::Parts;

#[derive(Clone, Copy, PartialEq)]
pub struct Host {
    /// Physics hits name it.
    pub node: InstanceId,
    pub scale: Scale,
    pub role: Role,
}

/// What a floor shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Alone {
        has_ground: bool,
    },
    /// The dressing alone, over a terrain on which it stands at `frame`.
    Walls {
        terrain: Link<TileTerrain>,
        frame: Frame,
        rim_depth: f64,
    },
    Unseen,
}

impl TileTerrain {
    pub fn set_host(&mut self, host: Host) {
        if self.host.replace(host) != Some(host) {
            self.overlay.grid_scale = Some(host.scale);
            self.changed();
        }
    }

    /// Lays a stamp over the map, or takes it off. `changes` is where it differs from the last, if that is known.
    pub fn set_stamp(
        &mut self,
        owner: InstanceId,
        stamp: Option<Stamp>,
        changes: Option<Vec<Area<Samples>>>,
    ) {
        let (key, modifier) = (owner.to_i64() as u64, stamp.map(|it| Box::new(it) as Box<dyn Modifier>));
        match changes {
            Some(areas) => self.overlay.amend(key, modifier, areas),
            None => self.overlay.set(key, modifier),
        }
        self.relist();
        self.queue_update();
    }

    pub fn set_preview(&mut self, key: PreviewKey, stamp: Option<&Arc<roads::Stamp>>) {
        self.overlay.set_preview(key, stamp);
        self.relist();
        self.queue_update();
    }

    pub fn set_road(&mut self, road: &Arc<roads::Stamp>, is_known: bool) {
        self.overlay.set_road(road, is_known);
        if self.overlay.has_previews() {
            self.queue_update();
        }
    }

    pub fn roads(&self) -> Vec<Arc<roads::Stamp>> {
        self.overlay.roads().to_vec()
    }

    /// The map as it is stored, with no overlay.
    pub fn own_map(&self) -> Outcome<Map> {
        Ok(self.map.as_ref().ok_or(Refusal::NoData)?.read().clone())
    }

    pub fn own_data(&self) -> Outcome<Gd<TileTerrainData>> {
        self.data.clone().ok_or(Refusal::NoData)
    }

    /// Whether a commit would change anything.
    pub fn is_behind(&self) -> bool {
        let is_shown = |map: &Map| {
            self.view.shown().and_then(|it| map.changes_since(it)).is_some_and(|it| it.is_empty())
        };
        self.with_ground(|ground| Ok(!is_shown(ground.map))).unwrap_or(self.view.shown().is_some())
    }

    pub(super) fn parts(&self) -> Parts {
        match self.host.map(|host| host.role) {
            None | Some(Role::Alone { has_ground: true }) => Parts::All,
            Some(Role::Alone { has_ground: false }) => Parts::Walls,
            Some(Role::Walls { .. }) => Parts::Dressing,
            Some(Role::Unseen) => Parts::None,
        }
    }

    pub(super) fn underlay(&self) -> Option<Underlay> {
        let Role::Walls { terrain, frame, rim_depth } = self.host?.role else { return None };
        let terrain = terrain.get()?.bind().own_map().ok()?;
        Some(Underlay { terrain, frame, rim_depth })
    }
}
