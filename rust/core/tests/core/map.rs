use glam::IVec2;
use highground_core::grid::{Area, Cell, Sample, Samples};
use highground_core::map::{Heights, Holes, Layout, Levels, MAX_SIDE, Map, Paint};
use highground_core::{Error, edit};
use proptest::prelude::*;

use crate::random::{cases, circle, edited, edits, flat, layer};

fn area(x: i32, z: i32, width: i32, depth: i32) -> Area<Samples> {
    Area::with_size(Sample::new(x, z), IVec2::new(width, depth))
}

/// The same content, written in one go into a new map.
fn copy_by_value(map: &Map) -> Map {
    let layout = *map.layout();
    let mut copy = Map::new(layout);
    copy.write_block::<Heights>(layout.samples(), &map.read::<Heights>(layout.samples()).values).unwrap();
    copy.write_block::<Levels>(layout.samples(), &map.read::<Levels>(layout.samples()).values).unwrap();
    copy.write_block::<Holes>(layout.cells(), &map.read::<Holes>(layout.cells()).values).unwrap();
    copy.write_block::<Paint>(layout.texels(), &map.read::<Paint>(layout.texels()).values).unwrap();
    copy
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn pages_and_snapshots_behave_like_plain_arrays(
        (width, depth) in (2..300, 2..140),
        writes in prop::collection::vec((-20..300, -20..140, 0..90, 0..90, -2i8..3), 1..10),
    ) {
        let mut map = flat(width, depth, 1.0);
        let all = map.layout().samples();
        let mut plain = vec![0.0; all.count()];
        let mut history = Vec::new();
        for (x, z, width, depth, value) in writes {
            let written = area(x, z, width, depth);
            let height = |at: Sample| f32::from(value) * (at.x - 2 * at.z) as f32;
            map.update::<Heights>(written, |at, _| height(at));
            written.intersection(all).iter().for_each(|at| plain[all.position_of(at)] = height(at));
            history.push((map.clone(), plain.clone()));
        }
        for (snapshot, plain) in history {
            prop_assert_eq!(&snapshot.read::<Heights>(all).values, &plain);
            let range = snapshot.height_range();
            prop_assert_eq!(range.low, plain.iter().copied().fold(f32::MAX, f32::min));
            prop_assert_eq!(range.high, plain.iter().copied().fold(f32::MIN, f32::max));
        }
    }

    #[test]
    fn the_cached_hash_equals_that_of_a_fresh_copy(mut map in edited(), edits in edits(5)) {
        for edit in edits {
            let (before, hash_before) = (map.clone(), map.content_hash());
            edit.apply(&mut map);
            prop_assert_eq!(map.content_hash(), copy_by_value(&map).content_hash());
            prop_assert_eq!(map.content_hash() == hash_before, map.changes_since(&before).unwrap().is_empty());
        }
    }

    #[test]
    fn replaying_backwards_undoes_only_that_step(start in edited(), edits in edits(4)) {
        let mut stroked = start.clone();
        edits.iter().for_each(|edit| edit.apply(&mut stroked));
        let untouched = |&at: &Sample| start.get::<Heights>(at) == stroked.get::<Heights>(at);
        let spot = Area::single(start.layout().samples().iter().find(untouched).unwrap());

        let (mut map, mut expected) = (stroked.clone(), start.clone());
        for map in [&mut map, &mut expected] {
            map.write_heights(spot, &[77.0]).unwrap();
        }
        map.replay(&stroked, &start).unwrap();
        prop_assert_eq!(map.content_hash(), expected.content_hash());
    }
}

#[test]
fn ground_that_is_put_back_hashes_like_a_new_map_and_takes_no_pages() {
    let mut map = flat(200, 200, 1.0);
    let fresh = map.content_hash();
    map.update::<Heights>(area(50, 50, 40, 40), |_, _| 2.0);
    assert_ne!(map.content_hash(), fresh);
    map.update::<Heights>(area(50, 50, 40, 40), |_, _| -0.0);
    assert_eq!(map.content_hash(), fresh);
    assert!(map.pages().is_empty());
}

#[test]
fn every_setting_and_channel_counts_in_the_hash() {
    let plain = flat(70, 70, 1.0);
    let layout = *plain.layout();
    let changed = |change: &dyn Fn(&mut Map)| {
        let mut map = plain.clone();
        change(&mut map);
        map
    };
    let maps = [
        plain.clone(),
        flat(71, 70, 1.0),
        flat(70, 71, 1.0),
        plain.with_layout(layout.with_cell_size(2.0).unwrap()),
        plain.with_layout(layout.with_level_height(2.0).unwrap()),
        plain.with_layout(layout.with_paint_resolution(2).unwrap()),
        changed(&|map| map.update::<Heights>(area(1, 1, 1, 1), |_, _| 1.0)),
        changed(&|map| map.update::<Heights>(area(65, 1, 1, 1), |_, _| 1.0)),
        changed(&|map| map.update::<Heights>(area(1, 65, 1, 1), |_, _| 1.0)),
        changed(&|map| map.update::<Levels>(area(1, 1, 1, 1), |_, _| 1)),
        changed(&|map| map.update::<Holes>(Area::single(Cell::new(1, 1)), |_, _| 1)),
        changed(&|map| edit::paint(map, &circle(1.0, 1.0, 0.0, 0.0), Some(layer(0)), 1.0).unwrap()),
    ];
    let hashes: std::collections::BTreeSet<_> = maps.iter().map(Map::content_hash).collect();
    assert_eq!(hashes.len(), maps.len());
}

#[test]
fn the_largest_map_holds_only_the_pages_that_were_edited() {
    let mut map = flat(MAX_SIDE, MAX_SIDE, 1.0);
    let before = map.clone();
    edit::raise(&mut map, &circle(32768.0, 32768.0, 0.5, 0.0), 3.0).unwrap();
    assert_eq!(map.pages().len(), 1);
    assert_eq!(map.get::<Heights>(Sample::new(32768, 32768)), 3.0);
    assert_eq!(map.height_range().high, 3.0);
    assert_eq!(map.changes_since(&before).unwrap().cells, [Area::single(Cell::new(32767, 32767))]);
}

#[test]
fn an_edit_of_the_whole_largest_map_is_refused() {
    let mut map = flat(MAX_SIDE, MAX_SIDE, 1.0);
    assert!(matches!(edit::raise(&mut map, &circle(0.0, 0.0, 1e6, 0.0), 1.0), Err(Error::TooLarge { .. })));
    assert!(map.pages().is_empty());
}

#[test]
fn sizes_and_scales_past_the_limits_are_refused() {
    for (size, cell_size) in [((1, 9), 1.0), ((9, MAX_SIDE + 1), 1.0), ((9, 9), 0.0), ((9, 9), f32::NAN)] {
        assert!(Layout::new(size.into(), cell_size).is_err(), "{size:?} at {cell_size}");
    }
}

#[test]
fn a_block_with_one_bad_value_writes_nothing() {
    let mut map = flat(9, 9, 1.0);
    assert!(map.write_heights(area(0, 0, 2, 1), &[1.0, f32::NAN]).is_err());
    assert!(map.write_levels(area(0, 0, 2, 1), &[1, 40_000]).is_err());
    assert!(map.write_heights(area(8, 0, 2, 1), &[1.0, 1.0]).is_err());
    assert!(map.write_heights(area(0, 0, 2, 1), &[1.0]).is_err());
    assert!(map.write_heights(area(i32::MAX, 0, i32::MAX, 1), &[]).is_err());
    assert!(map.pages().is_empty());
}
