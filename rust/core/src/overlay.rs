//! What one node lays over a map without storing it there.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use crate::grid::{Area, PageIndex, Patch, Samples};
use crate::map::{Levels, Map, PAGE_SIDE};

/// A change that is laid over the map afresh whenever the ground under it changes.
pub trait Modifier: Send + Sync {
    fn area(&self) -> Area<Samples>;

    /// Changes `map` inside `part`, which lies in one page. It must read nothing outside that page.
    fn apply(&self, map: &mut Map, part: Area<Samples>);
}

/// Levels added to the map's own, so that its sculpting survives under them.
pub struct LevelOffsets(pub Patch<i16, Samples>);

impl Modifier for LevelOffsets {
    fn area(&self) -> Area<Samples> {
        self.0.area
    }

    fn apply(&self, map: &mut Map, part: Area<Samples>) {
        map.update::<Levels>(part, |sample, level| level.saturating_add(self.0.get(sample)));
    }
}

/// Modifiers, applied in the order of their keys.
#[derive(Default)]
pub struct Overlay {
    /// A bit for each cliff look whose style has square corners.
    pub square_looks: u32,
    modifiers: BTreeMap<u64, Box<dyn Modifier>>,
    cache: Mutex<Option<Composition>>,
}

struct Composition {
    base: Map,
    result: Map,
    stale: BTreeSet<PageIndex>,
}

impl Overlay {
    /// Adds, replaces or, with `None`, removes the modifier called `key`.
    pub fn set(&mut self, key: u64, modifier: Option<Box<dyn Modifier>>) {
        let area = modifier.as_ref().map(|modifier| modifier.area());
        let old = match modifier {
            Some(modifier) => self.modifiers.insert(key, modifier),
            None => self.modifiers.remove(&key),
        };
        let cache = self.cache.get_mut().unwrap_or_else(PoisonError::into_inner);
        if self.modifiers.is_empty() {
            *cache = None;
        } else if let Some(cache) = cache {
            for area in area.into_iter().chain(old.map(|old| old.area())) {
                cache.stale.extend(pages_under(&cache.base, area));
            }
        }
    }

    /// `base` with the modifiers on it. Only pages that changed since the last call are redone.
    pub fn view<'a>(&self, base: &'a Map) -> Cow<'a, Map> {
        match self.square_looks {
            0 => self.modified(base),
            looks => Cow::Owned(self.modified(base).with_square_looks(looks)),
        }
    }

    fn modified<'a>(&self, base: &'a Map) -> Cow<'a, Map> {
        if self.modifiers.is_empty() {
            return Cow::Borrowed(base);
        }
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.take_if(|cache| cache.base.layout() != base.layout());
        let cache = cache.get_or_insert_with(|| Composition {
            base: base.clone(),
            result: base.clone(),
            stale: self.modifiers.values().flat_map(|modifier| pages_under(base, modifier.area())).collect(),
        });
        cache.stale.extend(base.pages_unshared_with(&cache.base));
        cache.base = base.clone();
        while let Some(page) = cache.stale.pop_first() {
            cache.result.adopt_page(base, page);
            for modifier in self.modifiers.values() {
                let part = modifier.area().intersection(Area::of_block(page, PAGE_SIDE));
                if !part.is_empty() {
                    modifier.apply(&mut cache.result, part);
                }
            }
        }
        Cow::Owned(cache.result.clone())
    }
}

fn pages_under(map: &Map, area: Area<Samples>) -> impl Iterator<Item = PageIndex> + use<> {
    area.intersection(map.layout().samples()).blocks(PAGE_SIDE).iter()
}
