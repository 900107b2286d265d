use std::collections::BTreeSet;

use glam::{DMat3, DVec2, DVec3, IVec2};
use highground_core::grid::{Area, Cell};
use highground_core::stream::{Feed, Lens, OffAreas, Viewer};
use proptest::prelude::*;

fn settle(feed: &mut Feed<i32, i32>, factor: i32) -> BTreeSet<(i32, i32)> {
    let mut built = BTreeSet::new();
    while !feed.is_settled() {
        feed.start(|key| move || key * factor);
        built.extend(feed.take());
        std::thread::yield_now();
    }
    built
}

#[test]
fn a_feed_builds_what_is_wanted_once_and_what_is_outdated_again() {
    let mut feed = Feed::default();
    feed.want(0..40);
    assert_eq!(settle(&mut feed, 2), (0..40).map(|key| (key, 2 * key)).collect());
    assert_eq!(feed.want(2..42), [0, 1]);
    feed.start(|_| || -1);
    assert_eq!(feed.outdate(|key| key >= 39), [39]);
    assert_eq!(settle(&mut feed, 3), [(39, 117), (40, 120), (41, 123)].into());
    assert!(feed.holds(2) && !feed.holds(1));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 50, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_cell_is_as_it_was_last_switched(steps in prop::collection::vec((0..12, 0..12, 0..9, 0..9, any::<bool>()), 0..12)) {
        let (mut off, mut expected) = (OffAreas::default(), BTreeSet::new());
        for (x, z, width, depth, is_on) in steps {
            let area = Area::with_size(Cell::new(x, z), IVec2::new(width, depth));
            prop_assert_eq!(off.touches(area), area.iter().any(|it| expected.contains(&it)));
            prop_assert_eq!(off.covers(area), !area.is_empty() && area.iter().all(|it| expected.contains(&it)));
            off = off.switched(area, is_on).unwrap();
            area.iter().for_each(|cell| _ = if is_on { expected.remove(&cell) } else { expected.insert(cell) });
        }
        let all = Area::with_size(Cell::new(0, 0), IVec2::splat(22));
        prop_assert_eq!(all.iter().filter(|&it| off.contains(it)).collect::<BTreeSet<_>>(), expected);
    }
}

#[test]
fn things_shrink_with_distance_but_not_inside_an_orthographic_picture() {
    let size = |lens, low: DVec3| {
        Viewer { position: DVec3::ZERO, axes: DMat3::IDENTITY, lens, far: 1000.0 }
            .pixels_per_metre(low, low + 1.0)
    };
    assert_eq!(size(Lens::Perspective { focal_pixels: 500.0 }, DVec3::Z * 100.0), 5.0);
    let flat = Lens::Orthographic { pixels_per_metre: 8.0, half_size: DVec2::splat(50.0) };
    assert_eq!([DVec3::Z * -900.0, DVec3::X * 100.0].map(|low| size(flat, low)), [8.0, 4.0]);
}
