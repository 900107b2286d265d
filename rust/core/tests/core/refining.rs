use highground_core::edit::{self, Depth};
use highground_core::grid::Local;
use highground_core::props::Kinds;
use highground_core::query::{self, Slopes, water};
use proptest::prelude::*;

use crate::random::{at, block, cases, drawn, edited, flat, place};

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn finer_cells_show_the_same_ground(map in edited(), factor in 2..4, places in prop::collection::vec(place(), 400)) {
        let fine = edit::refined(&map, factor).unwrap();
        for place in places.into_iter().map(|place| at(&map, place)) {
            let heights = [&map, &fine].map(|it| query::height(it, place));
            prop_assert_eq!(heights[0].is_some(), heights[1].is_some());
            let (Some(before), Some(after)) = heights.into() else { continue };
            if query::cliffs::pattern(&map, place).is_none() {
                prop_assert!((before - after).abs() < 1e-3, "{place:?}: {before} became {after}");
            }
            let [before, after] = [&map, &fine].map(|it| query::layer_weights(it, place).unwrap());
            prop_assert!(before.iter().zip(after).all(|(a, b)| (a - b).abs() < 0.02));
        }
    }
}

#[test]
fn a_ramp_keeps_its_slope_and_can_still_be_walked() {
    let map = drawn(&["0000000", "0000000", "0aaaaa0", "1bbbbb1", "1111111"]);
    for factor in [2, 3, 8] {
        let fine = edit::refined(&map, factor).unwrap();
        for at in (0..40).map(|step| Local::new(3.1, f64::from(step) * 0.1)) {
            assert!(
                (query::height(&fine, at).unwrap() - query::height(&map, at).unwrap()).abs() < 1e-5,
                "{at:?}"
            );
            assert!(
                query::is_walkable(&fine, &Kinds::default(), Slopes::new(0.0, 45.0).unwrap(), at),
                "{at:?}"
            );
        }
    }
}

#[test]
fn a_lake_keeps_its_depth_and_its_dam() {
    let mut map = flat(12, 12, 1.0);
    let lake = edit::lake_at(&map, Local::new(5.0, 5.0));
    edit::add_water(&mut map, &block((3, 3), (7, 7)), lake, Depth::Deep).unwrap();
    let fine = edit::refined(&map, 4).unwrap();
    for at in [Local::new(5.3, 5.1), Local::new(2.8, 5.0), Local::new(2.1, 5.0)] {
        assert_eq!(water::height_and_depth(&fine, at), water::height_and_depth(&map, at), "{at:?}");
    }
    for shore in fine.layout().samples().iter().filter(|&it| water::touches_water(&fine, it)) {
        assert_eq!(query::height(&fine, fine.layout().position(shore)), Some(0.0));
    }
}
