//! The maps of the terrains that are in a world, for queries that cannot afford to bind the node.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{LazyLock, PoisonError, RwLock};

use godot::prelude::*;
use godot::sys;

use super::TileTerrain;
use crate::convert;
use crate::data::SharedMap;
use crate::ground::Ground;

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
    let (frame, map) = (convert::frame(global_transform(node)), map.read());
    let squared = (*square_looks != 0).then(|| map.with_square_looks(*square_looks));
    Some(query(&Ground { map: squared.as_ref().unwrap_or(&map), frame }))
}

/// As `get_global_transform`, which would check twice more that the node is alive. A listed one is.
#[inline]
fn global_transform(listed: &Gd<Node3D>) -> Transform3D {
    /// Of the method's signature, from Godot's `extension_api.json`.
    const HASH: i64 = 3_229_777_777;
    static METHOD: LazyLock<AtomicPtr<c_void>> = LazyLock::new(|| {
        let [class, method] = ["Node3D", "get_global_transform"].map(StringName::from);
        // SAFETY: both names outlive the call.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(class.string_sys(), method.string_sys(), HASH)
        };
        AtomicPtr::new(bind.cast_mut().cast())
    });
    let (method, mut transform) = (METHOD.load(Ordering::Relaxed), Transform3D::IDENTITY);
    if method.is_null() {
        return listed.get_global_transform();
    }
    // SAFETY: the method takes no arguments and writes a `Transform3D`, whose layout is the engine's.
    unsafe {
        let result = (&raw mut transform).cast();
        sys::interface_fn!(object_method_bind_ptrcall)(
            method.cast(),
            listed.obj_sys(),
            std::ptr::null(),
            result,
        );
    }
    transform
}
