//! Far colour and normal maps, and the choice of what is built near viewers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{DMat3, DVec2, DVec3, Vec2, Vec3};
use highground_core::cover::{self, Cover, Listed, MOST_TILES, Outdated};
use highground_core::detail::{Nearby, Square, Touchable, rank};
use highground_core::edit;
use highground_core::grid::{Area, Cell, Cells, Chunk, PageIndex};
use highground_core::map::{ChannelId, Digest, Heights, LAYER_COUNT, Levels, Map, Paint, Region, Splat};
use highground_core::minimap::Swatches;
use highground_core::props::{Stature, Tiers};
use highground_core::stream::{Lens, Solid, Viewer};
use proptest::prelude::*;

use crate::random::{cases, circle, edited, edits, flat, layer};

fn viewer(x: f64, y: f64, z: f64) -> Viewer {
    let lens = Lens::Perspective { focal_pixels: 700.0 };
    Viewer { position: DVec3::new(x, y, z), axes: DMat3::IDENTITY, lens, far: 1e5 }
}

fn tile(level: u32, x: i32, z: i32) -> Square {
    Square { side: 64 << level, at: Chunk::new(x, z) }
}

fn swatches() -> Swatches {
    let layers = std::array::from_fn(|at| Vec3::new(at as f32 / 15.0, 0.5, (at % 3) as f32 / 2.0));
    Swatches { layers, ..Swatches::default() }
}

fn all_tiles(map: &Map) -> impl Iterator<Item = Square> {
    let levels = 1..=cover::top_level(map.layout());
    levels.flat_map(|level| {
        map.layout().cells().blocks(64 << level).iter().map(move |at: Chunk| tile(level, at.x, at.z))
    })
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn far_means_are_the_averages_of_their_cells(
        size in (200..700, 100..600),
        spots in prop::collection::vec((0.0..600.0, 0.0..500.0, 5.0..120.0, 1i64..4), 1..8),
        slope in (-1.0f32..1.0, -1.0f32..1.0),
    ) {
        let mut map = flat(size.0, size.1, 1.0);
        map.update::<Heights>(map.layout().samples(), |at, _| slope.0 * at.x as f32 + slope.1 * at.z as f32);
        for (x, z, radius, index) in spots {
            edit::paint(&mut map, &circle(x, z, radius, 0.0), Some(layer(5 * index)), 1.0).unwrap();
        }
        let all = map.layout().cells();
        let paint = map.read::<Paint>(all.cast());
        for level in 1..=6 {
            let means = cover::far_means(&map, level, all);
            prop_assert_eq!(means.area, all.blocks(1 << level));
            for texel in means.area.iter() {
                let (cells, mean) = (Area::<Cells>::of_block(texel, 1 << level).intersection(all), means.get(texel));
                let mut shares = [0.0; LAYER_COUNT];
                for (layer, weight) in cells.iter().flat_map(|cell| paint.get(cell.cast()).layers()) {
                    shares[layer.index()] += f32::from(weight) / 255.0 / cells.count() as f32;
                }
                for (share, expected) in mean.layers.into_iter().zip(shares) {
                    prop_assert!((share - expected).abs() < 0.035, "{share} for {expected} at level {level}");
                }
                if cells.count() == 1 << (2 * level) {
                    prop_assert!(mean.climb.abs_diff_eq(Vec2::from(slope), 0.03), "{}", mean.climb);
                }
            }
        }
    }

    #[test]
    fn an_edit_outdates_every_far_map_that_it_changes(before in edited(), edits in edits(4)) {
        let mut after = before.clone();
        edits.iter().for_each(|edit| edit.apply(&mut after));
        let outdated = Outdated::by(&after.changes_since(&before).unwrap(), after.layout());
        for tile in all_tiles(&after).filter(|&tile| !outdated.has(tile)) {
            let [old, new] = [&before, &after].map(|map| cover::far_planes(map, tile, &swatches()));
            // A digest's slopes are rounded to the steepest in it.
            prop_assert!(old.concat().iter().zip(new.concat()).all(|(old, new)| old.abs_diff(new) <= 2));
        }
    }

    #[test]
    fn a_cover_comes_back_from_its_bytes_and_from_no_part_of_them(map in edited()) {
        if let Some(cover) = map.digest::<Cover>(Region { height: 1, at: PageIndex::new(0, 0) }) {
            let bytes = cover.to_bytes();
            prop_assert_eq!(Cover::from_bytes(&bytes), Some((*cover).clone()));
            prop_assert!((0..bytes.len()).step_by(7).all(|length| Cover::from_bytes(&bytes[..length]).is_none()));
            prop_assert!(Cover::from_bytes(&[&bytes[..], &[0]].concat()).is_none());
        }
    }

    #[test]
    fn ranking_finds_every_square_that_looks_large_enough_in_order(
        (x, y, z) in (-200.0..1200.0, 1.0..300.0, -200.0..900.0),
        pixels in 1.0..8.0,
    ) {
        let map = flat(1000, 700, 1.0);
        let ranked = Vec::from_iter(rank(&map, &[viewer(x, y, z)], 16, 0, pixels, |_| 1.0));
        prop_assert!(ranked.is_sorted_by(|a, b| a.1 >= b.1));
        let looks_large = |at: &Chunk| {
            let low = at.as_dvec2() * 16.0;
            let nearest = DVec2::new(x, z).clamp(low, (low + 16.0).min(map.layout().extent()));
            700.0 / DVec3::new(nearest.x - x, y, nearest.y - z).length() >= pixels
        };
        let found = ranked.iter().filter(|it| it.0.side == 16).map(|it| it.0.at);
        let expected = map.layout().cells().blocks(16).iter().filter(looks_large);
        prop_assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(expected));
    }

    #[test]
    fn wanted_tiles_are_few_and_have_their_parents_and_a_viewers_neighbours(
        places in prop::collection::vec((100.0..32_000.0, 100.0..32_000.0), 1..3),
        pixels in 0.75..48.0,
    ) {
        let map = flat(32_769, 32_769, 1.0);
        let viewers = Vec::from_iter(places.iter().map(|&(x, z)| viewer(x, 2.0, z)));
        let tiles = BTreeSet::from_iter(cover::wanted_tiles(&map, &viewers, pixels, 64));
        prop_assert!(tiles.len() <= MOST_TILES && tiles.iter().filter(|it| it.side == 64).count() <= 64);
        for it in tiles.iter().filter(|it| it.side < 32_768) {
            let parent = Square { side: 2 * it.side, at: it.at.block(2) };
            prop_assert!(tiles.contains(&parent));
        }
        for (x, z) in places {
            let around = Area::single(Chunk::new(x as i32 / 64, z as i32 / 64)).grown(1);
            prop_assert!(around.iter().all(|at| tiles.contains(&tile(0, at.x, at.z))));
        }
    }

    #[test]
    fn tiles_in_the_table_agree_on_the_corners_that_they_share(
        presences in prop::collection::btree_map((250..262, 250..262), 0.0f32..1.0, 100..140),
    ) {
        let slice = |x: i32, z: i32| (x * 13 + z) as u16;
        let listed = presences.iter().map(|(&(x, z), &presence)| {
            Listed { tile: tile(0, x, z), slices: [slice(x, z), 0], presence }
        });
        let table = cover::table(flat(32_769, 32_769, 1.0).layout(), listed);
        let texel = |plane: usize, bucket: usize| &table[(plane * 4096 + bucket) * 4..][..4];
        // As the shader looks it up.
        let find = |x: i32, z: i32| {
            let buckets = (x * 1597 + z * 2531..).map(|at| at as usize % 4096);
            let key = [x as u8, z as u8, (x / 256 + z / 256 * 16) as u8, 1];
            buckets.take_while(|&at| texel(0, at)[3] != 0).find(|&at| texel(0, at) == key)
        };
        for Chunk { x, z, .. } in Area::new(Chunk::new(248, 248), Chunk::new(264, 264)).iter() {
            prop_assert_eq!(find(x, z).is_some(), presences.contains_key(&(x, z)));
            let Some(bucket) = find(x, z) else { continue };
            prop_assert_eq!(&texel(1, bucket)[..2], slice(x, z).to_le_bytes());
            for (corner, (x, z)) in [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)].into_iter().enumerate() {
                let round = [(x - 1, z - 1), (x, z - 1), (x - 1, z), (x, z)];
                let least = round.map(|at| presences.get(&at).copied().unwrap_or(0.0)).into_iter().fold(1.0, f32::min);
                prop_assert_eq!(texel(2, bucket)[corner], (least * 255.0).round() as u8);
            }
        }
    }
}

#[test]
fn a_covers_bytes_are_frozen() {
    let mut map = flat(257, 257, 1.0);
    map.update::<Paint>(Area::of_block(Cell::new(0, 0), 4), |_, _| {
        Splat::default().with_weight(layer(5), 1.0)
    });
    map.update::<Heights>(map.layout().samples(), |at, _| -0.5 * at.x as f32);
    let mut layers = vec![0; 4 * 4096];
    layers[..2].copy_from_slice(&(5u16 << 6 | 63).to_le_bytes());
    let climbs = [-127i8 as u8, 0].repeat(4096);
    let expected = [&[0b101][..], &0.5f32.to_le_bytes(), &[0; 4], &layers, &climbs].concat();
    assert_eq!(
        map.digest::<Cover>(Region { height: 1, at: PageIndex::new(0, 0) }).unwrap().to_bytes(),
        expected
    );
}

#[test]
fn each_kind_is_in_one_tier_and_larger_kinds_reach_further() {
    let map = flat(32_769, 32_769, 1.0);
    let statures = [0.5, 6.0, 7.0, 0.0].map(|size| Stature { size, view_distance: 0.0 });
    let tiers = Tiers::new(map.layout(), statures.into_iter());
    let blocks = tiers.wanted(&map, &[viewer(20_000.0, 2.0, 20_000.0)], 8.0);
    let count = |kind, metres: i32| {
        let has = |square: Square| square.cells(map.layout()).contains(Cell::new(20_000 + metres, 20_000));
        blocks.iter().filter(|&&block| tiers.holds(block, kind) && has(block.square)).count()
    };
    let counts = [0, 1, 2, 3].map(|kind| [40, 500, 800].map(|metres| count(kind, metres)));
    assert_eq!(counts, [[1, 0, 0], [1, 1, 0], [1, 1, 0], [0, 0, 0]]);
    assert!(blocks.len() < 120, "{}", blocks.len());
}

/// Wants the keys from a viewer's X, and builds each as the version of the day.
struct Stage {
    nearby: Nearby<i32, u32>,
    held: BTreeMap<i32, u32>,
    version: u32,
    now: Instant,
}

impl Stage {
    fn new(budget: usize) -> Self {
        Self { nearby: Nearby::new(budget), held: BTreeMap::new(), version: 0, now: Instant::now() }
    }

    fn frame(&mut self, x: i32) {
        let (nearby, version) = (&mut self.nearby, self.version);
        nearby.choose(|_| false);
        nearby.survey(&[viewer(x.into(), 0.0, 0.0)], 1.0, 0.5, || move |_| (x..x + 100).collect());
        while let Some((key, built)) = nearby.take() {
            self.held.insert(key, built);
            nearby.weigh(key, 10);
        }
        nearby.start(|_| move || version);
        self.now += Duration::from_millis(40);
        for (key, _) in nearby.fade(self.now).into_iter().filter(|it| it.1.is_none()) {
            self.held.remove(&key);
        }
        std::thread::yield_now();
    }

    fn settle(&mut self, x: i32) {
        self.frame(x);
        while !self.nearby.is_settled() {
            self.frame(x);
        }
    }
}

#[test]
fn what_is_near_keeps_to_its_budget_and_never_jumps_in_or_out() {
    let mut stage = Stage::new(600);
    stage.settle(0);
    for x in [30, 500, 490, 0] {
        loop {
            let presences = |stage: &Stage| Vec::from_iter((0..600).map(|key| stage.nearby.presence(key)));
            let before = presences(&stage);
            stage.frame(x);
            let jump = |(a, b): (Option<f32>, Option<f32>)| (a.unwrap_or(0.0) - b.unwrap_or(0.0)).abs();
            assert!(before.into_iter().zip(presences(&stage)).map(jump).all(|jump| jump < 0.11));
            if stage.nearby.is_settled() {
                break;
            }
        }
        assert!(stage.held.keys().copied().eq(x..x + 60));
        assert!((x..x + 60).all(|key| stage.nearby.presence(key) == Some(1.0)));
    }
}

#[test]
fn a_change_in_every_frame_starves_nothing_and_the_last_one_shows() {
    let mut stage = Stage::new(usize::MAX);
    stage.settle(0);
    while stage.held.values().any(|&version| version == 0) {
        stage.version += 1;
        stage.nearby.outdate(|_| true);
        stage.frame(0);
        assert!(stage.version < 5_000_000);
    }
    stage.settle(0);
    assert!(stage.held.values().all(|&version| version == stage.version));

    stage.version += 1;
    assert_eq!(stage.nearby.redo(3, |key| key % 2 == 1), [1, 3, 5]);
    stage.settle(0);
    let rebuilt = stage.held.iter().filter(|it| *it.1 == stage.version).map(|it| *it.0);
    assert!(rebuilt.eq((7..100).step_by(2)));
}

#[test]
fn only_the_solid_pages_that_hold_anything_are_built() {
    let mut map = flat(32_769, 32_769, 1.0);
    for x in [100, 6430, 20_000] {
        map.update::<Levels>(Area::single(Cell::new(x, 100).cast()), |_, _| 1);
    }
    let solid =
        |pages: std::ops::Range<i32>| Solid::Pages(Arc::new(pages.map(|x| PageIndex::new(x, 1)).collect()));
    let (mut touchable, first) = Touchable::new(&map, &solid(1..2), 64, ChannelId::Levels);
    assert_eq!(first, [Chunk::new(1, 1)]);

    assert!(touchable.follow(&map, &solid(90..110)));
    let there = Area::single(Cell::new(6430, 100));
    assert!(touchable.lacks(there) && !touchable.contains(Chunk::new(1, 1)));
    let mut built = BTreeSet::new();
    while !touchable.is_settled() {
        touchable.start(&map, || |_: &Map, _| Some(()));
        built.extend(touchable.take().map(|(chunk, ())| chunk.x));
    }
    assert!(!touchable.lacks(there) && built.contains(&100) && built.iter().all(|x| (99..=101).contains(x)));
    assert_eq!(touchable.redo(&map, &[map.layout().cells()]).len(), 20);
}
