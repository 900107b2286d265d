use std::collections::BTreeSet;

use highground_core::edit::{self, Placement, RampProblem};
use highground_core::grid::{Cell, Local, Sample};
use highground_core::map::{Map, Ramps};
use highground_core::props::Kinds;
use highground_core::query::{self, Slopes};
use proptest::prelude::*;

use crate::random::{block, cases, circle, drawn, flat};

const STRAIGHT: [&str; 5] = ["000000", "0aaa00", "0aaa00", "1bbb11", "111111"];

pub fn is_walkable(map: &Map, cell: Cell) -> bool {
    query::is_walkable(map, &Kinds::default(), Slopes::new(0.0, 45.0).unwrap(), map.layout().position(cell))
}

/// Whether walkable cells that share edges lead from one cell to the other, with no jump on the way.
fn leads(map: &Map, from: Cell, to: Cell) -> bool {
    let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(cell) = open.pop() {
        for side in cell.sides().into_iter().filter(|&side| is_walkable(map, side) && seen.insert(side)) {
            let [a, b] = [cell, side].map(|it| map.layout().position(it).0);
            let [before, after] = [0.49, 0.51].map(|at| query::height(map, Local(a.lerp(b, at))).unwrap());
            assert!((before - after).abs() < 0.03);
            open.push(side);
        }
    }
    seen.contains(&to)
}

#[test]
fn a_ramp_climbs_one_level_over_two_tiles_between_closed_sides() {
    let map = drawn(&STRAIGHT);
    let heights =
        [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5].map(|z| query::height(&map, Local::new(1.7, z)).unwrap());
    assert_eq!(heights, [0.0, 0.0, 0.25, 0.5, 0.75, 1.0, 1.0]);
    for z in [1, 2] {
        assert_eq!([0, 1, 2, 3].map(|x| is_walkable(&map, Cell::new(x, z))), [false, true, true, false]);
    }
    assert_eq!([0.45, 0.55].map(|x| query::height(&map, Local::new(x, 2.0)).unwrap()), [0.0, 0.5]);
}

#[test]
fn stray_flags_single_lanes_saddles_and_double_steps_do_nothing() {
    for rows in [["0a00", "0a00", "1b11"], ["aa00", "aa00", "cc22"], ["0000", "0ab0", "0ba0"]] {
        let (map, mut bare) = (drawn(&rows), drawn(&rows));
        bare.update::<Ramps>(map.layout().samples(), |_, _| 0);
        for at in (0..24 * 16).map(|step| Local::new(f64::from(step % 24) / 8.1, f64::from(step / 24) / 8.1))
        {
            assert_eq!(query::height(&map, at), query::height(&bare, at), "{rows:?}");
        }
    }
}

#[test]
fn changing_a_level_clears_its_flag() {
    let mut map = drawn(&STRAIGHT);
    edit::set_level(&mut map, &block((1, 2), (1, 3)), 1, None).unwrap();
    assert_eq!([2, 3].map(|z| map.get::<Ramps>(Sample::new(1, z))), [0, 1]);
}

#[test]
fn flatten_aims_at_the_height_of_the_ramp() {
    let mut map = drawn(&STRAIGHT);
    edit::flatten(&mut map, &drawn(&STRAIGHT), &block((0, 0), (5, 4)), 3.0).unwrap();
    assert_eq!(query::height(&map, Local::new(2.0, 2.2)), Some(3.0));
}

#[test]
fn the_brush_says_why_no_ramp_fits() {
    for (rows, problem) in [
        (["0000", "0000", "0000", "0000"], RampProblem::NoCliff),
        (["0000", "0000", "2222", "2222"], RampProblem::TooHigh),
        (["1010", "0101", "1010", "0101"], RampProblem::Saddle),
        (["3333", "1111", "2222", "2222"], RampProblem::NoRoom),
    ] {
        assert_eq!(Placement::find(&drawn(&rows), Local::new(1.5, 1.5), 0.5), Err(problem));
    }
}

#[test]
fn the_brush_makes_a_ramp_as_wide_as_itself() {
    let mut map = flat(20, 9, 1.0);
    edit::set_level(&mut map, &block((0, 5), (19, 8)), 1, None).unwrap();
    for (radius, lanes) in [(0.5, 1), (1.0, 1), (1.5, 3), (3.5, 7)] {
        assert_eq!(Placement::find(&map, Local::new(9.4, 3.6), radius).unwrap().slopes.len(), lanes);
    }
    let on_a_sample = Placement::find(&map, Local::new(9.0, 4.5), 1.0).unwrap();
    assert_eq!(on_a_sample.slopes, [Cell::new(8, 4), Cell::new(9, 4)].into());
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_ramp_anywhere_round_a_plateau_leads_up_it(radius in 2.0..7.0, angle in 0.0..6.3f64, width in 0.5..3.0, is_pit: bool) {
        let mut map = flat(25, 25, 1.0);
        edit::set_level(&mut map, &circle(12.0, 12.0, radius + 2.0 * f64::from(is_pit), 0.0), if is_pit { -1 } else { 1 }, None).unwrap();
        let (outside, inside) = (Cell::new(0, 0), Cell::new(12, 12));
        prop_assert!(!leads(&map, outside, inside));
        let at = Local(glam::DVec2::from_angle(angle) * (radius + 2.0 * f64::from(is_pit)) + 12.0);
        Placement::find(&map, at, width).unwrap().apply(&mut map);
        prop_assert!(leads(&map, outside, inside));
    }
}

#[test]
fn a_ramp_of_any_width_leads_out_of_a_small_round_pit() {
    for (radius, width, bearing) in
        (3..7).flat_map(|radius| (0..4).flat_map(move |width| (0..24).map(move |at| (radius, width, at))))
    {
        let mut map = flat(25, 25, 1.0);
        edit::set_level(&mut map, &circle(12.0, 12.0, radius.into(), 0.0), -1, None).unwrap();
        let way = glam::DVec2::from_angle(f64::from(bearing) / 24.0 * std::f64::consts::TAU);
        let found =
            Placement::find(&map, Local(way * (f64::from(radius) + 0.5) + 12.0), f64::from(width) * 0.75);
        found.unwrap_or_else(|problem| panic!("{radius}, {width}, {bearing}: {problem}")).apply(&mut map);
        let is_bed = |&cell: &Cell| {
            query::height(&map, map.layout().position(cell)) == Some(-1.0) && is_walkable(&map, cell)
        };
        let mut bed = map.layout().cells().iter().filter(is_bed);
        assert!(bed.any(|cell| leads(&map, Cell::new(0, 0), cell)), "{radius}, {width}, {bearing}");
    }
}
