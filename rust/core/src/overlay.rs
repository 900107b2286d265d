//! What one node lays over a map without storing it there.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use crate::grid::{Area, PageIndex, Samples};
use crate::map::{Layout, Map, PAGE_SIDE, Scale};
use crate::roads::{Roads, Stamp};

/// A change that is laid over the map afresh whenever the ground under it changes.
pub trait Modifier: Send + Sync {
    /// What it may change on a map of `layout`.
    fn area(&self, layout: &Layout) -> Area<Samples>;

    /// Parts of that outside which it changes nothing. On a large map its box may be far more than it needs.
    fn parts(&self, layout: &Layout) -> Vec<Area<Samples>> {
        vec![self.area(layout)]
    }

    /// Changes `map` inside `part`, which lies in one page. It must read nothing outside that page, but for a
    /// preview's heights, which may read the levels, ramps and water at its border.
    fn apply(&self, map: &mut Map, part: Area<Samples>);
}

/// The edited pages of a large map that a composition may keep in memory before it starts from the map again.
const MOST_ADOPTED: usize = 256;

/// Names a preview, and sorts it among the others.
pub type PreviewKey = Vec<i64>;

#[derive(Default)]
pub struct Overlay {
    /// A bit for each cliff look whose style has square corners.
    pub square_looks: u32,
    /// The scale to show a cliff grid at.
    pub grid_scale: Option<Scale>,
    /// The paint and holes of previews lie under the modifiers, as they will once they are stored.
    preview_marks: Sheet<PreviewKey>,
    modifiers: Sheet<u64>,
    /// Their heights lie over them, because they aim at the final ground.
    preview_heights: Sheet<PreviewKey>,
    previews: BTreeMap<PreviewKey, Arc<Stamp>>,
    roads: Vec<Arc<Stamp>>,
}

/// Modifiers, applied in the order of their keys.
#[derive(Default)]
struct Sheet<K> {
    modifiers: BTreeMap<K, Box<dyn Modifier>>,
    cache: Mutex<Option<Composition>>,
}

struct Composition {
    base: Map,
    result: Map,
    stale: BTreeSet<PageIndex>,
    /// The pages that modifiers have changed. A long road's area has far more.
    modified: BTreeSet<PageIndex>,
    /// How many others `result` has taken over from later bases, and so holds in its own right.
    adopted: usize,
}

impl Overlay {
    /// Adds, replaces or, with `None`, removes the modifier called `key`.
    pub fn set(&mut self, key: u64, modifier: Option<Box<dyn Modifier>>) {
        self.modifiers.set(key, modifier);
    }

    /// Like [`Self::set`], for a modifier that differs from the last only in `areas`.
    pub fn amend(&mut self, key: u64, modifier: Option<Box<dyn Modifier>>, areas: Vec<Area<Samples>>) {
        self.modifiers.amend(key, modifier, areas);
    }

    /// Shows the map as applying `stamp` would leave it, or with `None` ends that.
    pub fn set_preview(&mut self, key: PreviewKey, stamp: Option<&Arc<Stamp>>) {
        let earlier = match stamp {
            Some(stamp) => self.previews.insert(key.clone(), stamp.clone()),
            None => self.previews.remove(&key),
        };
        self.preview_marks.set(key.clone(), stamp.map(Stamp::marks));
        self.preview_heights.set(key.clone(), stamp.map(|it| it.heights(self.roads_before(&key))));
        earlier.iter().chain(stamp).filter(|it| it.is_road()).for_each(|road| self.respare(road));
    }

    /// Adds or removes a road whose bed other stamps spare while the map holds it.
    pub fn set_road(&mut self, road: &Arc<Stamp>, is_known: bool) {
        self.roads.retain(|it| !Arc::ptr_eq(it, road));
        self.roads.extend(is_known.then(|| road.clone()));
        self.respare(road);
    }

    pub fn roads(&self) -> &[Arc<Stamp>] {
        &self.roads
    }

    pub fn has_previews(&self) -> bool {
        !self.previews.is_empty()
    }

    /// Whether [`Self::view`] would only square some corners.
    pub fn is_bare(&self) -> bool {
        self.grid_scale.is_none() && self.previews.is_empty() && self.modifiers.modifiers.is_empty()
    }

    fn roads_before(&self, key: &PreviewKey) -> Roads {
        let previewed =
            self.previews.range::<PreviewKey, _>(..key).map(|(_, it)| it).filter(|it| it.is_road());
        Roads { previewed: previewed.cloned().collect(), known: self.roads.clone() }
    }

    /// After `road` has come or gone, which changes the previews only where it lies.
    fn respare(&mut self, road: &Stamp) {
        let mut areas = self.preview_heights.layout().map(|it| road.parts(&it)).unwrap_or_default();
        for (key, stamp) in &self.previews {
            let heights = stamp.heights(self.roads_before(key));
            self.preview_heights.amend(key.clone(), Some(heights), std::mem::take(&mut areas));
        }
    }

    /// `map` with this overlay's scale and corners, but no modifiers.
    pub fn restyled(&self, map: &Map) -> Map {
        self.grid_scale.map_or_else(|| map.with_square_looks(self.square_looks), |it| map.with_grid_scale(it))
    }

    /// `base` with the modifiers and previews on it. Only pages that changed since the last call are redone.
    pub fn view<'a>(&self, base: &'a Map) -> Cow<'a, Map> {
        self.styled(self.preview_heights.over(self.modified(base), true))
    }

    /// The view that edits aim by. Previews do not move its ground, as no edit could undo what they do.
    pub fn view_for_edits<'a>(&self, base: &'a Map) -> Cow<'a, Map> {
        self.styled(self.modified(base))
    }

    fn modified<'a>(&self, base: &'a Map) -> Cow<'a, Map> {
        self.modifiers.over(self.preview_marks.over(Cow::Borrowed(base), false), false)
    }

    fn styled<'a>(&self, map: Cow<'a, Map>) -> Cow<'a, Map> {
        match (self.square_looks, self.grid_scale) {
            (0, None) => map,
            _ => Cow::Owned(self.restyled(&map)),
        }
    }
}

impl<K: Ord> Sheet<K> {
    fn layout(&mut self) -> Option<Layout> {
        let cache = self.cache.get_mut().unwrap_or_else(PoisonError::into_inner);
        cache.as_ref().map(|cache| *cache.base.layout())
    }

    fn set(&mut self, key: K, modifier: Option<Box<dyn Modifier>>) {
        let layout = self.layout();
        let both = modifier.iter().chain(self.modifiers.get(&key));
        let areas = both.filter_map(|modifier| Some(modifier.parts(layout.as_ref()?))).flatten().collect();
        self.amend(key, modifier, areas);
    }

    fn amend(&mut self, key: K, modifier: Option<Box<dyn Modifier>>, areas: Vec<Area<Samples>>) {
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

    #[inline]
    fn over<'a>(&self, base: Cow<'a, Map>, reads_borders: bool) -> Cow<'a, Map> {
        if self.modifiers.is_empty() { base } else { Cow::Owned(self.composed(&base, reads_borders)) }
    }

    fn composed(&self, base: &Map, reads_borders: bool) -> Map {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.take_if(|cache| cache.base.layout() != base.layout());
        let cache = cache.get_or_insert_with(|| Composition {
            base: base.clone(),
            result: base.clone(),
            stale: self
                .modifiers
                .values()
                .flat_map(|modifier| modifier.parts(base.layout()))
                .flat_map(|part| pages_under(base, part))
                .collect(),
            modified: BTreeSet::new(),
            adopted: 0,
        });
        let mut edited = base.pages_unshared_with(&cache.base);
        cache.stale.extend(&edited);
        if let Some(changes) = reads_borders.then(|| base.changes_since(&cache.base)).flatten() {
            let near = changes.cells.iter().chain(&changes.water);
            cache.stale.extend(near.flat_map(|cells| pages_under(base, cells.corners())));
        }
        cache.base = base.clone();
        let stale = std::mem::take(&mut cache.stale);
        let redone: Vec<_> = stale.iter().filter(|page| cache.modified.remove(page)).collect();
        cache.adopted += edited.len();
        if base.layout().is_large() && cache.adopted > MOST_ADOPTED + cache.modified.len() {
            let earlier = std::mem::replace(&mut cache.result, base.clone());
            cache.modified.iter().for_each(|&page| cache.result.adopt_page(&earlier, page));
            cache.adopted = 0;
        } else {
            edited.extend(redone);
            edited.sort_unstable();
            edited.dedup();
            edited.into_iter().for_each(|page| cache.result.adopt_page(base, page));
        }
        let untouched = (!stale.is_empty()).then(|| cache.result.clone());
        for modifier in self.modifiers.values().filter(|_| !stale.is_empty()) {
            let area = modifier.area(base.layout());
            for part in stale.iter().map(|&page| area.intersection(Area::of_block(page, PAGE_SIDE))) {
                if !part.is_empty() {
                    modifier.apply(&mut cache.result, part);
                }
            }
        }
        cache.modified.extend(untouched.iter().flat_map(|it| cache.result.pages_unshared_with(it)));
        cache.result.clone()
    }
}

fn pages_under(map: &Map, area: Area<Samples>) -> impl Iterator<Item = PageIndex> + use<> {
    area.intersection(map.layout().samples()).blocks(PAGE_SIDE).iter()
}
