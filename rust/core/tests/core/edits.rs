use glam::{DVec2, DVec3};
use highground_core::edit::{self, Region, Selection, Step};
use highground_core::grid::{Cell, Frame, Local, Sample};
use highground_core::map::{Heights, Holes, Levels, Map};
use highground_core::query;
use proptest::prelude::*;

use crate::random::{cases, circle, flat, layer, step};

fn raised_by(region: Region, cell_size: f32) -> Map {
    let mut map = flat(24, 24, cell_size);
    edit::raise(&mut map, &Selection::new(region, 0.0).unwrap(), 1.0).unwrap();
    map
}

fn raised_samples(map: &Map) -> Vec<Sample> {
    map.layout().samples().iter().filter(|&at| map.get::<Heights>(at) == 1.0).collect()
}

proptest! {
    #![proptest_config(cases(60))]

    /// The oracle sums angles, where the region counts crossings.
    #[test]
    fn a_polygon_takes_the_samples_that_it_winds_round(radii in prop::collection::vec(1.0..11.0f64, 3..12), reversed: bool) {
        let corner = |(index, radius): (usize, &f64)| {
            DVec2::splat(11.3) + DVec2::from_angle(index as f64 / radii.len() as f64 * std::f64::consts::TAU) * *radius
        };
        let mut points: Vec<_> = radii.iter().enumerate().map(corner).collect();
        if reversed {
            points.reverse();
        }
        let map = raised_by(Region::polygon(points.clone()).unwrap(), 1.0);
        for sample in map.layout().samples().iter() {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let angles: Vec<f64> = edges.map(|(&a, &b)| (a - sample.as_dvec2()).angle_to(b - sample.as_dvec2())).collect();
            let is_on_an_edge = angles.iter().any(|angle| angle.abs() > 3.13);
            let is_inside = angles.iter().sum::<f64>().abs() > 3.0;
            prop_assert!(is_on_an_edge || is_inside == (map.get::<Heights>(sample) == 1.0), "{sample:?}");
        }
    }

    #[test]
    fn falloff_is_a_smoothstep_outside_the_region(radius in 0.0..5.0, falloff in 0.5..6.0f64) {
        let mut map = flat(24, 24, 1.0);
        edit::raise(&mut map, &circle(11.2, 12.0, radius, falloff), 2.0).unwrap();
        for sample in map.layout().samples().iter() {
            let t = ((sample.as_dvec2().distance(DVec2::new(11.2, 12.0)) - radius) / falloff).clamp(0.0, 1.0);
            let expected = 2.0 * (1.0 - 3.0 * t * t + 2.0 * t * t * t);
            prop_assert!((f64::from(map.get::<Heights>(sample)) - expected).abs() < 1e-5);
        }
    }
}

#[test]
fn a_rectangle_includes_its_edges_though_single_precision_cannot_name_them() {
    let single = |value: f32| DVec2::splat(value.into());
    let map = raised_by(Region::rect(single(0.9), single(1.2)).unwrap(), 0.3);
    assert_eq!(raised_samples(&map).len(), 25);
}

#[test]
fn a_region_follows_a_turned_map() {
    let frame = Frame::new(DVec3::new(100.0, 5.0, 50.0), DVec3::NEG_Z);
    let global = Region::rect(DVec2::new(103.0, 48.0), DVec2::new(1.0, 0.0)).unwrap();
    assert_eq!(
        raised_samples(&raised_by(global.to_local(&frame), 1.0)),
        [Sample::new(2, 3), Sample::new(2, 4)]
    );
}

#[test]
fn a_hole_takes_the_cells_whose_centres_are_inside() {
    let mut map = flat(9, 9, 2.0);
    edit::set_hole(&mut map, &circle(4.0, 5.0, 1.1, 0.0), true).unwrap();
    let holes: Vec<_> = map.layout().cells().iter().filter(|&at| map.get::<Holes>(at) == 1).collect();
    assert_eq!(holes, [Cell::new(1, 2), Cell::new(2, 2)]);
}

#[test]
fn flatten_aims_at_the_final_height_and_keeps_levels() {
    let mut map = flat(17, 17, 2.0);
    edit::set_level(&mut map, &circle(16.0, 16.0, 6.0, 0.0), 2, None).unwrap();
    let seen = map.clone();
    edit::flatten(&mut map, &seen, &circle(16.0, 16.0, 14.0, 0.0), 1.5).unwrap();
    assert_eq!(query::height(&map, Local::new(16.0, 16.0)), Some(1.5));
    assert_eq!(query::height(&map, Local::new(28.0, 16.0)), Some(1.5));
    assert_eq!(map.get::<Levels>(Sample::new(8, 8)), 2);
}

#[test]
fn smoothing_spreads_a_spike_and_leaves_an_even_slope_alone() {
    let mut map = flat(9, 9, 1.0);
    let slope = |at: Sample| (at.x + 2 * at.z) as f32;
    map.update::<Heights>(map.layout().samples(), |at, _| {
        slope(at) + if at == Sample::new(4, 4) { 9.0 } else { 0.0 }
    });
    edit::smooth(&mut map, &circle(4.0, 4.0, 99.0, 0.0), 1.0).unwrap();
    for at in map.layout().samples().iter() {
        let is_near = (at.x - 4).abs() <= 1 && (at.z - 4).abs() <= 1;
        assert_eq!(map.get::<Heights>(at), slope(at) + f32::from(is_near), "{at:?}");
    }
}

#[test]
fn raising_a_cliff_brings_the_region_to_one_level_above_its_centre() {
    let mut map = flat(33, 33, 1.0);
    edit::set_level(&mut map, &circle(16.0, 16.0, 2.0, 0.0), 1, None).unwrap();
    step(&mut map, &circle(16.0, 16.0, 6.0, 0.0), Step::Up).unwrap();
    assert_eq!([16, 22, 23].map(|x| map.get::<Levels>(Sample::new(x, 16))), [2, 2, 0]);
}

/// Lockstep games need these very bytes on every machine and in every release.
#[test]
fn a_run_of_edits_gives_a_frozen_hash() {
    let mut map = flat(100, 70, 0.3);
    edit::raise(&mut map, &circle(18.7, 9.1, 2.3, 6.1), 3.7).unwrap();
    step(&mut map, &circle(12.0, 12.0, 3.3, 0.0), Step::Up).unwrap();
    let seen = map.clone();
    edit::flatten(&mut map, &seen, &circle(15.0, 11.0, 1.0, 2.9), 0.77).unwrap();
    edit::smooth(&mut map, &circle(17.0, 10.0, 4.0, 1.0), 0.6).unwrap();
    edit::paint(&mut map, &circle(20.0, 9.0, 1.0, 5.0), Some(layer(3)), 0.8).unwrap();
    edit::set_hole(&mut map, &circle(3.0, 19.0, 1.0, 0.0), true).unwrap();
    assert_eq!(map.content_hash(), 2_741_645_034_058_854_665);
}
