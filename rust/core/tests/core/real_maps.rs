//! The cliffs and ramps of Warcraft III maps that people made, from the folder that `HIGHGROUND_SAMPLES` names.

use std::collections::BTreeSet;

use highground_core::dress::{Dressing, Style};
use highground_core::grid::{Cell, Local};
use highground_core::map::{Blocked, Levels, Map};
use highground_core::query::{self, cliffs};
use highground_core::surface::Steps;
use highground_formats::w3e;

use crate::oracle;
use crate::ramps::is_walkable;

fn sample_file(name: &str) -> Vec<u8> {
    let folder =
        std::env::var("HIGHGROUND_SAMPLES").expect("HIGHGROUND_SAMPLES should name the samples' folder");
    std::fs::read(format!("{folder}/w3e/{name}")).unwrap()
}

/// The map in a `.w3e` file, with cells of 1 m.
pub fn ground(name: &str) -> Map {
    w3e::File::parse(&sample_file(name)).unwrap().convert(1.0).unwrap().map
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn real_maps_are_closed_and_their_slopes_are_plain_ground() {
    let mut slopes = 0;
    for name in ["maul_96.w3e", "wc3libs_128.w3e", "translator_v11.w3e", "translator_v12.w3e"] {
        let map = ground(name);
        assert_eq!(oracle::cracks(&map, &oracle::surface(&map)).len(), 0, "{name}");
        let dressing =
            Dressing::build_over(None, &map, map.layout().cells(), &[Style::default()], |_, _| None);
        assert!(dressing.surfaces.values().flat_map(|it| it.faces()).all(|point| point.is_finite()));
        let steps = Steps::read(&map, map.layout().samples());
        for cell in map.layout().cells().iter().filter(|&cell| steps.is_slope(cell)) {
            assert!(cliffs::is_ramp(&map, map.layout().position(cell)), "{name} at {cell:?}");
            slopes += 1;
        }
    }
    assert!(slopes > 20, "{slopes}");
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn walkable_ground_agrees_with_a_real_maps_own_pathing() {
    let (map, pathing) = (ground("maul_96.w3e"), sample_file("maul_96.wpm"));
    // It has 4 x 4 bytes to a tile, south row first.
    let open_parts = |cell: Cell| {
        let row = |z| (0..4).map(move |x| 16 + (((95 - cell.z) * 4 + z) * 96 * 4 + cell.x * 4 + x) as usize);
        (0..4).flat_map(row).filter(|&at| pathing[at] & 2 == 0).count()
    };
    let tiles = |parts: usize, walkable: bool| -> Vec<Cell> {
        let cells = map.layout().cells().iter().filter(|&cell| open_parts(cell) == parts);
        cells.filter(|&cell| is_walkable(&map, cell) == walkable).collect()
    };
    assert_eq!([tiles(16, true).len(), tiles(0, false).len()], [5745, 3428]);
    // The game leaves one tile in the middle of deep water open.
    let deep = Cell::new(39, 86);
    assert_eq!(tiles(16, false), [deep]);
    assert!(query::water::height_and_depth(&map, map.layout().position(deep)).unwrap().1 > 1.0);
    // Its props are not in the terrain's file. Two cover a whole tile, and so part of the tiles round it.
    let covered = tiles(0, true);
    assert_eq!(covered.len(), 2);
    assert!(
        covered.iter().all(|it| it.sides().iter().filter(|&&side| open_parts(side) % 16 > 0).count() == 4)
    );
}

/// The levels of the plain ground that can be walked to from `from`, within four cells and with no jump.
fn levels_reached(map: &Map, from: Cell) -> BTreeSet<i16> {
    let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(cell) = open.pop() {
        let is_near = |side: Cell| (side.x - from.x).abs().max((side.z - from.z).abs()) <= 4;
        for side in
            cell.sides().into_iter().filter(|&it| is_near(it) && is_walkable(map, it) && seen.insert(it))
        {
            let [a, b] = [cell, side].map(|it| map.layout().position(it).0);
            let [before, after] = [0.499, 0.501].map(|at| query::height(map, Local(a.lerp(b, at))).unwrap());
            assert!((before - after).abs() < 0.02, "from {cell:?} to {side:?}");
            open.push(side);
        }
    }
    let places = seen.into_iter().map(|cell| map.layout().position(cell));
    places.filter(|&at| !cliffs::is_ramp(map, at)).filter_map(|at| query::level(map, at)).collect()
}

#[test]
#[ignore = "needs HIGHGROUND_SAMPLES"]
fn real_ramps_join_their_levels() {
    for (name, count) in [("wc3libs_128.w3e", 211), ("translator_v11.w3e", 72)] {
        let map = ground(name);
        let steps = Steps::read(&map, map.layout().samples());
        let is_playable = |cell: Cell| map.get::<Blocked>(cell) == 0;
        let slopes: Vec<Cell> =
            map.layout().cells().iter().filter(|&it| steps.is_slope(it) && is_playable(it)).collect();
        assert_eq!(slopes.len(), count, "{name}");
        for cell in slopes {
            let foot = cell.corners().map(|corner| map.get::<Levels>(corner)).into_iter().min().unwrap();
            let reached = levels_reached(&map, cell);
            assert!(is_walkable(&map, cell), "{name} at {cell:?}");
            assert!(reached.is_superset(&[foot, foot + 1].into()), "{name} at {cell:?}: {reached:?}");
        }
    }
}
