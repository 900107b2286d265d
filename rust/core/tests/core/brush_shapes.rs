//! Tips, pen pressure, the slope filter and the slope tool.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::IVec2;
use highground_core::brush::{Brush, Pen, Stencil, Tip, Tool};
use highground_core::generate::HeightImage;
use highground_core::grid::{Local, Sample};
use highground_core::map::{Heights, Holes, Levels, Map};
use highground_core::query;

use crate::brushes::{drag, tool};
use crate::random::{flat, layer};

fn dabbed(brush: Brush) -> Map {
    let mut map = flat(33, 33, 1.0);
    drag(&mut map, brush, &[(16.0, 16.0)], 0.0);
    map
}

fn height(map: &Map, x: i32, z: i32) -> f32 {
    map.get::<Heights>(Sample::new(x, z))
}

#[test]
fn a_diamond_takes_the_cells_within_so_many_steps() {
    let mut map = flat(17, 17, 1.0);
    drag(&mut map, Brush { tip: Tip::Diamond, radius: 3.0, ..tool(Tool::Hole) }, &[(8.5, 8.5)], 0.0);
    for cell in map.layout().cells().iter() {
        assert_eq!(map.get::<Holes>(cell) == 1, (cell.x - 8).abs() + (cell.z - 8).abs() <= 3, "{cell:?}");
    }
}

#[test]
fn an_image_lies_with_its_top_to_the_north_and_turns_as_a_node_does() {
    let pixels = (0..9).map(|index| [f32::from(index == 1), 1.0]);
    let image = Some(Arc::new(HeightImage::new(IVec2::splat(3), pixels).unwrap()));
    let turned = |turn| {
        let stencil = Stencil { image: image.clone(), turn, spins: false };
        let map = dabbed(Brush { tip: Tip::Image, stencil, ..Brush::default() });
        [(16, 13), (19, 16), (16, 19), (13, 16)].map(|(x, z)| (height(&map, x, z) * 1000.0).round())
    };
    assert_eq!(turned(0.0), [75.0, 0.0, 0.0, 0.0]);
    assert_eq!(turned(FRAC_PI_2), [0.0, 0.0, 0.0, 75.0]);
}

#[test]
fn half_the_pressure_is_half_the_strength_or_half_the_radius() {
    let pressed = |scales_strength, scales_radius| {
        dabbed(Brush { pen: Pen { pressure: 0.5, scales_strength, scales_radius }, ..Brush::default() })
    };
    let hashes =
        [pressed(true, false), pressed(false, true), pressed(false, false)].map(|it| it.content_hash());
    let alike = [(0.25, 4.0), (0.5, 2.0), (0.5, 4.0)]
        .map(|(strength, radius)| dabbed(Brush { strength, radius, ..Brush::default() }).content_hash());
    assert_eq!(hashes, alike);
}

#[test]
fn the_slope_filter_tells_a_hillside_from_the_plain_and_ignores_walls() {
    let mut map = flat(33, 33, 1.0);
    let samples = map.layout().samples();
    map.update::<Heights>(samples, |at, _| (at.x - 16).max(0) as f32);
    map.update::<Levels>(samples, |at, _| (at.x < 6).into());
    let painted = |slopes| {
        let brush = Brush { slopes, radius: 30.0, hardness: 1.0, strength: 1.0, ..tool(Tool::Paint) };
        let mut map = map.clone();
        drag(&mut map, Brush { layer: layer(3), ..brush }, &[(16.0, 16.0)], 0.0);
        [6.0, 12.0, 24.0, 32.0].map(|x| query::dominant_layer(&map, Local::new(x, 16.0)) == Some(3))
    };
    assert_eq!(painted([40.0, 50.0]), [false, false, true, true]);
    assert_eq!(painted([0.0, 40.0]), [true, true, false, false]);
    assert_eq!(painted([50.0, 90.0]), [false; 4]);
}

#[test]
fn the_slope_tool_joins_its_ends_and_forgets_the_way_between() {
    let mut start = flat(41, 33, 1.0);
    start.update::<Heights>(start.layout().samples(), |at, _| if at.x > 20 { 6.0 } else { 1.0 });
    let (mut straight, mut roundabout) = (start.clone(), start.clone());
    drag(&mut straight, tool(Tool::Slope), &[(10.0, 16.0), (30.0, 16.0)], 0.1);
    for x in 10..=30 {
        assert!((height(&straight, x, 17) - 1.0 - (x - 10) as f32 / 4.0).abs() < 1e-5, "at {x}");
        assert_eq!(height(&straight, x, 20), height(&start, x, 20));
    }
    drag(&mut roundabout, tool(Tool::Slope), &[(10.0, 16.0), (35.0, 2.0), (30.0, 16.0)], 0.1);
    assert_eq!(roundabout.content_hash(), straight.content_hash());
}
