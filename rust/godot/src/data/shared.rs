use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, Weak};

use highground_core::map::Map;

/// A resource's map. Nodes keep a copy of this handle, so that a query need not bind the resource too.
#[derive(Clone)]
pub struct SharedMap(Arc<RwLock<Map>>);

impl SharedMap {
    pub fn new(map: Map) -> Self {
        Self(Arc::new(RwLock::new(map)))
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Map> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn replace(&self, map: Map) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = map;
    }

    /// Runs `change` on a copy and keeps it only if it succeeds. Also returns whether anything changed.
    pub fn edit<T, E>(&self, change: impl FnOnce(&mut Map) -> Result<T, E>) -> Result<(T, bool), E> {
        let mut map = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let mut copy = map.clone();
        let value = change(&mut copy)?;
        let changed = !copy.is_same(&map);
        *map = copy;
        Ok((value, changed))
    }
}

/// A map as it was when it was first asked for, for as long as anyone who asked holds it.
#[derive(Default)]
pub struct FirstMap(Weak<Map>);

impl FirstMap {
    pub fn get(&mut self, now: &Map) -> Arc<Map> {
        let earlier = self.0.upgrade().filter(|it| it.layout().has_grids_of(now.layout()));
        let map = earlier.unwrap_or_else(|| Arc::new(now.clone()));
        self.0 = Arc::downgrade(&map);
        map
    }
}
