use glam::DVec2;
use highground_core::brush::{Brush, Tool};
use highground_core::grid::{Cell, Local, Sample};
use highground_core::map::{Map, Stack, Tiles};
use highground_core::surface::{Coats, PaintTiling};
use highground_core::{edit, query};
use proptest::prelude::*;

use crate::brushes::{drag, tool};
use crate::random::{block, cases, flat, layer};

fn stack_at(map: &Map, x: i32, z: i32) -> Vec<usize> {
    map.get::<Tiles>(Sample::new(x, z)).layers().map(|layer| layer.index()).collect()
}

fn painted(layers: &[i64], keep_over: bool) -> Map {
    let mut map = flat(9, 9, 1.0);
    for &index in layers {
        edit::paint_tile(&mut map, &block((3, 3), (5, 5)), layer(index), keep_over).unwrap();
    }
    map
}

#[test]
fn the_last_brush_wins_unless_higher_tiles_are_kept() {
    assert_eq!(stack_at(&painted(&[7, 2, 9, 4], false), 4, 4), [4, 9]);
    assert_eq!(stack_at(&painted(&[7, 2, 9, 4], true), 4, 4), [2, 4, 7]);
    assert_eq!(stack_at(&painted(&[7, 2, 4, 4, 2], true), 4, 4), [2, 4, 7]);
}

#[test]
fn soft_paint_lies_over_tiles_until_a_tile_is_painted_there() {
    let mut map =
        painted(&[3], false).with_layout(flat(9, 9, 1.0).layout().with_paint_resolution(4).unwrap());
    edit::paint(&mut map, &block((0, 0), (8, 8)), Some(layer(6)), 0.4).unwrap();
    let weights =
        |map: &Map, x| query::layer_weights(map, Local::new(x, 4.0)).map(|it| [it[0], it[3], it[6]]).unwrap();
    assert_eq!([weights(&map, 4.0), weights(&map, 1.0)], [[0.0, 0.6, 0.4], [0.6, 0.0, 0.4]]);
    edit::paint_tile(&mut map, &block((4, 4), (4, 4)), layer(3), false).unwrap();
    assert_eq!([3.25, 3.5, 4.5, 4.75].map(|x| weights(&map, x)[2]), [0.4, 0.0, 0.0, 0.4]);
}

#[test]
fn painted_with_layer_0_is_not_unpainted() {
    assert_ne!(painted(&[0], false).content_hash(), painted(&[], false).content_hash());
    assert_eq!(query::dominant_layer(&painted(&[5, 0], true), Local::new(4.0, 4.0)), Some(0));
}

#[test]
fn smudge_drags_a_whole_stack_and_erase_uncovers_what_was_under() {
    let mut map = painted(&[7, 2], false);
    drag(&mut map, Brush { radius: 0.0, ..tool(Tool::SmudgeTile) }, &[(4.0, 4.0), (8.0, 4.0)], 0.0);
    assert_eq!([stack_at(&map, 7, 4), stack_at(&map, 7, 3)], [vec![2, 7], vec![]]);
    edit::erase_tile(&mut map, &block((7, 4), (7, 4)), Some(layer(2))).unwrap();
    assert_eq!(query::dominant_layer(&map, Local::new(7.0, 4.0)), Some(7));
}

#[test]
fn masks_number_a_sheets_pieces_and_the_lowest_tile_fills() {
    let coats = |corners: [Option<i64>; 4]| -> Vec<_> {
        let coats = Coats::new(Cell::new(0, 0), corners.map(|it| Stack::of(it.map(layer), None)));
        coats.iter().map(|(layer, mask)| (layer.index(), mask)).collect()
    };
    assert_eq!(coats([Some(3), None, None, Some(1)]), [(1, 1), (3, 8)]);
    assert_eq!(coats([Some(3), Some(2), Some(1), Some(1)]), [(1, 3), (2, 4), (3, 15)]);
}

#[test]
fn a_tile_that_is_under_every_corner_comes_last() {
    let stack = |layers: &[i64]| Stack::of(layers.iter().copied().map(layer), None);
    let bytes =
        |last| Coats::new(Cell::new(0, 0), [stack(&[2, 7]), stack(&[2, 7]), stack(&[2, 7]), last]).bytes();
    assert_eq!(bytes(stack(&[2, 5, 7])), [0x2f, 0x7f, 0, 0]);
    assert_eq!(bytes(stack(&[2])), [0x2f, 0, 0, 0]);
}

#[test]
fn an_edit_of_tiles_outdates_the_images_that_it_changes_and_no_others() {
    let before = flat(200, 200, 1.0);
    let tiling = PaintTiling::for_coats(before.layout());
    assert!(tiling.outdated(&before, None).is_empty());
    for (sample, count) in [((30, 30), 1), ((64, 30), 2), ((65, 65), 4), ((66, 66), 1), ((199, 199), 1)] {
        let mut map = before.clone();
        edit::paint_tile(&mut map, &block(sample, sample), layer(3), false).unwrap();
        let changed: Vec<_> =
            tiling.tiles().iter().filter(|&tile| !tiling.planes(&map, tile).is_empty()).collect();
        let outdated = tiling.outdated(&map, map.changes_since(&before).as_ref());
        assert_eq!((changed.len(), outdated.len()), (count, count), "{sample:?}");
        assert!(
            changed.iter().all(|tile| outdated.contains(tile) && tiling.outdated(&map, None).contains(tile))
        );
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn what_shows_is_the_top_tile_at_a_sample_and_has_no_seam_between_cells(
        stacks in prop::collection::vec(prop::collection::vec(0..5i64, 0..3), 9),
        along in 0.0..2.0,
    ) {
        let mut map = flat(3, 3, 1.0);
        let samples = map.layout().samples();
        map.update::<Tiles>(samples, |at, _| Stack::of(stacks[samples.position_of(at)].iter().copied().map(layer), None));
        for (sample, stack) in samples.iter().zip(&stacks) {
            let top = stack.iter().min().map_or(0, |&top| top as usize);
            prop_assert_eq!(query::layer_weights(&map, Local(sample.as_dvec2())).unwrap()[top], 1.0);
        }
        for (at, across) in [(DVec2::new(1.0, along), DVec2::X), (DVec2::new(along, 1.0), DVec2::Y)] {
            let [a, b] = [-1e-6, 1e-6].map(|side| query::layer_weights(&map, Local(at + across * side)).unwrap());
            prop_assert!(a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.001), "{a:?} and {b:?}");
        }
    }
}
