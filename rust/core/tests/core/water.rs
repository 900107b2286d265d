use highground_core::edit::{self, Depth, Selection, Step};
use highground_core::grid::{Cell, Local, Sample};
use highground_core::map::{Heights, Levels, Map};
use highground_core::query::{self, water};
use proptest::prelude::*;

use crate::ramps::is_walkable;
use crate::random::{block, cases, circle, edits, flat, step};
use crate::strokes::{check_dams, check_steps};

fn flood(map: &mut Map, selection: &Selection, depth: Depth) {
    edit::add_water(map, selection, edit::lake_at(map, selection.centre()), depth).unwrap();
}

fn pond() -> Map {
    let mut map = flat(20, 20, 1.0);
    flood(&mut map, &block((5, 5), (9, 9)), Depth::Shallow);
    map
}

fn depth(map: &Map, x: f64, z: f64) -> Option<f64> {
    water::height_and_depth(map, Local::new(x, z)).map(|(_, depth)| (depth * 1000.0).round() / 1000.0)
}

#[test]
fn shallow_water_is_waded_and_deep_water_is_not() {
    let mut map = pond();
    flood(&mut map, &block((8, 8), (9, 9)), Depth::Deep);
    assert_eq!([4.4, 4.6, 6.0, 8.5].map(|x| depth(&map, x, 8.5)), [None, Some(0.3), Some(0.3), Some(1.3)]);
    assert_eq!([5, 8].map(|x| is_walkable(&map, Cell::new(x, 8))), [true, false]);
}

#[test]
fn flooding_again_changes_nothing_and_removal_gives_the_land_back() {
    let mut map = pond();
    flood(&mut map, &block((5, 5), (9, 9)), Depth::Shallow);
    assert_eq!(map.content_hash(), pond().content_hash());
    edit::remove_water(&mut map, &block((0, 0), (19, 19)), true).unwrap();
    assert!(map.pages().is_empty());
}

#[test]
fn draining_half_a_lake_leaves_a_dam() {
    let mut map = pond();
    edit::remove_water(&mut map, &block((7, 0), (19, 19)), false).unwrap();
    assert_eq!([6, 7, 8].map(|x| map.get::<Levels>(Sample::new(x, 7))), [-1, 0, -1]);
    assert_eq!([6.0, 8.0].map(|x| depth(&map, x, 7.0)), [Some(0.3), None]);
}

#[test]
fn carving_beside_a_lake_keeps_its_dam() {
    let mut map = pond();
    edit::set_level(&mut map, &block((10, 0), (19, 19)), -5, None).unwrap();
    assert_eq!([9, 10, 11, 12, 13].map(|x| map.get::<Levels>(Sample::new(x, 7))), [-2, 0, -2, -4, -5]);
    check_dams(&map);
}

#[test]
fn raising_the_bed_makes_dry_land() {
    let mut map = pond();
    step(&mut map, &block((7, 7), (7, 7)), Step::Up).unwrap();
    assert_eq!([6.0, 7.0].map(|x| depth(&map, x, 7.0)), [Some(0.3), None]);
}

#[test]
fn a_shore_sinks_no_further_than_its_water() {
    let mut map = pond();
    edit::raise(&mut map, &block((0, 0), (19, 19)), -5.0).unwrap();
    assert_eq!([3, 4, 5].map(|x| map.get::<Heights>(Sample::new(x, 7))), [-5.0, -0.65, -5.0]);
}

#[test]
fn lakes_on_two_levels_stay_apart() {
    let mut map = pond();
    edit::set_level(&mut map, &block((12, 3), (18, 12)), 2, None).unwrap();
    flood(&mut map, &block((9, 6), (17, 8)), Depth::Shallow);
    let surface = |x| water::height_and_depth(&map, Local::new(x, 7.0)).map(|(surface, _)| surface as f32);
    assert_eq!([surface(6.0), surface(9.0), surface(11.0)], [Some(-0.7), None, Some(1.3)]);
    check_dams(&map);
    check_steps(&map);
}

#[test]
fn a_lake_high_on_a_hillside_lies_just_below_where_it_began() {
    let mut map = flat(30, 30, 1.0);
    map.update::<Heights>(map.layout().samples(), |at, _| 50.0 + at.x as f32 * 0.4);
    flood(&mut map, &circle(15.0, 15.0, 5.0, 0.0), Depth::Shallow);
    assert_eq!(water::height_and_depth(&map, Local::new(15.0, 15.0)).unwrap().0 as f32, 55.3);
    assert!(query::height(&map, Local::new(9.0, 15.0)).unwrap() > 55.3);
    check_dams(&map);
}

#[test]
fn undoing_the_ground_under_a_newer_lake_leaves_its_dams() {
    let (before, mut stroked) = (flat(20, 20, 1.0), flat(20, 20, 1.0));
    step(&mut stroked, &block((2, 2), (16, 16)), Step::Up).unwrap();
    edit::raise(&mut stroked, &block((2, 2), (16, 16)), 3.0).unwrap();
    let mut map = stroked.clone();
    flood(&mut map, &block((6, 6), (9, 9)), Depth::Shallow);
    edit::replay(&mut map, &stroked, &before).unwrap();
    assert!(depth(&map, 7.0, 7.0).is_some() && query::height(&map, Local::new(14.0, 14.0)) == Some(0.0));
    check_dams(&map);
}

#[test]
fn the_four_checks_tell_bed_shore_and_inland_apart() {
    let map = pond();
    let checks = [water::touches_water, water::is_cliff_edge, water::is_safe_to_carve, water::is_boundary];
    let at = |x| checks.map(|check| check(&map, Sample::new(x, 7)));
    assert_eq!(at(3), [false, false, true, false]);
    assert_eq!(at(4), [true, true, false, true]);
    assert_eq!(at(5), [false, true, true, true]);
    assert_eq!(at(7), [false, false, true, false]);
}

#[test]
fn the_dam_check_can_fail() {
    let mut map = pond();
    map.write_levels(highground_core::grid::Area::single(Sample::new(4, 7)), &[-1]).unwrap();
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check_dams(&map))).is_err());
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn no_region_edit_breaches_a_dam(edits in edits(20), lakes in prop::collection::vec((0.0..30.0, 0.0..30.0, 0.0..6.0, 0..6), 20)) {
        let mut map = flat(30, 30, 1.0);
        for (edit, (x, z, radius, what)) in edits.iter().zip(lakes) {
            match what {
                0 | 1 => edit::remove_water(&mut map, &circle(x, z, radius, 0.0), what == 0).unwrap(),
                _ => flood(&mut map, &circle(x, z, radius, 0.0), if what < 4 { Depth::Deep } else { Depth::Shallow }),
            }
            check_dams(&map);
            edit.apply(&mut map);
            check_dams(&map);
            check_steps(&map);
        }
    }
}
