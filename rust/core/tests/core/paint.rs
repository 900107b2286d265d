use highground_core::grid::Local;
use highground_core::map::{Map, Splat};
use highground_core::{edit, query};
use proptest::prelude::*;

use crate::random::{at, cases, circle, edited, flat, layer, place};

fn splat() -> impl Strategy<Value = Splat> {
    prop::collection::vec((prop::option::weighted(0.9, 0..16i64), 0.0..1.0), 0..12).prop_map(|coats| {
        coats
            .into_iter()
            .fold(Splat::default(), |splat, (index, opacity)| splat.coated(index.map(layer), opacity))
    })
}

fn with_resolution(map: &Map, texels: i64) -> Map {
    map.with_layout(map.layout().with_paint_resolution(texels).unwrap())
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn weights_are_sorted_and_never_sum_past_one(splat in splat()) {
        let weights: Vec<u32> = splat.layers().map(|(_, weight)| weight.into()).collect();
        prop_assert!(weights.iter().sum::<u32>() <= 255);
        prop_assert!(weights.iter().rev().is_sorted());
    }

    #[test]
    fn faint_coats_win_in_the_end(splat in splat(), index in 0..16i64) {
        let coated = (0..200).fold(splat, |splat, _| splat.coated(Some(layer(index)), 0.1));
        prop_assert!(coated.weight(layer(index)) > 0.97);
    }

    #[test]
    fn an_opaque_coat_hides_everything(splat in splat(), index in 0..16i64) {
        let layers: Vec<_> = splat.coated(Some(layer(index)), 1.0).layers().collect();
        prop_assert_eq!(layers, [(layer(index), 255)]);
        prop_assert_eq!(splat.coated(None, 1.0), Splat::default());
    }
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn finer_paint_looks_the_same_and_goes_back_exactly(map in edited(), places in prop::collection::vec(place(), 200)) {
        let fine = with_resolution(&map, 4);
        prop_assert_eq!(with_resolution(&fine, 1).content_hash(), map.content_hash());
        for place in places {
            let Some(coarse) = query::layer_weights(&map, at(&map, place)) else { continue };
            prop_assert!((coarse.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            if coarse.iter().filter(|&&weight| weight > 0.0).count() <= 4 {
                let fine = query::layer_weights(&fine, at(&map, place)).unwrap();
                prop_assert!(coarse.iter().zip(fine).all(|(a, b)| (a - b).abs() < 0.01));
            }
        }
    }
}

#[test]
fn half_a_coat_shows_half_of_what_is_under_it() {
    let mut map = flat(9, 9, 1.0);
    edit::paint(&mut map, &circle(4.0, 4.0, 3.0, 0.0), Some(layer(5)), 0.5).unwrap();
    edit::paint(&mut map, &circle(4.0, 4.0, 3.0, 0.0), Some(layer(9)), 0.5).unwrap();
    let weights = query::layer_weights(&map, Local::new(4.3, 4.2)).unwrap();
    for (index, expected) in [(0, 0.25), (5, 0.25), (9, 0.5)] {
        assert!((weights[index] - expected).abs() < 0.005, "{weights:?}");
    }
    assert_eq!(query::dominant_layer(&map, Local::new(4.3, 4.2)), Some(9));
    assert_eq!(query::dominant_layer(&map, Local::new(0.0, 0.0)), Some(0));
}
