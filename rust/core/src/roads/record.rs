//! How a map remembers the stamps that it has had. `docs/formats.md` describes it.

use glam::{DAffine3, DVec3};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};
use crate::grid::{Area, Cell, Cells, Local, Pages};
use crate::map::{Map, PAGE_SIDE, Stamps};

/// A key is looked for this many cells from its anchor, as dividing the map's cells moves it away.
const SEARCH: i32 = 2 * PAGE_SIDE;
/// A key is put at most this many cells from its anchor.
const SPREAD: i32 = 32;
/// The steps that a stamp's axes and its origin are rounded to, and the error that moving it together with its
/// terrain can bring.
const AXIS: [f64; 2] = [1.0 / 4096.0, 1e-5];
const ORIGIN: [f64; 2] = [1.0 / 64.0, 2e-3];

#[derive(Debug)]
pub(super) struct Record {
    anchor: Local,
    key: u32,
    /// Every key that it may have had, sorted.
    aliases: Vec<u32>,
}

impl Record {
    /// `numbers` say what the stamp does in its own space, and `placement` where that is on the map.
    pub fn new(numbers: impl Iterator<Item = f64>, placement: DAffine3, anchor: DVec3) -> Self {
        let own = hash(&numbers.map(|it| (it * 1024.0).round() as i64).collect::<Vec<_>>());
        let (mut nearest, mut possible) = (vec![own as i64], vec![vec![own as i64]]);
        for (at, value) in placement.to_cols_array().into_iter().enumerate() {
            let [step, error] = if at < 9 { AXIS } else { ORIGIN };
            let [low, own, high] = [-error, 0.0, error].map(|it| ((value + it) / step).round() as i64);
            nearest.push(own);
            possible = possible
                .iter()
                .flat_map(|start| (low..=high).map(move |it| [&start[..], &[it]].concat()))
                .collect();
        }
        let key = |words: &Vec<i64>| (hash(words) as u32).max(1);
        let mut aliases: Vec<u32> = possible.iter().map(key).collect();
        aliases.sort_unstable();
        Self { anchor: Local::under(anchor), key: key(&nearest), aliases }
    }

    pub fn is_in(&self, map: &Map) -> bool {
        let near = self.around(map, SEARCH).blocks::<Pages>(PAGE_SIDE);
        near.iter().any(|page| self.marks(map, page))
    }

    fn marks(&self, map: &Map, page: crate::grid::PageIndex) -> bool {
        let is_own = |key: &u32| *key != 0 && self.aliases.binary_search(key).is_ok();
        map.page(page).is_some_and(|it| it.values::<Stamps>().is_some_and(|keys| keys.iter().any(is_own)))
    }

    pub fn erase(&self, map: &mut Map) {
        let near = self.around(map, SEARCH).blocks::<Pages>(PAGE_SIDE);
        let is_own = |key: &u32| self.aliases.binary_search(key).is_ok();
        for page in near.iter() {
            if self.marks(map, page) {
                map.update::<Stamps>(
                    Area::of_block(page, PAGE_SIDE),
                    |_, key| if is_own(&key) { 0 } else { key },
                );
            }
        }
    }

    /// In the free cell that is nearest to the anchor.
    pub fn write(&self, map: &mut Map) -> Result<()> {
        let mut cells = (0..=SPREAD).flat_map(|reach| self.around(map, reach).iter());
        let free = cells.find(|&cell| map.get::<Stamps>(cell) == 0);
        let full = || {
            Error::invalid(
                "the map's record of stamps",
                "full here",
                "able to take another: it holds one to a cell",
            )
        };
        map.set::<Stamps>(free.ok_or_else(full)?, self.key);
        Ok(())
    }

    fn around(&self, map: &Map, reach: i32) -> Area<Cells> {
        let cells = map.layout().cells();
        let anchor: Cell = cells.clamp(map.layout().nearest(self.anchor));
        Area::single(anchor).grown(reach).intersection(cells)
    }
}

fn hash(words: &[i64]) -> u64 {
    xxh3_64(bytemuck::cast_slice(words))
}
