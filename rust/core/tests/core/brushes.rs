use glam::IVec2;
use highground_core::brush::{self, Brush, Layers, MarkSheets, Placed, Stroke, Tip, Tool};
use highground_core::grid::{Area, Cell, Frame, Local, Sample};
use highground_core::map::{Blocked, Heights, Holes, Levels, Looks, Map, Scale};
use highground_core::{cliff_grid, query};

use crate::random::{flat, layer};

/// Drags `brush` through `path`, taking `seconds` for each leg.
pub fn drag(map: &mut Map, brush: Brush, path: &[(f64, f64)], seconds: f64) {
    let seen = map.clone();
    let mut stroke = Stroke::begin(brush, map, &seen, Local::new(path[0].0, path[0].1)).unwrap();
    for &(x, z) in &path[1..] {
        stroke.advance(map, &seen, Local::new(x, z), seconds).unwrap();
    }
    stroke.finish(map).unwrap();
}

pub fn tool(tool: Tool) -> Brush {
    Brush { tool, ..Brush::default() }
}

fn height(map: &Map, x: i32, z: i32) -> f32 {
    map.get::<Heights>(Sample::new(x, z))
}

#[test]
fn one_jump_of_the_pointer_paints_what_many_small_moves_do() {
    let (mut jumped, mut crept) = (flat(65, 33, 1.0), flat(65, 33, 1.0));
    drag(&mut jumped, tool(Tool::Raise), &[(5.0, 16.0), (55.5, 16.0)], 0.0);
    let path: Vec<_> = (0..=202).map(|step| (5.0 + f64::from(step) * 0.25, 16.0)).collect();
    drag(&mut crept, tool(Tool::Raise), &path, 0.0);
    assert!((10..50).all(|x| height(&jumped, x, 16) > 0.3));
    assert_eq!(jumped.content_hash(), crept.content_hash());
}

#[test]
fn a_held_brush_works_at_the_same_rate_at_any_frame_rate() {
    let held = |frames: usize| {
        let mut map = flat(33, 33, 1.0);
        drag(&mut map, tool(Tool::Lower), &vec![(16.0, 16.0); frames + 1], 1.02 / frames as f64);
        height(&map, 16, 16)
    };
    assert!(held(10) < -1.0);
    assert_eq!(held(10), held(144));
}

#[test]
fn scribbling_does_not_stack_cliffs() {
    let mut map = flat(33, 33, 1.0);
    drag(&mut map, tool(Tool::CliffUp), &[(10.0, 16.0), (20.0, 16.0), (10.0, 16.0), (20.0, 17.0)], 0.4);
    assert_eq!(map.height_range().high, 1.0);
    drag(&mut map, tool(Tool::CliffDown), &[(15.0, 16.0), (15.0, 30.0)], 0.4);
    assert_eq!(map.height_range().low, 0.0);
    assert_eq!(map.get::<Levels>(Sample::new(15, 16)), 0);
}

#[test]
fn the_range_holds_a_brush_but_does_not_snap_ground_outside_it() {
    let mut map = flat(33, 33, 1.0);
    map.update::<Heights>(map.layout().samples(), |at, _| if at.x == 17 { 9.0 } else { 0.0 });
    let brush = Brush { sculpt_range: Some(2.0), strength: 1.0, ..tool(Tool::Raise) };
    drag(&mut map, brush, &[(16.0, 16.0); 20], 0.5);
    assert_eq!([height(&map, 16, 16), height(&map, 17, 16)], [2.0, 9.0]);
}

#[test]
fn the_target_is_reached_on_any_cliff_level() {
    let mut map = flat(33, 33, 1.0);
    map.update::<Levels>(map.layout().samples(), |_, _| 3);
    drag(&mut map, Brush { target_height: 1.25, ..tool(Tool::TargetHeight) }, &[(16.0, 16.0); 9], 0.5);
    assert!((query::height(&map, Local::new(16.0, 16.0)).unwrap() - 1.25).abs() < 1e-4);
}

#[test]
fn noise_depends_on_its_seed_and_smoothing_calms_it() {
    let noisy = |seed| {
        let mut map = flat(33, 33, 1.0);
        drag(&mut map, Brush { seed, ..tool(Tool::Noise) }, &[(16.0, 16.0); 3], 0.5);
        map
    };
    assert_eq!(noisy(1).content_hash(), noisy(1).content_hash());
    assert_ne!(noisy(1).content_hash(), noisy(2).content_hash());
    let roughness =
        |map: &Map| (14..19).map(|x| (height(map, x, 16) - height(map, x - 1, 16)).abs()).sum::<f32>();
    let mut map = noisy(1);
    drag(&mut map, Brush { radius: 9.0, ..tool(Tool::Smooth) }, &[(16.0, 16.0); 3], 0.5);
    assert!(roughness(&map) < roughness(&noisy(1)) / 3.0);
}

#[test]
fn a_square_reaches_the_corners_that_a_circle_misses() {
    for (tip, count) in [(Tip::Circle, 13), (Tip::Square, 25)] {
        let mut map = flat(17, 17, 1.0);
        drag(&mut map, Brush { tip, radius: 2.0, ..tool(Tool::Hole) }, &[(8.3, 8.7)], 0.0);
        assert_eq!(map.read::<Holes>(map.layout().cells()).values.iter().sum::<u8>(), count);
    }
}

#[test]
fn the_smallest_brush_still_leaves_a_mark() {
    for kind in [Tool::Raise, Tool::Paint, Tool::CliffUp, Tool::Hole] {
        let mut map = flat(9, 9, 4.0);
        drag(&mut map, Brush { radius: 0.0, layer: layer(2), ..tool(kind) }, &[(13.9, 14.1)], 0.0);
        assert!(!map.pages().is_empty(), "{kind:?}");
    }
}

#[test]
fn a_pointer_that_strays_far_paints_up_to_the_edge() {
    let mut map = flat(33, 33, 1.0);
    drag(&mut map, tool(Tool::Raise), &[(16.0, 16.0), (1e30, 16.0)], 0.0);
    assert!(height(&map, 32, 16) > 0.3);
}

#[test]
fn the_cursor_lies_on_the_ground() {
    let mut map = flat(33, 33, 1.0);
    map.update::<Heights>(map.layout().samples(), |at, _| at.x as f32 * 0.5);
    let points = brush::outline(&Brush::default(), &map, Local::new(10.0, 12.0), 1.0);
    assert!(points.len() >= 64);
    for point in points {
        assert!((point.y - point.x * 0.5).abs() < 1e-6);
        assert!(((point.x - 10.0).hypot(point.z - 12.0) - 4.0).abs() < 1e-6);
    }
}

/// Eight cells a side, of 2 m, with `levels` along every row.
fn grid_of(levels: [i64; 8]) -> Map {
    let mut grid = cliff_grid::create(IVec2::splat(8), 3).unwrap();
    let cells = grid.layout().cells();
    cliff_grid::set_level(&mut grid, cells, |cell, _| levels[cell.x as usize]);
    grid.with_grid_scale(Scale::new(2.0, 2.0).unwrap())
}

fn one_cell(tool: Tool) -> Brush {
    Brush { tool, radius: 0.0, ..Brush::default() }
}

#[test]
fn a_cell_that_cannot_be_a_ramp_says_why() {
    let grid = grid_of([0, 0, 1, 0, 1, 1, 3, 3]);
    let preview = |x: f64| brush::preview(&one_cell(Tool::Ramp), &grid, Local::new(x, 5.0));
    for (x, reason) in [
        (1.0, "no cliff here"),
        (5.0, "top of the cliff"),
        (7.0, "own level behind it"),
        (11.0, "more than one level"),
        (40.0, "off the grid"),
    ] {
        assert!(preview(x).unwrap_err().contains(reason), "at {x}: {:?}", preview(x));
    }
    assert!(!preview(3.0).unwrap().is_empty());
    assert_eq!(preview(4.0), preview(3.0), "a wall stands for the cell at its foot");
}

#[test]
fn a_look_goes_to_the_walls_that_a_stroke_makes() {
    let mut grid = grid_of([0, 0, 2, 2, 2, 2, 2, 2]);
    let looks = |grid: &Map, z| (0..8).map(|x| grid.get::<Looks>(Sample::new(x, z))).collect::<Vec<_>>();
    drag(&mut grid, Brush { look: Some(1), ..one_cell(Tool::CliffUp) }, &[(3.0, 1.0)], 0.0);
    assert_eq!(looks(&grid, 0), [0, 1, 0, 0, 0, 0, 0, 0]);
    drag(&mut grid, Brush { look: Some(2), ..one_cell(Tool::CliffDown) }, &[(11.0, 9.0)], 0.0);
    assert_eq!(looks(&grid, 4), [0, 0, 0, 0, 2, 2, 2, 0]);
    cliff_grid::check(&grid.with_grid_scale(Scale::UNIT)).unwrap();
}

#[test]
fn the_overlay_fills_in_a_large_grid_and_then_redoes_only_what_changes() {
    let mut grid = cliff_grid::create(IVec2::splat(256), 3).unwrap();
    let cells = grid.layout().cells();
    grid.update::<Blocked>(cells, |cell, _| u8::from(cell.x % 16 == 0 && cell.z % 16 == 0));
    let mut sheets = MarkSheets::default();
    let mut update = |grid: &Map, pointer: Cell| {
        let placed = Placed { map: grid.clone(), frame: Frame::IDENTITY };
        sheets.update(Layers { cells: placed.clone(), ground: placed }, pointer, 4).len()
    };
    let counts: Vec<usize> = (0..20).map(|_| update(&grid, Cell::new(8, 8))).collect();
    assert_eq!((counts.iter().sum::<usize>(), counts[0], counts[19]), (256, 16, 0));
    assert_eq!(update(&grid, Cell::new(9, 7)), 0);
    cliff_grid::set_ramp(&mut grid, Area::single(Cell::new(200, 200)), |_, _| true);
    assert_eq!(update(&grid, Cell::new(9, 7)), 1);
}
