//! A map that is painted with a symmetry is compared with its own mirror image.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use highground_core::brush::{self, Brush, Stencil, Stroke, Symmetry, Tip, Tool};
use highground_core::cliff_grid;
use highground_core::generate::HeightImage;
use highground_core::grid::{Cell, Index, Local, Sample};
use highground_core::map::{
    Blocked, Channel, Colors, Heights, Holes, Lattice, Levels, Looks, Map, Paint, Prop, Ramps, Tiles, Waters,
};
use highground_core::props::Scatter;
use proptest::prelude::*;

use crate::brushes::{drag, tool};
use crate::random::{cases, flat, layer, place};
use crate::strokes::kinds;

/// Takes a place and the map's size, in cells.
type Image = fn(DVec2, DVec2) -> DVec2;

/// Enough of them to lead to all the others.
fn images(symmetry: Symmetry) -> Vec<Image> {
    let east_west: Image = |at, size| at.with_x(size.x - at.x);
    let north_south: Image = |at, size| at.with_y(size.y - at.y);
    let diagonal: Image = |at, _| DVec2::new(at.y, at.x);
    let antidiagonal: Image = |at, size| size - DVec2::new(at.y, at.x);
    match symmetry {
        Symmetry::None => vec![],
        Symmetry::MirrorX => vec![east_west],
        Symmetry::MirrorZ => vec![north_south],
        Symmetry::MirrorXz => vec![east_west, north_south],
        Symmetry::MirrorDiagonal => vec![diagonal],
        Symmetry::MirrorAntidiagonal => vec![antidiagonal],
        Symmetry::MirrorDiagonals => vec![diagonal, antidiagonal],
        Symmetry::HalfTurn => vec![|at, size| size - at],
        Symmetry::QuarterTurn => vec![|at, size| DVec2::new(size.x - at.y, at.x)],
        Symmetry::Eightfold => vec![east_west, diagonal],
    }
}

fn size(map: &Map) -> DVec2 {
    map.layout().cells().end.as_dvec2()
}

fn image_of<S: Lattice>(map: &Map, image: Image, index: Index<S>) -> Index<S> {
    let at = image((index.as_dvec2() + S::INSET) / f64::from(S::per_cell(map.layout())), size(map));
    let index = (at * f64::from(S::per_cell(map.layout())) - S::INSET).as_ivec2();
    Index::new(index.x, index.y)
}

fn odd_one<S: Lattice, T: PartialEq>(
    map: &Map,
    image: Image,
    value: impl Fn(Index<S>) -> T,
) -> Option<String> {
    let odd = S::bounds(map.layout()).iter().find(|&at| value(at) != value(image_of(map, image, at)));
    odd.map(|at| format!("{} at {at:?}", std::any::type_name::<T>()))
}

fn odd_value<C: Channel>(map: &Map, image: Image) -> Option<String> {
    let values = map.read::<C>(C::Space::bounds(map.layout()));
    odd_one(map, image, |at| values.get(at)).map(|odd| format!("{:?}: {odd}", C::ID))
}

fn props(map: &Map) -> Vec<Prop> {
    map.props_in(map.layout().cells()).collect()
}

fn odd_prop(map: &Map, image: Image) -> Option<String> {
    let (layout, props) = (map.layout(), props(map));
    let facing = |prop: &Prop| {
        let (sin, cos) = f64::from(prop.pose(layout).turn).sin_cos();
        DVec2::new(sin, cos)
    };
    let count = |like: &Prop, at: DVec2| {
        let is_like =
            |it: &&Prop| it.kind() == like.kind() && it.pose(layout).scale == like.pose(layout).scale;
        props.iter().filter(is_like).filter(|it| it.in_cells() == at).count()
    };
    let is_odd =
        |prop: &&Prop| count(prop, prop.in_cells()) != count(prop, image(prop.in_cells(), size(map)));
    // One on an axis is its own twin, and can face only one way.
    let faces_wrongly = |prop: &&Prop| {
        let (at, centred) = (prop.in_cells(), (prop.in_cells() - size(map) / 2.0).abs());
        let ahead = image(at + facing(prop), size(map));
        let is_on_axis = centred.min_element() == 0.0 || centred.x == centred.y;
        let mut twins = props.iter().filter(|it| it.in_cells() == image(at, size(map)));
        !is_on_axis && !twins.any(|twin| (twin.in_cells() + facing(twin)).distance(ahead) < 1e-4)
    };
    props.iter().find(|it| is_odd(it) || faces_wrongly(it)).map(|prop| format!("{prop:?}"))
}

fn asymmetry(map: &Map, image: Image) -> Option<String> {
    if map.layout().is_cliff_grid() {
        let held = |cell: Cell| {
            let look = map.get::<Looks>(cell.cast());
            (cliff_grid::level(map, cell), cliff_grid::is_flagged(map, cell), look, map.get::<Blocked>(cell))
        };
        return odd_one(map, image, held);
    }
    let checks = [
        odd_value::<Levels>,
        odd_value::<Waters>,
        odd_value::<Heights>,
        odd_value::<Ramps>,
        odd_value::<Looks>,
        odd_value::<Tiles>,
        odd_value::<Paint>,
        odd_value::<Colors>,
        odd_value::<Holes>,
        odd_value::<Blocked>,
        odd_prop,
    ];
    let kinds = kinds();
    let odd_footprint = || odd_one(map, image, |cell| kinds.blocking(map, cell));
    checks.into_iter().find_map(|check| check(map, image)).or_else(odd_footprint)
}

fn lopsided_stencil() -> Stencil {
    let pixels = [0.9, 0.0, 0.2, 1.0, 0.6, 0.0, 0.3, 0.8, 0.1].map(|value| [value, 1.0]);
    let image = HeightImage::new(IVec2::splat(3), pixels.into_iter()).unwrap();
    Stencil { image: Some(Arc::new(image)), turn: 0.4, spins: true }
}

/// Most are on or beside an axis, where the copies overlap.
fn awkward_place() -> impl Strategy<Value = DVec2> {
    (place(), 0..6, prop_oneof![Just(0.0), -0.08..0.08]).prop_map(|(at, axis, off)| match axis {
        0 => at.with_x(0.5 + off),
        1 => at.with_y(0.5 + off),
        2 => at.with_y(at.x + off),
        3 => DVec2::new(0.5 + off, 0.45 + at.y / 10.0),
        _ => at,
    })
}

fn scribbles(tools: Vec<Tool>) -> impl Strategy<Value = Vec<(Brush, Vec<DVec2>)>> {
    let tip = prop::sample::select(Tip::ALL.to_vec());
    let settings = (0.0..4.0, tip, any::<[bool; 3]>(), -4i16..6, 0..6i64);
    let brush =
        (prop::sample::select(tools), settings).prop_map(|(tool, (radius, tip, flags, level, index))| {
            let is_house = tool == Tool::PlaceProp && flags[2];
            Brush {
                tool,
                tip,
                stencil: lopsided_stencil(),
                radius: if tool == Tool::MoveProp { 20.0 } else { radius },
                strength: 0.8,
                slopes: if flags[0] { [2.0, 20.0] } else { [0.0, 90.0] },
                layer: layer(index),
                target_height: f64::from(level) * 0.3,
                target_level: level,
                look: Some(index as u8 % 3),
                double_steps: flags[1],
                keeps_tiles_over: flags[1],
                scatter: Scatter {
                    kinds: vec![is_house.into()],
                    density: 40.0,
                    spacing: 0.6,
                    ..Scatter::default()
                },
                kinds: kinds(),
                ..Brush::default()
            }
        });
    prop::collection::vec((brush, prop::collection::vec(awkward_place(), 1..4)), 1..24)
}

fn symmetries() -> impl Strategy<Value = Symmetry> {
    prop::sample::select(Symmetry::ALL[1..].to_vec())
}

fn check_scribbles(mut map: Map, symmetry: Symmetry, scribbles: Vec<(Brush, Vec<DVec2>)>) -> Option<String> {
    scribbles.into_iter().find_map(|(brush, path)| {
        let path: Vec<_> = path.iter().map(|&at| (at * map.layout().extent()).into()).collect();
        drag(&mut map, Brush { symmetry, ..brush.clone() }, &path, 0.1);
        let odd = images(symmetry).into_iter().find_map(|image| asymmetry(&map, image));
        odd.map(|odd| format!("after {:?} along {path:?}: {odd}", brush.tool))
    })
}

proptest! {
    #![proptest_config(cases(1200))]

    #[test]
    fn every_tool_keeps_a_map_its_own_mirror_image(
        symmetry in symmetries(),
        (width, depth) in (20..34, 20..34),
        cell_size in prop::sample::select(vec![0.7f32, 1.0, 2.0]),
        texels in prop::sample::select(vec![1, 2]),
        scribbles in scribbles([&Tool::ALL[..], &[Tool::CliffUp, Tool::Ramp, Tool::Ramp]].concat()),
    ) {
        let oblong = *flat(width, depth, cell_size).layout();
        let layout = if symmetry.fits(&oblong) { oblong } else { *flat(width, width, cell_size).layout() };
        let map = Map::new(layout.with_paint_resolution(texels).unwrap());
        prop_assert_eq!(check_scribbles(map, symmetry, scribbles), None);
    }

    #[test]
    fn every_tool_keeps_a_cliff_grid_its_own_mirror_image(
        symmetry in symmetries(),
        side in 9..20,
        scribbles in scribbles(Tool::ALL.into_iter().filter(|tool| tool.works_on_cliff_grid()).collect()),
    ) {
        let grid = cliff_grid::create(IVec2::splat(side), 5).unwrap();
        prop_assert_eq!(check_scribbles(grid, symmetry, scribbles), None);
    }
}

fn mirrored(kind: Tool) -> Brush {
    Brush { symmetry: Symmetry::MirrorX, kinds: kinds(), ..tool(kind) }
}

#[test]
fn away_from_the_axis_a_stroke_is_what_it_would_be_alone() {
    let path = [(8.0, 10.0), (14.0, 20.0)];
    for kind in [Tool::Raise, Tool::CliffUp, Tool::DeepWater, Tool::Hole, Tool::Block, Tool::PaintTile] {
        let (mut copied, mut by_hand) = (flat(65, 33, 1.0), flat(65, 33, 1.0));
        drag(&mut copied, mirrored(kind), &path, 0.0);
        drag(&mut by_hand, tool(kind), &path, 0.0);
        assert!(asymmetry(&by_hand, images(Symmetry::MirrorX)[0]).is_some(), "{kind:?} does something");
        for at in by_hand.layout().cells().iter().filter(|it| it.x < 32) {
            let held = |map: &Map| {
                let sample = at.cast();
                let ground =
                    (map.get::<Heights>(sample), map.get::<Levels>(sample), map.get::<Tiles>(sample));
                (ground, map.get::<Holes>(at), map.get::<Blocked>(at))
            };
            assert_eq!(held(&copied), held(&by_hand), "{kind:?} at {at:?}");
        }
    }
}

#[test]
fn on_the_axis_a_dab_is_no_stronger_than_one_alone() {
    let (mut copied, mut alone) = (flat(33, 33, 1.0), flat(33, 33, 1.0));
    drag(&mut copied, Brush { symmetry: Symmetry::Eightfold, ..tool(Tool::Raise) }, &[(16.0, 16.0)], 0.0);
    drag(&mut alone, tool(Tool::Raise), &[(16.0, 16.0)], 0.0);
    assert_eq!(copied.content_hash(), alone.content_hash());
}

#[test]
fn copies_far_apart_on_the_largest_map_touch_only_their_own_pages() {
    let mut map = flat(32769, 32769, 1.0);
    drag(&mut map, Brush { symmetry: Symmetry::QuarterTurn, ..tool(Tool::Raise) }, &[(30.0, 100.0)], 0.0);
    assert_eq!(map.pages().len(), 4);
    assert!(map.get::<Heights>(Sample::new(32668, 30)) > 0.0);
}

#[test]
fn twins_meet_on_the_axis_and_part_again() {
    let mut map = flat(34, 33, 1.0);
    let places = |map: &Map| props(map).iter().map(|it| (it.in_cells().x * 10.0).round() as i32).collect();
    drag(&mut map, mirrored(Tool::PlaceProp), &[(10.0, 5.0)], 0.0);
    assert_eq!(BTreeSet::from([100, 230]), places(&map));
    drag(&mut map, mirrored(Tool::MoveProp), &[(23.0, 5.0), (16.6, 5.0)], 0.0);
    assert_eq!((BTreeSet::from([165]), 1), (places(&map), props(&map).len()));
    drag(&mut map, mirrored(Tool::MoveProp), &[(16.5, 5.0), (4.0, 5.0)], 0.0);
    assert_eq!(BTreeSet::from([40, 290]), places(&map));
}

#[test]
fn a_prop_with_no_twin_moves_alone() {
    let mut map = flat(33, 33, 1.0);
    drag(&mut map, Brush { kinds: kinds(), ..tool(Tool::PlaceProp) }, &[(10.0, 5.0)], 0.0);
    drag(&mut map, mirrored(Tool::MoveProp), &[(10.0, 5.0), (7.0, 9.0)], 0.0);
    assert_eq!(Vec::from_iter(props(&map).iter().map(Prop::in_cells)), [DVec2::new(7.0, 9.0)]);
}

#[test]
fn scattering_over_the_copy_adds_nothing() {
    let (mut map, brush) = (flat(65, 33, 1.0), Brush { radius: 10.0, ..mirrored(Tool::ScatterProps) });
    drag(&mut map, brush.clone(), &[(50.0, 16.0)], 0.0);
    let count = props(&map).len();
    drag(&mut map, brush, &[(14.0, 16.0)], 0.0);
    assert!(count > 30 && props(&map).len() == count, "{count}, then {}", props(&map).len());
}

#[test]
fn a_ramp_that_could_climb_two_ways_is_not_copied() {
    let mut grid = cliff_grid::create(IVec2::splat(12), 3).unwrap();
    let cells = grid.layout().cells();
    cliff_grid::set_level(&mut grid, cells, |cell, _| (cell.x > 8 || cell.z < 2 || cell.z > 9).into());
    let brush = Brush { symmetry: Symmetry::MirrorZ, radius: 0.0, ..tool(Tool::Ramp) };
    assert!(brush::preview(&brush, &grid, Local::new(8.5, 2.5)).unwrap_err().contains("two ways"));
    drag(&mut grid, brush, &[(8.5, 2.5), (8.5, 3.5)], 0.0);
    let flagged = cells.iter().filter(|&cell| cliff_grid::is_flagged(&grid, cell));
    assert_eq!(Vec::from_iter(flagged), [Cell::new(8, 3), Cell::new(8, 8)]);
}

#[test]
fn a_quarter_turn_needs_a_square_map() {
    let (mut map, at) = (flat(33, 17, 1.0), Local::new(4.0, 4.0));
    let (seen, brush) = (map.clone(), Brush { symmetry: Symmetry::QuarterTurn, ..Brush::default() });
    assert!(brush::preview(&brush, &map, at).unwrap_err().contains("square map"));
    assert!(Stroke::begin(brush, &mut map, &seen, at).is_err() && map.is_same(&seen));
}
