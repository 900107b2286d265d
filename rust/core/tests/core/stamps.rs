use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};
use highground_core::edit::{self, Step};
use highground_core::grid::{Area, Cell, Local};
use highground_core::map::{Heights, Map, Stamps};
use highground_core::overlay::Overlay;
use highground_core::roads::{Coat, Effect, Stamp};
use highground_core::{query, solids};
use proptest::prelude::*;

use crate::random::{block, cases, circle, edited, edits, flat, layer, step};
use crate::roads::{FIT, clearance, hills, road};

fn street() -> Stamp {
    let effect = Effect::Surface(FIT, Some(Coat { layer: layer(5), falloff: 2.0 }));
    Stamp::new(
        &road(&[[3.0, 1.0, 9.0], [64.2, -1.0, 15.0], [90.0, 2.0, 100.0]], 3.0),
        DAffine3::IDENTITY,
        effect,
    )
    .unwrap()
}

fn plot(at: DVec3, effect: Effect) -> Stamp {
    Stamp::new(&solids::rectangle(DVec2::splat(7.0)), DAffine3::from_translation(at), effect).unwrap()
}

fn applied(map: &Map, stamp: &Stamp) -> Map {
    let mut stamped = map.clone();
    stamp.apply(&mut stamped, map, &[]).unwrap();
    stamped
}

fn together(map: &Map, stamps: &[Arc<Stamp>]) -> Map {
    let mut stamped = map.clone();
    for stamp in stamps {
        let seen = stamped.clone();
        stamp.apply(&mut stamped, &seen, stamps).unwrap();
    }
    stamped
}

fn check_preview(overlay: &Overlay, map: &Map, stamps: &[Arc<Stamp>]) {
    let mut stamped = together(map, stamps);
    stamped.update::<Stamps>(map.layout().cells(), |_, _| 0);
    assert_eq!(overlay.view(map).content_hash(), stamped.content_hash());
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn previews_show_what_applying_gives_whatever_is_edited_under_them(mut map in edited(), edits in edits(6)) {
        let (mut overlay, near) = (Overlay::default(), DVec3::new(61.0, 3.0, 14.0));
        let stamps = [street(), plot(near, Effect::Model(FIT, None)), plot(near - 9.0, Effect::Hole)].map(Arc::new);
        stamps.iter().enumerate().rev().for_each(|(at, it)| overlay.set_preview(vec![at as i64], Some(it)));
        for edit in edits {
            edit.apply(&mut map);
            check_preview(&overlay, &map, &stamps);
        }
        overlay.set_preview(vec![0], None);
        check_preview(&overlay, &map, &stamps[1..]);
    }
}

#[test]
fn a_preview_follows_a_cliff_that_is_raised_in_the_next_page() {
    let (mut map, mut overlay, stamps) = (hills(130, 130), Overlay::default(), [Arc::new(street())]);
    overlay.set_preview(vec![], Some(&stamps[0]));
    check_preview(&overlay, &map, &stamps);
    step(&mut map, &block((64, 10), (70, 20)), Step::Up).unwrap();
    check_preview(&overlay, &map, &stamps);
}

#[test]
fn a_stamp_is_taken_once_even_after_a_crater_or_finer_cells() {
    let mut map = applied(&hills(130, 130), &street());
    edit::raise(&mut map, &circle(30.0, 12.0, 3.0, 1.0), -2.0).unwrap();
    assert!(applied(&map, &street()).is_same(&map));
    assert!(street().is_applied(&edit::refined(&map, 8).unwrap()));
    assert!(!street().is_applied(&hills(130, 130)));
}

#[test]
fn rounding_makes_no_new_stamp_but_a_move_or_a_setting_does() {
    for x in (0..40).map(|it| 9.0 + f64::from(it) / 1024.0) {
        let at = |x: f64, effect| plot(DVec3::new(x, 1.0, 9.0), effect);
        let map = applied(&flat(20, 20, 1.0), &at(x, Effect::Hole));
        assert!(
            at(x + 0.0015, Effect::Hole).is_applied(&map) && at(x - 0.0015, Effect::Hole).is_applied(&map)
        );
        assert!(
            !at(x + 0.03, Effect::Hole).is_applied(&map) && !at(x, Effect::Model(FIT, None)).is_applied(&map)
        );
    }
}

#[test]
fn stamps_in_one_place_are_all_recorded_until_the_cells_run_out() {
    let stamp = |y: i32| plot(DVec3::new(1.0, y.into(), 1.0), Effect::Model(FIT, None));
    let map = (0..4).fold(flat(3, 3, 1.0), |map, y| applied(&map, &stamp(y)));
    assert!((0..4).all(|y| stamp(y).is_applied(&map)));
    assert!(stamp(4).apply(&mut map.clone(), &map, &[]).unwrap_err().to_string().contains("full"));
    assert!((query::height(&map, Local::new(1.0, 1.0)).unwrap() - 2.95).abs() < 1e-6);
}

#[test]
fn no_stamp_lifts_the_ground_through_a_road_or_undermines_it_with_its_falloff() {
    let lanes = [
        road(&[[30.0, -6.0, 60.0], [100.0, 8.0, 66.0]], 4.0),
        road(&[[60.0, -7.0, 30.0], [66.0, 8.0, 100.0]], 4.0),
    ];
    let lane = |at: usize| Stamp::new(&lanes[at], DAffine3::IDENTITY, Effect::Surface(FIT, None)).unwrap();
    let house = |x, y| plot(DVec3::new(x, y, 68.5), Effect::Model(FIT, None));
    let stamps = [lane(0), lane(1), house(84.0, 12.0), house(36.0, -12.0)].map(Arc::new);
    let (map, mut overlay) = (hills(130, 130), Overlay::default());
    let stamped = together(&map, &stamps);
    for lane in &lanes {
        let [least, most] = clearance(&stamped, lane);
        assert!(least > 0.049 && most < 1.5, "{least} {most}");
    }
    for at in (0..4).rev() {
        overlay.set_preview(vec![at as i64], Some(&stamps[at]));
        check_preview(&overlay, &map, &stamps[at..]);
    }
    // A road that the map holds already counts as one that is previewed.
    overlay.set_preview(vec![0], None);
    let held = applied(&map, &stamps[0]);
    overlay.view(&held);
    overlay.set_road(&stamps[0], true);
    let heights = |map: &Map| map.read::<Heights>(map.layout().samples()).values;
    assert!(heights(&overlay.view(&held)) == heights(&stamped));
}

/// Never change these: saved games hold such keys, and peers must agree on the ground.
#[test]
fn a_stamp_s_key_and_its_ground_are_frozen() {
    let map = applied(&flat(130, 130, 1.0), &street());
    let key = map.read::<Stamps>(Area::single(Cell::new(46, 54)).grown(2)).values.into_iter().max();
    assert_eq!((key, map.content_hash()), (Some(638446323), 14999367468204452357));
}
