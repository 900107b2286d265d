//! The maps of the terrains that are in a world, for queries that cannot afford to bind the node.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use godot::prelude::*;

use super::TileTerrain;
use crate::data::SharedMap;
use crate::ground::Ground;
use crate::{convert, polling};

/// With each terrain's square looks.
static LISTED: RwLock<BTreeMap<InstanceId, (SharedMap, u32)>> = RwLock::new(BTreeMap::new());

/// A terrain is listed for as long as it holds this.
pub(super) struct Listing(InstanceId);

impl Drop for Listing {
    fn drop(&mut self) {
        LISTED.write().unwrap_or_else(PoisonError::into_inner).remove(&self.0);
    }
}

impl TileTerrain {
    /// Must follow every change of the map's resource, of the overlay, and of being in a world.
    pub(super) fn relist(&mut self) {
        let Some(map) = self.map.clone().filter(|_| self.is_in_world && self.overlay.is_bare()) else {
            return self.listing = None;
        };
        let id = self.base().instance_id();
        LISTED.write().unwrap_or_else(PoisonError::into_inner).insert(id, (map, self.overlay.square_looks));
        self.listing.get_or_insert_with(|| Listing(id));
    }
}

/// What `TileTerrain::with_ground` would give, or `None` if `node` is not listed.
#[inline]
pub fn with_listed_ground<T>(node: &Gd<Node3D>, query: impl FnOnce(&Ground) -> T) -> Option<T> {
    let listed = LISTED.read().unwrap_or_else(PoisonError::into_inner);
    let (map, square_looks) = listed.get(&node.instance_id_unchecked())?;
    // SAFETY: a terrain is unlisted as it is freed.
    let (frame, map) = (convert::frame(unsafe { polling::global_transform(node) }), map.read());
    let squared = (*square_looks != 0).then(|| map.with_square_looks(*square_looks));
    Some(query(&Ground { map: squared.as_ref().unwrap_or(&map), frame }))
}
