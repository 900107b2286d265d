use highground_core::Error;
use highground_core::brush::{Brush, Tool};
use highground_core::edit::{self, Step};
use highground_core::grid::{Local, Sample};
use highground_core::map::{Levels, Looks, MAX_SIDE, Map};
use highground_core::query;
use proptest::prelude::*;

use crate::brushes::{drag, tool};
use crate::random::{block, cases, circle, drawn, flat};

fn row(map: &Map, z: i32) -> Vec<i16> {
    (0..map.layout().size().x).map(|x| map.get::<Levels>(Sample::new(x, z))).collect()
}

proptest! {
    #![proptest_config(cases(40))]

    /// The least change that keeps steps to two clamps each level to a cone round the region.
    #[test]
    fn spreading_changes_no_more_than_it_must(edits in prop::collection::vec((0..20, 0..20, 0..4, -9i16..10), 1..6)) {
        let mut map = flat(20, 20, 1.0);
        for (x, z, side, level) in edits {
            let before = map.clone();
            edit::set_level(&mut map, &block((x, z), (x + side, z + side)), level, None).unwrap();
            for at in map.layout().samples().iter() {
                let distance = (x - at.x).max(at.x - x - side).max(z - at.z).max(at.z - z - side).max(0) as i16;
                let expected = before.get::<Levels>(at).clamp(level - 2 * distance, level + 2 * distance);
                prop_assert_eq!(map.get::<Levels>(at), expected);
            }
        }
    }
}

#[test]
fn double_steps_go_two_up_from_even_levels_and_two_down_from_odd_ones() {
    for (level, up, down) in [(0, 2, -1), (1, 2, -1), (2, 4, 1), (-1, 0, -3), (-2, 0, -3)] {
        let mut map = flat(3, 3, 1.0);
        map.update::<Levels>(map.layout().samples(), |_, _| level);
        let stepped = |step| edit::stepped_level(&map, Local::new(1.0, 1.0), step, true).unwrap();
        assert_eq!([stepped(Step::Up), stepped(Step::Down)], [up, down]);
    }
}

#[test]
fn smudge_drags_a_level_and_its_look_and_erase_goes_back_to_zero() {
    let mut map = flat(9, 5, 1.0);
    let small = |kind| Brush { radius: 0.0, ..tool(kind) };
    drag(&mut map, Brush { look: Some(3), target_level: 2, ..small(Tool::CliffTarget) }, &[(1.0, 2.0)], 0.0);
    drag(&mut map, small(Tool::CliffSmudge), &[(1.0, 2.0), (6.0, 2.0)], 0.0);
    drag(&mut map, small(Tool::CliffErase), &[(3.0, 2.0)], 0.0);
    assert_eq!(row(&map, 2), [0, 2, 2, 0, 2, 2, 2, 0, 0]);
    assert_eq!(map.get::<Looks>(Sample::new(6, 2)), 3);
}

#[test]
fn a_pit_gives_its_look_to_the_walls_round_it() {
    let mut map = flat(9, 9, 1.0);
    edit::set_level(&mut map, &block((4, 4), (4, 4)), -1, Some(5)).unwrap();
    assert_eq!([2, 3, 5, 6].map(|x| map.get::<Looks>(Sample::new(x, 3))), [0, 5, 5, 0]);
}

#[test]
fn an_edit_leaves_a_tall_raw_cliff_that_it_does_not_reach() {
    let mut map = drawn(&["000009", "000009"]);
    edit::set_level(&mut map, &block((0, 0), (0, 1)), 3, None).unwrap();
    assert_eq!(row(&map, 0), [3, 1, 0, 0, 0, 9]);
}

#[test]
fn a_mountain_that_would_cover_the_largest_map_is_refused() {
    let mut map = flat(MAX_SIDE, MAX_SIDE, 1.0);
    let refusal = edit::set_level(&mut map, &circle(9000.0, 9000.0, 1.0, 0.0), 30_000, None);
    assert!(matches!(refusal, Err(Error::TooLarge { .. })));
    assert!(map.pages().is_empty());
}

#[test]
fn a_corner_is_bevelled_unless_its_look_is_square() {
    let map = drawn(&["10", "00"]);
    let levels = |map: &Map| [0.2, 0.25, 0.3, 0.6].map(|at| query::level(map, Local::new(at, at)).unwrap());
    assert_eq!(levels(&map), [1, 1, 0, 0]);
    assert_eq!(levels(&map.with_square_looks(1)), [1, 1, 1, 0]);
}
