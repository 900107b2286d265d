//! What must hold after any run of strokes, of every tool.

use glam::{DVec2, DVec3};
use highground_core::brush::{Brush, Tip, Tool};
use highground_core::dress::{Dressing, Style};
use highground_core::grid::{Area, Cell, Cells, Local, Sample};
use highground_core::map::{Heights, Holes, Levels, Looks, Map, Ramps, Tiles, Waters};
use highground_core::props::{Blocking, Kind, Kinds, Placed, Scatter};
use highground_core::query;
use highground_core::surface::{Chunking, Collider, Mesh, WaterMesh};
use proptest::prelude::*;

use crate::brushes::drag;
use crate::oracle;
use crate::random::{cases, flat, layer, place};
use crate::surface::{derive, derive_into};

#[derive(Clone, Debug)]
struct Scribble {
    brush: Brush,
    path: Vec<DVec2>,
}

/// A tree, and a house that keeps its ground level.
pub fn kinds() -> Kinds {
    let tree = Kind { radius: 0.4, blocking: Blocking::WALKING, lean: 0.5, ..Kind::default() };
    Kinds::new(vec![tree, Kind { radius: 1.2, levels_ground: true, ..Kind::default() }])
}

fn scribbles(tools: Vec<Tool>, count: usize) -> impl Strategy<Value = Vec<Scribble>> {
    let settings = (0.0..4.0, any::<[bool; 3]>(), -5i16..7, 0..6i64, -4.0..4.0);
    let scribble = (prop::sample::select(tools), settings, prop::collection::vec(place(), 1..3));
    let scribble = scribble.prop_map(
        |(tool, (radius, [is_square, double_steps, keeps], level, index, height), path)| {
            let kind = if tool == Tool::PlaceProp { 1 } else { 0 };
            let brush = Brush {
                tool,
                tip: if is_square { Tip::Square } else { Tip::Circle },
                radius,
                strength: 1.0,
                layer: layer(index),
                target_height: height,
                target_level: level,
                look: Some(index as u8 % 2),
                double_steps,
                keeps_tiles_over: keeps,
                scatter: Scatter { kinds: vec![kind], ..Scatter::default() },
                kinds: kinds(),
                ..Brush::default()
            };
            Scribble { brush, path }
        },
    );
    prop::collection::vec(scribble, count)
}

/// Every tool, with those that can fight over a shore more often.
fn every_tool() -> Vec<Tool> {
    use Tool::*;
    let rough =
        [CliffUp, CliffDown, CliffTarget, ShallowWater, DeepWater, Lower, TargetHeight, Ramp, PlaceProp];
    [&Tool::ALL[..], &rough, &rough].concat()
}

impl Scribble {
    fn apply(&self, map: &mut Map) {
        let path: Vec<_> = self.path.iter().map(|&place| (place * map.layout().extent()).into()).collect();
        drag(map, self.brush.clone(), &path, 0.3);
    }
}

pub fn check_steps(map: &Map) {
    let samples = map.layout().samples();
    for sample in samples.iter() {
        for other in sample.neighbours().into_iter().filter(|&other| samples.contains(other)) {
            let step = map.get::<Levels>(sample) - map.get::<Levels>(other);
            assert!(step.abs() <= 2, "a step of {step} from {sample:?} to {other:?}");
        }
    }
}

/// Walks the outline of the drawn water: just beyond it, the ground or other water must be as high.
pub fn check_dams(map: &Map) {
    let water = WaterMesh::build(map, map.layout().cells());
    let faces: Vec<_> = water.indices.iter().map(|&index| water.positions[index as usize]).collect();
    for [from, to] in oracle::cracks(map, &oracle::triangles(&faces)) {
        let across = (to - from).cross(DVec3::Y) * 0.001;
        for point in (1..20).map(|step| from.lerp(to, f64::from(step) / 20.0)) {
            let sides = [point + across, point - across].map(|side| query::height(map, Local::under(side)));
            if let [Some(one), Some(other)] = sides {
                assert!(one.min(other) >= point.y - 0.01, "water hangs at {point}, over {one} and {other}");
            }
        }
    }
}

fn check_footings(map: &Map) {
    let kinds = kinds();
    for prop in map.props_in(map.layout().cells()).filter(|prop| prop.kind() == 1) {
        let ground = |sample| (map.get::<Levels>(sample), map.get::<Heights>(sample));
        let under: Vec<_> =
            kinds.footprint(map.layout(), &prop).flat_map(Cell::corners).map(ground).collect();
        assert!(under.iter().all(|&it| it == under[0]), "{prop:?} stands on {under:?}");
    }
}

/// A square map turned a quarter clockwise.
fn turned(map: &Map) -> Map {
    let (samples, mut turned) = (map.layout().samples(), Map::new(*map.layout()));
    let source = |at: Sample| Sample::new(at.z, samples.last().x - at.x);
    turned.update::<Heights>(samples, |at, _| map.get::<Heights>(source(at)));
    turned.update::<Levels>(samples, |at, _| map.get::<Levels>(source(at)));
    turned.update::<Ramps>(samples, |at, _| map.get::<Ramps>(source(at)));
    turned.update::<Looks>(samples, |at, _| map.get::<Looks>(source(at)));
    turned.update::<Waters>(samples, |at, _| map.get::<Waters>(source(at)));
    turned.update::<Tiles>(samples, |at, _| map.get::<Tiles>(source(at)));
    turned.update::<Holes>(samples.cast(), |at, _| map.get::<Holes>(source(at.cast()).offset(0, -1).cast()));
    turned
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn steps_dams_and_footings_hold_and_undo_is_exact(scribbles in scribbles(every_tool(), 30)) {
        let mut map = flat(21, 18, 1.0);
        let mut history = vec![map.clone()];
        for scribble in scribbles {
            scribble.apply(&mut map);
            check_steps(&map);
            check_dams(&map);
            check_footings(&map);
            history.push(map.clone());
        }
        // Under another edit, so that each stroke is taken back value by value.
        let mark = |map: &Map| map.with_layout(map.layout().with_cell_size(2.0).unwrap());
        let mut map = mark(&map);
        for pair in history.windows(2).rev() {
            map.replay(&pair[1], &pair[0]).unwrap();
            prop_assert_eq!(map.content_hash(), mark(&pair[0]).content_hash());
        }
    }

    #[test]
    fn no_ray_gets_under_the_ground(scribbles in scribbles(every_tool(), 25), aims in prop::collection::vec([place(), place()], 40)) {
        let mut map = flat(13, 12, 1.0);
        scribbles.iter().for_each(|scribble| scribble.apply(&mut map));
        map.update::<Holes>(map.layout().cells(), |_, _| 0);
        let triangles = oracle::surface(&map);
        prop_assert_eq!(oracle::cracks(&map, &triangles).len(), 0);
        for aim in aims {
            let [from, to] = aim.map(|place| Local(place.clamp(DVec2::splat(0.01), DVec2::splat(0.99)) * map.layout().extent()));
            let ground = |at: Local| 99.0 - oracle::raycast(&triangles, at.at_height(99.0), DVec3::NEG_Y).unwrap().0;
            let (from, to) = (from.at_height(ground(from) + 0.3), to.at_height(ground(to) - 0.01));
            let hit = oracle::raycast(&triangles, from, (to - from).normalize());
            prop_assert!(hit.is_some_and(|(distance, _)| distance <= from.distance(to)), "{from} to {to}");
        }
    }

    #[test]
    fn all_four_edges_behave_alike(mut scribbles in scribbles(every_tool(), 20)) {
        // These follow a pattern that is fixed to the map.
        scribbles.retain(|it| !matches!(it.brush.tool, Tool::Noise | Tool::PlaceProp | Tool::ScatterProps));
        let mut maps = Vec::new();
        for _ in 0..4 {
            let mut map = flat(14, 14, 1.0);
            for scribble in &mut scribbles {
                scribble.apply(&mut map);
                scribble.path.iter_mut().for_each(|place| *place = DVec2::new(1.0 - place.y, place.x));
            }
            maps.push(map);
        }
        for pair in maps.windows(2) {
            let mut expected = turned(&pair[0]);
            // Sums taken in another order may round otherwise.
            expected.update::<Heights>(pair[1].layout().samples(), |at, height| {
                Some(pair[1].get::<Heights>(at)).filter(|other| (other - height).abs() < 1e-4).unwrap_or(height)
            });
            let changes = expected.changes_since(&pair[1]).unwrap();
            prop_assert_eq!([changes.cells, changes.water, changes.tiles].concat(), []);
        }
    }
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn everything_derived_equals_a_full_rebuild(scribbles in scribbles(every_tool(), 60)) {
        let (kinds, styles) = (kinds(), [Style::default(), Style { collides: true, ..Style::default() }]);
        let dress = |map: &Map, cells: Area<Cells>| Dressing::build_over(None, map, cells, &styles, |_, _| None);
        let place = |map: &Map, cells: Area<Cells>| Placed::all_in(map, &kinds, cells);
        let mut map = flat(80, 40, 1.0).with_square_looks(2);
        macro_rules! compare {
            ($($name:ident: $chunking:expr, $build:expr;)*) => {
                $(let mut $name = derive($chunking, &map, $build);)*
                for scribble in scribbles {
                    let before = map.clone();
                    scribble.apply(&mut map);
                    $(derive_into(&mut $name, $chunking, &map, map.changes_since(&before).as_ref(), $build);)*
                }
                $(prop_assert!($name == derive($chunking, &map, $build), stringify!($name));)*
            };
        }
        compare! {
            meshes: Chunking::meshes(3), Mesh::build;
            colliders: Chunking::COLLIDERS, Collider::build;
            dressing: Chunking::DRESSING, dress;
            water: Chunking::WATER, WaterMesh::build;
            props: Chunking::PROPS, place;
        }
    }
}
