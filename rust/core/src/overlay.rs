//! What one node lays over a map without storing it there.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use crate::grid::{Area, PageIndex, Samples};
use crate::map::{Layout, Map, PAGE_SIDE, Scale};

/// A change that is laid over the map afresh whenever the ground under it changes.
pub trait Modifier: Send + Sync {
    /// What it may change on a map of `layout`.
    fn area(&self, layout: &Layout) -> Area<Samples>;

    /// Changes `map` inside `part`, which lies in one page. It must read nothing outside that page.
    fn apply(&self, map: &mut Map, part: Area<Samples>);
}

/// Modifiers, applied in the order of their keys.
#[derive(Default)]
pub struct Overlay {
    /// A bit for each cliff look whose style has square corners.
    pub square_looks: u32,
    /// The scale to show a cliff grid at.
    pub grid_scale: Option<Scale>,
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
        let cache = self.cache.get_mut().unwrap_or_else(PoisonError::into_inner);
        let layout = cache.as_ref().map(|cache| *cache.base.layout());
        let both = modifier.iter().chain(self.modifiers.get(&key));
        let areas = both.filter_map(|modifier| Some(modifier.area(layout.as_ref()?))).collect();
        self.amend(key, modifier, areas);
    }

    /// Like [`Self::set`], for a modifier that differs from the last only in `areas`.
    pub fn amend(&mut self, key: u64, modifier: Option<Box<dyn Modifier>>, areas: Vec<Area<Samples>>) {
        match modifier {
            Some(modifier) => self.modifiers.insert(key, modifier),
            None => self.modifiers.remove(&key),
        };
        let cache = self.cache.get_mut().unwrap_or_else(PoisonError::into_inner);
        if self.modifiers.is_empty() {
            *cache = None;
        } else if let Some(cache) = cache {
            cache.stale.extend(areas.into_iter().flat_map(|area| pages_under(&cache.base, area)));
        }
    }

    /// `map` with this overlay's scale and corners, but no modifiers.
    pub fn restyled(&self, map: &Map) -> Map {
        self.grid_scale.map_or_else(|| map.with_square_looks(self.square_looks), |it| map.with_grid_scale(it))
    }

    /// `base` with the modifiers on it. Only pages that changed since the last call are redone.
    pub fn view<'a>(&self, base: &'a Map) -> Cow<'a, Map> {
        match (self.square_looks, self.grid_scale) {
            (0, None) => self.modified(base),
            _ => Cow::Owned(self.restyled(&self.modified(base))),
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
            stale: self
                .modifiers
                .values()
                .flat_map(|modifier| pages_under(base, modifier.area(base.layout())))
                .collect(),
        });
        cache.stale.extend(base.pages_unshared_with(&cache.base));
        cache.base = base.clone();
        while let Some(page) = cache.stale.pop_first() {
            cache.result.adopt_page(base, page);
            for modifier in self.modifiers.values() {
                let part = modifier.area(base.layout()).intersection(Area::of_block(page, PAGE_SIDE));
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
