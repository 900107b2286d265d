mod damage;

use glam::IVec2;
use highground_core::cliff_grid;
use highground_core::grid::{Area, Cell, Sample};
use highground_core::map::{Blocked, Heights, Levels, Looks, Map, Occupied};
use highground_formats::grid_bytes::{decode, encode};

/// Never regenerate this: it stands for the grids that people have saved.
const VERSION_1: &[u8] = include_bytes!("frozen/grid_v1.bin");
const VERSION_1_HASHES: [u64; 2] = [0x58c60fa31f962f91, 0x39473de71bf78551];

/// What the frozen file holds.
fn example() -> Map {
    let mut grid = cliff_grid::create(IVec2::new(66, 3), 9).unwrap();
    cliff_grid::set_level(&mut grid, Area::new(Cell::new(62, 1), Cell::new(66, 3)), |at, _| {
        (at.x - 56).into()
    });
    cliff_grid::set_ramp(&mut grid, Area::single(Cell::new(5, 0)), |_, _| true);
    grid.update::<Looks>(Area::single(Sample::new(65, 2)), |_, _| 31);
    grid.update::<Blocked>(Area::single(Cell::new(0, 2)), |_, _| 1);
    grid.update::<Occupied>(Area::single(Cell::new(1, 1)), |_, _| [15, 15, 0, 0, 0, 0, 0, 128]);
    grid
}

#[test]
fn the_frozen_file_opens_whole() {
    let grid = decode(VERSION_1).unwrap();
    assert!(grid.changes_since(&example()).unwrap().is_empty());
    assert_eq!([grid.content_hash(), cliff_grid::shape_hash(&grid)], VERSION_1_HASHES);
}

#[test]
fn damage_is_refused() {
    damage::check(VERSION_1, |bytes| decode(bytes).map(|grid| (grid.content_hash(), encode(&grid))));
}

#[test]
fn what_no_grid_can_hold_is_refused() {
    let spoilers: [fn(&mut Map); 3] = [
        |grid| grid.update::<Levels>(Area::single(Sample::new(1, 1)), |_, _| 10),
        |grid| grid.update::<Levels>(Area::single(Sample::new(66, 1)), |_, _| 1),
        |grid| grid.update::<Heights>(Area::single(Sample::new(1, 1)), |_, _| 1.0),
    ];
    for spoil in spoilers {
        let mut grid = example();
        spoil(&mut grid);
        assert!(decode(&encode(&grid)).unwrap_err().to_string().starts_with("the cliff grid is damaged"));
    }
}
