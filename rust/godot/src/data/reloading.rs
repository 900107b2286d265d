//! Godot reloads a resource by loading another, resetting the first, and copying each stored property across.
//! A map that streams from its file is handed over instead, as its bytes could be gigabytes.

use std::cell::RefCell;
use std::sync::Arc;

use godot::prelude::*;
use highground_core::map::{Map, Region, Store};

use super::TileTerrainData;

struct Reload {
    target: InstanceId,
    path: String,
    handed: Option<(Map, Arc<dyn Store>)>,
}

thread_local! {
    static RELOAD: RefCell<Option<Reload>> = const { RefCell::new(None) };
}

impl TileTerrainData {
    pub(super) fn begin_reload(&self) {
        let (target, path) = (self.base().instance_id(), self.base().get_path().to_string());
        RELOAD.set(Some(Reload { target, path, handed: None }));
    }

    /// Returns `false` unless this is an untouched copy of the file that is being reloaded.
    pub(super) fn hand_over(&self) -> bool {
        let (map, Some(store)) = (self.map.read(), &self.store) else { return false };
        RELOAD.with_borrow_mut(|reload| {
            let is_source = |it: &&mut Reload| {
                !it.path.is_empty() && it.path == self.file && it.target != self.base().instance_id()
            };
            let reload = reload.as_mut().filter(|_| map.origin(Region::root(map.layout())).is_some());
            reload.filter(is_source).map(|it| it.handed = Some((map.clone(), store.clone()))).is_some()
        })
    }

    /// Returns `false` if nothing was handed over.
    pub(super) fn end_reload(&mut self) -> bool {
        let reload = RELOAD.take().filter(|it| it.target == self.base().instance_id());
        let Some((map, store)) = reload.and_then(|it| it.handed) else { return false };
        self.map.replace(map);
        (self.store, self.unreadable) = (Some(store), None);
        true
    }
}
