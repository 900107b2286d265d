//! Maps whose pages leave memory, against maps that are held whole.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::IVec2;
use highground_core::grid::{Area, Cell, PageIndex, Sample};
use highground_core::map::{
    CHILDREN, ChannelId, Digest, HeightRange, Heights, Layout, Levels, Map, Page, Pager, Region,
};
use proptest::prelude::*;

const BUDGET: usize = 100_000;

fn pair(side: i32) -> ([Map; 2], Arc<Pager>) {
    let (layout, pager) = (Layout::new(IVec2::splat(side), 1.0).unwrap(), Pager::new(BUDGET));
    ([Some(pager.clone()), None].map(|pager| Map::with_pager(layout, pager)), pager)
}

fn square(x: i32, z: i32, side: i32) -> Area<highground_core::grid::Samples> {
    Area::with_size(Sample::new(x, z), IVec2::splat(side))
}

fn heights(map: &Map) -> Vec<f32> {
    map.read::<Heights>(map.layout().samples()).values
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_and_snapshots_are_exact_under_a_small_budget(
        edits in prop::collection::vec((-20..500, -20..500, 1..160, -3..4), 1..25),
    ) {
        let (mut maps, pager) = pair(500);
        let mut history = vec![maps.clone()];
        for (x, z, side, amount) in edits {
            for map in &mut maps {
                map.update::<Heights>(square(x, z, side), |at, height| height + (amount * at.x) as f32);
                map.update::<Levels>(square(z, x, side / 2), |_, _| amount as i16);
            }
            history.push(maps.clone());
            prop_assert!(pager.held_bytes() < BUDGET + 60_000);
        }
        for [paged, whole] in &history {
            prop_assert_eq!(heights(paged), heights(whole));
            prop_assert_eq!((paged.content_hash(), paged.height_range()), (whole.content_hash(), whole.height_range()));
            prop_assert_eq!(maps[0].changes_since(paged), maps[1].changes_since(whole));
        }
        drop((maps, history));
        prop_assert_eq!(pager.held_bytes(), 0);
    }

    #[test]
    fn bounds_and_contents_are_those_of_the_pages_and_load_none(
        edits in prop::collection::vec((0..1300, 0..1300, 1..90, -90..90), 0..12),
        (x, z, width, depth) in (0..1299, 0..1299, 1..1300, 1..1300),
    ) {
        let ([mut map, _], pager) = pair(1300);
        for (x, z, side, height) in edits {
            map.update::<Heights>(square(x, z, side), |_, _| height as f32);
        }
        pager.set_budget(0);
        let cells = Area::with_size(Cell::new(x, z), IVec2::new(width, depth)).intersection(map.layout().cells());
        let found = (map.surface_bounds_over(cells), map.holds(ChannelId::Heights, cells));
        prop_assert_eq!(pager.held_bytes(), 0);
        let pages = cells.corners().blocks(64).iter().map(|it| Region::page(it).samples());
        let values = map.read::<Heights>(pages.fold(Area::EMPTY, Area::union).intersection(map.layout().samples())).values;
        prop_assert_eq!(found, (HeightRange::of(values.iter().copied()), values.iter().any(|&it| it != 0.0)));
    }
}

#[test]
fn threads_read_one_map_while_its_pages_come_and_go() {
    let ([mut map, _], _pager) = pair(600);
    map.update::<Heights>(map.layout().samples(), |at, _| (at.x + 600 * at.z) as f32);
    std::thread::scope(|scope| {
        for stride in [37, 101, 211] {
            let map = &map;
            scope.spawn(move || {
                for at in (0..3000).map(|step| Sample::new(step * stride % 600, step * 7 % 600)) {
                    assert_eq!(map.get::<Heights>(at), (at.x + 600 * at.z) as f32);
                }
            });
        }
    });
}

#[test]
fn loading_an_area_makes_it_loaded() {
    let ([mut map, _], pager) = pair(600);
    map.update::<Heights>(map.layout().samples(), |_, _| 1.0);
    let cells = Area::with_size(Cell::new(60, 60), IVec2::splat(10));
    assert!(!map.is_loaded(cells));
    pager.set_budget(1 << 30);
    map.load(cells);
    assert!(map.is_loaded(cells) && !map.is_loaded(map.layout().cells()));
}

#[test]
fn edited_pages_stay_in_memory_if_they_have_nowhere_to_go() {
    static COMPLAINTS: AtomicUsize = AtomicUsize::new(0);
    let ([mut map, _], pager) = pair(600);
    let folder = tempfile::tempdir().unwrap();
    pager.spill_to(folder.path().join("missing"), |_| _ = COMPLAINTS.fetch_add(1, Relaxed));
    map.update::<Heights>(map.layout().samples(), |_, _| 1.0);
    assert!(heights(&map).iter().all(|&it| it == 1.0) && pager.held_bytes() > 600 * 600 * 4);
    assert_eq!(COMPLAINTS.load(Relaxed), 1);
}

#[test]
fn a_change_of_very_many_pages_is_boxed_without_loading_them() {
    let ([before, _], pager) = pair(3200);
    let (mut map, edited) = (before.clone(), square(70, 70, 3000));
    map.update::<Heights>(edited, |_, _| 1.0);
    pager.set_budget(0);
    let changes = map.changes_since(&before).unwrap();
    assert!(pager.held_bytes() == 0 && changes.cells.len() <= 16 && changes.texels.is_empty());
    let is_boxed = |cell: Cell| changes.cells.iter().any(|it| it.contains(cell));
    assert!(edited.touching_cells().iter().step_by(97).all(is_boxed));
}

static PAGE_DIGESTS: AtomicUsize = AtomicUsize::new(0);

struct Total(f64);

impl Digest for Total {
    const TAG: [u8; 4] = *b"TOTL";

    fn of_pages(_: &Layout, _: Region, pages: [Option<&Page>; CHILDREN]) -> Self {
        PAGE_DIGESTS.fetch_add(1, Relaxed);
        Self(
            pages
                .into_iter()
                .filter_map(|it| it?.values::<Heights>())
                .flatten()
                .map(|&it| f64::from(it))
                .sum(),
        )
    }

    fn of_parts(_: &Layout, _: Region, parts: [Option<&Self>; CHILDREN]) -> Self {
        Self(parts.into_iter().flatten().map(|it| it.0).sum())
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok().map(f64::from_le_bytes).map(Self)
    }

    fn memory(&self) -> usize {
        8
    }
}

#[test]
fn a_digest_follows_an_edit_by_way_of_one_branch() {
    let ([_, mut map], _) = pair(1100);
    map.update::<Heights>(map.layout().samples(), |_, _| 2.0);
    let (root, before) = (Region::root(map.layout()), map.clone());
    assert_eq!(map.digest::<Total>(root).unwrap().0, 2.0 * 1100.0 * 1100.0);
    PAGE_DIGESTS.store(0, Relaxed);
    map.update::<Heights>(square(300, 300, 2), |_, _| 3.0);
    let totals = [&map, &before].map(|it| it.digest::<Total>(Region { height: 5, ..root }).unwrap().0);
    assert_eq!((totals[0] - totals[1], PAGE_DIGESTS.load(Relaxed)), (4.0, 1));
    assert!(map.digest::<Total>(Region::over(PageIndex::new(40, 0), 1)).is_none());
}
